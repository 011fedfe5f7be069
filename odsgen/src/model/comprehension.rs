//! The model of an op's tensor comprehension.

/// The mathematics of an op that a `.tc` file defines.
pub type Math = odsgen_schema::Comprehension;

/// What a `.tc` file adds to an op.
#[derive(Debug)]
pub struct Comprehension {
    /// What the runtime interprets.
    pub math: Math,
    /// The name of each tensor's accessor.
    pub accessors: Vec<String>,
}
