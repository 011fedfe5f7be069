//! Finds the formats whose text a parser might misread, or that leave out a part of what they print.
//!
//! A walk along the steps keeps the tokens that the parser would take for something that is absent, or for more
//! of what it has just read. If the next step can start with one of them, the format is in doubt.

use super::tokens::class::{self, *};
use super::tokens::{Tokens, stripped_def};
use crate::Context;
use crate::ods::{
    Argument, Arity, BuiltinDirective, BuiltinTrait, Clause, Deduction, FormatDirective, Item, OpDef,
    OpFormat, ParamField, ParamGroup, ParamStep, ParamSyntax, ParametricDef, Part, Presence, Step, Storage,
};
use crate::text::op_format::{arity_of, has_trait};

/// Which of the things that a format prints need a trial.
#[derive(Clone, Copy, Default)]
pub(crate) struct Doubts {
    pub(super) always: bool,
    /// Those with an attribute of any kind that is not one of the usual kinds.
    pub(super) with_unusual_attr: bool,
    /// Those with a value whose type is not written.
    pub(super) with_typed_attr: bool,
    /// Ops whose operands and results have types that are compatible, but not equal.
    pub(super) with_unequal_types: bool,
    /// Ops with a region that the parser would give a block.
    pub(super) with_empty_region: bool,
}

impl Doubts {
    #[cold]
    pub(super) fn of_ops(ctx: &Context, def: &'static OpDef, format: &'static OpFormat) -> Self {
        let walk = |assumes_usual| {
            let mut op =
                OpWalk { walk: Walk::new(ctx), def, format, assumes_usual, anchor: None, has_equals: false };
            op.steps(format.steps);
            op.end();
            op.walk
        };
        let general = walk(false);
        Self {
            always: general.is_in_doubt && walk(true).is_in_doubt
                || format.deductions.iter().any(|it| may_fail(def, it)),
            with_unusual_attr: general.is_in_doubt,
            with_typed_attr: general.hides_types,
            with_unequal_types: has_trait(def, BuiltinTrait::SameOperandsAndResultType),
            with_empty_region: has_trait(def, BuiltinTrait::SingleBlock),
        }
    }

    #[cold]
    pub(super) fn of_instances(
        ctx: &Context,
        def: &'static ParametricDef,
        steps: &'static [ParamStep],
    ) -> Self {
        let mut walk = Walk::new(ctx);
        walk.parameters(def, steps, &[]);
        let always = walk.is_in_doubt || !is_one_piece(steps);
        Self { always, with_typed_attr: walk.hides_types, ..Self::default() }
    }
}

pub(super) fn takes_any_attr(storage: &Storage) -> bool {
    use Storage::*;
    matches!(storage, Any | Foreign(_) | Untyped | Typed(_) | Tensor(..))
}

/// Whether a type may come from something that is absent, or go to results whose number is not written.
fn may_fail(def: &OpDef, &(to, how): &(Part, Deduction)) -> bool {
    let varies = |part| match part {
        Part::Operand(index) => def.operands[index].arity != Arity::One,
        Part::Result(index) => def.results[index].arity != Arity::One,
        Part::Attr(index) => !matches!(def.attributes[index].presence, Presence::Required),
    };
    matches!(to, Part::Result(_)) && varies(to) || matches!(how, Deduction::Same(from) if varies(from))
}

/// Whether the end of the text can be found by its brackets, as it must be before the text is read.
fn is_one_piece(steps: &[ParamStep]) -> bool {
    match steps {
        [ParamStep::Literal(_, "<"), inside @ .., ParamStep::Literal(_, ">")] => is_balanced(inside),
        [ParamStep::Group(group)] => is_one_piece(group.then) && is_one_piece(group.otherwise),
        [] | [ParamStep::Field(..) | ParamStep::Params(..) | ParamStep::Struct(..)] => true,
        _ => false,
    }
}

fn is_balanced(steps: &[ParamStep]) -> bool {
    let mut open = Vec::new();
    let fits = steps.iter().all(|step| match *step {
        ParamStep::Literal(_, bracket @ ("<" | "(" | "[" | "{")) => {
            open.push(bracket);
            true
        }
        ParamStep::Literal(_, close @ (">" | ")" | "]" | "}")) => {
            matches!(
                (open.pop(), close),
                (Some("<"), ">") | (Some("("), ")") | (Some("["), "]") | (Some("{"), "}")
            )
        }
        ParamStep::Group(group) => is_balanced(group.then) && is_balanced(group.otherwise),
        _ => true,
    });
    fits && open.is_empty()
}

/// How the text so far ends, which tells what would merge with it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    /// In a space, or in punctuation that merges with nothing.
    Closed,
    /// In what a letter, a digit, `-` or `.` would continue.
    Word,
    /// In a name such as `!d.t`, which `<` would continue too.
    Name,
    /// In `-`.
    Dash,
}

/// What the parser may be in the middle of, at one place in a format.
#[derive(Clone)]
struct Place {
    /// The tokens that it would take before it came to the next step.
    open: Tokens,
    edge: Edge,
    /// Whether the innermost type or attribute may have written nothing yet.
    is_blank: bool,
}

/// How many nested definitions one walk enters.
const MAX_ENTERED: usize = 256;

struct Walk<'c> {
    ctx: &'c Context,
    place: Place,
    inside: Vec<&'static ParametricDef>,
    entered: usize,
    is_in_doubt: bool,
    hides_types: bool,
}

impl<'c> Walk<'c> {
    fn new(ctx: &'c Context) -> Self {
        let place = Place { open: Tokens::default(), edge: Edge::Word, is_blank: true };
        Self { ctx, place, inside: Vec::new(), entered: 0, is_in_doubt: false, hides_types: false }
    }

    /// Something that starts with one of `first` may come here.
    fn check(&mut self, first: &Tokens) {
        let continues_word = || first.overlaps(&Tokens::new(KEYWORD | NUMBER, &["->", "..."]));
        self.is_in_doubt |= self.place.open.overlaps(first)
            || match self.place.edge {
                Edge::Closed => false,
                Edge::Word => continues_word(),
                Edge::Name => continues_word() || first.has("<"),
                Edge::Dash => true,
            };
    }

    fn text(&mut self, first: &Tokens, edge: Edge) {
        self.check(first);
        self.place = Place { open: Tokens::default(), edge, is_blank: false };
    }

    fn literal(&mut self, text: &'static str) {
        let edge = match class::of(text) {
            NUMBER => Edge::Dash,
            class if class & KEYWORD != 0 => Edge::Word,
            _ => Edge::Closed,
        };
        self.text(&Tokens::literal(text), edge);
        // Two colons would continue a symbol reference.
        if text == ":" {
            self.may_take(":");
        }
    }

    fn space(&mut self, is_there: bool) {
        if is_there {
            self.place.edge = Edge::Closed;
        }
    }

    fn may_take(&mut self, token: &'static str) {
        self.place.open.add(&Tokens::literal(token));
    }

    /// The parser may as well be at `other`.
    fn join(&mut self, other: &Place) {
        self.place.open.add(&other.open);
        self.place.edge = self.place.edge.max(other.edge);
        self.place.is_blank |= other.is_blank;
    }

    /// The place that is reached by leaving out something that starts with one of `first`.
    fn skipping(&mut self, first: &Tokens) -> Place {
        // Whether a hook's text is there cannot be told from its first token.
        self.is_in_doubt |= first.classes == ANY;
        let mut place = self.place.clone();
        place.open.add(first);
        place
    }

    fn list(&mut self, first: &Tokens, edge: Edge, arity: Arity, may_be_empty: bool) {
        let skipped = (arity != Arity::One && may_be_empty).then(|| self.skipping(first));
        self.text(first, edge);
        if !matches!(arity, Arity::One | Arity::Optional) {
            self.may_take(",");
        }
        skipped.iter().for_each(|it| self.join(it));
    }

    fn value(&mut self, storage: &'static Storage, is_qualified: bool) {
        use Storage::*;
        let first = Tokens::of_value(self.ctx, storage);
        self.hides_types |= matches!(storage, Untyped | Str | SymbolName | WideInt);
        match storage {
            DialectType(_) | DialectAttr(_) | EnumAttr(..) if !is_qualified => self.stripped(storage, &first),
            Any | Foreign(_) | Untyped | Typed(_) | Tensor(..) | DialectAttr(_) | EnumAttr(..) => {
                self.text(&first, Edge::Name);
                self.may_take(":");
            }
            Enum(of, _) | Either(Enum(of, _), _) | Either(_, Enum(of, _)) => {
                self.text(&first, Edge::Word);
                if of.is_bits() {
                    self.place.open = Tokens::new(0, &[of.separator.trim(), "="]);
                }
            }
            List(element) => {
                let skipped = self.skipping(&first);
                self.value(element, is_qualified);
                self.check(&Tokens::literal(","));
                self.place.open.add(&Tokens::new(0, &[",", "="]));
                self.join(&skipped);
            }
            Bracketed(element) => self.enclosed(&first, element, "]"),
            Tagged(_, value) => self.enclosed(&first, value, ">"),
            Optional(value) => {
                self.check(&first);
                self.is_in_doubt |= Tokens::of_value(self.ctx, value).has("none");
                self.value(value, false);
                self.place.edge = self.place.edge.max(Edge::Word);
            }
            Dense(_) | Array(_) | BareAffineMap => self.text(&first, Edge::Closed),
            #[rustfmt::skip]
            Unit | Flag | Bool | Int(..) | Index | WideInt | F32 | F64 | Str | SymbolName | SymbolRef
            | Either(..) | Hooked(..) => self.text(&first, Edge::Word),
            AffineMap | IntegerSet | Type | QualifiedType(_) | DialectType(_) => {
                self.text(&first, Edge::Name)
            }
        }
    }

    fn enclosed(&mut self, first: &Tokens, element: &'static Storage, close: &'static str) {
        self.text(first, Edge::Closed);
        self.value(element, false);
        self.check(&Tokens::literal(","));
        self.literal(close);
    }

    /// A type or attribute without its mnemonic. It may also come as an alias, or in full.
    fn stripped(&mut self, storage: &'static Storage, first: &Tokens) {
        let is_attr = !matches!(storage, Storage::DialectType(_));
        let sigil = Tokens::class(if is_attr { HASH } else { BANG });
        let may_be_full = match stripped_def(self.ctx, storage) {
            Some(def @ &ParametricDef { syntax: ParamSyntax::Format(steps), .. }) => {
                self.check(&sigil);
                self.entered += 1;
                self.is_in_doubt |= self.entered > MAX_ENTERED
                    || !is_one_piece(steps)
                    || Tokens::of_steps(self.ctx, def, steps).overlaps(&sigil);
                if self.is_in_doubt || self.inside.iter().any(|&it| std::ptr::eq(it, def)) {
                    self.text(first, Edge::Name);
                } else {
                    self.inside.push(def);
                    self.place.is_blank = true;
                    // Such a value has a trial of its own, after which it may be written in full.
                    let hid_types = std::mem::take(&mut self.hides_types);
                    self.parameters(def, steps, &[]);
                    self.place.is_blank |= std::mem::replace(&mut self.hides_types, hid_types);
                    self.inside.pop();
                }
                std::mem::take(&mut self.place.is_blank) || def.own_type.is_some()
            }
            _ => {
                self.text(first, Edge::Name);
                true
            }
        };
        self.place.edge = self.place.edge.max(Edge::Name);
        if is_attr && may_be_full {
            self.may_take(":");
        }
    }

    /// `given` are the parameters that are known to be written.
    fn parameters(&mut self, def: &'static ParametricDef, steps: &'static [ParamStep], given: &[usize]) {
        let is_optional = |field: &ParamField| {
            field.bound().any(|index| !def.parameters[index].is_required() && !given.contains(&index))
        };
        for step in steps {
            match *step {
                ParamStep::Space | ParamStep::Newline => self.space(true),
                ParamStep::Literal(is_spaced, text) => {
                    self.space(is_spaced);
                    self.literal(text);
                }
                ParamStep::Field(is_spaced, ref field) => {
                    let first = Tokens::of_steps(self.ctx, def, std::slice::from_ref(step));
                    let is_bare = !matches!(field, ParamField::Custom(..));
                    let skipped = (is_bare && is_optional(field)).then(|| self.skipping(&first));
                    self.space(is_spaced);
                    self.field(def, field);
                    skipped.iter().for_each(|it| self.join(it));
                }
                ParamStep::Params(is_spaced, fields) => {
                    self.space(is_spaced);
                    self.is_in_doubt |= fields.iter().any(is_optional);
                    for (position, field) in fields.iter().enumerate() {
                        if position > 0 {
                            self.literal(",");
                        }
                        self.field(def, field);
                    }
                }
                ParamStep::Struct(is_spaced, fields) => {
                    let keys = Tokens::class(KEYWORD);
                    let skipped = fields.iter().all(is_optional).then(|| self.skipping(&keys));
                    self.space(is_spaced);
                    self.text(&keys, Edge::Closed);
                    let mut ends = self.place.clone();
                    for field in fields {
                        self.literal("=");
                        self.field(def, field);
                        self.check(&Tokens::literal(","));
                        self.join(&ends);
                        ends = self.place.clone();
                    }
                    self.may_take(",");
                    skipped.iter().for_each(|it| self.join(it));
                }
                ParamStep::Group(group) => self.group(def, group, step),
            }
        }
    }

    fn group(&mut self, def: &'static ParametricDef, group: &'static ParamGroup, step: &ParamStep) {
        // What else a group holds is lost when its anchors are absent.
        self.is_in_doubt |= group.inverted
            || step.any_field(&mut |field| field.bound().any(|index| !group.anchors.contains(&index)));
        let skipped = self.skipping(&Tokens::of_steps(self.ctx, def, group.then));
        self.parameters(def, group.then, if group.anchors.len() == 1 { group.anchors } else { &[] });
        let taken = std::mem::replace(&mut self.place, skipped);
        self.parameters(def, group.otherwise, &[]);
        self.join(&taken);
    }

    fn field(&mut self, def: &'static ParametricDef, field: &ParamField) {
        match *field {
            ParamField::Bare(index) | ParamField::Qualified(index) => {
                let parameter = &def.parameters[index];
                // An empty list looks like one that is left out.
                self.is_in_doubt |= matches!(parameter.storage, Storage::List(_)) && !parameter.is_required();
                self.value(parameter.storage, matches!(field, ParamField::Qualified(_)));
            }
            ParamField::Custom(..) => self.hook(),
        }
    }

    /// A hook is trusted to keep its text apart from its neighbours, and to know where that ends.
    fn hook(&mut self) {
        self.space(true);
        self.text(&Tokens::class(ANY), Edge::Closed);
    }
}

struct OpWalk<'c> {
    walk: Walk<'c>,
    def: &'static OpDef,
    format: &'static OpFormat,
    /// Whether attributes of any kind are taken to be of the usual ones.
    assumes_usual: bool,
    /// What the innermost group is known to have.
    anchor: Option<Item>,
    has_equals: bool,
}

/// Operands and their types are there, or absent, together.
fn owner(item: Item) -> Item {
    if let Item::OperandType(index) = item { Item::Operand(index) } else { item }
}

impl OpWalk<'_> {
    fn steps(&mut self, steps: &'static [Step]) {
        for step in steps {
            match *step {
                Step::Space | Step::Newline => self.walk.space(true),
                Step::Flag(_) | Step::MayEnd => {}
                Step::Token(text) => {
                    self.has_equals |= text == "=";
                    self.walk.literal(text);
                }
                Step::Plain(item) => self.item(item),
                Step::Qualified(index) => self.walk.value(self.def.attributes[index].storage, true),
                Step::Stripped(_, storage) => self.walk.value(storage, false),
                Step::Maybe(inner) => {
                    let skipped = self.walk.skipping(&self.first(inner));
                    self.steps(std::slice::from_ref(inner));
                    self.walk.join(&skipped);
                }
                Step::Counted(index) => {
                    let before = self.walk.place.clone();
                    self.walk.text(&Tokens::ty(), Edge::Name);
                    if self.anchor != Some(Item::Operand(index)) {
                        self.walk.join(&before);
                    }
                }
                Step::Signature(inputs, _) => {
                    self.walk.is_in_doubt |= matches!(arity_of(self.def, inputs), Arity::Nested(_));
                    self.walk.text(&Tokens::literal("("), Edge::Name)
                }
                Step::Custom(index, _) => match self.format.directives[index] {
                    FormatDirective::Builtin(BuiltinDirective::DynamicIndexList) => {
                        self.walk.text(&Tokens::new(0, &["[", "(", "<", "{"]), Edge::Closed)
                    }
                    FormatDirective::Builtin(BuiltinDirective::DimensionList) => {
                        self.walk.text(&Tokens::new(NUMBER, &["[", "?"]), Edge::Word);
                        self.walk.place.open.classes |= KEYWORD;
                    }
                    _ => self.walk.hook(),
                },
                Step::Group(group) => {
                    let skipped = self.walk.skipping(&self.first(&group.opening()[0]));
                    self.clause(group);
                    let taken = std::mem::replace(&mut self.walk.place, skipped);
                    self.steps(group.otherwise);
                    self.walk.join(&taken);
                }
                Step::Oilist(clauses) => {
                    for clause in clauses {
                        let skipped = self.walk.place.clone();
                        self.clause(clause);
                        self.walk.join(&skipped);
                    }
                    for clause in clauses {
                        let first = self.first(&clause.opening()[0]);
                        self.walk.place.open.add(&first);
                    }
                }
            }
        }
    }

    /// The tokens by which the parser tells that a step is there.
    fn first(&self, step: &Step) -> Tokens {
        match *step {
            Step::Token(text) => Tokens::literal(text),
            Step::Plain(Item::Slot(index)) | Step::Qualified(index) => {
                Tokens::of_value(self.walk.ctx, self.def.attributes[index].storage)
            }
            Step::Plain(item @ Item::Operand(_)) if !matches!(arity_of(self.def, item), Arity::Nested(_)) => {
                Tokens::class(OPERAND)
            }
            Step::Plain(Item::Region(_)) => Tokens::literal("{"),
            _ => Tokens::class(ANY),
        }
    }

    fn clause(&mut self, clause: &'static Clause) {
        let is_anchor = |item| clause.anchors.iter().any(|&anchor| owner(anchor) == owner(item));
        let may_be_blank = |&item: &Item| match item {
            Item::Slot(index) => matches!(self.def.attributes[index].storage, Storage::List(_)),
            _ => matches!(arity_of(self.def, item), Arity::Nested(_)),
        };
        // What else a group holds is lost when its anchors are absent.
        self.walk.is_in_doubt |= clause.inverted
            || !holds_only(clause.steps, &is_anchor)
            || !holds_only(clause.otherwise, &|_| false)
            || clause.anchors.iter().any(may_be_blank);
        let only = clause.anchors.first().map(|&it| owner(it));
        let only = only.filter(|&first| clause.anchors.iter().all(|&it| owner(it) == first));
        // With several anchors, the first may be absent from a group that it opens.
        self.walk.is_in_doubt |= only.is_none() && !matches!(clause.opening()[0], Step::Token(_));
        let outer = std::mem::replace(&mut self.anchor, only);
        self.steps(clause.steps);
        self.anchor = outer;
    }

    fn item(&mut self, item: Item) {
        let (arity, may_be_empty) = (arity_of(self.def, item), self.anchor != Some(owner(item)));
        let (first, edge) = match item {
            _ if matches!(arity, Arity::Nested(_)) => (Tokens::literal("("), Edge::Closed),
            Item::Operand(_) | Item::Operands => (Tokens::class(OPERAND), Edge::Word),
            Item::OperandType(_) | Item::ResultType(_) | Item::OperandTypes | Item::ResultTypes => {
                (Tokens::ty(), Edge::Name)
            }
            Item::Region(_) | Item::Regions => (Tokens::literal("{"), Edge::Closed),
            Item::Successor(_) | Item::Successors => (Tokens::class(SUCCESSOR), Edge::Word),
            Item::AttrDict => return self.dictionary("{"),
            Item::KeywordAttrDict => return self.dictionary("attributes"),
            Item::PropDict => {
                self.walk.space(true);
                return self.dictionary("<");
            }
            Item::Slot(index) => {
                return match self.def.attributes[index].storage {
                    it if self.assumes_usual && takes_any_attr(it) => {
                        self.walk.text(&Tokens::usual_attr(), Edge::Name)
                    }
                    it => self.walk.value(it, false),
                };
            }
        };
        self.walk.list(&first, edge, arity, may_be_empty);
    }

    fn dictionary(&mut self, first: &'static str) {
        let skipped = self.walk.skipping(&Tokens::literal(first));
        self.walk.space(true);
        self.walk.literal(first);
        self.walk.space(true);
        self.walk.join(&skipped);
    }

    /// After the op comes its location, the end of its region, a label or another op. `Step::MayEnd` tells an
    /// operand from the results of the next op, unless the format has `=` too.
    fn end(&mut self) {
        let open = &self.walk.place.open;
        let takes_name = |name: &str| open.has(name) || name.split_once('.').is_some_and(|it| open.has(it.1));
        let has_keywords =
            open.classes & KEYWORD != 0 || open.literals.iter().any(|it| class::of(it) & KEYWORD != 0);
        self.walk.is_in_doubt |= open.overlaps(&Tokens::new(STRING | SUCCESSOR, &["}", "loc"]))
            || self.has_equals && open.classes & OPERAND != 0
            || has_keywords && self.walk.ctx.op_defs().any(|def| takes_name(def.name));
    }
}

/// Whether all the pieces of the op that the steps write pass the test.
fn holds_only(steps: &[Step], test: &dyn Fn(Item) -> bool) -> bool {
    let clause = |it: &Clause| holds_only(it.steps, test) && holds_only(it.otherwise, test);
    steps.iter().all(|step| match *step {
        Step::Space | Step::Newline | Step::Token(_) | Step::MayEnd => true,
        Step::Plain(item) | Step::Stripped(item, _) => test(item),
        Step::Qualified(index) | Step::Flag(index) => test(Item::Slot(index)),
        Step::Counted(index) => test(Item::OperandType(index)),
        Step::Signature(inputs, results) => test(inputs) && test(results),
        Step::Maybe(inner) => holds_only(std::slice::from_ref(inner), test),
        Step::Custom(_, arguments) => {
            arguments.iter().all(|it| !matches!(*it, Argument::Bind(item) if !test(item)))
        }
        Step::Group(group) => clause(group),
        Step::Oilist(clauses) => clauses.iter().all(clause),
    })
}
