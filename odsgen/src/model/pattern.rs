//! Declarative rewrite rules.

use super::RuleDef;

/// A `Pattern` record.
#[derive(Debug)]
pub struct Rule {
    /// The name of its static.
    pub rust_name: String,
    /// Where it is defined, as `File.td:line`.
    pub origin: String,
    /// The steps that the runtime takes.
    pub def: RuleDef,
}
