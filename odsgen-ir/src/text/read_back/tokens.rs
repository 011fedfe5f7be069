//! Sets of tokens, and those that a value can start with. A set may be too large, which only costs a trial.

use crate::Context;
use crate::ods::{DefRef, EnumDef, ParamField, ParamStep, ParamSyntax, ParametricDef, Storage};
use crate::text::parser::{is_attr_keyword, is_type_keyword};

/// Classes of tokens, as bits.
pub(super) mod class {
    pub const OPERAND: u16 = 1;
    pub const SUCCESSOR: u16 = 1 << 1;
    pub const NUMBER: u16 = 1 << 2;
    pub const STRING: u16 = 1 << 3;
    pub const SYMBOL: u16 = 1 << 4;
    pub const HASH: u16 = 1 << 5;
    pub const BANG: u16 = 1 << 6;
    pub const TYPE_KEYWORD: u16 = 1 << 7;
    pub const ATTR_KEYWORD: u16 = 1 << 8;
    const OTHER_KEYWORD: u16 = 1 << 9;
    pub const KEYWORD: u16 = TYPE_KEYWORD | ATTR_KEYWORD | OTHER_KEYWORD;
    const PUNCTUATION: u16 = 1 << 10;
    /// What a hook may read or write.
    pub const ANY: u16 = u16::MAX;

    pub fn of(token: &str) -> u16 {
        match token {
            "-" => NUMBER,
            _ if super::is_type_keyword(token) => TYPE_KEYWORD,
            _ if super::is_attr_keyword(token) => ATTR_KEYWORD,
            _ if crate::text::is_keyword(token.as_bytes()) => OTHER_KEYWORD,
            _ => PUNCTUATION,
        }
    }
}

use class::*;

/// How many definitions that start with each other are followed.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Tokens {
    pub classes: u16,
    pub literals: Vec<&'static str>,
}

impl Tokens {
    pub fn new(classes: u16, literals: &[&'static str]) -> Self {
        Self { classes, literals: literals.to_vec() }
    }

    pub fn class(classes: u16) -> Self {
        Self::new(classes, &[])
    }

    pub fn literal(text: &'static str) -> Self {
        Self::new(0, &[text])
    }

    pub fn ty() -> Self {
        Self::new(TYPE_KEYWORD | BANG, &["("])
    }

    pub fn usual_attr() -> Self {
        Self::new(NUMBER | ATTR_KEYWORD | SYMBOL, &["["])
    }

    pub fn add(&mut self, other: &Self) {
        self.classes |= other.classes;
        self.literals.extend(&other.literals);
        self.literals.sort_unstable();
        self.literals.dedup();
    }

    fn with(mut self, other: &Self) -> Self {
        self.add(other);
        self
    }

    pub fn has(&self, token: &str) -> bool {
        self.literals.contains(&token) || self.classes != 0 && self.classes & class::of(token) != 0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.classes & other.classes != 0
            || self.literals.iter().any(|it| other.has(it))
            || other.literals.iter().any(|it| self.has(it))
    }

    fn of_enum(of: &EnumDef) -> Self {
        Self { classes: STRING, literals: of.cases.iter().map(|case| case.0).collect() }
    }

    /// Those that the bare text of a value can start with.
    pub fn of_value(ctx: &Context, storage: &'static Storage) -> Self {
        Starts { ctx, depth: 0 }.value(storage)
    }

    /// Those that the steps of a type or attribute can start with.
    pub fn of_steps(ctx: &Context, def: &'static ParametricDef, steps: &'static [ParamStep]) -> Self {
        Starts { ctx, depth: 0 }.steps(def, steps)
    }
}

/// The definition of a value that is written without its mnemonic, if it has one that is known.
pub(super) fn stripped_def(ctx: &Context, storage: &Storage) -> Option<&'static ParametricDef> {
    let is_type = matches!(storage, Storage::DialectType(_));
    let (Storage::DialectType(def) | Storage::DialectAttr(def) | Storage::EnumAttr(_, def, ..)) = storage
    else {
        return None;
    };
    DefRef::resolve(*def, |name| if is_type { ctx.type_def(name) } else { ctx.attr_def(name) })
}

#[derive(Clone, Copy)]
struct Starts<'c> {
    ctx: &'c Context,
    depth: usize,
}

impl Starts<'_> {
    fn value(self, storage: &'static Storage) -> Tokens {
        use Storage::*;
        match storage {
            Any | Foreign(_) | Untyped | Typed(_) | Tensor(..) => {
                Tokens::new(STRING | HASH, &["{"]).with(&Tokens::usual_attr()).with(&Tokens::ty())
            }
            Unit | Flag => Tokens::new(0, &["unit", "unit_absent"]),
            Bool | Int(..) | Index | WideInt | F32 | F64 => Tokens::new(NUMBER | HASH, &["true", "false"]),
            Str => Tokens::class(STRING | HASH),
            SymbolName | SymbolRef => Tokens::class(SYMBOL),
            AffineMap | IntegerSet => Tokens::new(HASH, &["affine_map", "affine_set"]),
            BareAffineMap => Tokens::literal("("),
            Type | QualifiedType(_) => Tokens::ty(),
            DialectType(_) => self.stripped(storage).with(&Tokens::class(BANG)),
            DialectAttr(_) | EnumAttr(..) => self.stripped(storage).with(&Tokens::class(HASH)),
            Enum(of, _) => Tokens::of_enum(of),
            Either(kept, other) => self.value(kept).with(&self.value(other)),
            Tagged(tag, _) => Tokens::literal(tag),
            Dense(_) | Array(_) | Bracketed(_) => Tokens::new(HASH, &["[", "array"]),
            List(element) => self.value(element),
            Optional(value) => self.value(value).with(&Tokens::literal("none")),
            Hooked(..) => Tokens::class(ANY),
        }
    }

    fn stripped(self, storage: &Storage) -> Tokens {
        match (stripped_def(self.ctx, storage), storage) {
            _ if self.depth == MAX_DEPTH => Tokens::class(ANY),
            (Some(def @ &ParametricDef { syntax: ParamSyntax::Format(steps), .. }), _) => {
                Self { depth: self.depth + 1, ..self }.steps(def, steps)
            }
            (None, Storage::EnumAttr(_, _, before, _)) if *before != "<" => Tokens::class(ANY),
            _ => Tokens::literal("<"),
        }
    }

    fn steps(self, def: &'static ParametricDef, steps: &'static [ParamStep]) -> Tokens {
        let mut tokens = Tokens::default();
        for step in steps {
            let fields = match step {
                ParamStep::Space | ParamStep::Newline => continue,
                ParamStep::Literal(_, text) => return tokens.with(&Tokens::literal(text)),
                ParamStep::Group(group) => {
                    tokens =
                        tokens.with(&self.steps(def, group.then)).with(&self.steps(def, group.otherwise));
                    continue;
                }
                ParamStep::Struct(..) => {
                    tokens.classes |= KEYWORD;
                    continue;
                }
                ParamStep::Field(_, field) => std::slice::from_ref(field),
                ParamStep::Params(_, fields) => fields,
            };
            for field in fields {
                let (&ParamField::Bare(index) | &ParamField::Qualified(index)) = field else {
                    return Tokens::class(ANY);
                };
                let parameter = &def.parameters[index];
                tokens.add(&self.value(parameter.storage));
                if parameter.is_required() && !matches!(parameter.storage, Storage::List(_)) {
                    return tokens;
                }
            }
        }
        tokens
    }
}
