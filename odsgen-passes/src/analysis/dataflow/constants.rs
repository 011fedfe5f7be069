//! The analysis of which values are constants.

use odsgen_ir::prelude::*;

use super::Analysis;

/// Finds constants by folding each op with the constants of its operands. The fact `None` is a value that varies.
pub struct Constants;

/// The value that something always has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Constant {
    /// The value.
    pub value: Attr,
    /// The dialect of an op that gave it, and so may have an op for it.
    pub dialect: &'static str,
}

impl Analysis for Constants {
    type Fact = Option<Constant>;

    fn unknown(&self, _: &Context, _: Value) -> Self::Fact {
        None
    }

    fn join(&self, _: &Context, first: &Self::Fact, second: &Self::Fact) -> Self::Fact {
        first.filter(|first| second.is_some_and(|second| first.value == second.value))
    }

    fn transfer(&mut self, ctx: &mut Context, op: Op, operands: &[Self::Fact]) -> Vec<Self::Fact> {
        let Some(dialect) = op.def(ctx).map(|def| def.dialect()) else { return Vec::new() };
        let constants: Vec<_> = operands.iter().map(|fact| self.constant(ctx, fact)).collect();
        let results = op.fold_with(ctx, &constants).unwrap_or_default();
        let fact = |(result, ty): (FoldResult, Type)| match result {
            // A name may mean another symbol where the fact goes.
            FoldResult::Attr(value) => {
                value.as_symbol_ref(ctx).is_none().then_some(Constant { value, dialect })
            }
            FoldResult::Value(value) if value.ty(ctx) != ty => None,
            FoldResult::Value(value) => operands[op.operands(ctx).iter().position(|&it| it == value)?],
        };
        results.into_iter().zip(op.result_types(ctx)).map(fact).collect()
    }

    fn constant(&self, _: &Context, fact: &Self::Fact) -> Option<Attr> {
        fact.map(|it| it.value)
    }
}
