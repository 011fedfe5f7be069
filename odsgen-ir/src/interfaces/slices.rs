//! Ops that pick part of a shaped value by offsets, sizes and strides.

use crate::{Context, DYNAMIC, Op, Result, Value, interface, ods};

/// An index that is either written in an op or given to it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mixed {
    /// A constant.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl From<i64> for Mixed {
    fn from(value: i64) -> Self {
        Self::Static(value)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl Mixed {
    /// A list as an op stores it: the constants, with [`DYNAMIC`] for each of the operands.
    pub fn split(list: &[Self]) -> (Vec<i64>, Vec<Value>) {
        let constants = list.iter().map(|it| if let Self::Static(value) = *it { value } else { DYNAMIC });
        let values =
            list.iter().filter_map(|it| if let Self::Dynamic(value) = *it { Some(value) } else { None });
        (constants.collect(), values.collect())
    }
}

/// A list of [`Mixed`] indices, as an op stores it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MixedList<'c> {
    /// One for each entry; [`DYNAMIC`] stands for the next of `values`.
    pub constants: &'c [i64],
    /// The operands.
    pub values: &'c [Value],
}

impl<'c> MixedList<'c> {
    /// The entries in order.
    pub fn iter(self) -> impl Iterator<Item = Mixed> + 'c {
        let mut values = self.values.iter().copied();
        let entry = move |&constant| match constant {
            DYNAMIC => values.next().map(Mixed::Dynamic),
            _ => Some(Mixed::Static(constant)),
        };
        self.constants.iter().map_while(entry)
    }

    /// Fails unless the list has `length` entries, and an operand for each dynamic one. `name` is its plural.
    pub fn verify(self, op: Op, ctx: &Context, name: &str, length: usize) -> Result<()> {
        let (entries, operands) = (self.constants.len(), self.values.len());
        let dynamic = self.constants.iter().filter(|&&constant| constant == DYNAMIC).count();
        if entries != length {
            Err(op.error(ctx, format!("needs the number of {name} to be {length}, but it is {entries}")))
        } else if dynamic != operands {
            Err(op.error(
                ctx,
                format!("leaves {dynamic} of the {name} dynamic, but has {operands} operand(s) for them"),
            ))
        } else {
            Ok(())
        }
    }

    /// The list that an op keeps in an attribute and an operand group of these names.
    fn named(op: Op, ctx: &'c Context, constants: &str, values: &str) -> Self {
        let group = op.def(ctx).and_then(|def| def.operands.iter().position(|group| group.name == values));
        Self {
            constants: op.attr(ctx, constants).and_then(|attr| attr.as_slice(ctx)).unwrap_or_default(),
            values: group.map_or(&[], |group| ods::operands(ctx, op, group)),
        }
    }
}

interface! {
    /// An op that picks part of a shaped value.
    pub trait OffsetSizeStride for Op {
        /// How many offsets, sizes and strides it must have.
        fn list_lengths(self, ctx: &Context) -> [usize; 3];
        /// Where the part starts. By default, `static_offsets` and `offsets`.
        fn mixed_offsets(self, ctx: &Context) -> MixedList<'_> {
            MixedList::named(self.base(), ctx, "static_offsets", "offsets")
        }
        /// How large it is. By default, `static_sizes` and `sizes`.
        fn mixed_sizes(self, ctx: &Context) -> MixedList<'_> {
            MixedList::named(self.base(), ctx, "static_sizes", "sizes")
        }
        /// How far apart its elements are. By default, `static_strides` and `strides`.
        fn mixed_strides(self, ctx: &Context) -> MixedList<'_> {
            MixedList::named(self.base(), ctx, "static_strides", "strides")
        }
    }
    pub struct DynOffsetSizeStride(Op) = "mlir::OffsetSizeAndStrideOpInterface" as OffsetSizeAndStrideOpInterface;
    verify = verify_lists;
}

fn verify_lists(op: DynOffsetSizeStride, ctx: &Context) -> Result<()> {
    let lists = [
        ("offsets", op.mixed_offsets(ctx)),
        ("sizes", op.mixed_sizes(ctx)),
        ("strides", op.mixed_strides(ctx)),
    ];
    let lengths = op.list_lengths(ctx);
    for ((name, list), length) in lists.into_iter().zip(lengths) {
        list.verify(*op, ctx, name, length)?;
    }
    // One offset alone is a position in linear memory.
    let [offsets, sizes, strides] = lengths;
    if offsets != 1 && offsets != sizes || sizes != strides {
        let counts = format!("{offsets} offset(s), {sizes} size(s) and {strides} stride(s)");
        return Err(op.error(ctx, format!("has {counts}, but needs one of each for every dimension")));
    }
    for (name, list) in &lists[..2] {
        if let Some(negative) = list.constants.iter().find(|&&constant| constant < 0 && constant != DYNAMIC) {
            return Err(op.error(ctx, format!("cannot have negative {name}, but has {negative}")));
        }
    }
    Ok(())
}
