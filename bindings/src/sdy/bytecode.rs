//! Reads Shardy's attributes from bytecode as the text that it prints for them.

use odsgen_ir::Opaque;
use odsgen_ir::prelude::*;

type Reader<'r> = &'r mut dyn BytecodeReader;

/// What follows the mnemonic of an attribute that is a part of another.
fn text_of(ctx: &Context, attr: Attr, mnemonic: &str) -> Result<String> {
    let text =
        attr.as_opaque(ctx).filter(|it| it.dialect.as_str(ctx) == "sdy" && it.mnemonic(ctx) == mnemonic);
    let text = text.ok_or_else(|| {
        Diagnostic::new(format!("expected a `#sdy.{mnemonic}`, found `{}`", attr.display(ctx)))
    })?;
    Ok(text.body.as_str(ctx)[mnemonic.len()..].trim_start().to_owned())
}

/// A count and that many items, with commas between them.
fn list(r: Reader, mut item: impl FnMut(Reader) -> Result<String>) -> Result<String> {
    Ok((0..r.count()?).map(|_| item(r)).collect::<Result<Vec<_>>>()?.join(", "))
}

fn parts(r: Reader, mnemonic: &str) -> Result<String> {
    list(r, |r| r.attr().and_then(|attr| text_of(r.context(), attr, mnemonic)))
}

fn axes(r: Reader) -> Result<String> {
    parts(r, "axis_ref")
}

fn quoted(r: Reader) -> Result<String> {
    let (name, ctx) = (r.string()?, r.context());
    Ok(Attr::from_ident(ctx, name).display(ctx).to_string())
}

/// Nothing if `text` is empty.
fn between(open: &str, text: String, close: &str) -> String {
    if text.is_empty() { text } else { [open, &text, close].concat() }
}

fn factor_name(index: i64) -> Result<String> {
    match index {
        ..0 => Err(Diagnostic::new("the number of a factor cannot be negative")),
        0..=17 => Ok(char::from(b'i' + index as u8).into()),
        _ => Ok(format!("z_{}", index - 17)),
    }
}

fn factor(r: Reader) -> Result<String> {
    factor_name(r.signed_varint()?)
}

fn dimension_sharding(r: Reader) -> Result<String> {
    let (axes, is_closed, priority) = (axes(r)?, r.bool()?, r.varint()?);
    let axes = if is_closed { axes } else { between("", axes, ", ") + "?" };
    let priority = if priority & 1 == 1 { format!("p{}", priority >> 1) } else { String::new() };
    Ok(format!("dimension_sharding{{{axes}}}{priority}"))
}

fn sharding(r: Reader, has_unreduced: bool) -> Result<String> {
    let (mesh, ctx) = (r.attr()?, r.context());
    let mesh = match mesh.as_flat_symbol_ref(ctx) {
        Some(_) => mesh.display(ctx).to_string(),
        None => format!("mesh{}", text_of(ctx, mesh, "mesh")?),
    };
    let (dimensions, replicated) =
        (parts(r, "dimension_sharding")?, between(", replicated={", axes(r)?, "}"));
    let unreduced = if has_unreduced { between(", unreduced={", axes(r)?, "}") } else { String::new() };
    Ok(format!("sharding<{mesh}, [{dimensions}]{replicated}{unreduced}>"))
}

fn sharding_rule(r: Reader) -> Result<String> {
    let mut index = -1;
    let sizes = list(r, |r| {
        index += 1;
        Ok(format!("{}={}", factor_name(index)?, r.signed_varint()?))
    })?;
    let (operands, results) = (parts(r, "tensor_mapping")?, parts(r, "tensor_mapping")?);
    let mut text = format!("op_sharding_rule<({operands})->({results}){}", between(" {", sizes, "}"));
    for kind in ["reduction", "need_replication", "permutation", "blocked_propagation"] {
        text += &between(&format!(" {kind}={{"), list(r, factor)?, "}");
    }
    Ok(text + if r.bool()? { ", custom>" } else { ">" })
}

impl BytecodeEncoding for super::hooks::Dialect {
    fn read_type(_: &mut dyn BytecodeReader) -> Result<Option<Type>> {
        Ok(None)
    }

    fn read_attr(r: &mut dyn BytecodeReader) -> Result<Option<Attr>> {
        let body = match r.varint()? {
            0 => format!("manual_axes{{{}}}", list(r, |r| Ok(r.attr()?.display(r.context()).to_string()))?),
            1 => format!("mesh_axis{}={}", quoted(r)?, r.signed_varint()?),
            2 => {
                let (axes, devices) =
                    (parts(r, "mesh_axis")?, list(r, |r| Ok(r.signed_varint()?.to_string()))?);
                format!("mesh<[{axes}]{}>", between(", device_ids=[", devices, "]"))
            }
            3 => format!("sub_axis_info({}){}", r.signed_varint()?, r.signed_varint()?),
            4 => {
                let (name, part) = (quoted(r)?, r.optional_attr()?);
                let part = part.map(|part| text_of(r.context(), part, "sub_axis_info")).transpose()?;
                format!("axis_ref{name}{}", between(":", part.unwrap_or_default(), ""))
            }
            5 => dimension_sharding(r)?,
            code @ (6 | 15) => sharding(r, code == 15)?,
            7 | 16 => format!("sharding_per_value<[{}]>", parts(r, "sharding")?),
            8 => format!("dim_mapping {}", list(r, factor)?.replace(", ", "")),
            9 => format!("tensor_mapping[{}]", parts(r, "dim_mapping")?),
            10 => sharding_rule(r)?,
            11 => format!("axis_ref_list{{{}}}", axes(r)?),
            12 => format!("list_of_axis_ref_lists[{}]", parts(r, "axis_ref_list")?),
            13 => format!("all_to_all_param{{{}}}: {}->{}", axes(r)?, r.signed_varint()?, r.signed_varint()?),
            14 => format!("all_to_all_param_list[{}]", parts(r, "all_to_all_param")?),
            _ => return Ok(None),
        };
        let ctx = r.context();
        Ok(Some(Attr::get(ctx, AttrKind::Opaque { text: Opaque::new(ctx, "sdy", &body), ty: Type::NONE })))
    }
}
