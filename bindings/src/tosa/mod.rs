//! The Tensor Operator Set Architecture.

mod control;

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

generated!("tosa");

/// The attribute that a bare word stands for under a name of the dictionary.
fn bare_enum(ctx: &Context, name: &str, word: &str) -> Option<Attr> {
    Some(match name {
        "block_size" => *BlockSizeAttr::get(ctx, word.parse().ok()?),
        "mode" => *ResizeModeAttr::get(ctx, word.parse().ok()?),
        "nan_mode" => *NanPropagationModeAttr::get(ctx, word.parse().ok()?),
        "rounding_mode" => *RoundingModeAttr::get(ctx, word.parse().ok()?),
        _ => return None,
    })
}

/// The word for which [`bare_enum`] gives this attribute.
fn bare_word(ctx: &Context, name: &str, attr: Attr) -> Option<&'static str> {
    Some(match name {
        "block_size" => attr.cast::<BlockSizeAttr>(ctx)?.value(ctx).as_str(),
        "mode" => attr.cast::<ResizeModeAttr>(ctx)?.value(ctx).as_str(),
        "nan_mode" => attr.cast::<NanPropagationModeAttr>(ctx)?.value(ctx).as_str(),
        "rounding_mode" => attr.cast::<RoundingModeAttr>(ctx)?.value(ctx).as_str(),
        _ => return None,
    })
}

/// A dictionary such as `{axis = 0 : i32, nan_mode = IGNORE}`, in which every name has a value.
impl CustomDirective for hooks::BareEnums {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if p.at("{") {
            args[0].entries = p.collect_list("{", "}", |p| {
                let name = p.parse_keyword_or_string()?.as_str(p.ctx).to_owned();
                p.expect("=")?;
                let bare = p.peek_keyword().and_then(|word| bare_enum(p.ctx, &name, word));
                Ok((name, bare.inspect(|_| _ = p.bump()).map_or_else(|| p.parse_attr(), Ok)?))
            })?;
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        if !args[0].entries.is_empty() {
            p.print_list(" {", "}", &args[0].entries, |p, &(name, value)| {
                p.print_keyword_or_string(name);
                p.write(" = ");
                match bare_word(p.ctx, name, value) {
                    Some(word) => p.write(word),
                    None => p.print_attr(value),
                }
            });
        }
    }
}

/// How `var_shape` holds a dynamic size.
const UNKNOWN_SIZE: i64 = -1;

/// The `var_shape` and `type` of a variable of this type, if it has a rank.
fn variable_attrs(ctx: &Context, ty: Type) -> Option<[(&'static str, Attr); 2]> {
    let size = |&size: &i64| Attr::int(ctx, Type::INDEX, if size == DYNAMIC { UNKNOWN_SIZE } else { size });
    let sizes: Vec<_> = ty.shape(ctx)?.iter().map(size).collect();
    let shape = Attr::dense_from_attrs(ctx, Type::tensor(ctx, &[sizes.len() as i64], Type::INDEX), &sizes)?;
    Some([("var_shape", shape), ("type", Attr::from_type(ctx, ty.element_type(ctx)?))])
}

/// The type of a variable's initial value, or else the tensor that its attributes describe.
fn shown_type(ctx: &Context, op: Op) -> Option<Type> {
    if let Some(value) = op.attr(ctx, "initial_value") {
        return value.ty(ctx);
    }
    let AttrKind::DenseElements(sizes) = op.attr(ctx, "var_shape")?.kind(ctx) else { return None };
    let size = |size: Attr| match size.as_i64(ctx)? {
        UNKNOWN_SIZE => Some(DYNAMIC),
        size => (size >= 0).then_some(size),
    };
    let shape = sizes.values(ctx).map(size).collect::<Option<Vec<_>>>()?;
    let element = op.attr(ctx, "type")?.as_type(ctx).filter(|element| !element.is_shaped(ctx))?;
    Some(Type::tensor(ctx, &shape, element))
}

/// `: type` or `= value`
impl CustomDirective for hooks::VariableOpTypeOrInitialValue {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let start = p.offset();
        args[2].attr = p.eat("=").then(|| p.parse_attr()).transpose()?;
        let ty = match args[2].attr {
            Some(value) => value.ty(p.ctx),
            None => Some(p.parse_colon_type()?),
        };
        let attrs = ty.and_then(|ty| variable_attrs(p.ctx, ty));
        let attrs = attrs.ok_or_else(|| p.error_at(start, "a variable needs a type that has a rank"))?;
        args.iter_mut().zip(attrs).for_each(|(arg, (_, value))| arg.attr = Some(value));
        Ok(())
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        let attrs = shown_type(ctx, op).and_then(|ty| variable_attrs(ctx, ty));
        attrs.is_some_and(|attrs| attrs.iter().all(|&(name, value)| op.attr(ctx, name) == Some(value)))
    }

    fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]) {
        if let Some(value) = args[2].attr {
            p.write("= ");
            p.print_attr(value);
        } else {
            p.write(": ");
            let ty = shown_type(p.ctx, op);
            p.print_types(ty);
        }
    }
}
