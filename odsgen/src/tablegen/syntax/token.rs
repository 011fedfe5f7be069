//! Tokens, keywords and the table of `!` operators.

use crate::source::Span;
use crate::tablegen::heap::{StrId, Val};
use crate::tablegen::symbol::{Sym, Symbols};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Tok,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tok {
    Name(Sym),
    Keyword(Keyword),
    Operator(Operator),
    /// A number, string, code block, `true`, `false` or `?`.
    Literal(Val),
    /// `$name`
    DagName(StrId),
    Punct(u8),
    Ellipsis,
    End,
}

macro_rules! keywords {
    ($($variant:ident $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Keyword { $($variant,)* }

        pub const KEYWORDS: &[(Keyword, &str)] = &[$((Keyword::$variant, $text),)*];
    };
}

keywords! {
    Assert "assert", Class "class", Def "def", Defm "defm", Defset "defset", Deftype "deftype",
    Defvar "defvar", Dump "dump", Foreach "foreach", If "if", Let "let", Multiclass "multiclass",
    Bit "bit", Bits "bits", Code "code", Dag "dag", Else "else", False "false", Field "field", In "in",
    Include "include", Int "int", List "list", String "string", Then "then", True "true",
}

impl Keyword {
    pub fn starts_statement(self) -> bool {
        self as u8 <= Keyword::Multiclass as u8
    }
}

/// The symbol `NAME`, which follows the keywords.
pub const NAME: Sym = Sym(KEYWORDS.len() as u32);

/// Gives the keywords the first symbols, so that interning a word also classifies it.
pub fn reserve_words(symbols: &mut Symbols) {
    for word in KEYWORDS.iter().map(|(_, word)| *word).chain(["NAME"]) {
        symbols.intern(word);
    }
}

/// Whether an operator takes a `<type>`.
#[derive(Clone, Copy, PartialEq)]
pub enum TypeArgument {
    No,
    Optional,
    Required,
}

const MANY: usize = usize::MAX;

macro_rules! operators {
    ($($variant:ident $text:literal $least:literal $most:tt $typed:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Operator { $($variant,)* }

        impl Operator {
            pub const NAMES: &[&str] = &[$($text,)*];

            pub fn from_name(name: &str) -> Option<Operator> {
                match name {
                    $($text => Some(Operator::$variant),)*
                    "getop" => Some(Operator::GetDagOp),
                    "setop" => Some(Operator::SetDagOp),
                    _ => None,
                }
            }

            /// The least and the most operands, and whether there is a type argument.
            pub fn signature(self) -> (usize, usize, TypeArgument) {
                match self { $(Operator::$variant => ($least, $most, TypeArgument::$typed),)* }
            }
        }
    };
}

operators! {
    Add "add" 2 MANY No, And "and" 2 MANY No, Cast "cast" 1 1 Required, Con "con" 2 MANY No,
    Cond "cond" 2 MANY No, Dag "dag" 3 3 No, Div "div" 2 2 No, Empty "empty" 1 1 No, Eq "eq" 2 2 No,
    Exists "exists" 1 1 Required, Filter "filter" 3 3 No, Find "find" 2 3 No, Foldl "foldl" 5 5 No,
    Foreach "foreach" 3 3 No, Ge "ge" 2 2 No, GetDagArg "getdagarg" 2 2 Required,
    GetDagName "getdagname" 2 2 No, GetDagOp "getdagop" 1 1 Optional, GetDagOpName "getdagopname" 1 1 No,
    Gt "gt" 2 2 No, Head "head" 1 1 No, If "if" 3 3 No, Initialized "initialized" 1 1 No,
    Instances "instances" 0 1 Required, Interleave "interleave" 2 2 No, Isa "isa" 1 1 Required,
    Le "le" 2 2 No, ListConcat "listconcat" 2 MANY No, ListFlatten "listflatten" 1 1 No,
    ListRemove "listremove" 2 2 No, ListSplat "listsplat" 2 2 No, LogTwo "logtwo" 1 1 No, Lt "lt" 2 2 No,
    Match "match" 2 2 No, Mul "mul" 2 MANY No, Ne "ne" 2 2 No, Not "not" 1 1 No, Or "or" 2 MANY No,
    Range "range" 1 3 No, Repr "repr" 1 1 No, SetDagArg "setdagarg" 3 3 No, SetDagName "setdagname" 3 3 No,
    SetDagOp "setdagop" 2 2 No, SetDagOpName "setdagopname" 2 2 No, Shl "shl" 2 2 No, Size "size" 1 1 No,
    Sra "sra" 2 2 No, Srl "srl" 2 2 No, StrConcat "strconcat" 2 MANY No, Sub "sub" 2 2 No,
    Subst "subst" 3 3 No, Substr "substr" 2 3 No, Tail "tail" 1 1 No, ToLower "tolower" 1 1 No,
    ToUpper "toupper" 1 1 No, Xor "xor" 2 MANY No,
}

impl std::fmt::Display for Operator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "!{}", Operator::NAMES[*self as usize])
    }
}
