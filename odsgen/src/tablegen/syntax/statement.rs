//! The grammar of statements and of the bodies of records.

use nom::Parser;
use nom::combinator::{cut, map, opt};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::ast::{
    Assignment, Check, ClassRef, Declaration, Expr, Head, Item, Name, Range, Statement, StatementKind,
    Template,
};
use super::input::{
    Expected, Parsed, Tokens, after, all_until_brace, commas, commas_until, keyword, name, punct,
};
use super::token::{Keyword, Tok};
use super::value::{class_ref, initializer, range, ranges, record_name, ty, value};

pub fn statement(input: Tokens<'_>) -> Parsed<'_, Statement<'_>> {
    use StatementKind as Kind;
    let not_a_statement = || input.expected(Expected::Thing(&"a statement, such as `def` or `class`"));
    let Tok::Keyword(word) = input.peek() else { return not_a_statement() };
    let rest = input.deeper()?.advance();
    let (rest, kind) = match word {
        Keyword::Class => {
            map((template, body), |(template, items)| Kind::Class(template, items)).parse(rest)?
        }
        Keyword::Multiclass => multiclass(rest)?,
        Keyword::Def => map((head, body), |(head, items)| Kind::Def(head, items)).parse(input)?,
        Keyword::Defm => map(terminated(head, punct(b';')), Kind::Defm).parse(input)?,
        Keyword::Defset => defset(rest)?,
        Keyword::Deftype => {
            let alias = (name, delimited(punct(b'='), ty, punct(b';')));
            map(alias, |(name, ty)| Kind::Deftype(name, ty)).parse(rest)?
        }
        Keyword::Defvar => map(defvar, |(name, value)| Kind::Defvar(name, value)).parse(rest)?,
        Keyword::Foreach => foreach(rest)?,
        Keyword::If => conditional(rest)?,
        Keyword::Let => let_in(rest)?,
        Keyword::Assert => map(assert, Kind::Check).parse(rest)?,
        Keyword::Dump => map(dump, Kind::Check).parse(rest)?,
        _ => return not_a_statement(),
    };
    Ok((rest.level_with(input), Statement { kind, span: input.span_until(rest) }))
}

/// `"{" statement* "}"`
fn block(input: Tokens<'_>) -> Parsed<'_, &[Statement<'_>]> {
    preceded(punct(b'{'), |input| all_until_brace(input, statement)).parse(input)
}

fn block_or_statement(input: Tokens<'_>) -> Parsed<'_, &[Statement<'_>]> {
    match input.peek() {
        Tok::Punct(b'{') => block(input),
        _ => map(statement, |statement| input.keep_one(statement)).parse(input),
    }
}

/// `"multiclass" template (block | ";")`
fn multiclass(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let (rest, template) = template(input)?;
    let (rest, statements) = match rest.peek() {
        Tok::Punct(b';') if !template.parents.is_empty() => (rest.advance(), &[][..]),
        _ => block(rest)?,
    };
    Ok((rest, StatementKind::Multiclass(template, statements)))
}

/// `"defset" type name "=" block`
fn defset(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let (rest, (ty, name, statements)) = (ty, name, preceded(punct(b'='), block)).parse(input)?;
    Ok((rest, StatementKind::Defset(ty, name, statements)))
}

/// `"foreach" name "=" ("{" ranges "}" | range) "in" block_or_statement`
fn foreach(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let (rest, variable) = terminated(name, punct(b'=')).parse(input)?;
    let (rest, over) = match rest.peek() {
        Tok::Punct(b'{') => terminated(ranges, punct(b'}')).parse(rest.advance())?,
        _ => map(range, |range| input.keep_one(range)).parse(rest)?,
    };
    let (rest, statements) = preceded(keyword(Keyword::In), block_or_statement).parse(rest)?;
    Ok((rest, StatementKind::Foreach(variable, over, statements)))
}

/// `"if" value "then" block_or_statement ["else" block_or_statement]`
fn conditional(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let then = preceded(keyword(Keyword::Then), block_or_statement);
    let otherwise = opt(preceded(keyword(Keyword::Else), cut(block_or_statement)));
    let (rest, (condition, then, otherwise)) = (value, then, otherwise).parse(input)?;
    Ok((rest, StatementKind::If(condition, then, otherwise.unwrap_or_default())))
}

/// `"let" assignment ("," assignment)* "in" block_or_statement`
fn let_in(input: Tokens<'_>) -> Parsed<'_, StatementKind<'_>> {
    let (rest, assignments) = commas(input, assignment)?;
    let (rest, statements) = preceded(keyword(Keyword::In), block_or_statement).parse(rest)?;
    Ok((rest, StatementKind::Let(assignments, statements)))
}

/// `name ["{" ranges "}" | "<" ranges ">"] "=" value`
fn assignment(input: Tokens<'_>) -> Parsed<'_, Assignment<'_>> {
    let (rest, name) = name(input)?;
    let (rest, bits): (_, &[Range]) = match rest.peek() {
        Tok::Punct(b'{') => terminated(ranges, punct(b'}')).parse(rest.advance())?,
        Tok::Punct(b'<') => terminated(ranges, punct(b'>')).parse(rest.advance())?,
        _ => (rest, &[]),
    };
    let (rest, value) = initializer(rest)?;
    Ok((rest, Assignment { name, bits, value }))
}

/// `"defvar" name "=" value ";"`
fn defvar(input: Tokens<'_>) -> Parsed<'_, (Name, Expr<'_>)> {
    terminated((name, initializer), punct(b';')).parse(input)
}

/// `"assert" value "," value ";"`
fn assert(input: Tokens<'_>) -> Parsed<'_, Check<'_>> {
    let (rest, (condition, message)) =
        terminated(separated_pair(value, punct(b','), value), punct(b';')).parse(input)?;
    Ok((rest, Check { condition: Some(condition), message }))
}

/// `"dump" value ";"`
fn dump(input: Tokens<'_>) -> Parsed<'_, Check<'_>> {
    map(terminated(value, punct(b';')), |message| Check { condition: None, message }).parse(input)
}

/// `name ["<" declaration ("," declaration)* ">"] parents`
fn template(input: Tokens<'_>) -> Parsed<'_, Template<'_>> {
    let params = after(b'<', commas_until(b'>', declaration));
    let (rest, (name, params, parents)) = (name, params, parents).parse(input)?;
    Ok((rest, Template { name, params: params.unwrap_or_default(), parents }))
}

/// `("def" | "defm") [record_name] parents`
fn head(input: Tokens<'_>) -> Parsed<'_, Head<'_>> {
    let (rest, name) = match input.peek_second() {
        Tok::Punct(b':' | b';' | b'{') => (input.advance(), None),
        _ => map(record_name, Some).parse(input.advance())?,
    };
    let (rest, parents) = parents(rest)?;
    let span = name.as_ref().map_or(input.span(), |name| name.span);
    Ok((rest, Head { name, parents, span }))
}

/// `[":" class_ref ("," class_ref)*]`
fn parents(input: Tokens<'_>) -> Parsed<'_, &[ClassRef<'_>]> {
    map(after(b':', |input| commas(input, class_ref)), Option::unwrap_or_default).parse(input)
}

/// `["field"] type name ["=" value]`
fn declaration(input: Tokens<'_>) -> Parsed<'_, Declaration<'_>> {
    let (rest, (field, ty, name, value)) =
        (opt(keyword(Keyword::Field)), ty, name, after(b'=', value)).parse(input)?;
    Ok((rest, Declaration { is_lenient: field.is_some(), ty, name, value }))
}

/// `";" | "{" item* "}"`
fn body(input: Tokens<'_>) -> Parsed<'_, &[Item<'_>]> {
    match input.peek() {
        Tok::Punct(b'{') => all_until_brace(input.advance(), item),
        Tok::Keyword(_) | Tok::Punct(b';') | Tok::End => map(punct(b';'), |()| &[][..]).parse(input),
        _ => input.expected(Expected::Thing(&"`;` or `{`")),
    }
}

fn item(input: Tokens<'_>) -> Parsed<'_, Item<'_>> {
    match (input.peek(), input.peek_second()) {
        (Tok::Keyword(Keyword::Let), _) => {
            map(terminated(assignment, punct(b';')), Item::Let).parse(input.advance())
        }
        (Tok::Keyword(Keyword::Defvar), _) => {
            map(defvar, |(name, value)| Item::Defvar(name, value)).parse(input.advance())
        }
        (Tok::Keyword(Keyword::Assert), _) => map(assert, Item::Check).parse(input.advance()),
        (Tok::Keyword(Keyword::Dump), _) => map(dump, Item::Check).parse(input.advance()),
        (Tok::Name(_), Tok::Punct(b'=')) => {
            input.expected(Expected::Thing(&"`let` or a type before the field's name"))
        }
        (Tok::Keyword(word), _) if word.starts_statement() => input.expected(Expected::Punct(b'}')),
        (Tok::End, _) => input.expected(Expected::Punct(b'}')),
        _ => map(terminated(declaration, punct(b';')), Item::Field).parse(input),
    }
}
