//! The syntax of a convolution's dimension numbers and of its window.

use odsgen_ir::prelude::*;

use super::{ConvDimensionNumbersAttr, ConvolutionOp, hooks, parse_ints, print_ints};

/// Where a tensor has its two named dimensions and its spatial ones.
#[derive(Default)]
struct Layout {
    named: [i64; 2],
    spatial: Vec<i64>,
}

/// For the input, the kernel and the output: what leads its layout, and the letters of its named dimensions.
const LETTERS: [(&str, [&str; 2]); 3] = [("", ["b", "f"]), ("x", ["i", "o"]), ("->", ["b", "f"])];

/// For the same three: the keys of the named and the spatial dimensions in the `raw` spelling.
const KEYS: [[&str; 3]; 3] = [
    ["input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"],
    ["kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions"],
    ["output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"],
];

impl Layout {
    /// Reads `[b, 0, 1, f]`.
    fn parse(p: &mut Parser, letters: [&str; 2]) -> Result<Self> {
        let start = p.offset();
        let roles: Vec<usize> =
            p.collect_list("[", "]", |p| match letters.iter().position(|it| p.eat(it)) {
                Some(role) => Ok(role),
                None if p.at_number() => Ok(usize::from(p.parse_int::<u16>()?) + letters.len()),
                None => Err(p.expected(&format!("`{}`, `{}` or a number", letters[0], letters[1]))),
            })?;
        match inverse(roles).as_deref() {
            Some(&[first, second, ref spatial @ ..]) => Ok(Self {
                named: [first as i64, second as i64],
                spatial: spatial.iter().map(|&it| it as i64).collect(),
            }),
            _ => {
                let [first, second] = letters;
                Err(p.error_at(
                    start,
                    format!("expected `{first}`, `{second}` and the numbers from 0, once each"),
                ))
            }
        }
    }

    /// For each dimension of the tensor, its place among the named and then the spatial ones.
    fn roles(&self) -> Option<Vec<usize>> {
        inverse(self.named.iter().chain(&self.spatial).map(|&it| it.try_into().ok()).collect::<Option<_>>()?)
    }
}

/// The inverse of a permutation, if it is one.
fn inverse(permutation: Vec<usize>) -> Option<Vec<usize>> {
    let mut inverse = vec![None; permutation.len()];
    for (from, to) in permutation.into_iter().enumerate() {
        *inverse.get_mut(to)? = Some(from);
    }
    inverse.into_iter().collect()
}

impl ConvDimensionNumbersAttr {
    fn from_layouts(ctx: &Context, layouts: &[Layout; 3]) -> Self {
        let [(a, b, c), (d, e, f), (g, h, i)] =
            layouts.each_ref().map(|it| (it.named[0], it.named[1], &it.spatial[..]));
        Self::get(ctx, a, b, c, d, e, f, g, h, i)
    }

    fn layouts(self, ctx: &Context) -> [Layout; 3] {
        let input = [self.input_batch_dimension(ctx), self.input_feature_dimension(ctx)];
        let kernel = [self.kernel_input_feature_dimension(ctx), self.kernel_output_feature_dimension(ctx)];
        let output = [self.output_batch_dimension(ctx), self.output_feature_dimension(ctx)];
        [
            Layout { named: input, spatial: self.input_spatial_dimensions(ctx).to_vec() },
            Layout { named: kernel, spatial: self.kernel_spatial_dimensions(ctx).to_vec() },
            Layout { named: output, spatial: self.output_spatial_dimensions(ctx).to_vec() },
        ]
    }

    /// Whether the numbers of each tensor name each of its dimensions once.
    pub(super) fn is_valid(self, ctx: &Context) -> bool {
        self.layouts(ctx).iter().all(|layout| layout.roles().is_some())
    }

    /// Reads `[b, 0, f]x[0, i, o]->[b, 0, f]`.
    fn parse_short(p: &mut Parser) -> Result<Self> {
        let mut layouts: [Layout; 3] = Default::default();
        for (layout, (lead, letters)) in layouts.iter_mut().zip(LETTERS) {
            if !lead.is_empty() {
                p.expect(lead)?;
            }
            *layout = Layout::parse(p, letters)?;
        }
        Ok(Self::from_layouts(p.ctx, &layouts))
    }

    fn print_short(self, p: &mut Printer) {
        for (layout, (lead, letters)) in self.layouts(p.ctx).iter().zip(LETTERS) {
            p.write(lead);
            p.print_list("[", "]", layout.roles().unwrap_or_default(), |p, role| match letters.get(role) {
                Some(letter) => p.write(letter),
                None => p.print_int(role - letters.len()),
            });
        }
    }
}

/// Reads `key = value, ..` up to `close`, with each of `keys` at most once. `value` gets the key's position.
fn parse_fields(
    p: &mut Parser,
    keys: &[&str],
    close: &str,
    mut value: impl FnMut(&mut Parser, usize) -> Result<()>,
) -> Result<()> {
    let mut left: Vec<_> = keys.iter().copied().enumerate().collect();
    while !p.at(close) {
        let Some(found) = left.iter().position(|(_, key)| p.eat(key)) else {
            let keys: String = left.iter().map(|(_, key)| format!("`{key}` or ")).collect();
            return Err(p.expected(&format!("{keys}`{close}`")));
        };
        p.expect("=")?;
        value(p, left.remove(found).0)?;
        if !p.eat(",") {
            break;
        }
    }
    Ok(())
}

/// The short spelling, or `raw` and each number by name, which can also say numbers that make no sense.
impl CustomAttrSyntax for ConvDimensionNumbersAttr {
    fn parse(p: &mut Parser, _: Option<Type>) -> Result<Self> {
        p.parse_angled(|p| {
            if !p.eat("raw") {
                return Self::parse_short(p);
            }
            let mut layouts: [Layout; 3] = Default::default();
            parse_fields(p, KEYS.as_flattened(), ">", |p, key| {
                let layout = &mut layouts[key / 3];
                match layout.named.get_mut(key % 3) {
                    Some(named) => p.parse_int().map(|it| *named = it),
                    None => parse_ints(p).map(|it| layout.spatial = it),
                }
            })?;
            Ok(Self::from_layouts(p.ctx, &layouts))
        })
    }

    fn print(self, p: &mut Printer) {
        p.write("<");
        if self.is_valid(p.ctx) {
            self.print_short(p);
        } else {
            p.write("raw ");
            p.print_separated(
                self.layouts(p.ctx).iter().zip(KEYS),
                |p, (layout, [first, second, spatial])| {
                    write!(p, "{first} = {}, {second} = {}, {spatial} = ", layout.named[0], layout.named[1]);
                    print_ints(p, &layout.spatial);
                },
            );
        }
        p.write(">");
    }
}

/// A convolution with other numbers than the short spelling has does not verify, so it is never printed so.
impl CustomDirective for hooks::ConvolutionDimensions {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        ConvDimensionNumbersAttr::parse_short(p).map(|numbers| args[0].attr = Some(numbers.into()))
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        if let Some(convolution) = op.cast::<ConvolutionOp>(p.ctx) {
            convolution.dimension_numbers(p.ctx).print_short(p);
        }
    }
}

/// The low and high padding of each dimension or of none, if the attribute has the shape for that.
pub(super) fn padding_pairs(ctx: &Context, padding: Attr, dimensions: usize) -> Option<Vec<[i64; 2]>> {
    let elements = padding.as_dense_elements(ctx)?;
    let fits = matches!(*elements.ty().shape(ctx)?, [rows, 2] if rows == 0 || rows == dimensions as i64);
    let values: Vec<i64> = elements.iter(ctx).filter(|_| fits)?.collect();
    Some(values.as_chunks().0.to_vec())
}

fn parse_padding(p: &mut Parser) -> Result<Option<Attr>> {
    let pairs: Vec<[i64; 2]> = p.collect_list("[", "]", |p| {
        let start = p.offset();
        <[i64; 2]>::try_from(parse_ints(p)?)
            .map_err(|_| p.error_at(start, "expected a low and a high padding"))
    })?;
    Ok(Attr::dense(p.ctx, Type::tensor(p.ctx, &[pairs.len() as i64, 2], Type::I64), pairs.as_flattened()))
}

fn parse_reversal(p: &mut Parser) -> Result<bool> {
    let spelling = ["false", "true", "0", "1"].iter().position(|it| p.eat(it));
    spelling.map(|position| position % 2 == 1).ok_or_else(|| p.expected("`true` or `false`"))
}

const WINDOW: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

/// `stride = [2], pad = [[0, 1]], ..`, with the arguments in the order of `WINDOW`.
impl CustomDirective for hooks::WindowAttributes {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        parse_fields(p, &WINDOW, "}", |p, key| match WINDOW[key] {
            "pad" => parse_padding(p).map(|padding| args[key].attr = padding),
            "reverse" => p.collect_list("[", "]", parse_reversal).map(|it: Vec<_>| args[key].set(p.ctx, it)),
            _ => parse_ints(p).map(|values| args[key].set(p.ctx, values)),
        })
    }

    fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        let dimensions = op.operand(ctx, 0).ty(ctx).rank(ctx).unwrap_or_default().saturating_sub(2);
        let given = WINDOW.into_iter().zip(args).filter_map(|(key, arg)| Some((key, arg.attr?)));
        p.print_separated(given, |p, (key, attr)| {
            write!(p, "{key} = ");
            match key {
                "pad" => {
                    let pairs = padding_pairs(ctx, attr, dimensions).unwrap_or_default();
                    p.print_list("[", "]", pairs, |p, pair| print_ints(p, &pair));
                }
                "reverse" => {
                    let flags = attr.as_slice::<bool>(ctx).unwrap_or_default();
                    p.print_list("[", "]", flags, |p, flag| write!(p, "{flag}"));
                }
                _ => print_ints(p, attr.as_slice(ctx).unwrap_or_default()),
            }
        });
    }
}
