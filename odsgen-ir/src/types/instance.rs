//! The types and attributes of dialects: structured when registered, text when not.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::schema::ParametricDef;
use crate::{Attr, Context, Ident};

/// A type or attribute of a registered dialect: its definition applied to parameters.
#[derive(Clone)]
pub struct Instance {
    /// The definition, whose address is its identity.
    pub def: &'static ParametricDef,
    /// One entry for each declared parameter; `None` is an absent optional one.
    pub params: Box<[Option<Attr>]>,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.def, other.def) && self.params == other.params
    }
}

impl Eq for Instance {}

impl Hash for Instance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.def, state);
        self.params.hash(state);
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}{:?}", self.def.dialect, self.def.mnemonic, self.params)
    }
}

/// A type or attribute whose syntax is unknown, kept as it was written.
///
/// Texts that differ only in white space are equal, and a context keeps the first of them that it sees.
#[derive(Clone, Debug)]
pub struct Opaque {
    /// `llvm` in `!llvm.ptr<1>`.
    pub dialect: Ident,
    /// `ptr<1>` in `!llvm.ptr<1>`, less whatever is `embedded`.
    pub body: Ident,
    /// What the text referred to by a name that means something only in its own file (an alias, a distinct
    /// attribute or a resource), each with the offset in `body` where it belongs.
    pub embedded: Box<[(u32, Attr)]>,
    /// The body without needless white space, and with a mark for each embedded attribute.
    tokens: Ident,
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (self.embedded.iter().map(|it| it.1), other.embedded.iter().map(|it| it.1));
        (self.dialect, self.tokens) == (other.dialect, other.tokens) && own.eq(others)
    }
}

impl Eq for Opaque {}

impl Hash for Opaque {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.dialect, self.tokens).hash(state);
        self.embedded.iter().for_each(|it| it.1.hash(state));
    }
}

/// White space counts only in strings and between words.
fn without_spacing(body: &str, embedded: &[(u32, Attr)]) -> String {
    let is_word = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let (mut tokens, mut marks) = (String::with_capacity(body.len()), embedded.iter().peekable());
    let (mut is_quoted, mut is_escaped, mut is_spaced) = (false, false, false);
    for (at, c) in body.char_indices() {
        while marks.next_if(|mark| mark.0 as usize <= at).is_some() {
            tokens.push('\0');
        }
        if !is_quoted && c.is_ascii_whitespace() {
            is_spaced = true;
            continue;
        }
        if std::mem::take(&mut is_spaced) && is_word(c) && tokens.ends_with(is_word) {
            tokens.push(' ');
        }
        tokens.push(c);
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_quoted && c == '\\' && !is_escaped;
    }
    tokens
}

impl Opaque {
    /// The text `dialect.body`.
    pub fn new(ctx: &Context, dialect: &str, body: &str) -> Opaque {
        Self::with_embedded(ctx, dialect, body, Vec::new())
    }

    pub(crate) fn with_embedded(
        ctx: &Context,
        dialect: &str,
        body: &str,
        embedded: Vec<(u32, Attr)>,
    ) -> Opaque {
        let [dialect, tokens, body] =
            [dialect, &without_spacing(body, &embedded), body].map(|it| Ident::new(ctx, it));
        Opaque { dialect, body, embedded: embedded.into(), tokens }
    }

    /// The word that the body starts with: `ptr` in `!llvm.ptr<1>`.
    pub fn mnemonic<'c>(&self, ctx: &'c Context) -> &'c str {
        let body = self.body.as_str(ctx);
        &body[..body.find(|c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c)).unwrap_or(body.len())]
    }
}
