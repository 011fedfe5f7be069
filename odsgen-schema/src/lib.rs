//! What a definition says, as plain data.
//!
//! The compiler makes these values, and the runtime interprets them. Each type is written once. Here it owns its
//! strings, lists and children. With [`hosted_types!`], the runtime declares it again with static references.
//!
//! There are two ways from one to the other, and both follow from the definitions of the types.
//! [`Describe`] shows a value to the emitter, which writes it as a Rust static. [`Link`] makes the same static
//! in memory, for a dialect that is loaded at run time.

#[macro_use]
mod declare;

mod arithmetic;
mod class;
mod comprehension;
mod core_interfaces;
mod describe;
mod dialect;
mod encoding;
mod enums;
mod expr;
mod flags;
mod func;
mod hook_traits;
mod hooks;
mod host;
mod interface;
mod link;
mod op;
mod op_format;
mod owned;
mod param_format;
mod parametric;
mod rule;
mod scalar;
mod storage;
mod traits;

pub use arithmetic::*;
pub use class::*;
pub use comprehension::*;
pub use describe::*;
pub use dialect::*;
pub use encoding::*;
pub use enums::*;
pub use expr::*;
pub use flags::*;
pub use func::*;
pub use hooks::*;
pub use interface::*;
pub use link::*;
pub use op::*;
pub use op_format::*;
pub use owned::*;
pub use param_format::*;
pub use parametric::*;
pub use rule::*;
pub use scalar::*;
pub use storage::*;
pub use traits::*;
