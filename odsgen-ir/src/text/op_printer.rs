//! What the syntax of an op can write, and the text of ops, blocks and regions.

use std::mem;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::op_syntax::OpSyntax;
use super::read_back::Verdicts;
use super::value_names::Names;
use super::write_file::Stream;
use crate::ods::{Flags, OpDef};
use crate::stack::{Level, on_new_stack};
use crate::{AffineExpr, Attr, Block, Op, PrintOptions, Printer, Region, Value};

/// Writes ops. It is a [`Printer`] too, so it also writes text, types and attributes.
pub struct OpPrinter<'a> {
    pub(super) printer: Printer<'a>,
    pub(super) names: &'a Names,
    pub(super) options: PrintOptions,
    /// The dialect whose prefix is left out here.
    pub(super) default_dialect: &'static str,
    /// The same for the regions of the op that is being written.
    pub(super) inner_dialect: &'static str,
    /// Whether a block of many ops with regions is to be spread over threads.
    pub(super) may_fork: bool,
    pub(super) stream: Option<Stream<'a>>,
    pub(super) verdicts: Verdicts,
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

/// What [`OpPrinter::print_region`] shows of a region's first block.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    /// Its label and arguments, if it has arguments. Turn this off when the op has named them.
    pub entry_arguments: bool,
    /// Its terminator. Turn this off when the parser adds it.
    pub terminators: bool,
    /// Its label if it is empty, which tells the region from one without blocks.
    pub empty_block: bool,
}

impl RegionStyle {
    /// For a region whose arguments the op has named.
    pub const WITHOUT_ARGUMENTS: Self =
        Self { entry_arguments: false, terminators: true, empty_block: false };
}

impl Default for RegionStyle {
    fn default() -> Self {
        Self { entry_arguments: true, ..Self::WITHOUT_ARGUMENTS }
    }
}

impl<'a> OpPrinter<'a> {
    pub(super) fn new(printer: Printer<'a>, names: &'a Names, options: PrintOptions) -> Self {
        let (inner_dialect, may_fork, stream, verdicts) = Default::default();
        Self {
            printer,
            names,
            options,
            default_dialect: "builtin",
            inner_dialect,
            may_fork,
            stream,
            verdicts,
        }
    }

    /// Writes each item through `print`, with commas between them.
    #[inline]
    pub fn print_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        super::printer::separated(self, items, |p| p.write(", "), print);
    }

    /// Writes `%name`.
    #[inline]
    pub fn print_operand(&mut self, value: Value) {
        self.names.write_value(&mut self.printer, value);
    }

    /// Writes `%a, %b`.
    #[inline]
    pub fn print_operands(&mut self, values: &[Value]) {
        self.print_separated(values, |p, &value| p.print_operand(value));
    }

    /// Writes an expression with values in place of its dimensions and symbols, as in `%i + symbol(%n)`.
    pub fn print_affine_expr_of(&mut self, expr: &AffineExpr, (dims, symbols): (&[Value], &[Value])) {
        let names = self.names;
        self.printer.print_affine_expr(expr, |p, input| match *input {
            AffineExpr::Dim(position) => names.write_value(p, dims[position as usize]),
            AffineExpr::Symbol(position) => {
                p.write("symbol(");
                names.write_value(p, symbols[position as usize]);
                p.write(")");
            }
            _ => unreachable!("only inputs are named"),
        });
    }

    /// Writes the types of values, with commas between them.
    #[inline]
    pub fn print_types_of(&mut self, values: &[Value]) {
        let ctx = self.ctx;
        self.print_separated(values, |p, value| p.print_type(value.ty(ctx)));
    }

    /// Writes `%a, %b : type, type`, or nothing if there are no values.
    pub fn print_typed_operands(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.print_operands(values);
            self.write(" : ");
            self.print_types_of(values);
        }
    }

    /// Writes `(operand types) -> result types`.
    #[inline]
    pub fn print_signature_of(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let ctx = self.ctx;
        self.print_signature(op.operand_types(ctx), op.result_types(ctx));
    }

    /// Writes `%name: type`, then its location if those are printed.
    pub fn print_argument(&mut self, argument: Value) {
        self.print_argument_with_attrs(argument, None);
    }

    /// Like [`Self::print_argument`], with a dictionary after the type unless that is empty.
    pub fn print_argument_with_attrs(&mut self, argument: Value, attrs: Option<Attr>) {
        let ty = argument.ty(self.ctx);
        self.print_operand(argument);
        self.write(": ");
        self.print_type(ty);
        if let Some(attrs) = attrs.filter(|&attrs| attrs != Attr::EMPTY_DICTIONARY) {
            self.write(" ");
            self.print_attr(attrs);
        }
        self.print_loc_of(argument);
    }

    /// Writes a space and the location of an argument, if locations are printed.
    pub fn print_loc_of(&mut self, argument: Value) {
        if self.options.locations {
            let loc = argument.loc(self.ctx);
            self.write(" ");
            self.print_argument_loc(loc);
        }
    }

    /// Writes `^name`.
    pub fn print_successor(&mut self, block: Block) {
        match self.names.block_number(block) {
            Some(number) => {
                self.write("^bb");
                self.print_int(number);
            }
            None => self.write("^<outside>"),
        }
    }

    /// Writes `^name`, then `(%a, %b : type, type)` if there are values.
    pub fn print_successor_with_operands(&mut self, block: Block, values: &[Value]) {
        self.print_successor(block);
        if !values.is_empty() {
            self.write("(");
            self.print_typed_operands(values);
            self.write(")");
        }
    }

    /// Writes a space and the dictionary of the op's attributes, inherent or not, but for those named in
    /// `elided` and the sizes of groups. Writes nothing if none is left.
    pub fn print_attr_dict(&mut self, op: impl Into<Op>, elided: &[&str]) {
        let op = op.into();
        self.attr_dict(op, " ", elided);
    }

    /// Like [`Self::print_attr_dict`], with `attributes` before the dictionary.
    pub fn print_attr_dict_with_keyword(&mut self, op: impl Into<Op>, elided: &[&str]) {
        let op = op.into();
        self.attr_dict(op, " attributes ", elided);
    }

    fn attr_dict(&mut self, op: Op, lead: &str, elided: &[&str]) {
        let is_sizes = |name| matches!(name, "operandSegmentSizes" | "resultSegmentSizes");
        let inherent = self.inherent(op).filter(|&(name, _)| !is_sizes(name));
        self.entries(
            lead,
            inherent.chain(self.discardable(op)).filter(|(name, _)| !elided.contains(name)),
            "",
        );
    }

    fn discardable(&self, op: Op) -> impl Iterator<Item = (&'a str, Attr)> + use<'a> {
        let ctx = self.ctx;
        op.attrs(ctx).iter().map(|entry| (entry.name.as_str(ctx), entry.value))
    }

    fn inherent(&self, op: Op) -> impl Iterator<Item = (&'a str, Attr)> + use<'a> {
        let slots = op.def(self.ctx).map_or(&[][..], |def| def.attributes);
        slots.iter().zip(op.slots(self.ctx)).filter_map(|(slot, &attr)| Some((slot.name, attr?)))
    }

    #[inline]
    fn entries(&mut self, before: &str, mut entries: impl Iterator<Item = (&'a str, Attr)>, after: &str) {
        if let Some(first) = entries.next() {
            let mut entries: SmallVec<[_; 4]> = entries.collect();
            entries.push(first);
            entries.sort_unstable_by_key(|&(name, _)| name);
            self.write(before);
            self.print_dictionary(entries.iter().copied());
            self.write(after);
        }
    }

    /// Writes `{`, the blocks on lines of their own, and `}`.
    pub fn print_region(&mut self, region: Region, style: RegionStyle) {
        let ctx = self.ctx;
        if self.print_stand_in(region) {
            return;
        }
        let outer = mem::replace(&mut self.default_dialect, self.inner_dialect);
        self.write("{");
        for (position, block) in region.blocks(ctx).enumerate() {
            let is_entry = position == 0;
            if !is_entry
                || style.entry_arguments && !block.arguments(ctx).is_empty()
                || style.empty_block && block.is_empty(ctx)
            {
                self.newline();
                self.label(block);
            }
            let hidden = block
                .last_op(ctx)
                .filter(|last| is_entry && !style.terminators && last.has_flag(ctx, Flags::TERMINATOR));
            self.indent();
            self.nested_lines(block.ops(ctx).take_while(|&op| Some(op) != hidden));
            self.dedent();
        }
        self.newline();
        self.write("}");
        self.inner_dialect = mem::replace(&mut self.default_dialect, outer);
    }

    /// Writes the ops of a block, one level deeper. The user's sink may not go to another thread, so it stays behind.
    fn nested_lines(&mut self, ops: impl Iterator<Item = Op> + Clone + Send) {
        if let Some(_level) = Level::enter() {
            return self.block_lines(ops);
        }
        let Self { names, options, default_dialect, .. } = *self;
        let blank = self.printer.fork();
        let printer = mem::replace(&mut self.printer, blank);
        self.printer = on_new_stack(|| {
            let mut deep = OpPrinter { default_dialect, ..OpPrinter::new(printer, names, options) };
            deep.lines(ops);
            deep.printer
        });
    }

    /// Writes each op on a new line.
    pub(super) fn lines(&mut self, ops: impl Iterator<Item = Op>) {
        for op in ops {
            self.newline();
            self.op(op);
            self.drain();
        }
    }

    fn label(&mut self, block: Block) {
        let ctx = self.ctx;
        self.print_successor(block);
        if !block.arguments(ctx).is_empty() {
            self.write("(");
            self.print_separated(block.arguments(ctx), |p, &argument| p.print_argument(argument));
            self.write(")");
        }
        self.write(":");
        let mut predecessors: SmallVec<[_; 4]> = block.predecessors(ctx).collect();
        predecessors.sort_unstable_by_key(|&block| self.names.block_number(block));
        match predecessors.len() {
            0 if block.is_entry(ctx) => {}
            0 => self.write("  // no predecessors"),
            1 => self.write("  // pred: "),
            count => write!(self, "  // {count} preds: "),
        }
        self.print_separated(predecessors, Self::print_successor);
    }

    pub(super) fn op(&mut self, op: Op) {
        let ctx = self.ctx;
        if self.options.locations {
            self.announce_loc(op.loc(ctx));
        }
        self.results(op.results(ctx));
        self.unnamed_op(op);
    }

    /// Writes an op of this one's region on the current line, without the names of its results.
    pub fn print_nested_op(&mut self, op: Op) {
        let outer = mem::replace(&mut self.default_dialect, self.inner_dialect);
        if self.options.locations {
            let loc = op.loc(self.ctx);
            self.announce_loc(loc);
        }
        self.unnamed_op(op);
        self.inner_dialect = mem::replace(&mut self.default_dialect, outer);
    }

    #[inline]
    fn unnamed_op(&mut self, op: Op) {
        let ctx = self.ctx;
        match op.def(ctx).filter(|def| !self.options.generic && def.can_print(self, op)) {
            Some(def) => self.custom_op(op, def),
            None => self.generic_op(op),
        }
        if self.options.locations {
            self.write(" ");
            self.print_trailing_loc(op.loc(ctx));
        }
    }

    #[inline]
    fn results(&mut self, results: &[Value]) {
        let names = self.names;
        self.print_separated(results.chunk_by(|_, &next| names.continues_group(next)), |p, group| {
            names.write_group(&mut p.printer, group[0]);
            if group.len() > 1 {
                p.write(":");
                p.print_int(group.len());
            }
        });
        if !results.is_empty() {
            self.write(" = ");
        }
    }

    #[inline]
    fn custom_op(&mut self, op: Op, def: &'static OpDef) {
        // The place of the dot rules out most dialects without a comparison.
        let parts = def.name.split_at_checked(self.default_dialect.len()).filter(|it| !it.0.is_empty());
        let short = parts
            .and_then(|(dialect, rest)| rest.strip_prefix('.').filter(|_| dialect == self.default_dialect));
        self.write(short.filter(|short| !short.contains('.')).unwrap_or(def.name));
        self.inner_dialect = def.default_dialect;
        def.print(self, op);
    }

    fn generic_op(&mut self, op: Op) {
        let ctx = self.ctx;
        match op.kind(ctx) {
            crate::OpName::Registered(def) => self.print_string(def.name),
            crate::OpName::Unregistered(name) => self.print_string(name.as_bytes(ctx)),
        }
        self.write("(");
        self.print_operands(op.operands(ctx));
        self.write(")");
        if !op.successors(ctx).is_empty() {
            self.write("[");
            self.print_separated(op.successors(ctx), |p, &block| p.print_successor(block));
            self.write("]");
        }
        let start = self.written();
        let has_properties = !op.has_flag(ctx, crate::ods::Flags::NO_PROPERTIES);
        if has_properties {
            self.entries(" <", self.inherent(op), ">");
        }
        if let Some(properties) = op.unregistered_properties(ctx) {
            self.write(" <");
            self.print_attr(properties);
            self.write(">");
        }
        let properties = start..self.written();
        if !op.regions(ctx).is_empty() {
            // A parser of the generic form learns of no default dialect, so prefixes are kept.
            self.inner_dialect = "";
            self.write(" (");
            let style = RegionStyle { empty_block: true, ..RegionStyle::default() };
            self.print_separated(op.regions(ctx), |p, &region| p.print_region(region, style));
            self.write(")");
        }
        let start = self.written();
        if !has_properties {
            self.entries(" ", self.inherent(op).chain(self.discardable(op)), "");
        } else if let Some(dictionary) = op.dictionary(ctx) {
            self.write(" ");
            self.print_attr(dictionary);
        }
        let attributes = start..self.written();
        self.write(" : ");
        self.print_signature_of(op);
        self.postpone_aliases(properties);
        self.postpone_aliases(attributes);
    }
}
