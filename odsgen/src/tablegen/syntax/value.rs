//! The grammar of values and types.

use nom::Parser;
use nom::combinator::{map, opt};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::ast::{Argument, ClassRef, DagArg, Expr, ExprKind, Range, Type};
use super::input::{Expected, Parsed, Tokens, after, commas, commas_and_last, commas_until, name, punct};
use super::token::{Keyword, Operator, Tok};
use crate::tablegen::heap::{StrId, Val};

/// `"bit" | "int" | "string" | "code" | "dag" | "bits" "<" number ">" | "list" "<" type ">" | name`
pub fn ty(input: Tokens<'_>) -> Parsed<'_, Type<'_>> {
    let simple = |ty| Ok((input.advance(), ty));
    match input.peek() {
        Tok::Keyword(Keyword::Bit) => simple(Type::Bit),
        Tok::Keyword(Keyword::Int) => simple(Type::Int),
        Tok::Keyword(Keyword::String | Keyword::Code) => simple(Type::String),
        Tok::Keyword(Keyword::Dag) => simple(Type::Dag),
        Tok::Keyword(Keyword::Bits) => delimited(punct(b'<'), width, punct(b'>')).parse(input.advance()),
        Tok::Keyword(Keyword::List) => {
            let (rest, element) = delimited(punct(b'<'), ty, punct(b'>')).parse(input.advance().deeper()?)?;
            Ok((rest.level_with(input), Type::List(input.keep(element))))
        }
        Tok::Name(_) => map(name, Type::Named).parse(input),
        _ => input.expected(Expected::Thing(&"a type")),
    }
}

fn width(input: Tokens<'_>) -> Parsed<'_, Type<'_>> {
    match input.peek() {
        Tok::Literal(width @ (Val::Int(_) | Val::Long(_))) => {
            Ok((input.advance(), Type::Bits(width, input.span())))
        }
        _ => input.expected(Expected::Thing(&"a number")),
    }
}

fn type_argument(input: Tokens<'_>) -> Parsed<'_, Option<&Type<'_>>> {
    after(b'<', terminated(map(ty, |ty| input.keep(ty)), punct(b'>'))).parse(input)
}

pub fn value(input: Tokens<'_>) -> Parsed<'_, Expr<'_>> {
    // Most values are a single token.
    let kind = match (input.peek(), input.peek_second()) {
        (Tok::Name(sym), Tok::Punct(b',' | b';' | b':' | b')' | b'>' | b']')) => ExprKind::Name(sym),
        (Tok::Literal(val), Tok::Punct(b',' | b';' | b':' | b')' | b'>' | b']')) => ExprKind::Literal(val),
        _ => return pasted(input, true),
    };
    Ok((input.advance(), Expr { kind, span: input.span() }))
}

/// The name of a `def` or `defm`, after which `{` opens the body.
pub fn record_name(input: Tokens<'_>) -> Parsed<'_, Expr<'_>> {
    pasted(input, false)
}

/// `suffixed ("#" suffixed)* ["#"]`
fn pasted(input: Tokens<'_>, takes_braces: bool) -> Parsed<'_, Expr<'_>> {
    let (mut rest, first) = suffixed(input, takes_braces)?;
    if !matches!(rest.peek(), Tok::Punct(b'#')) {
        return Ok((rest, first));
    }
    let mut pieces = input.list();
    pieces.push(first);
    while let Tok::Punct(b'#') = rest.peek() {
        rest = rest.advance();
        if !matches!(rest.peek(), Tok::Punct(b':' | b';' | b'{')) {
            let (next, piece) = suffixed(rest, takes_braces)?;
            pieces.push(piece);
            rest = next;
        }
    }
    Ok((rest, Expr { kind: ExprKind::Paste(pieces.into_bump_slice()), span: input.span_until(rest) }))
}

/// `simple ("." name | "{" ranges "}" | "[" ranges "]")*`
fn suffixed(input: Tokens<'_>, takes_braces: bool) -> Parsed<'_, Expr<'_>> {
    let (mut rest, mut kind) = simple(input.deeper()?)?;
    loop {
        let base = Expr { kind, span: input.span_until(rest) };
        (rest, kind) = match rest.peek() {
            Tok::Punct(b'.') => {
                let (rest, field) = name(rest.advance().deeper()?)?;
                (rest, ExprKind::Field(input.keep(base), field))
            }
            Tok::Punct(b'{') if takes_braces => {
                let (rest, ranges) = terminated(ranges, punct(b'}')).parse(rest.advance().deeper()?)?;
                (rest, ExprKind::BitSlice(input.keep(base), ranges))
            }
            Tok::Punct(b'[') => list_slice(rest.advance().deeper()?, input.keep(base))?,
            _ => return Ok((rest.level_with(input), base)),
        };
    }
}

/// One index with no comma selects an element; anything else gives a list.
fn list_slice<'t>(input: Tokens<'t>, list: &'t Expr<'t>) -> Parsed<'t, ExprKind<'t>> {
    let (rest, first) = range(input)?;
    if let (Tok::Punct(b']'), None) = (rest.peek(), &first.last) {
        return Ok((rest.advance(), ExprKind::ListElement(list, input.keep(first.first))));
    }
    let (rest, others) = after(b',', commas_until(b']', range)).parse(rest)?;
    let (rest, ()) = if others.is_none() { punct(b']')(rest)? } else { (rest, ()) };
    Ok((rest, ExprKind::ListSlice(list, input.keep_after(first, others.unwrap_or_default()))))
}

pub fn ranges(input: Tokens<'_>) -> Parsed<'_, &[Range<'_>]> {
    commas(input, range)
}

/// `value [("..." | "-") value]`
pub fn range(input: Tokens<'_>) -> Parsed<'_, Range<'_>> {
    let (rest, first) = value(input)?;
    let (rest, last) = match rest.peek() {
        Tok::Ellipsis | Tok::Punct(b'-') => map(value, Some).parse(rest.advance())?,
        // The lexer reads `3-5` as `3` and `-5`.
        Tok::Literal(Val::Int(negated @ ..=0)) => {
            let kind = ExprKind::Literal(Val::Int(negated.saturating_neg()));
            (rest.advance(), Some(Expr { kind, span: rest.span() }))
        }
        _ => (rest, None),
    };
    Ok((rest, Range { first, last }))
}

fn simple(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    match (input.peek(), input.peek_second()) {
        (Tok::Name(_), Tok::Punct(b'<')) => map(class_ref, ExprKind::Instance).parse(input),
        (Tok::Name(sym), _) => Ok((input.advance(), ExprKind::Name(sym))),
        (Tok::Literal(Val::Str(_)), Tok::Literal(Val::Str(_))) => {
            map(many1(string), |pieces| ExprKind::Strings(input.keep_all(pieces))).parse(input)
        }
        (Tok::Literal(literal), _) => Ok((input.advance(), ExprKind::Literal(literal))),
        (Tok::Punct(b'{'), _) => map(commas_until(b'}', value), ExprKind::Bits).parse(input.advance()),
        (Tok::Punct(b'['), _) => {
            let list = (commas_until(b']', value), type_argument);
            map(list, |(items, element)| ExprKind::List(items, element)).parse(input.advance())
        }
        (Tok::Punct(b'('), _) => dag(input.advance()),
        (Tok::Operator(operator), _) => operation(input.advance(), operator),
        _ => input.expected(Expected::Thing(&"a value")),
    }
}

fn string(input: Tokens<'_>) -> Parsed<'_, StrId> {
    match input.peek() {
        Tok::Literal(Val::Str(id)) => Ok((input.advance(), id)),
        _ => input.expected(Expected::Thing(&"a string")),
    }
}

/// `"(" dag_arg [dag_arg ("," dag_arg)*] ")"`
fn dag(input: Tokens<'_>) -> Parsed<'_, ExprKind<'_>> {
    if !matches!(input.peek(), Tok::Name(_) | Tok::Operator(_) | Tok::Literal(Val::Unset)) {
        return input.expected(Expected::Thing(&"the operator of a dag, such as `ins` or `outs`"));
    }
    let (rest, (operator, items)) = (dag_arg, commas_until(b')', dag_arg)).parse(input)?;
    Ok((rest, ExprKind::Dag(input.keep_after(operator, items))))
}

/// `value [":" $name] | $name`
fn dag_arg(input: Tokens<'_>) -> Parsed<'_, DagArg<'_>> {
    let (rest, (value, name)) = match input.peek() {
        Tok::DagName(name) => {
            (input.advance(), (Expr { kind: ExprKind::Literal(Val::Unset), span: input.span() }, Some(name)))
        }
        _ => (value, after(b':', dag_name)).parse(input)?,
    };
    Ok((rest, DagArg { value, name, span: input.span_until(rest) }))
}

fn dag_name(input: Tokens<'_>) -> Parsed<'_, StrId> {
    match input.peek() {
        Tok::DagName(name) => Ok((input.advance(), name)),
        _ => input.expected(Expected::Thing(&"a name that starts with `$`")),
    }
}

/// `!operator ["<" type ">"] "(" operands ")"`
fn operation(input: Tokens<'_>, operator: Operator) -> Parsed<'_, ExprKind<'_>> {
    let (rest, ty) = terminated(type_argument, punct(b'(')).parse(input)?;
    let (rest, operands) = if operator == Operator::Cond {
        let arm = |input| separated_pair(value, punct(b':'), value).parse(input);
        let (rest, arms) = terminated(|input| commas_and_last(input, b')', arm), punct(b')')).parse(rest)?;
        (rest, input.keep_all(arms.iter().flat_map(|&(condition, value)| [condition, value])))
    } else {
        commas_until(b')', value)(rest)?
    };
    Ok((rest, ExprKind::Operator(operator, ty, operands)))
}

/// `name ["<" [argument ("," argument)*] ">"]`
pub fn class_ref(input: Tokens<'_>) -> Parsed<'_, ClassRef<'_>> {
    let (rest, (name, args)) = (name, after(b'<', commas_until(b'>', argument))).parse(input)?;
    Ok((rest, ClassRef { name, args: args.unwrap_or_default() }))
}

/// `[name "="] value`
fn argument(input: Tokens<'_>) -> Parsed<'_, Argument<'_>> {
    map((opt(terminated(name, punct(b'='))), value), |(name, value)| Argument { name, value }).parse(input)
}

/// `"=" value`
pub fn initializer(input: Tokens<'_>) -> Parsed<'_, Expr<'_>> {
    preceded(punct(b'='), value).parse(input)
}
