//! Ops, regions and blocks.

use std::cmp::Reverse;
use std::mem;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Append, Grouped, Numbers, Writer};
use crate::bytecode::format::{Section, part, version};
use crate::bytecode::properties::{self, Form};
use crate::ods::Flags;
use crate::{Attr, Block, Context, Ident, Loc, NamedAttr, Op, OpName, Region, Use, Value, with_stack};

/// A nested section's length is known only after it, so it gets a fixed number of bytes.
const LENGTH_BYTES: usize = 5;

/// What is known of the ops with one name.
pub struct Name {
    pub layout: Box<[(usize, Form)]>,
    /// The latest of them, and the number of its properties.
    pub latest: Option<(Op, usize)>,
}

#[derive(Default)]
pub struct Body {
    pub bytes: Vec<u8>,
    pub name_table: Grouped,
    pub names: Vec<Name>,
    name_numbers: FxHashMap<OpName, usize>,
    /// Each region numbers its values after those of the regions around it.
    values: Numbers,
    /// The numbers that can be used here. The file counts from their start, inside the innermost isolated op.
    visible: std::ops::Range<usize>,
    blocks: Numbers,
    /// The position of each op in the file, among those of the same isolated op.
    ops: Numbers,
}

impl Body {
    pub fn new(ctx: &Context) -> Self {
        Self { values: Numbers::new(ctx.ir.value_count()), ..Self::default() }
    }
}

impl<'c> Writer<'c> {
    pub(super) fn top_level(&mut self, root: Op) {
        self.body.bytes.flagged(1, false);
        self.op(root, true);
    }

    #[inline]
    fn op_name_number(&mut self, op: Op) -> usize {
        let name = op.kind(self.ctx);
        self.body.name_numbers.get(&name).copied().unwrap_or_else(|| self.add_op_name(name))
    }

    #[cold]
    fn add_op_name(&mut self, name: OpName) -> usize {
        let whole = match name {
            OpName::Registered(def) => def.name.as_bytes(),
            OpName::Unregistered(name) => name.as_bytes(self.ctx),
        };
        let dot = memchr::memchr(b'.', whole).filter(|&dot| dot + 1 < whole.len());
        let (dialect, rest) = dot.map_or((whole, &[][..]), |dot| (&whole[..dot], &whole[dot + 1..]));
        let (dialect, rest) =
            (self.dialect_number(dialect), self.string_number(Ident::from_bytes(self.ctx, rest)));
        // An op that has several versions gives its attributes by name, which a reader of any version takes.
        let def = name.def().filter(|def| def.later_slots.is_empty());
        let layout = def.map(|def| properties::layout(def, version::LATEST)).unwrap_or_default();
        let number = self.body.name_table.push(dialect, rest, name.def().is_some());
        self.body.names.push(Name { layout, latest: None });
        self.body.name_numbers.insert(name, number);
        number
    }

    /// The discardable attributes, with the inherent ones that are not written as properties.
    #[cold]
    fn all_attrs(&self, op: Op) -> Option<Attr> {
        let ctx = self.ctx;
        let slots = op.def(ctx)?.attributes.iter().zip(op.slots(ctx));
        let inherent = slots.filter_map(|(slot, value)| Some(NamedAttr::new(ctx, slot.name, (*value)?)));
        let entries: Vec<_> = inherent.chain(op.attrs(ctx).iter().copied()).collect();
        (!entries.is_empty()).then(|| Attr::dictionary(ctx, &entries))
    }

    #[inline]
    fn op(&mut self, op: Op, is_root: bool) {
        let ctx = self.ctx;
        let (name, loc) = (self.op_name_number(op), self.loc_number(op.loc(ctx)));
        let properties = self.properties_number(op, name);
        let attrs = if properties.is_some() || op.slots(ctx).is_empty() {
            op.dictionary(ctx)
        } else {
            self.all_attrs(op)
        };
        let attrs = attrs.map(|attrs| self.attr_number(attrs));
        let (results, operands, successors, regions) =
            (op.results(ctx), op.operands(ctx), op.successors(ctx), op.regions(ctx));
        let has_use_orders = !is_root && results.iter().any(|&it| self.is_shuffled(it));
        let bit = |has: bool, part: u8| u8::from(has) * part;

        let bytes = &mut self.body.bytes;
        bytes.size(name);
        bytes.push(
            bit(attrs.is_some(), part::ATTRS)
                | bit(properties.is_some(), part::PROPERTIES)
                | bit(!results.is_empty(), part::RESULTS)
                | bit(!operands.is_empty(), part::OPERANDS)
                | bit(!successors.is_empty(), part::SUCCESSORS)
                | bit(has_use_orders, part::USE_ORDERS)
                | bit(!regions.is_empty(), part::REGIONS),
        );
        bytes.size(loc);
        attrs.into_iter().for_each(|number| bytes.size(number));
        properties.into_iter().for_each(|number| bytes.size(number));
        self.numbers(results, |w, result| w.type_number(result.ty(ctx)));
        self.numbers(operands, |w, operand| {
            let number = w.body.values.get(operand.index()).filter(|number| w.body.visible.contains(number));
            number.map(|number| number - w.body.visible.start).unwrap_or_else(|| w.outside(op, "value"))
        });
        self.numbers(successors, |w, block| {
            let number = w
                .body
                .blocks
                .get(block.index())
                .filter(|_| block.parent_region(ctx) == op.parent_region(ctx));
            number.unwrap_or_else(|| w.outside(op, "block"))
        });
        if has_use_orders {
            self.use_orders(results);
        }
        if !regions.is_empty() {
            with_stack(|| self.regions(op, is_root || op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE)));
        }
    }

    /// A count and the number of each item, unless there are none.
    #[inline(always)]
    fn numbers<T: Copy>(&mut self, items: &[T], mut number: impl FnMut(&mut Self, T) -> usize) {
        if !items.is_empty() {
            self.body.bytes.size(items.len());
        }
        for &item in items {
            let number = number(self, item);
            self.body.bytes.size(number);
        }
    }

    #[cold]
    fn outside(&mut self, op: Op, what: &str) -> usize {
        self.fail(format_args!("`{}` uses a {what} from outside what is written", op.name(self.ctx)));
        0
    }

    #[inline(never)]
    fn regions(&mut self, op: Op, is_isolated: bool) {
        let regions = op.regions(self.ctx);
        self.body.bytes.flagged(regions.len(), is_isolated);
        if !is_isolated {
            return regions.iter().for_each(|&region| self.region(region));
        }
        self.number_ops(op, &mut 0);
        self.body.bytes.push(Section::Ops as u8);
        self.body.bytes.extend([0; LENGTH_BYTES]);
        let (start, next) = (self.body.bytes.len(), self.body.visible.end);
        let outer = mem::replace(&mut self.body.visible, next..next);
        regions.iter().for_each(|&region| self.region(region));
        self.body.visible = outer;
        let length = (((self.body.bytes.len() - start) as u64) << 1 | 1) << (LENGTH_BYTES - 1);
        self.body.bytes[start - LENGTH_BYTES..start].copy_from_slice(&length.to_le_bytes()[..LENGTH_BYTES]);
    }

    /// Numbers the ops inside `outer`, but for those inside an isolated one.
    fn number_ops(&mut self, outer: Op, next: &mut usize) {
        let ctx = self.ctx;
        for block in outer.regions(ctx).iter().flat_map(|region| region.blocks(ctx)) {
            for op in block.ops(ctx) {
                *next = self.body.ops.set(op.index(), *next) + 1;
                if !op.regions(ctx).is_empty() && !op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE) {
                    with_stack(|| self.number_ops(op, next));
                }
            }
        }
    }

    fn region(&mut self, region: Region) {
        let (ctx, body) = (self.ctx, &mut self.body);
        let (start, mut op_counts) = (body.visible.end, SmallVec::<[usize; 4]>::new());
        let mut number = |values: &[Value]| {
            values
                .iter()
                .for_each(|value| body.visible.end = body.values.set(value.index(), body.visible.end) + 1);
        };
        for block in region.blocks(ctx) {
            body.blocks.set(block.index(), op_counts.len());
            number(block.arguments(ctx));
            op_counts.push(block.ops(ctx).map(|op| number(op.results(ctx))).fold(0, |count, ()| count + 1));
        }
        body.bytes.size(op_counts.len());
        if !op_counts.is_empty() {
            body.bytes.size(body.visible.end - start);
        }
        for (block, op_count) in region.blocks(ctx).zip(op_counts) {
            self.block(block, op_count);
        }
        self.body.visible.end = start;
    }

    fn block(&mut self, block: Block, op_count: usize) {
        let (ctx, arguments) = (self.ctx, block.arguments(self.ctx));
        self.body.bytes.flagged(op_count, !arguments.is_empty());
        if !arguments.is_empty() {
            self.body.bytes.size(arguments.len());
            for argument in arguments {
                let (ty, loc) = (self.type_number(argument.ty(ctx)), argument.loc(ctx));
                let loc = (loc != Loc::UNKNOWN).then(|| self.loc_number(loc));
                self.body.bytes.flagged(ty, loc.is_some());
                loc.into_iter().for_each(|number| self.body.bytes.size(number));
            }
            let has_use_orders = arguments.iter().any(|&it| self.is_shuffled(it));
            self.body.bytes.push(u8::from(has_use_orders) * part::USE_ORDERS);
            if has_use_orders {
                self.use_orders(arguments);
            }
        }
        block.ops(ctx).for_each(|op| self.op(op, false));
    }

    /// The uses of a value that are in the file, each as a key that puts later ones first.
    #[inline]
    fn use_keys(&self, value: Value) -> impl Iterator<Item = Reverse<(usize, usize)>> {
        value
            .uses(self.ctx)
            .filter_map(|Use { op, index }| Some(Reverse((self.body.ops.get(op.index())?, index))))
    }

    /// Whether the uses of a value are in another order than a reader gives them by itself.
    #[inline]
    fn is_shuffled(&self, value: Value) -> bool {
        let mut users = value.users(self.ctx);
        let Some(mut later) = users.next() else { return false };
        // Different ops that are in order settle it without the positions of their operands.
        for earlier in users {
            if self.body.ops.get(earlier.index())
                >= self.body.ops.get(mem::replace(&mut later, earlier).index())
            {
                return !self.use_keys(value).is_sorted();
            }
        }
        false
    }

    /// For each value that needs it, the position of each use, from the last in the file to the first.
    fn use_orders(&mut self, values: &[Value]) {
        let shuffled: SmallVec<[usize; 4]> =
            (0..values.len()).filter(|&at| self.is_shuffled(values[at])).collect();
        if values.len() > 1 {
            self.body.bytes.size(shuffled.len());
        }
        for index in shuffled {
            let mut uses: SmallVec<[_; 16]> = self.use_keys(values[index]).zip(0..).collect();
            uses.sort_unstable();
            if values.len() > 1 {
                self.body.bytes.size(index);
            }
            self.body.bytes.flagged(uses.len(), false);
            uses.into_iter().for_each(|(_, position)| self.body.bytes.size(position));
        }
    }
}
