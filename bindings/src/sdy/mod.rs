//! As much of Shardy as JAX puts into its exports. Its attributes are kept as text.

mod bytecode;

use odsgen_ir::prelude::*;

generated!("sdy");

/// The text of a bracket and all that is in it.
fn parse_bracketed(p: &mut Parser) -> Result<String> {
    let (mut text, mut depth) = (String::new(), 0usize);
    loop {
        match p.peek() {
            "<" | "[" | "{" | "(" => depth += 1,
            _ if depth == 0 => return Err(p.expected("`<`, `[` or `{`")),
            _ if p.at_end() => return Err(p.expected("a closing bracket")),
            ">" | "]" | "}" | ")" => depth -= 1,
            _ => {}
        }
        let token = p.bump();
        text.push_str(if token == "," { ", " } else { token });
        if depth == 0 {
            return Ok(text);
        }
    }
}

/// An attribute without the start and the end of its text, which are the other two arguments. One that
/// has another start or end is written in full.
impl CustomDirective for hooks::Between {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if p.eat("full") {
            return args[0].parse_attr(p);
        }
        let start = p.offset();
        let text = [args[1].text, &parse_bracketed(p)?, args[2].text].concat();
        let attr =
            Attr::parse(p.ctx, &text).map_err(|_| p.error_at(start, "the brackets here do not match"))?;
        args[0].attr = Some(attr);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let text = args[0].attr.map(|attr| attr.display(p.ctx).to_string()).unwrap_or_default();
        let inner = text.strip_prefix(args[1].text).and_then(|rest| rest.strip_suffix(args[2].text));
        match inner.filter(|inner| inner.starts_with(['<', '[', '{']) && inner.ends_with(['>', ']', '}'])) {
            Some(inner) => p.write(inner),
            None => write!(p, "full {text}"),
        }
    }
}

/// `(%a: T, %b: U) {..}`
impl CustomDirective for hooks::ArgumentsAndBody {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let mut arguments = Vec::new();
        p.parse_in_parentheses(|p| p.parse_argument().map(|argument| arguments.push(argument)))?;
        p.parse_region(&arguments).map(|body| args[0].regions.push(body))
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        let (ctx, body) = (p.ctx, op.region(p.ctx, 0));
        p.write("(");
        p.print_separated(body.arguments(ctx).iter().copied(), OpPrinter::print_argument);
        p.write(") ");
        p.print_region(body, RegionStyle::WITHOUT_ARGUMENTS);
    }
}
