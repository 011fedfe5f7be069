//! Tests of the compiler, a module for each topic.

#[cfg(feature = "cli")]
mod cli;
mod defs;
mod interfaces;
mod parametric;
mod predicates;
mod rules;
mod tablegen;
