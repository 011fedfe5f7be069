//! `--canonicalize` and `--cse`, with their options and statistics.

use odsgen_ir::prelude::*;
use odsgen_ir::{declare_pass, rewrite};

declare_pass! {
    /// `--canonicalize`
    pub struct Canonicalizer("canonicalize", "Fold ops and bring them to their canonical forms") on Anchor::Any;
}

impl RunPass for Canonicalizer {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        rewrite::canonicalize(root, ctx)
    }
}

declare_pass! {
    /// `--cse`
    #[allow(clippy::upper_case_acronyms)]
    pub struct CSE("cse", "Remove ops that repeat an earlier one") on Anchor::Any;
}

impl RunPass for CSE {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        rewrite::cse(root, ctx);
        Ok(())
    }
}
