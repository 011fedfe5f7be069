//! The syntax of attributes that no format can say, on their own and as parts of ops.

use odsgen_ir::DYNAMIC;
use odsgen_ir::ods::Concrete;
use odsgen_ir::prelude::*;

use super::{
    DotDimensionNumbersAttr, LongBoundsAttr, Precision, PrecisionAttr, TypeExtensionsAttr, eat_clause,
    expect_key, hooks, parse_ints, print_ints,
};

impl ParameterDirective for hooks::TrailingComma {
    fn parse(p: &mut Parser, _: &mut Parameters) -> Result<()> {
        p.eat(",");
        Ok(())
    }

    fn print(_: &mut Printer, _: &Parameters) {}
}

fn parse_bounds(p: &mut Parser, open: &str, close: &str) -> Result<Vec<i64>> {
    p.collect_list(open, close, |p| if p.eat("?") { Ok(DYNAMIC) } else { p.parse_int() })
}

/// `<?, 4>`
impl ParameterDirective for hooks::Bounds {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        parse_bounds(p, "<", ">").map(|bounds| parameters.set(p.ctx, 0, bounds))
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let bounds: &[i64] = parameters.get(p.ctx, 0).unwrap_or_default();
        p.print_list("<", ">", bounds, |p, &it| if it == DYNAMIC { p.write("?") } else { p.print_int(it) });
    }
}

/// `<bounds = [?, 4]>`. It gives the other attribute, so that a type is the same in both spellings.
impl CustomAttrSyntax for LongBoundsAttr {
    fn parse(p: &mut Parser, _: Option<Type>) -> Result<Self> {
        let bounds = p.parse_angled(|p| expect_key(p, "bounds").and_then(|()| parse_bounds(p, "[", "]")))?;
        Ok(Self::wrap(TypeExtensionsAttr::get(p.ctx, &bounds).into()))
    }

    fn print(self, p: &mut Printer) {
        p.write("<bounds = []>");
    }
}

/// `, name = true`, if the op has the attribute.
impl CustomDirective for hooks::Flag {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if eat_clause(p, args[1].text) { args[0].parse_attr(p) } else { Ok(()) }
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        if args[0].attr.is_some() {
            write!(p, ", {} = ", args[1].text);
            args[0].print_attr(p);
        }
    }
}

/// A dictionary that also shows the attributes that are at their defaults.
impl CustomDirective for hooks::AllAttrs {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if p.at("{") {
            let entries = p.parse_attr()?.as_dictionary(p.ctx).unwrap_or_default();
            args[0].entries.extend(entries.iter().map(|it| (it.name.as_str(p.ctx).to_owned(), it.value)));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]) {
        p.print_attr_dict(op, &[args[1].text]);
    }
}

/// `[0:4, 1:9:2]`: a start, a limit, and a stride unless it is 1.
impl CustomDirective for hooks::SliceRanges {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let ranges: Vec<[i64; 3]> = p.collect_list("[", "]", |p| {
            let start = p.parse_int()?;
            p.expect(":")?;
            Ok([start, p.parse_int()?, if p.eat(":") { p.parse_int()? } else { 1 }])
        })?;
        for (position, arg) in args.iter_mut().enumerate() {
            arg.set(p.ctx, ranges.iter().map(|range| range[position]).collect::<Vec<_>>());
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let [starts, limits, strides] = [0, 1, 2].map(|at| args[at].get::<&[i64]>(p.ctx).unwrap_or_default());
        p.print_list("[", "]", starts.iter().zip(limits).zip(strides), |p, ((start, limit), &stride)| {
            write!(p, "{start}:{limit}");
            if stride != 1 {
                write!(p, ":{stride}");
            }
        });
    }
}

/// `e5m10`
impl CustomDirective for hooks::ExponentMantissa {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let widths = p.peek_keyword().and_then(|word| {
            let (exponent, mantissa) = word.strip_prefix('e')?.split_once('m')?;
            Some([exponent.parse::<i32>().ok()?, mantissa.parse().ok()?])
        });
        let widths =
            widths.ok_or_else(|| p.expected("the bits of an exponent and a mantissa, as in `e5m10`"))?;
        p.bump();
        args.iter_mut().zip(widths).for_each(|(arg, width)| arg.set(p.ctx, width));
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let [exponent, mantissa] = [0, 1].map(|at| args[at].get::<i32>(p.ctx).unwrap_or_default());
        write!(p, "e{exponent}m{mantissa}");
    }
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, of which the first may be left out.
impl CustomDirective for hooks::DotDimensionNumbers {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let pair = |p: &mut Parser, key| -> Result<_> {
            expect_key(p, key)?;
            let lhs = parse_ints(p)?;
            p.expect("x")?;
            Ok((lhs, parse_ints(p)?))
        };
        let mut batch = Default::default();
        if p.at("batching_dims") {
            batch = pair(p, "batching_dims")?;
            p.expect(",")?;
        }
        let summed = pair(p, "contracting_dims")?;
        let numbers = DotDimensionNumbersAttr::get(p.ctx, &batch.0, &batch.1, &summed.0, &summed.1);
        args[0].attr = Some(numbers.into());
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        let Some(numbers) = args[0].get::<DotDimensionNumbersAttr>(ctx) else { return };
        let pair = |p: &mut Printer, key, lhs, rhs| {
            write!(p, "{key} = ");
            print_ints(p, lhs);
            p.write(" x ");
            print_ints(p, rhs);
        };
        let (lhs, rhs) = (numbers.lhs_batching_dimensions(ctx), numbers.rhs_batching_dimensions(ctx));
        if !lhs.is_empty() || !rhs.is_empty() {
            pair(p, "batching_dims", lhs, rhs);
            p.write(", ");
        }
        let (lhs, rhs) = (numbers.lhs_contracting_dimensions(ctx), numbers.rhs_contracting_dimensions(ctx));
        pair(p, "contracting_dims", lhs, rhs);
    }
}

/// `, precision = [HIGH, HIGH], algorithm = <..>`, each if it is there. `dot` has only the first argument.
impl CustomDirective for hooks::PrecisionConfigAndAlgorithm {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if eat_clause(p, "precision") {
            let precisions: Vec<Attr> = p.collect_list("[", "]", |p| {
                let precision = p.peek_keyword().and_then(|word| word.parse::<Precision>().ok());
                let precision = precision.ok_or_else(|| p.expected("`DEFAULT`, `HIGH` or `HIGHEST`"))?;
                p.bump();
                Ok(Attr::from(PrecisionAttr::get(p.ctx, precision)))
            })?;
            args[0].attr = Some(Attr::array(p.ctx, &precisions));
        }
        match args.get_mut(1) {
            Some(algorithm) if eat_clause(p, "algorithm") => algorithm.parse_attr(p),
            _ => Ok(()),
        }
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        if let Some(precisions) = args[0].get::<&[Attr]>(ctx) {
            let precisions = precisions.iter().filter_map(|it| it.cast::<PrecisionAttr>(ctx));
            p.print_list(", precision = [", "]", precisions, |p, it| p.write(it.value(ctx).as_str()));
        }
        if let Some(algorithm) = args.get(1).filter(|it| it.attr.is_some()) {
            p.write(", algorithm = ");
            algorithm.print_attr(p);
        }
    }
}
