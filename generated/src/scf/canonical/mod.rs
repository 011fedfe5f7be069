//! The canonical forms of the ops.

mod choices;
mod loops;
mod parallel;
mod trips;
