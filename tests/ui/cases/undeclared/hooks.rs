use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("hooks.td", hooks = "optional");

impl Verify for NegOp {
    fn verify(self, _: &Context) -> Result<()> {
        Ok(())
    }
}

impl Fold for NegOp {
    fn fold(self, _: &Context) -> Option<Folded> {
        None
    }
}

impl Cost for NegOp {
    fn cycles(self, _: &Context) -> u32 {
        1
    }
}

impl LoopLike for NegOp {
    fn loop_regions(self, _: &Context) -> &[Region] {
        &[]
    }
}

impl VerifyParameters for CellType {
    fn verify(self, _: &Context) -> Result<()> {
        Ok(())
    }
}

impl CanonicalPatterns for hooks::Dialect {
    fn canonical_patterns(_: &mut Patterns) {}
}

fn main() {}
