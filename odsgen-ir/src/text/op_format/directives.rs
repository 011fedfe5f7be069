//! The custom directives that MLIR gives to all dialects, and their syntax for hooks to call.

use smallvec::SmallVec;

use super::{ArgKind, ParseArg, PrintArg};
use crate::context::linked::Directive;
use crate::ods::BuiltinDirective;
use crate::{
    Attr, Context, DYNAMIC, Op, OpParser, OpPrinter, Parser, Printer, Result, Type, UnresolvedOperand, Value,
};

/// The brackets around a list.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Delimiter {
    /// `[..]`
    #[default]
    Square,
    /// `(..)`
    Paren,
    /// `<..>`
    Angle,
    /// `{..}`
    Brace,
}

impl Delimiter {
    fn tokens(self) -> [&'static str; 2] {
        match self {
            Self::Square => ["[", "]"],
            Self::Paren => ["(", ")"],
            Self::Angle => ["<", ">"],
            Self::Brace => ["{", "}"],
        }
    }

    /// The one that any of a directive's strings names as C++ does.
    fn named<'t>(texts: impl Iterator<Item = &'t str>) -> Self {
        let named = |text: &str| match text.rsplit(':').next()? {
            "Paren" => Some(Self::Paren),
            "LessGreater" => Some(Self::Angle),
            "Braces" => Some(Self::Brace),
            _ => None,
        };
        texts.filter(|text| !text.is_empty()).find_map(named).unwrap_or_default()
    }
}

/// A list of integers and values, such as `[%i, 4, [8]]`.
#[derive(Default)]
pub struct IndexList {
    /// The values.
    pub values: SmallVec<[UnresolvedOperand; 4]>,
    /// The types of the values, if they were asked for.
    pub types: SmallVec<[Type; 4]>,
    /// All entries, with [`DYNAMIC`] for each value.
    pub integers: SmallVec<[i64; 4]>,
    /// For each entry, whether it is in square brackets of its own.
    pub scalable: SmallVec<[bool; 8]>,
}

/// Reads a list such as `[%i, 4, [8]]`. If it is `typed`, each value is followed by `: type`.
pub fn parse_index_list(p: &mut OpParser, delimiter: Delimiter, typed: bool) -> Result<IndexList> {
    let [open, close] = delimiter.tokens();
    let mut list = IndexList::default();
    p.expect(open)?;
    while if list.integers.is_empty() { !p.at(close) } else { p.eat(",") } {
        let is_scalable = p.eat("[");
        if p.at_operand() {
            list.values.push(p.parse_operand()?);
            list.integers.push(DYNAMIC);
            if typed {
                p.expect(":")?;
                list.types.push(p.parse_type()?);
            }
        } else if p.at_number() {
            list.integers.push(p.parse_int()?);
        } else {
            return Err(p.expected("a value or an integer"));
        }
        list.scalable.push(is_scalable);
        if is_scalable {
            p.expect("]")?;
        }
    }
    p.expect(close).map(|()| list)
}

/// Writes what [`parse_index_list`] reads. `scalable` may be empty.
pub fn print_index_list(
    p: &mut OpPrinter,
    values: &[Value],
    integers: &[i64],
    scalable: &[bool],
    delimiter: Delimiter,
    typed: bool,
) {
    let [open, close] = delimiter.tokens();
    let mut values = values.iter();
    p.write(open);
    p.print_separated(integers.iter().enumerate(), |p, (index, &integer)| {
        let [before, after] = if scalable.get(index) == Some(&true) { ["[", "]"] } else { ["", ""] };
        p.write(before);
        match if integer == DYNAMIC { values.next() } else { None } {
            Some(&value) => {
                p.print_operand(value);
                if typed {
                    p.write(" : ");
                    let ty = value.ty(p.ctx);
                    p.print_type(ty);
                }
            }
            None => p.print_int(integer),
        }
        p.write(after);
    });
    p.write(close);
}

/// Reads sizes such as `4x?x8`, or `[]` for none. `?` gives [`DYNAMIC`].
pub fn parse_dimension_list(p: &mut Parser) -> Result<Vec<i64>> {
    if p.eat("[") {
        return p.expect("]").map(|()| Vec::new());
    }
    if !p.at_dimension() {
        return Err(p.expected("sizes such as `4x?`, or `[]`"));
    }
    Ok(p.parse_dimension_list()?.to_vec())
}

/// Writes what [`parse_dimension_list`] reads.
pub fn print_dimension_list(p: &mut Printer, sizes: &[i64]) {
    if sizes.is_empty() { p.write("[]") } else { p.print_dimension_list(sizes) }
}

/// `custom<DynamicIndexList>($values, $integers)`, then optionally scalable flags, types and a delimiter.
pub struct DynamicIndexList;

impl DynamicIndexList {
    pub(crate) const CODE: Directive =
        Directive { parse: Self::read, print: Self::write, can_print: |_, _| true };

    fn read(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let typed = args.iter().any(|arg| arg.kind == ArgKind::Types);
        let list = parse_index_list(p, Delimiter::named(args.iter().map(|arg| arg.text)), typed)?;
        list.values[..].clone_into(&mut args[0].operands);
        args[1].attr = Some(Attr::dense_array(p.ctx, &list.integers));
        for arg in &mut args[2..] {
            match arg.kind {
                ArgKind::Attr => arg.attr = Some(Attr::dense_array(p.ctx, &list.scalable)),
                ArgKind::Types => list.types[..].clone_into(&mut arg.types),
                _ => {}
            }
        }
        Ok(())
    }

    fn write(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        let typed = args.iter().any(|arg| arg.kind == ArgKind::Types);
        let integers = args[1].get(ctx).unwrap_or_default();
        let scalable = args.get(2).and_then(|arg| arg.get(ctx)).unwrap_or_default();
        let delimiter = Delimiter::named(args.iter().map(|arg| arg.text));
        print_index_list(p, args[0].values, integers, scalable, delimiter, typed);
    }
}

/// `custom<DimensionList>($sizes)`.
pub struct DimensionList;

impl DimensionList {
    pub(crate) const CODE: Directive =
        Directive { parse: Self::read, print: Self::write, can_print: |_, _| true };

    fn read(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let sizes = parse_dimension_list(p)?;
        args[0].attr = Some(Attr::dense_array(p.ctx, &sizes));
        Ok(())
    }

    fn write(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let sizes = args[0].get(p.ctx).unwrap_or_default();
        print_dimension_list(p, sizes);
    }
}

const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

/// Reads `public`, `private` or `nested`, if one comes next.
pub fn parse_visibility(p: &mut Parser) -> Option<&'static str> {
    VISIBILITIES.into_iter().find(|keyword| p.eat(keyword))
}

/// `custom<SymbolName>($name)`: a string, written `@name`.
pub(super) const SYMBOL_NAME: Directive = Directive {
    parse: |p, args| {
        // The verifier tells if the op needs one.
        if p.at_symbol() {
            let name = p.parse_symbol_name()?;
            args[0].attr = Some(Attr::from_ident(p.ctx, name));
        }
        Ok(())
    },
    print: |p, _, args| {
        if let Some(name) = args[0].attr.and_then(|it| it.as_ident(p.ctx)) {
            p.print_symbol_name(name);
        }
    },
    can_print: |_, _| true,
};

/// `custom<OptionalVisibilityKeyword>($visibility)`: a keyword, or nothing if the op has no visibility.
pub(super) const OPTIONAL_VISIBILITY: Directive = Directive {
    parse: |p, args| {
        args[0].attr = parse_visibility(p).map(|keyword| Attr::string(p.ctx, keyword));
        Ok(())
    },
    print: |p, _, args| {
        let keyword = args[0].get(p.ctx).unwrap_or("");
        p.write(keyword);
    },
    can_print: |_, _| true,
};

/// `custom<SymbolVisibility>($visibility)`: the same, but no visibility is written `public`.
pub(super) const VISIBILITY: Directive = Directive {
    print: |p, _, args| {
        let keyword = args[0].get(p.ctx).unwrap_or("public");
        p.write(keyword);
    },
    ..OPTIONAL_VISIBILITY
};

/// Whether a directive's text is sure to say all of these arguments, whatever follows it.
pub(super) fn reads_back(ctx: &Context, directive: BuiltinDirective, args: &[PrintArg]) -> bool {
    let is_untyped = |attr: &Attr| attr.ty(ctx).is_none_or(|ty| ty == Type::NONE);
    let string = || args[0].attr.filter(is_untyped).and_then(|attr| attr.as_str(ctx));
    match directive {
        BuiltinDirective::DynamicIndexList => args[1].get::<&[i64]>(ctx).is_some_and(|integers| {
            let mut flags = args[2..].iter().filter(|arg| arg.kind == ArgKind::Attr);
            integers.iter().filter(|&&it| it == DYNAMIC).count() == args[0].values.len()
                && flags.all(|arg| arg.get::<&[bool]>(ctx).is_some_and(|it| it.len() == integers.len()))
        }),
        BuiltinDirective::DimensionList => {
            args[0].get::<&[i64]>(ctx).is_some_and(|sizes| sizes.iter().all(|&it| it >= 0 || it == DYNAMIC))
        }
        BuiltinDirective::SymbolName => string().is_some(),
        BuiltinDirective::SymbolVisibility | BuiltinDirective::OptionalVisibilityKeyword => {
            string().is_some_and(|keyword| VISIBILITIES.contains(&keyword))
        }
    }
}
