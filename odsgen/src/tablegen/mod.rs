//! The TableGen language: from source text to [`Records`]. It knows nothing of ODS.

mod heap;
mod records;
mod shape;
mod symbol;
mod text;
mod value;

pub use records::{Record, RecordId, Records};
pub use text::Text;
pub use value::{Dag, DagArg, List, Value};
