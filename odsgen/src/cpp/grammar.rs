//! The grammar of the C++ that ODS files hold: expressions, and lambdas that compute a value.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, verify};
use nom::multi::{many0, many0_count, separated_list0};
use nom::sequence::{delimited, preceded, terminated};

use super::syntax::{Binary, Node, Path, Statement, Unary};
use super::tokens::{NO_MATCH, Parsed, character, identifier, keyword, number, skip, string, symbol, word};
use crate::model::{CppScalar, Operator};

/// Reads the whole of `text` as one expression. Some builder calls end in a `;`.
pub(crate) fn parse(text: &str) -> Option<Node<'_>> {
    let (rest, node) = terminated(|i| Grammar::TOP.expression(i), opt(symbol(";"))).parse(text).ok()?;
    skip(rest).is_empty().then_some(node)
}

/// Reads the whole of `text` as a type.
pub(crate) fn parse_type(text: &str) -> Option<Path<'_>> {
    let (rest, path) = Grammar::TOP.ty(text).ok()?;
    skip(rest).is_empty().then_some(path)
}

/// Longer spellings come before their prefixes. A higher number binds more tightly.
const OPERATORS: &[(&str, Binary, u8)] = &[
    ("||", Binary::Or, 1),
    ("&&", Binary::And, 2),
    ("==", Binary::Strict(Operator::Eq), 6),
    ("!=", Binary::Strict(Operator::Ne), 6),
    ("<=", Binary::Strict(Operator::Le), 7),
    (">=", Binary::Strict(Operator::Ge), 7),
    ("<<", Binary::Strict(Operator::Shl), 8),
    (">>", Binary::Strict(Operator::Shr), 8),
    ("|", Binary::Strict(Operator::BitOr), 3),
    ("^", Binary::Strict(Operator::BitXor), 4),
    ("&", Binary::Strict(Operator::BitAnd), 5),
    ("<", Binary::Strict(Operator::Lt), 7),
    (">", Binary::Strict(Operator::Gt), 7),
    ("+", Binary::Strict(Operator::Add), 9),
    ("-", Binary::Strict(Operator::Sub), 9),
    ("*", Binary::Strict(Operator::Mul), 10),
    ("/", Binary::Strict(Operator::Div), 10),
    ("%", Binary::Strict(Operator::Rem), 10),
];

/// The rules, with how much more nesting they allow.
#[derive(Clone, Copy)]
struct Grammar {
    room: u8,
}

impl Grammar {
    const TOP: Self = Self { room: 64 };

    fn deeper(self) -> Result<Self, nom::Err<()>> {
        self.room.checked_sub(1).map(|room| Self { room }).ok_or(nom::Err::Failure(()))
    }

    /// expression ::= chain (`?` expression `:` expression)?
    fn expression(self, input: &str) -> Parsed<'_, Node<'_>> {
        let inner = self.deeper()?;
        let (input, condition) = inner.chain(input, 0)?;
        let Ok((input, ())) = symbol("?")(input) else { return Ok((input, condition)) };
        let (input, (then, (), otherwise)) =
            cut((|i| inner.expression(i), symbol(":"), |i| inner.expression(i))).parse(input)?;
        Ok((input, Node::Conditional(Box::new([condition, then, otherwise]))))
    }

    /// chain ::= unary (operator chain)*, with operators that bind more tightly than `floor`
    fn chain(self, input: &str, floor: u8) -> Parsed<'_, Node<'_>> {
        let (mut input, first) = self.unary(input)?;
        let mut links = Vec::new();
        loop {
            input = skip(input);
            match OPERATORS.iter().find(|(text, ..)| input.starts_with(text)) {
                Some(&(text, operator, binding)) if binding > floor => {
                    let (rest, operand) = self.deeper()?.chain(&input[text.len()..], binding)?;
                    links.push((operator, operand));
                    input = rest;
                }
                _ if links.is_empty() => return Ok((input, first)),
                _ => return Ok((input, Node::Chain(Box::new(first), links))),
            }
        }
    }

    /// unary ::= (`!` | `-` | `~` | `*` | `+` | `&` | `(` type `)`) unary | postfix
    fn unary(self, input: &str) -> Parsed<'_, Node<'_>> {
        let input = skip(input);
        let operator = match input.as_bytes() {
            [b'-', b'-', ..] | [b'+', b'+', ..] => return Err(NO_MATCH),
            [b'!', ..] => Unary::Not,
            [b'-', ..] => Unary::Negate,
            [b'~', ..] => Unary::Complement,
            [b'*', ..] => Unary::Dereference,
            [b'+' | b'&', ..] => Unary::Identity,
            [b'(', ..] => {
                let Ok((input, ty)) = self.cast(input) else { return self.postfix(input) };
                let (input, operand) = self.deeper()?.unary(input)?;
                return Ok((input, Node::Call(Box::new(Node::Name(ty)), vec![operand])));
            }
            _ => return self.postfix(input),
        };
        let (input, operand) = self.deeper()?.unary(&input[1..])?;
        Ok((input, Node::Unary(operator, Box::new(operand))))
    }

    /// A name in parentheses is a type if an operand follows it.
    fn cast(self, input: &str) -> Parsed<'_, Path<'_>> {
        let (input, ty) = delimited(symbol("("), |i| self.ty(i), symbol(")")).parse(input)?;
        let is_cast = match skip(input).as_bytes() {
            [b':', b':', ..] | [b'$' | b'_', ..] => true,
            [b'(' | b'-' | b'~' | b'!', ..] => CppScalar::named(ty.name()).is_some(),
            rest => rest.first().is_some_and(u8::is_ascii_alphanumeric),
        };
        if is_cast { Ok((input, ty)) } else { Err(NO_MATCH) }
    }

    /// postfix ::= primary (`(` expressions `)` | `[` expression `]` | (`.` | `->`) path)*
    fn postfix(mut self, input: &str) -> Parsed<'_, Node<'_>> {
        let (mut input, mut node) = self.primary(input)?;
        loop {
            input = skip(input);
            (input, node) = match input.as_bytes() {
                [b'(', ..] => {
                    let (rest, arguments) = self.expressions(&input[1..], ")")?;
                    (rest, Node::Call(Box::new(node), arguments))
                }
                [b'[', ..] => {
                    let (rest, index) = terminated(|i| self.expression(i), symbol("]")).parse(&input[1..])?;
                    (rest, Node::Index(Box::new(node), Box::new(index)))
                }
                [b'.', ..] | [b'-', b'>', ..] => {
                    let access = (alt((symbol("."), symbol("->"))), opt(keyword("template")));
                    let (rest, member) = preceded(access, |i| self.path(i, false)).parse(input)?;
                    (rest, Node::Member(Box::new(node), member))
                }
                _ => return Ok((input, node)),
            };
            self = self.deeper()?;
        }
    }

    /// primary ::= literal | `$` name | `(` expression `)` | path? `{` expressions `}` | path | lambda
    fn primary(self, input: &str) -> Parsed<'_, Node<'_>> {
        match input.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(input),
            [b'"', ..] => string(input),
            [b'\'', ..] => character(input),
            [b'$', ..] => word.map(Node::Placeholder).parse(&input[1..]),
            [b'(', ..] => {
                terminated(|i| self.expression(i), (opt(symbol(";")), symbol(")"))).parse(&input[1..])
            }
            [b'{', ..] => self.expressions(&input[1..], "}").map(|(rest, items)| (rest, Node::List(items))),
            [b'[', ..] => self.lambda(input),
            _ => {
                let (input, path) = self.path(input, false)?;
                let Ok((input, ())) = symbol("{")(input) else { return Ok((input, Node::Name(path))) };
                let (input, items) = self.expressions(input, "}")?;
                Ok((input, Node::Call(Box::new(Node::Name(path)), vec![Node::List(items)])))
            }
        }
    }

    /// expressions ::= (expression (`,` expression)* `,`?)?
    fn expressions<'s>(self, input: &'s str, close: &'static str) -> Parsed<'s, Vec<Node<'s>>> {
        terminated(
            separated_list0(symbol(","), |i| self.expression(i)),
            cut((opt(symbol(",")), symbol(close))),
        )
        .parse(input)
    }

    /// path ::= `::`? name template? (`::` name template?)*
    ///
    /// In an expression, `<` opens template arguments only if a call or more of the path follows them.
    fn path(self, input: &str, is_type: bool) -> Parsed<'_, Path<'_>> {
        let (mut input, _) = opt(symbol("::")).parse(input)?;
        let mut path = Path { segments: Vec::new(), template: Vec::new() };
        loop {
            let (rest, name) = identifier(input)?;
            path.segments.push(name);
            input = rest;
            if let Ok((rest, template)) = self.template(input)
                && (is_type || skip(rest).starts_with(['(', '{', ':']))
            {
                (input, path.template) = (rest, template);
            }
            match symbol("::")(input) {
                Ok((rest, ())) => input = rest,
                Err(_) => return Ok((input, path)),
            }
        }
    }

    /// template ::= `<` ((type | integer) (`,` (type | integer))*)? `>`
    fn template(self, input: &str) -> Parsed<'_, Vec<Path<'_>>> {
        let (input, ()) = symbol("<")(input)?;
        let inner = self.deeper()?;
        let integer = word.map(|digits| Path { segments: vec![digits], template: Vec::new() });
        terminated(separated_list0(symbol(","), alt((|i| inner.ty(i), integer))), symbol(">")).parse(input)
    }

    /// type ::= qualifier* path (`const` | `&` | `*`)*
    fn ty(self, input: &str) -> Parsed<'_, Path<'_>> {
        let one_of = |words: &'static [&str]| verify(word, move |found: &str| words.contains(&found));
        let (input, _) = many0_count(one_of(&["const", "constexpr", "static", "typename"])).parse(input)?;
        let (input, words) =
            many0(one_of(&["unsigned", "signed", "long", "short", "int", "char"])).parse(input)?;
        let has = |name| words.contains(&name);
        let sizes = [
            ("char", "int8_t", "uint8_t"),
            ("short", "int16_t", "uint16_t"),
            ("long", "int64_t", "uint64_t"),
        ];
        let (_, signed, unsigned) =
            sizes.into_iter().find(|size| has(size.0)).unwrap_or(("", "int32_t", "uint32_t"));
        let (input, path) = if words.is_empty() {
            self.path(input, true)?
        } else {
            (
                input,
                Path {
                    segments: vec![if has("unsigned") { unsigned } else { signed }],
                    template: Vec::new(),
                },
            )
        };
        let (input, _) =
            many0_count(alt((symbol("&"), symbol("*"), keyword("const").map(drop)))).parse(input)?;
        Ok((input, path))
    }

    /// lambda ::= `[` captures `]` (`(` (type name?),* `)`)? (`->` type)? block
    fn lambda(self, input: &str) -> Parsed<'_, Node<'_>> {
        let captures = many0_count(alt((symbol("&"), symbol("="), symbol(","), word.map(drop))));
        let (input, _) = delimited(symbol("["), captures, symbol("]")).parse(input)?;
        let parameter = (|i| self.ty(i), opt(identifier).map(Option::unwrap_or_default));
        let (input, parameters) =
            opt(delimited(symbol("("), separated_list0(symbol(","), parameter), symbol(")"))).parse(input)?;
        let (input, result) = opt(preceded(symbol("->"), |i| self.ty(i))).parse(input)?;
        let (input, body) = self.block(input)?;
        Ok((input, Node::Lambda(parameters.unwrap_or_default(), result, body)))
    }

    /// block ::= `{` (statement | `;`)* `}`
    fn block(self, input: &str) -> Parsed<'_, Vec<Statement<'_>>> {
        let statements = many0(terminated(|i| self.statement(i), many0_count(symbol(";"))));
        preceded(symbol("{"), cut(terminated(statements, symbol("}")))).parse(input)
    }

    /// statement ::= `return` expression `;` | `if` `(` expression `)` branch (`else` branch)? | declaration
    fn statement(self, input: &str) -> Parsed<'_, Statement<'_>> {
        let inner = self.deeper()?;
        let expression = |i| inner.expression(i);
        let branch = |i| alt((|i| inner.block(i), (|i| inner.statement(i)).map(|only| vec![only]))).parse(i);
        match word(input) {
            Ok((input, "return")) => {
                cut(terminated(expression, symbol(";"))).map(Statement::Return).parse(input)
            }
            Ok((input, "if")) => cut((
                delimited(symbol("("), expression, symbol(")")),
                branch,
                opt(preceded(keyword("else"), branch)),
            ))
            .map(|(condition, then, otherwise)| Statement::If(condition, then, otherwise.unwrap_or_default()))
            .parse(input),
            _ => inner.declaration(input),
        }
    }

    /// declaration ::= type name (`[` integer? `]`)? (`=` expression | `(` expressions `)`) `;`
    fn declaration(self, input: &str) -> Parsed<'_, Statement<'_>> {
        let (input, (ty, name, bounds)) =
            (|i| self.ty(i), identifier, opt((symbol("["), opt(word), symbol("]")))).parse(input)?;
        let assigned = preceded(symbol("="), |i| self.expression(i));
        let constructed = preceded(symbol("("), |i| self.expressions(i, ")"))
            .map(|arguments| Node::Call(Box::new(Node::Name(ty.clone())), arguments));
        let (input, value) = cut(terminated(alt((assigned, constructed)), symbol(";"))).parse(input)?;
        let ty = if bounds.is_some() { Path { segments: vec!["array"], template: vec![ty] } } else { ty };
        Ok((input, Statement::Declare(ty, name, value)))
    }
}
