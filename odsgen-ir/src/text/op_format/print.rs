//! Prints an op by the steps of its format.

use easy_ext::ext;
use smallvec::SmallVec;

use super::{PrintArg, directives};
use crate::ods::segments::{sized_range, sizes};
use crate::ods::{
    Argument, Arity, BuiltinTrait, Clause, FormatDirective, Group, ImplicitTerminator, Item, Lists, OpDef,
    OpFormat, Presence, SlotDefaults, Step, Store, attr_or_default, nested_operands,
};
use crate::text::op_format::{FormatHooks, ItemKind, has_trait};
use crate::text::storage::StorageText;
use crate::{Attr, Block, Context, Op, OpPrinter, Region, RegionStyle, Value};

#[ext(FormatPrinter)]
pub(crate) impl OpFormat {
    /// Writes what follows the name of an op that has verified.
    fn print(&self, def: &'static OpDef, p: &mut OpPrinter, op: Op) {
        Printing::new(self, def, p.ctx, op).steps(p, self.steps);
    }

    /// Whether no directive declines to print the op.
    #[inline]
    fn can_print(&self, ctx: &Context, op: Op) -> bool {
        (0..self.directives.len()).all(|index| (self.directive(index).can_print)(op, ctx))
    }

    /// Whether the built-in directives are sure to read back what the op gives them.
    #[inline]
    fn suits_directives(&self, def: &'static OpDef, ctx: &Context, op: Op) -> bool {
        self.directives.is_empty() || Printing::new(self, def, ctx, op).suits_directives(self.steps)
    }
}

struct Printing<'f, 'c> {
    format: &'f OpFormat,
    def: &'static OpDef,
    ctx: &'c Context,
    op: Op,
    operands: &'c [Value],
    results: &'c [Value],
}

/// The members of one group of regions or successors, of which only the last may be variadic.
fn members<'c, T>(all: &'c [T], groups: &[Group], index: usize) -> &'c [T] {
    let end = if groups[index].arity == Arity::One { index + 1 } else { all.len() };
    all.get(index..end).unwrap_or(&[])
}

/// Whether a group is just the value at its own position, as it is in most ops.
#[inline]
fn is_flat(groups: &[Group], values: &[Value], index: usize) -> bool {
    groups.iter().take(index + 1).all(|group| group.arity == Arity::One) && index < values.len()
}

impl<'f, 'c> Printing<'f, 'c> {
    #[inline]
    fn new(format: &'f OpFormat, def: &'static OpDef, ctx: &'c Context, op: Op) -> Self {
        Self { format, def, ctx, op, operands: op.operands(ctx), results: op.results(ctx) }
    }

    fn suits_directives(&self, steps: &[Step]) -> bool {
        steps.iter().all(|step| match *step {
            Step::Custom(index, arguments) => match self.format.directives[index] {
                FormatDirective::Builtin(directive) => {
                    let arguments: SmallVec<[_; 2]> = arguments.iter().map(|it| self.argument(it)).collect();
                    directives::reads_back(self.ctx, directive, &arguments)
                }
                FormatDirective::Hook(..) => true,
            },
            Step::Maybe(step) => self.suits_directives(std::slice::from_ref(step)),
            Step::Group(group) => self.suits_directives(self.branch(group)),
            Step::Oilist(clauses) => clauses.iter().all(|clause| self.suits_directives(self.branch(clause))),
            _ => true,
        })
    }

    fn steps(&self, p: &mut OpPrinter, steps: &[Step]) {
        for step in steps {
            self.step(p, step);
        }
    }

    #[inline]
    fn step(&self, p: &mut OpPrinter, step: &Step) {
        match *step {
            Step::Space => p.write(" "),
            Step::Newline => p.newline(),
            Step::Token(text) => p.write_short(text),
            Step::Plain(Item::Operand(index)) if is_flat(self.def.operands, self.operands, index) => {
                p.print_operand(self.operands[index])
            }
            Step::Plain(Item::ResultType(index)) if is_flat(self.def.results, self.results, index) => {
                p.print_type(self.results[index].ty(self.ctx))
            }
            Step::Plain(Item::AttrDict) if self.has_no_entries() => {}
            Step::Plain(item) => self.item(p, item),
            Step::Qualified(index) => {
                if let Some(attr) = attr_or_default(self.ctx, self.op, index) {
                    self.def.attributes[index].storage.print_qualified(p, attr);
                }
            }
            Step::Stripped(item, storage) => {
                self.values(item).iter().for_each(|value| storage.print_type(p, value.ty(self.ctx)));
            }
            Step::Maybe(step) => self.steps(p, std::slice::from_ref(step)),
            Step::Counted(index) => self.item(p, Item::OperandType(index)),
            Step::Signature(inputs, results) => {
                let types = |item| self.values(item).iter().map(|value| value.ty(self.ctx));
                p.print_signature(types(inputs), types(results));
            }
            Step::Flag(_) | Step::MayEnd => {}
            Step::Custom(index, arguments) => {
                let arguments: SmallVec<[_; 4]> =
                    arguments.iter().map(|argument| self.argument(argument)).collect();
                (self.format.directive(index).print)(p, self.op, &arguments);
            }
            Step::Group(group) => self.steps(p, self.branch(group)),
            Step::Oilist(clauses) => clauses.iter().for_each(|clause| self.steps(p, self.branch(clause))),
        }
    }

    /// The steps of a clause that are printed for this op.
    fn branch(&self, clause: &Clause) -> &'static [Step] {
        let is_present = clause.anchors.iter().any(|&anchor| self.is_present(anchor));
        if is_present != clause.inverted { clause.steps } else { clause.otherwise }
    }

    fn is_present(&self, item: Item) -> bool {
        match item {
            Item::Slot(index) => self.unusual(index).is_some(),
            Item::Region(index) if self.def.regions[index].arity == Arity::One => {
                self.regions(item).iter().any(|region| region.entry(self.ctx).is_some())
            }
            Item::Region(_) | Item::Regions => !self.regions(item).is_empty(),
            Item::AttrDict | Item::KeywordAttrDict | Item::PropDict => !self.entries(item).is_empty(),
            Item::Successor(_) | Item::Successors => !self.successors(item).is_empty(),
            _ => !self.values(item).is_empty(),
        }
    }

    /// What a slot holds, unless the parser would give it that unasked.
    #[inline]
    fn unusual(&self, index: usize) -> Option<Attr> {
        let attr = self.op.slot(self.ctx, index)?;
        let slot = &self.def.attributes[index];
        let usual = match slot.presence {
            Presence::Required if slot.is_property && !self.format.has_prop_dict => {
                slot.storage.zero(self.ctx)
            }
            _ => slot.default(self.ctx),
        };
        (Some(attr) != usual).then_some(attr)
    }

    #[inline]
    fn values(&self, item: Item) -> &'c [Value] {
        let (all, groups, sizing, index) = match item {
            Item::Operand(index) | Item::OperandType(index) => {
                (self.operands, self.def.operands, self.def.operand_sizing, index)
            }
            Item::ResultType(index) => (self.results, self.def.results, self.def.result_sizing, index),
            Item::Operands | Item::OperandTypes => return self.operands,
            Item::ResultTypes => return self.results,
            _ => return &[],
        };
        &all[sized_range(groups, sizing, |slot| sizes(self.ctx, self.op, slot), all.len(), index)]
    }

    #[inline]
    fn lists(&self, item: Item) -> Option<Lists<'c>> {
        let (Item::Operand(index) | Item::OperandType(index)) = item else { return None };
        let is_nested = matches!(self.def.operands[index].arity, Arity::Nested(_));
        is_nested.then(|| nested_operands(self.ctx, self.op, index))
    }

    fn regions(&self, item: Item) -> &'c [Region] {
        match item {
            Item::Region(index) => members(self.op.regions(self.ctx), self.def.regions, index),
            Item::Regions => self.op.regions(self.ctx),
            _ => &[],
        }
    }

    fn successors(&self, item: Item) -> &'c [Block] {
        match item {
            Item::Successor(index) => members(self.op.successors(self.ctx), self.def.successors, index),
            Item::Successors => self.op.successors(self.ctx),
            _ => &[],
        }
    }

    fn item(&self, p: &mut OpPrinter, item: Item) {
        let ctx = self.ctx;
        match item {
            Item::Operand(_) | Item::Operands => self.each_value(p, item, |p, value| p.print_operand(value)),
            Item::OperandType(_) | Item::ResultType(_) | Item::OperandTypes | Item::ResultTypes => {
                self.each_value(p, item, |p, value| p.print_type(value.ty(ctx)));
            }
            Item::Slot(index) => {
                if let Some(attr) = attr_or_default(ctx, self.op, index) {
                    self.def.attributes[index].storage.print(p, attr);
                }
            }
            Item::Region(_) | Item::Regions => p.print_separated(self.regions(item), |p, &region| {
                let terminators = self.def.prints_terminator(ctx, region);
                // Unless the parser adds the block, only its label tells an empty one from none.
                let empty_block = !has_trait(self.def, BuiltinTrait::SingleBlock);
                p.print_region(region, RegionStyle { terminators, empty_block, ..RegionStyle::default() });
            }),
            Item::Successor(_) | Item::Successors => {
                p.print_separated(self.successors(item), |p, &block| p.print_successor(block));
            }
            Item::AttrDict => self.dictionary(p, item, " ", ""),
            Item::KeywordAttrDict => self.dictionary(p, item, " attributes ", ""),
            Item::PropDict => {
                p.write(" ");
                self.dictionary(p, item, "<", ">");
            }
        }
    }

    #[inline]
    fn each_value<'a>(&self, p: &mut OpPrinter<'a>, item: Item, print: impl Fn(&mut OpPrinter<'a>, Value)) {
        let list =
            |p: &mut OpPrinter<'a>, values: &[Value]| p.print_separated(values, |p, &value| print(p, value));
        let Some(lists) = self.lists(item) else { return list(p, self.values(item)) };
        p.print_separated(lists, |p, values| {
            p.write("(");
            list(p, values);
            p.write(")");
        });
    }

    #[inline]
    fn has_no_entries(&self) -> bool {
        self.format.listed.is_empty() && self.op.dictionary(self.ctx).is_none()
    }

    /// The entries of `attr-dict` or `prop-dict`, sorted by name. Most ops have none, and allocate nothing.
    #[inline]
    fn entries(&self, item: Item) -> Vec<(&'c str, Attr)> {
        let mut entries = Vec::new();
        let is_prop_dict = matches!(item, Item::PropDict);
        if is_prop_dict == self.format.has_prop_dict {
            for &index in self.format.listed {
                entries.extend(self.unusual(index).map(|attr| (self.def.attributes[index].name, attr)));
            }
        }
        let discardable = self.op.attrs(self.ctx);
        if !is_prop_dict && !discardable.is_empty() {
            entries.extend(discardable.iter().map(|entry| (entry.name.as_str(self.ctx), entry.value)));
            entries.sort_by_key(|&(name, _)| name);
        }
        entries
    }

    fn dictionary(&self, p: &mut OpPrinter, item: Item, before: &str, after: &str) {
        let entries = self.entries(item);
        if !entries.is_empty() {
            p.write(before);
            p.print_dictionary(entries);
            p.write(after);
        }
    }

    fn argument(&self, argument: &Argument) -> PrintArg<'c> {
        let item = match *argument {
            Argument::Bind(item) | Argument::Ref(item) => item,
            Argument::Text(text) => return PrintArg { text, ..PrintArg::default() },
        };
        PrintArg {
            kind: item.kind(),
            values: self.values(item),
            attr: if let Item::Slot(index) = item { self.op.slot(self.ctx, index) } else { None },
            regions: self.regions(item),
            successors: self.successors(item),
            entries: if item.kind() == super::ArgKind::Entries { self.entries(item) } else { Vec::new() },
            text: "",
            storage: if let Item::Slot(index) = item {
                Some(self.def.attributes[index].storage)
            } else {
                None
            },
            lists: self.lists(item),
        }
    }
}
