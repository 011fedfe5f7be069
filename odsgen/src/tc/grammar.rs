//! The grammar of a `.tc` file.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::digit1;
use nom::combinator::{cut, opt, peek};
use nom::multi::many0;
use nom::number::complete::recognize_float;
use nom::sequence::{delimited, preceded, terminated};

use super::ast::{Attr, Def, Expr, Given, Kind, Operand, Operator, Statement};
use super::tokens::*;
use crate::diagnostic::Diagnostic;
use crate::model::IndexOp;
use crate::source::SourceFile;
use crate::tablegen::limits;

/// The definitions of a file. After an error, parsing resumes at the next one.
pub fn file<'s>(file: &'s SourceFile, errors: &mut Vec<Diagnostic>) -> Vec<Def<'s>> {
    let (mut rest, mut defs) = (file.text(), Vec::new());
    while !skip(rest).is_empty() && errors.len() < limits::ERRORS {
        rest = match def(rest) {
            Ok((after, def)) => {
                if def.doc.contains(char::REPLACEMENT_CHARACTER) {
                    let offset = |rest: &str| file.text().len() - rest.len();
                    errors.extend(file.check_encoding(offset(skip(rest))..offset(after)).err());
                }
                defs.push(def);
                after
            }
            Err(nom::Err::Error(error) | nom::Err::Failure(error)) => {
                errors.push(error.diagnostic(file));
                let rest = if error.rest.len() < skip(rest).len() {
                    error.rest
                } else {
                    error.rest.trim_start_matches("ods_def")
                };
                rest.find("ods_def").map_or("", |next| &rest[next..])
            }
            Err(nom::Err::Incomplete(_)) => unreachable!("no parser here streams"),
        };
    }
    defs
}

/// `header? "def" name operands "->" operands ("attr" "(" attrs ")")? ("loops" "(" names ")")?
/// doc-string? "{" statement* "}"`
fn def(input: &str) -> Parsed<'_, Def<'_>> {
    expect(Expected::Thing("`ods_def` or `def`"), keyword("ods_def").or(keyword("def")))(input)?;
    let (start, header) = after(keyword("ods_def"), header).parse(input)?;
    let (class, interfaces) =
        header.map_or((None, Vec::new()), |(class, interfaces)| (Some(class), interfaces));
    let (rest, name) = preceded(keyword("def"), name("the name of the op")).parse(start)?;
    let (rest, inputs) = list("(", operand, ")").parse(rest)?;
    let (rest, outputs) = preceded((symbol("->"), symbol("(")), some_until(operand, ")")).parse(rest)?;
    let (rest, attrs) = after(keyword("attr"), list("(", attr, ")")).parse(rest)?;
    let (rest, loops) =
        after(keyword("loops"), list("(", self::name("the name of an index"), ")")).parse(rest)?;
    let signature = between(start, rest);
    let (body, doc) = opt(doc_string).parse(rest)?;
    let end = expect(Expected::Thing("an assignment or `}`"), symbol("}"));
    let (rest, statements) = delimited(symbol("{"), many0(statement), end).parse(body)?;
    let (attrs, doc, text) = (attrs.unwrap_or_default(), doc.unwrap_or(""), [signature, between(body, rest)]);
    Ok((
        rest,
        Def {
            class,
            interfaces,
            name,
            inputs,
            outputs,
            attrs,
            loops: loops.unwrap_or_default(),
            doc,
            statements,
            text,
        },
    ))
}

/// What follows `ods_def`: `"<" class ">" ("implements_interface" "<" names ">")* ":"`
fn header(input: &str) -> Parsed<'_, (&str, Vec<&str>)> {
    let class = delimited(symbol("<"), name("the name of the op's struct"), symbol(">"));
    let names = preceded(symbol("<"), some_until(name("the name of an interface"), ">"));
    let interfaces = many0(preceded(keyword("implements_interface"), cut(names))).map(|lists| lists.concat());
    let colon = expect(Expected::Thing("`implements_interface` or `:`"), symbol(":"));
    terminated((class, interfaces), colon).parse(input)
}

/// `name ":" type ("(" extents ")")?`
fn operand(input: &str) -> Parsed<'_, Operand<'_>> {
    (name("the name of a tensor"), symbol(":"), name("an element type"), opt(list("(", |it| sum(it, 0), ")")))
        .map(|(name, _, element, extents)| Operand { name, element, extents })
        .parse(input)
}

/// `name "?"? ":" (integer "x")* type ("(" names ")")? "[]"? ("=" default)?`
fn attr(input: &str) -> Parsed<'_, Attr<'_>> {
    let head = (name("the name of an attribute"), opt(symbol("?")));
    let (start, (own_name, mark)) = terminated(head, symbol(":")).parse(input)?;
    let (rest, (shape, element)) =
        (many0(terminated(integer, cut(symbol("x")))), name("a type")).parse(start)?;
    let (rest, tensors) = opt(list("(", name("the name of a tensor"), ")")).parse(rest)?;
    let (end, brackets) = after(symbol("["), symbol("]")).parse(rest)?;
    let (rest, default) = after(symbol("="), given).parse(end)?;
    let (is_optional, is_array, ty) = (mark.is_some(), brackets.is_some(), between(start, end));
    Ok((rest, Attr { name: own_name, is_optional, shape, element, tensors, is_array, ty, default }))
}

/// `value | "[" values "]"`
fn given(input: &str) -> Parsed<'_, Given<'_>> {
    let value = || expect(Expected::Thing("a value"), name("").or(recognize_float));
    let (rest, (values, is_list)) = list("[", value(), "]")
        .map(|all| (all, true))
        .or(value().map(|one| (vec![one], false)))
        .parse(input)?;
    Ok((rest, Given { values, is_list, text: between(input, rest) }))
}

/// `target "=" sum ";"`
fn statement(input: &str) -> Parsed<'_, Statement<'_>> {
    preceded(peek(name("")), cut((|it| atom(it, 0), symbol("="), |it| sum(it, 0), symbol(";"))))
        .map(|(target, _, value, _)| Statement { target, value })
        .parse(input)
}

/// `product (("+" | "-") product)*`
fn sum(input: &str, depth: usize) -> Parsed<'_, Expr<'_>> {
    let operator =
        symbol("+").map(|_| Operator::Other(IndexOp::Add)).or(symbol("-").map(|_| Operator::Minus));
    chain(input, depth, product, operator)
}

/// `atom (("*" | "mod" | "floordiv" | "ceildiv") atom)*`
fn product(input: &str, depth: usize) -> Parsed<'_, Expr<'_>> {
    let operator = alt((
        symbol("*").map(|_| IndexOp::Mul),
        keyword("mod").map(|_| IndexOp::Mod),
        keyword("floordiv").map(|_| IndexOp::FloorDiv),
        keyword("ceildiv").map(|_| IndexOp::CeilDiv),
    ));
    chain(input, depth, atom, operator.map(Operator::Other))
}

/// Operands that group to the left.
fn chain<'s>(
    input: &'s str,
    depth: usize,
    operand: fn(&'s str, usize) -> Parsed<'s, Expr<'s>>,
    mut operator: impl Parser<&'s str, Output = Operator, Error = SyntaxError<'s>>,
) -> Parsed<'s, Expr<'s>> {
    let (mut rest, mut lhs) = operand(input, depth)?;
    while let Ok((next, operator)) = operator.parse(rest) {
        let rhs;
        (rest, rhs) = cut(|it| operand(it, depth)).parse(next)?;
        (_, lhs) = node(Kind::Binary(operator, Box::new([lhs, rhs])), input, rest)?;
    }
    Ok((rest, lhs))
}

/// `integer | "*" | "-" atom | "(" sum ")" | name "[" integers "]" | name ("<" names ">")? "(" sums ")" | name`
fn atom(input: &str, depth: usize) -> Parsed<'_, Expr<'_>> {
    if depth >= NESTING {
        return Err(too_deep(input));
    }
    if let Ok((rest, _)) = symbol("(")(input) {
        return cut(terminated(|it| sum(it, depth + 1), symbol(")"))).parse(rest);
    }
    let kinds = alt((
        preceded(peek(digit1), cut(integer)).map(Kind::Number),
        symbol("*").map(|_| Kind::Star),
        preceded(symbol("-"), cut(|it| atom(it, depth + 1))).map(|operand| Kind::Negated(Box::new(operand))),
        |it| named(it, depth + 1),
    ));
    let (rest, kind) = expect(Expected::Thing("an expression"), kinds)(input)?;
    node(kind, input, rest)
}

/// A chain of operators deepens the tree but not the parser's recursion, so the tree has a bound of its own.
fn node<'s>(kind: Kind<'s>, input: &'s str, rest: &'s str) -> Parsed<'s, Expr<'s>> {
    let children = match &kind {
        Kind::Call { arguments, .. } => &arguments[..],
        Kind::Negated(operand) => std::slice::from_ref(&**operand),
        Kind::Binary(_, operands) => &operands[..],
        _ => &[],
    };
    match children.iter().map(|child| child.height + 1).max().unwrap_or(0) {
        NESTING.. => Err(too_deep(input)),
        height => Ok((rest, Expr { kind, text: between(input, rest), height })),
    }
}

fn too_deep(input: &str) -> nom::Err<SyntaxError<'_>> {
    nom::Err::Failure(SyntaxError { rest: skip(input), expected: Expected::LessNesting })
}

fn named(input: &str, depth: usize) -> Parsed<'_, Kind<'_>> {
    let (rest, head) = name("")(input)?;
    let arguments = || list("(", move |it| sum(it, depth), ")");
    let angled = preceded(symbol("<"), some_until(name("an index or a type"), ">"));
    let call = (angled, cut(arguments())).or(arguments().map(|arguments| (Vec::new(), arguments)));
    let subscript = preceded(symbol("["), some_until(integer, "]"));
    let call = call.map(|(angled, arguments)| Kind::Call { name: head, angled, arguments });
    opt(call.or(subscript.map(|positions| Kind::Subscript(head, positions))))
        .map(|kind| kind.unwrap_or(Kind::Name))
        .parse(rest)
}
