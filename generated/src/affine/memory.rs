//! Loads, stores and prefetches.

use super::compose::recompose;
use super::operands::Subscripted;
use super::scope::{check_count, check_operands, check_roles};
use super::*;
use crate::prefetch;

/// How much a load or a store moves.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Element,
    /// Its type is written after the memref's.
    Vector,
}

macro_rules! accesses {
    ($($op:ty),*) => {$(
        impl $op {
            /// The element that it addresses.
            pub fn access(self, ctx: &Context) -> Access<'_> {
                Access { memref: self.memref(ctx), map: self.map(ctx), indices: self.indices(ctx) }
            }
        }

        impl Fold for $op {
            fn fold(self, ctx: &Context) -> Option<Folded> {
                recompose(*self, ctx, self.map(ctx), self.indices(ctx))
            }
        }
    )*};
}
accesses!(AffineLoadOp, AffineVectorLoadOp, AffineStoreOp, AffineVectorStoreOp, AffinePrefetchOp);

/// `%stored, %memref[..] : type, vector type`
macro_rules! transfers {
    ($($op:ty: $parse:ident $moved:ident $unit:ident),*) => {$(
        impl CustomSyntax for $op {
            fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
                $parse(p, state, Unit::$unit)
            }

            fn print(self, p: &mut OpPrinter) {
                let ctx = p.ctx;
                print_transfer(p, *self, self.access(ctx), self.$moved(ctx), Unit::$unit);
            }

            fn can_print(self, ctx: &Context) -> bool {
                self.access(ctx).can_print(ctx)
            }
        }

        impl Verify for $op {
            fn verify(self, ctx: &Context) -> Result<()> {
                verify_transfer(*self, ctx, self.access(ctx), self.$moved(ctx), Unit::$unit)
            }
        }
    )*};
}
transfers!(
    AffineLoadOp: parse_load result Element,
    AffineVectorLoadOp: parse_load result Vector,
    AffineStoreOp: parse_store value Element,
    AffineVectorStoreOp: parse_store value Vector
);

/// Reads from the memref on, and gives the type of what is moved.
fn parse_transfer(p: &mut OpParser, state: &mut OpState, unit: Unit) -> Result<Type> {
    let access = Subscripted::parse(p)?;
    p.parse_attr_dict(state)?;
    p.expect(":")?;
    let memref = access.parse_type(p, state, "map")?;
    match unit {
        Unit::Element => Ok(memref.element_type_or_self(p.ctx)),
        Unit::Vector => p.expect(",").and_then(|()| p.parse_type()),
    }
}

fn parse_load(p: &mut OpParser, state: &mut OpState, unit: Unit) -> Result<()> {
    parse_transfer(p, state, unit).map(|ty| state.result_types.push(ty))
}

fn parse_store(p: &mut OpParser, state: &mut OpState, unit: Unit) -> Result<()> {
    let value = p.parse_operand()?;
    p.expect(",")?;
    let ty = parse_transfer(p, state, unit)?;
    p.resolve_operand(value, ty).map(|value| state.operands.insert(0, value))
}

fn print_transfer(p: &mut OpPrinter, op: Op, access: Access, moved: Value, unit: Unit) {
    if op.results(p.ctx).is_empty() {
        p.print_operands_in(" ", &[moved], ",");
    }
    access.print(p);
    p.print_attr_dict(op, &["map"]);
    p.write(" : ");
    p.print_types_of(&[access.memref, moved][..if unit == Unit::Vector { 2 } else { 1 }]);
}

fn verify_transfer(op: Op, ctx: &Context, access: Access, moved: Value, unit: Unit) -> Result<()> {
    let (held, moved) = (access.memref.ty(ctx).element_type_or_self(ctx), moved.ty(ctx));
    if held != if unit == Unit::Vector { moved.element_type_or_self(ctx) } else { moved } {
        let message = format!("moves `{}`, but the memref holds `{}`", moved.display(ctx), held.display(ctx));
        return Err(op.error(ctx, message));
    }
    check_rank(op, ctx, access)?;
    check_operands(op, ctx, access.map, access.indices, "its map")
}

fn check_rank(op: Op, ctx: &Context, access: Access) -> Result<()> {
    let (rank, subscripts) = (access.memref.ty(ctx).rank(ctx).unwrap_or(0), access.map.results.len());
    if rank == subscripts {
        return Ok(());
    }
    Err(op.error(ctx, format!("has {subscripts} subscript(s) for a memref of rank {rank}")))
}

/// `%memref[..], read, locality<3>, data : type`
impl CustomSyntax for AffinePrefetchOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let access = Subscripted::parse(p)?;
        prefetch::parse(p, state)?;
        p.expect(":")?;
        access.parse_type(p, state, "map").map(drop)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        self.access(ctx).print(p);
        prefetch::print(p, self.is_write(ctx), self.locality_hint(ctx), self.is_data_cache(ctx));
        p.print_attr_dict(self, &["map", "localityHint", "isWrite", "isDataCache"]);
        p.write(" : ");
        p.print_types_of(&[self.memref(ctx)]);
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.access(ctx).can_print(ctx)
    }
}

impl Verify for AffinePrefetchOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let indices = self.indices(ctx);
        check_rank(*self, ctx, self.access(ctx))?;
        check_count(*self, ctx, indices, self.map(ctx).input_count(), "its map")?;
        // As in MLIR, the symbols of a hint may be dimensions.
        check_roles(*self, ctx, indices, indices.len())
    }
}
