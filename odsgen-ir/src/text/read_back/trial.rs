//! Prints one op, type or attribute aside, reads it into a spare context, and compares the two.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Form, lock};
use crate::ods::{OpDef, OpFormat, TypeOrAttr, attr_or_default};
use crate::text::op_syntax::OpSyntax;
use crate::text::value_names::Names;
use crate::{
    Attr, Context, Loc, Op, OpName, OpParser, OpPrinter, OpState, Parser, Printer, Region, Result, Type,
};

/// The outcomes of trials of ops. Programs repeat few cases many times.
pub(crate) type Verdicts = FxHashMap<Case, bool>;

/// All that the text of an op depends on, but for the names of values and the inside of regions.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Case {
    name: OpName,
    attrs: SmallVec<[Option<Attr>; 8]>,
    types: SmallVec<[Type; 8]>,
    operands: usize,
    successors: usize,
    regions: SmallVec<[Outline; 2]>,
    next: Next,
}

/// What a trial shows of a region.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Outline {
    NoBlock,
    /// One block with no arguments and no op.
    Blank,
    /// One op that is only a name, which may be left out, or look like an entry of a dictionary.
    Bare(OpName),
    Filled,
}

impl Outline {
    fn of(ctx: &Context, region: Region) -> Self {
        let Some(entry) = region.entry(ctx) else { return Self::NoBlock };
        let is_bare = |op: Op| {
            op.operands(ctx).is_empty()
                && op.results(ctx).is_empty()
                && op.regions(ctx).is_empty()
                && op.attrs(ctx).is_empty()
                && op.next_op(ctx).is_none()
        };
        match entry.first_op(ctx) {
            _ if !region.has_one_block(ctx) || !entry.arguments(ctx).is_empty() => Self::Filled,
            None => Self::Blank,
            Some(op) if is_bare(op) => Self::Bare(op.kind(ctx)),
            Some(_) => Self::Filled,
        }
    }
}

/// What follows an op.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Next {
    Location,
    Results,
    Name(OpName),
    EndOfBlock,
}

impl Next {
    /// How that may start.
    fn texts(self, ctx: &Context) -> Vec<&str> {
        match self {
            Self::Location => vec!["loc(unknown)"],
            Self::Results => vec!["%next ="],
            Self::Name(name) => {
                let name = name.def().map(|_| name.as_str(ctx));
                let short = name.and_then(|name| Some(name.split_once('.')?.1));
                ["\"next\"()", "}"].into_iter().chain(name).chain(short).collect()
            }
            Self::EndOfBlock => vec!["}", "^next:"],
        }
    }
}

/// Runs `read` with a context that has the dialects of `ctx`.
fn with_spare<T>(ctx: &Context, read: impl FnOnce(&mut Context) -> T) -> T {
    let idle = lock(&ctx.read_back.spare).pop();
    let mut spare = idle.unwrap_or_else(|| {
        let mut spare = Context::new();
        ctx.dialects().iter().for_each(|dialect| _ = spare.register(dialect));
        spare.allow_unregistered(true);
        spare.read_back.is_spare = true;
        spare
    });
    let outcome = read(&mut spare);
    lock(&ctx.read_back.spare).push(spare);
    outcome
}

/// A text that is the same in two contexts just if what `print` writes is.
fn spelt_out(ctx: &Context, print: impl FnOnce(&mut Printer)) -> String {
    let mut p = Printer::bounded(ctx);
    p.spells_out = true;
    print(&mut p);
    p.finish()
}

fn spell_instance(ctx: &Context, it: TypeOrAttr) -> String {
    spelt_out(ctx, |p| match it {
        TypeOrAttr::Type(ty) => p.print_type(ty),
        TypeOrAttr::Attr(attr) => p.print_attr(attr),
    })
}

fn spell_op(ctx: &Context, op: Op, format: &OpFormat) -> String {
    spelt_out(ctx, |p| {
        p.print_signature(op.operand_types(ctx), op.result_types(ctx).filter(|_| !format.infers_results));
        let slots = (0..op.slots(ctx).len()).map(|index| attr_or_default(ctx, op, index));
        p.print_list("<", ">", slots.chain([op.dictionary(ctx)]), |p, it| {
            it.into_iter().for_each(|it| p.print_attr(it))
        });
        p.print_list("(", ")", op.regions(ctx), |p, region| write!(p, "{}", region.is_empty(ctx)));
        p.print_int(op.successors(ctx).len());
    })
}

impl Printer<'_> {
    #[cold]
    pub(super) fn instance_reads_back(&self, it: TypeOrAttr, form: Form) -> bool {
        let mut p = self.fork();
        // The word tells the definitions of aliases from what follows them.
        p.write("it ");
        p.print_instance_as(it, form);
        let own_type = if let TypeOrAttr::Attr(attr) = it { attr.ty(self.ctx) } else { None };
        p.print_type_suffix(own_type);
        let text = p.finish();
        let read = with_spare(self.ctx, |spare| {
            let read = Parser::parse_all(spare, &text, |p| {
                while p.eat_file_item()? {}
                p.expect("it")?;
                if p.at_bang() { p.parse_type().map(Into::into) } else { p.parse_attr().map(Into::into) }
            });
            read.ok().map(|it| spell_instance(spare, it))
        });
        read == Some(spell_instance(self.ctx, it))
    }
}

impl OpPrinter<'_> {
    #[inline(never)]
    pub(super) fn op_reads_back(&mut self, op: Op, def: &'static OpDef, format: &OpFormat) -> bool {
        let ctx = self.ctx;
        let case = Case {
            name: op.kind(ctx),
            attrs: op.slots(ctx).iter().copied().chain([op.dictionary(ctx)]).collect(),
            types: op.operand_types(ctx).chain(op.result_types(ctx)).collect(),
            operands: op.operands(ctx).len(),
            successors: op.successors(ctx).len(),
            regions: op.regions(ctx).iter().map(|&region| Outline::of(ctx, region)).collect(),
            next: match op.next_op(ctx) {
                _ if self.options.locations => Next::Location,
                Some(next) if next.results(ctx).is_empty() => Next::Name(next.kind(ctx)),
                Some(_) => Next::Results,
                None => Next::EndOfBlock,
            },
        };
        if let Some(&known) = self.verdicts.get(&case) {
            return known;
        }
        let names = Names::anonymous();
        let mut p = OpPrinter::new(self.printer.fork(), &names, Default::default());
        p.inner_dialect = def.default_dialect;
        p.write(def.name);
        def.print(&mut p, op);
        let (text, wanted) = (p.printer.finish(), spell_op(ctx, op, format));
        let verdict = with_spare(ctx, |spare| {
            case.next.texts(ctx).into_iter().all(|next| {
                let read = read_op(spare, def, &format!("{text}\n{next}"), next);
                matches!(read, Ok(Some(read)) if spell_op(spare, read, format) == wanted)
            })
        });
        self.verdicts.insert(case, verdict);
        verdict
    }

    /// In a trial, writes a stand-in for a region that has anything of substance, and says whether it did.
    #[inline]
    pub(in crate::text) fn print_stand_in(&mut self, region: Region) -> bool {
        let stands_in = self.names.is_anonymous() && Outline::of(self.ctx, region) == Outline::Filled;
        if stands_in {
            self.write("{\"stand.in\"() : () -> ()}");
        }
        stands_in
    }
}

/// The op that `text` starts with, if `next` is all that is left after it.
fn read_op(ctx: &mut Context, def: &'static OpDef, text: &str, next: &str) -> Result<Option<Op>> {
    let mut p = OpParser::new(Parser::new(ctx, "", 1, text)?);
    while p.eat_file_item()? {}
    p.expect(def.name)?;
    p.default_dialect = def.default_dialect;
    let mut state = OpState::of(def, Loc::UNKNOWN);
    def.parse(&mut p, &mut state)?;
    Ok((p.rest() == next.as_bytes()).then(|| Op::new(p.ctx, &state)))
}
