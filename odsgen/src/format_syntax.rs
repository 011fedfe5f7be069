//! The grammar of `assemblyFormat`, shared by ops, types and attributes.
//!
//! [`parse`] checks only the shape of a format. What its variables name, and where each directive may
//! stand, is for the reader of each kind of definition to check.

use std::ops::Range;

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{char, multispace0, satisfy};
use nom::combinator::recognize;
use nom::error::{ErrorKind, ParseError};
use nom::{Finish, Parser};

/// How deep groups and directives may nest. Real formats reach five.
pub const MAX_DEPTH: usize = 32;

/// The punctuation that a literal may hold.
pub const PUNCTUATION: [&str; 17] =
    [":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "->", "..."];

/// One piece of a format.
#[derive(Clone, Debug, PartialEq)]
pub struct Element<'t> {
    /// What it is.
    pub kind: Kind<'t>,
    /// Its bytes in the format, without any `^` that follows it.
    pub range: Range<usize>,
}

/// The kinds of [`Element`].
#[derive(Clone, Debug, PartialEq)]
pub enum Kind<'t> {
    /// A keyword or one of [`PUNCTUATION`], without its backticks.
    Literal(&'t str),
    /// A literal that affects only printing.
    Whitespace(Whitespace),
    /// A string, unescaped and without its quotes.
    String(String),
    /// `$name`, without its `$`.
    Variable(&'t str),
    /// A directive, with as many arguments as it takes.
    Directive(Directive, Vec<Element<'t>>),
    /// `custom<Name>(arguments)`.
    Custom(Custom<'t>),
    /// `(then)?` or `(then):(otherwise)?`.
    Group(Group<'t>),
    /// `oilist(a | b)`: its clauses, none of which is empty.
    Oilist(Vec<Vec<Element<'t>>>),
}

/// The whitespace literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whitespace {
    /// The empty literal, which holds back the space that would be printed.
    Glue,
    /// A space.
    Space,
    /// A line break.
    Newline,
}

/// A use of a hand-written directive.
#[derive(Clone, Debug, PartialEq)]
pub struct Custom<'t> {
    /// The name between the angle brackets.
    pub name: &'t str,
    /// Its arguments.
    pub arguments: Vec<Element<'t>>,
}

/// An optional group. Neither branch that is written is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Group<'t> {
    /// The first branch.
    pub then: Vec<Element<'t>>,
    /// The branch after `:`, or nothing.
    pub otherwise: Vec<Element<'t>>,
    /// The position of the element marked with `^` in its branch.
    pub anchor: usize,
    /// Whether the anchor is in `otherwise`, so that `then` is printed when the anchor is absent.
    pub inverted: bool,
}

/// The directives but `custom` and `oilist`, which have a syntax of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    /// `attr-dict`
    AttrDict,
    /// `attr-dict-with-keyword`
    AttrDictWithKeyword,
    /// `prop-dict`
    PropDict,
    /// `operands`
    Operands,
    /// `results`
    Results,
    /// `regions`
    Regions,
    /// `successors`
    Successors,
    /// `params`
    Params,
    /// `type(x)`
    Type,
    /// `qualified(x)`
    Qualified,
    /// `ref(x)`
    Ref,
    /// `functional-type(inputs, results)`
    FunctionalType,
    /// `struct(x, ..)`
    Struct,
}

/// The name of every directive.
pub fn directive_names() -> impl Iterator<Item = &'static str> {
    DIRECTIVES.iter().map(|(name, _)| *name).chain(["custom", "oilist"])
}

const DIRECTIVES: [(&str, Directive); 13] = [
    ("attr-dict", Directive::AttrDict),
    ("attr-dict-with-keyword", Directive::AttrDictWithKeyword),
    ("prop-dict", Directive::PropDict),
    ("operands", Directive::Operands),
    ("results", Directive::Results),
    ("regions", Directive::Regions),
    ("successors", Directive::Successors),
    ("params", Directive::Params),
    ("type", Directive::Type),
    ("qualified", Directive::Qualified),
    ("ref", Directive::Ref),
    ("functional-type", Directive::FunctionalType),
    ("struct", Directive::Struct),
];

impl Directive {
    /// The least and the most arguments that it takes, and those words for a message.
    fn arity(self) -> Option<(usize, usize, &'static str)> {
        match self {
            Self::Type | Self::Qualified | Self::Ref => Some((1, 1, "one argument")),
            Self::FunctionalType => Some((2, 2, "two arguments, the inputs and the results")),
            Self::Struct => Some((1, usize::MAX, "at least one argument")),
            _ => None,
        }
    }
}

/// Why a text is no format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SyntaxError {
    /// The bytes at fault.
    pub range: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// What the text in `range` may be a misspelling of.
    pub candidates: Vec<&'static str>,
}

impl SyntaxError {
    fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, message: message.into(), ..Self::default() }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn fail<'t, T>(self) -> Parsed<'t, T> {
        Err(nom::Err::Failure(Box::new(self)))
    }
}

// The errors of nom's own parsers only steer the choice between rules, and are never shown.
impl ParseError<&str> for Box<SyntaxError> {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self::default()
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'t, T> = nom::IResult<&'t str, T, Box<SyntaxError>>;

/// Parses a whole format.
pub fn parse(text: &str) -> Result<Vec<Element<'_>>, Box<SyntaxError>> {
    let grammar = Grammar { length: text.len(), depth: 0 };
    grammar.format(text).finish().map(|(_, elements)| elements)
}

/// Whether MLIR text would read `text` as one bare word.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}

fn skip_space(input: &str) -> &str {
    multispace0::<_, ()>(input).map_or(input, |(rest, _)| rest)
}

/// What follows `symbol`, if that is the next token.
fn after(symbol: char, input: &str) -> Option<&str> {
    char::<_, ()>(symbol)(skip_space(input)).ok().map(|(rest, _)| rest)
}

fn name<'t>(extra: &'static str, input: &'t str) -> Parsed<'t, &'t str> {
    let first = satisfy(|c| c.is_ascii_alphabetic() || c == '_');
    recognize((first, take_while(|c: char| c.is_ascii_alphanumeric() || extra.contains(c)))).parse(input)
}

#[derive(Clone, Copy)]
struct Grammar {
    length: usize,
    depth: usize,
}

impl Grammar {
    fn range(self, from: &str, to: &str) -> Range<usize> {
        self.length - from.len()..self.length - to.len()
    }

    fn expected(self, what: &str, input: &str) -> SyntaxError {
        let start = self.length - skip_space(input).len();
        match skip_space(input).chars().next() {
            Some('`') => SyntaxError::new(start..start + 1, format!("expected {what}, found a literal")),
            Some('"') => SyntaxError::new(start..start + 1, format!("expected {what}, found a string")),
            Some(c) => SyntaxError::new(
                start..start + c.len_utf8(),
                format!("expected {what}, found `{}`", c.escape_debug()),
            ),
            None => {
                SyntaxError::new(self.range(input, input), format!("expected {what}, but the format ends"))
            }
        }
    }

    fn require<'t>(self, symbol: char, purpose: &str, input: &'t str) -> Parsed<'t, ()> {
        match after(symbol, input) {
            Some(rest) => Ok((rest, ())),
            None => self.expected(&format!("`{symbol}` {purpose}"), input).fail(),
        }
    }

    // format ::= element*
    fn format(self, mut input: &str) -> Parsed<'_, Vec<Element<'_>>> {
        let mut elements = Vec::new();
        while !skip_space(input).is_empty() {
            let (rest, element) = self.element(input)?;
            elements.push(element);
            input = rest;
        }
        Ok((input, elements))
    }

    // element ::= literal | string | variable | group | directive
    fn element(self, input: &str) -> Parsed<'_, Element<'_>> {
        let start = skip_space(input);
        if self.depth > MAX_DEPTH {
            let range = self.expected("", input).range;
            return SyntaxError::new(range, format!("this format nests more than {MAX_DEPTH} deep")).fail();
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let (rest, kind) = match start.chars().next() {
            Some('`') => self.literal(start)?,
            Some('"') => self.string(start)?,
            Some('$') => match name("_", &start[1..]) {
                Ok((rest, name)) => (rest, Kind::Variable(name)),
                Err(_) => {
                    return SyntaxError::new(self.range(start, &start[1..]), "`$` has no name after it")
                        .fail();
                }
            },
            Some('(') => inner.group(start)?,
            Some(c) if c.is_ascii_alphabetic() => inner.directive(start)?,
            found => {
                let error = self.expected("a literal, a variable, a directive or a group", input);
                return match found {
                    Some('^') => error.help("`^` marks the anchor of an optional group, as in ($x^)?"),
                    Some(c) if PUNCTUATION.iter().any(|p| p.starts_with(c)) => {
                        error.help("punctuation that is part of the syntax goes between backticks")
                    }
                    _ => error,
                }
                .fail();
            }
        };
        Ok((rest, Element { kind, range: self.range(start, rest) }))
    }

    // literal ::= '`' (keyword | punctuation | ' ' | '\n')? '`'
    fn literal(self, input: &str) -> Parsed<'_, Kind<'_>> {
        let (rest, text) = take_till(|c| c == '`')(&input[1..])?;
        let Some(rest) = rest.strip_prefix('`') else {
            return SyntaxError::new(self.range(input, &input[1..]), "this literal has no closing backtick")
                .fail();
        };
        let kind = match text {
            "" => Kind::Whitespace(Whitespace::Glue),
            " " => Kind::Whitespace(Whitespace::Space),
            "\\n" | "\n" => Kind::Whitespace(Whitespace::Newline),
            _ if is_keyword(text) || PUNCTUATION.contains(&text) => Kind::Literal(text),
            _ => {
                return SyntaxError::new(self.range(input, rest), "this literal is not a single token")
                    .help(format!(
                        "give each token its own backticks: a word or one of {}",
                        PUNCTUATION.join(" ")
                    ))
                    .fail();
            }
        };
        Ok((rest, kind))
    }

    // string ::= '"' ([^"\] | '\' .)* '"'
    fn string(self, input: &str) -> Parsed<'_, Kind<'_>> {
        let mut text = String::new();
        let mut chars = input[1..].chars();
        while let Some(c) = chars.next() {
            match c {
                '"' => return Ok((chars.as_str(), Kind::String(text))),
                '\\' => text.extend(chars.next()),
                _ => text.push(c),
            }
        }
        SyntaxError::new(self.range(input, &input[1..]), "this string has no closing quote").fail()
    }

    // group ::= branch (':' branch)? '?'
    fn group(self, input: &str) -> Parsed<'_, Kind<'_>> {
        let mut anchor = None;
        let (mut rest, then) = self.branch(input, &mut anchor)?;
        let anchored_first = anchor.is_some();
        let mut otherwise = Vec::new();
        if let Some(next) = after(':', rest) {
            (rest, otherwise) = self.branch(next, &mut anchor)?;
        }
        let Some(rest) = after('?', rest) else {
            return SyntaxError::new(self.range(input, rest), "this optional group does not end in `?`")
                .help("add `?` after it; parentheses that are part of the syntax go between backticks")
                .fail();
        };
        let Some(anchor) = anchor else {
            return SyntaxError::new(self.range(input, rest), "this optional group has no anchor")
                .help("put `^` after the element whose presence decides whether the group is printed")
                .fail();
        };
        Ok((rest, Kind::Group(Group { then, otherwise, anchor, inverted: !anchored_first })))
    }

    // branch ::= '(' (element '^'?)+ ')'
    fn branch<'t>(self, input: &'t str, anchor: &mut Option<usize>) -> Parsed<'t, Vec<Element<'t>>> {
        let (mut input, ()) = self.require('(', "to open the group's second branch", input)?;
        let mut elements = Vec::new();
        loop {
            let (rest, element) = self.element(input)?;
            input = rest;
            if let Some(rest) = after('^', input) {
                if anchor.replace(elements.len()).is_some() {
                    return SyntaxError::new(element.range, "this optional group already has an anchor")
                        .help("keep one `^`, or give each optional element a group of its own")
                        .fail();
                }
                input = rest;
            }
            elements.push(element);
            if skip_space(input).is_empty() || after(')', input).is_some() {
                return Ok((self.require(')', "to close the optional group", input)?.0, elements));
            }
        }
    }

    // directive ::= 'custom' '<' name '>' arguments | 'oilist' clauses | name arguments?
    fn directive(self, input: &str) -> Parsed<'_, Kind<'_>> {
        let (rest, word) = name("_-", input)?;
        match word {
            "custom" => return self.custom(rest),
            "oilist" => return self.clauses(rest),
            _ => {}
        }
        let Some(&(_, directive)) = DIRECTIVES.iter().find(|(name, _)| *name == word) else {
            let error = SyntaxError::new(self.range(input, rest), format!("there is no directive `{word}`"))
                .help(format!("a keyword goes between backticks, and a variable is written ${word}"));
            let candidates = directive_names().collect();
            return SyntaxError { candidates, ..error }.fail();
        };
        let Some((least, most, takes)) = directive.arity() else {
            return Ok((rest, Kind::Directive(directive, Vec::new())));
        };
        let (rest, arguments) = self.arguments(rest)?;
        if !(least..=most).contains(&arguments.len()) {
            return SyntaxError::new(self.range(input, rest), format!("`{word}` takes {takes}")).fail();
        }
        Ok((rest, Kind::Directive(directive, arguments)))
    }

    fn custom(self, input: &str) -> Parsed<'_, Kind<'_>> {
        let (input, ()) = self.require('<', "and a name after `custom`", input)?;
        let Ok((input, name)) = name("_", skip_space(input)) else {
            return self.expected("the name of the custom directive", input).fail();
        };
        let (input, ()) = self.require('>', "after the name of the custom directive", input)?;
        let (input, arguments) = self.arguments(input)?;
        Ok((input, Kind::Custom(Custom { name, arguments })))
    }

    // arguments ::= '(' (element (',' element)*)? ')'
    fn arguments(self, input: &str) -> Parsed<'_, Vec<Element<'_>>> {
        let (mut input, ()) = self.require('(', "and the directive's arguments", input)?;
        let mut arguments = Vec::new();
        if let Some(rest) = after(')', input) {
            return Ok((rest, arguments));
        }
        loop {
            let (rest, argument) = self.element(input)?;
            arguments.push(argument);
            match after(',', rest) {
                Some(rest) => input = rest,
                None => return Ok((self.require(')', "or `,` after an argument", rest)?.0, arguments)),
            }
        }
    }

    // clauses ::= '(' element+ ('|' element+)* ')'
    fn clauses(self, input: &str) -> Parsed<'_, Kind<'_>> {
        let (mut input, ()) = self.require('(', "and the clauses of the `oilist`", input)?;
        let (mut clauses, mut clause) = (Vec::new(), Vec::new());
        loop {
            let (rest, element) = self.element(input)?;
            clause.push(element);
            input = rest;
            if let Some(rest) = after('|', input) {
                clauses.push(std::mem::take(&mut clause));
                input = rest;
            } else if skip_space(input).is_empty() || after(')', input).is_some() {
                clauses.push(clause);
                return Ok((self.require(')', "to close the `oilist`", input)?.0, Kind::Oilist(clauses)));
            }
        }
    }
}
