//! The section of ops: their [`Structure`], with the gaps filled from the file's tables.

use rustc_hash::FxHashMap;

use super::structure::{Encoder, Gap, Structure};
use super::{Append, Grouped, Writer};
use crate::bytecode::format::{Section, part, version};
use crate::bytecode::properties::{self, Form};
use crate::{Attr, Block, Ident, Loc, NamedAttr, Op, OpName, pages, parallel};

/// A nested section's length is known only after it, so it gets a fixed number of bytes.
const LENGTH_BYTES: usize = 5;

/// Few ops need more for their name, location, properties and types.
const USUAL_GAP_BYTES: usize = 16;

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
    /// Where the contents of each unfinished section start.
    open_sections: Vec<usize>,
}

/// A structure, and how many of its gaps and bytes have been written.
struct Progress(Structure, usize, usize);

impl Writer<'_> {
    pub(super) fn top_level(&mut self, root: Op) {
        let ctx = self.ctx;
        let outer = Encoder::new(ctx).top_level(root);
        let deferred = |&(_, gap): &(usize, Gap)| if let Gap::Deferred(op) = gap { Some(op) } else { None };
        let deferred: Vec<_> = outer.gaps.iter().filter_map(deferred).collect();
        let new_worker = || {
            let mut encoder = Encoder::new(ctx);
            move |ops: &[Op]| {
                ctx.prefetch(ops.iter().copied());
                (ops.len(), encoder.sections(ops))
            }
        };
        let (mut outer, threads) =
            (Progress(outer, 0, 0), if parallel::pays(ctx) { ctx.threads() } else { 1 });
        parallel::in_order(threads, &deferred, new_worker, |(count, inner)| {
            pages::reserve(&mut self.body.bytes, inner.bytes.len() + inner.gaps.len() * USUAL_GAP_BYTES);
            let mut inner = Progress(inner, 0, 0);
            for _ in 0..count {
                self.fill(&mut outer, |_, gap| matches!(gap, Gap::Deferred(_)));
                let depth = self.body.open_sections.len();
                self.fill(&mut inner, |body, _| body.open_sections.len() == depth);
            }
        });
        self.fill(&mut outer, |_, _| false);
    }

    /// Goes on writing a structure, to its end or until a gap that it has filled `is_last`.
    #[inline]
    fn fill(&mut self, progress: &mut Progress, is_last: impl Fn(&Body, Gap) -> bool) {
        let Progress(Structure { bytes, gaps, stray }, filled, copied) = progress;
        if let Some((op, what)) = *stray {
            self.fail(format_args!("`{}` uses a {what} from outside what is written", op.name(self.ctx)));
        }
        for &(offset, gap) in &gaps[*filled..] {
            self.body.bytes.extend_from_slice(&bytes[*copied..offset]);
            (*filled, *copied) = (*filled + 1, offset);
            match gap {
                Gap::Head(op, parts) => self.head(op, parts),
                Gap::Arguments(block) => self.arguments(block),
                Gap::SectionStart => self.body.start_section(),
                Gap::SectionEnd => self.body.end_section(),
                Gap::Deferred(_) => {}
            }
            if is_last(&self.body, gap) {
                return;
            }
        }
        self.body.bytes.extend_from_slice(&bytes[*copied..]);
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
    fn head(&mut self, op: Op, later_parts: u8) {
        let ctx = self.ctx;
        let (name, loc) = (self.op_name_number(op), self.loc_number(op.loc(ctx)));
        let (properties, attrs) = match self.properties_number(op, name) {
            None if !op.slots(ctx).is_empty() => (self.refusable_properties(op), self.all_attrs(op)),
            encoded => (encoded, op.dictionary(ctx)),
        };
        let attrs = attrs.map(|attrs| self.attr_number(attrs));
        let (results, bytes) = (op.results(ctx), &mut self.body.bytes);
        bytes.size(name);
        bytes.push(
            part::bit(attrs.is_some(), part::ATTRS)
                | part::bit(properties.is_some(), part::PROPERTIES)
                | part::bit(!results.is_empty(), part::RESULTS)
                | later_parts,
        );
        bytes.size(loc);
        attrs.into_iter().for_each(|number| bytes.size(number));
        properties.into_iter().for_each(|number| bytes.size(number));
        if !results.is_empty() {
            bytes.size(results.len());
        }
        for result in results {
            let number = self.type_number(result.ty(ctx));
            self.body.bytes.size(number);
        }
    }

    fn arguments(&mut self, block: Block) {
        let (ctx, arguments) = (self.ctx, block.arguments(self.ctx));
        self.body.bytes.size(arguments.len());
        for argument in arguments {
            let (ty, loc) = (self.type_number(argument.ty(ctx)), argument.loc(ctx));
            let loc = (loc != Loc::UNKNOWN).then(|| self.loc_number(loc));
            self.body.bytes.flagged(ty, loc.is_some());
            loc.into_iter().for_each(|number| self.body.bytes.size(number));
        }
    }
}

impl Body {
    fn start_section(&mut self) {
        self.bytes.push(Section::Ops as u8);
        self.bytes.extend([0; LENGTH_BYTES]);
        self.open_sections.push(self.bytes.len());
    }

    fn end_section(&mut self) {
        let start = self.open_sections.pop().expect("it has started");
        let length = (((self.bytes.len() - start) as u64) << 1 | 1) << (LENGTH_BYTES - 1);
        self.bytes[start - LENGTH_BYTES..start].copy_from_slice(&length.to_le_bytes()[..LENGTH_BYTES]);
    }
}
