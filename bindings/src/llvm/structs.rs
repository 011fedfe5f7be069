//! Struct types.
//!
//! Types never change, so a recursive struct is kept as it is written: inside itself it is a reference, which has
//! only its name. Every constructor keeps that form, so equal structs are one type however they were reached.

use std::cell::RefCell;
use std::collections::HashMap;

use odsgen_ir::prelude::*;

use super::types::{parse_nested, print_nested};
use super::{LLVMArrayType, LLVMFunctionType, LLVMStructType, LLVMTargetExtType, StructKind};

impl LLVMStructType {
    /// A struct without a name.
    pub fn literal(ctx: &Context, fields: &[Type], packed: bool) -> Self {
        Self::get(ctx, "", fields, packed, StructKind::Literal)
    }

    /// A struct with a name. It is recursive if its fields hold a [reference](Self::reference) to that name.
    pub fn identified(ctx: &Context, name: &str, fields: &[Type], packed: bool) -> Self {
        let fields = Substitution::new(ctx, name, Self::reference(ctx, name)).of_all(fields.iter().copied());
        Self::get(ctx, name, &fields, packed, StructKind::Identified)
    }

    /// A struct with a name, whose fields are not known.
    pub fn opaque(ctx: &Context, name: &str) -> Self {
        Self::get(ctx, name, &[], false, StructKind::Opaque)
    }

    /// Stands for the struct of this name among that struct's own fields, and is not valid elsewhere.
    pub fn reference(ctx: &Context, name: &str) -> Self {
        Self::get(ctx, name, &[], false, StructKind::Reference)
    }

    /// Its [`body`](Self::body), with the struct itself in the place of each reference to it.
    pub fn fields(self, ctx: &Context) -> Vec<Type> {
        match self.struct_kind(ctx) {
            StructKind::Identified => Substitution::new(ctx, self.name(ctx), self).of_all(self.body(ctx)),
            _ => self.body(ctx).collect(),
        }
    }
}

/// Puts one type in the place of every struct with some name.
struct Substitution<'c> {
    ctx: &'c Context,
    name: &'c str,
    replacement: Type,
    /// Through aliases, a short text can hold one type very many times.
    done: HashMap<Type, Type>,
}

impl<'c> Substitution<'c> {
    fn new(ctx: &'c Context, name: &'c str, replacement: LLVMStructType) -> Self {
        Self { ctx, name, replacement: replacement.into(), done: HashMap::new() }
    }

    fn of_all(&mut self, types: impl Iterator<Item = Type>) -> Vec<Type> {
        types.map(|ty| self.of(ty)).collect()
    }

    fn of(&mut self, ty: Type) -> Type {
        let new = self.done.get(&ty).copied().unwrap_or_else(|| self.rebuild(ty));
        self.done.insert(ty, new);
        new
    }

    fn rebuild(&mut self, ty: Type) -> Type {
        let ctx = self.ctx;
        if let Some(it) = ty.cast::<LLVMStructType>(ctx) {
            let (kind, name) = (it.struct_kind(ctx), it.name(ctx));
            if kind != StructKind::Literal && name == self.name {
                return self.replacement;
            }
            let fields = self.of_all(it.body(ctx));
            match kind {
                _ if it.body(ctx).eq(fields.iter().copied()) => ty,
                StructKind::Literal => LLVMStructType::literal(ctx, &fields, it.packed(ctx)).into(),
                _ => LLVMStructType::identified(ctx, name, &fields, it.packed(ctx)).into(),
            }
        } else if let Some(it) = ty.cast::<LLVMArrayType>(ctx) {
            LLVMArrayType::get(ctx, self.of(it.element_type(ctx)), it.num_elements(ctx)).into()
        } else if let Some(it) = ty.cast::<LLVMFunctionType>(ctx) {
            let (result, parameters) = (self.of(it.return_type(ctx)), self.of_all(it.params(ctx)));
            LLVMFunctionType::get(ctx, result, &parameters, it.var_arg(ctx)).into()
        } else if let Some(it) = ty.cast::<LLVMTargetExtType>(ctx) {
            let (types, integers) = (self.of_all(it.type_params(ctx)), it.int_params(ctx).to_vec());
            LLVMTargetExtType::get(ctx, it.ext_type_name(ctx), &types, &integers).into()
        } else {
            ty
        }
    }
}

thread_local! {
    /// The names of the structs whose fields are being read.
    static ENCLOSING: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// `packed? (types)`
fn parse_fields(p: &mut Parser) -> Result<(Vec<Type>, bool)> {
    let packed = p.eat("packed");
    Ok((p.collect_list("(", ")", parse_nested)?, packed))
}

fn parse_named(p: &mut Parser) -> Result<LLVMStructType> {
    let (start, name) = (p.offset(), p.parse_string()?.into_owned());
    let is_inside = ENCLOSING.with_borrow(|names| names.contains(&name));
    if p.at(">") {
        ensure!(is_inside, p.error_at(start, "a struct needs its fields, unless it stands inside itself"));
        return Ok(LLVMStructType::reference(p.ctx, &name));
    }
    ensure!(!is_inside, p.error_at(start, "inside itself, a struct has only its name"));
    p.expect(",")?;
    if p.eat("opaque") {
        return Ok(LLVMStructType::opaque(p.ctx, &name));
    }
    ENCLOSING.with_borrow_mut(|names| names.push(name.clone()));
    let body = parse_fields(p);
    ENCLOSING.with_borrow_mut(Vec::pop);
    body.map(|(fields, packed)| LLVMStructType::identified(p.ctx, &name, &fields, packed))
}

/// `<(i32, f32)>`, `<"name", packed (i32)>`, `<"name", opaque>` or `<"name">`
impl CustomTypeSyntax for LLVMStructType {
    fn parse(p: &mut Parser) -> Result<Self> {
        p.parse_angled(|p| match p.at_string() {
            true => parse_named(p),
            false => parse_fields(p).map(|(fields, packed)| Self::literal(p.ctx, &fields, packed)),
        })
    }

    fn print(self, p: &mut Printer) {
        let (ctx, kind) = (p.ctx, self.struct_kind(p.ctx));
        p.write("<");
        if kind != StructKind::Literal {
            p.print_string(self.name(ctx));
            p.write(if kind == StructKind::Reference { "" } else { ", " });
        }
        match kind {
            StructKind::Reference => {}
            StructKind::Opaque => p.write("opaque"),
            StructKind::Literal | StructKind::Identified => {
                let open = if self.packed(ctx) { "packed (" } else { "(" };
                p.print_list(open, ")", self.body(ctx), print_nested);
            }
        }
        p.write(">");
    }
}
