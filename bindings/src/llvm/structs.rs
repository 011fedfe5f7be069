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
    ///
    /// # Panics
    /// Where [`Self::identified_checked`] fails.
    #[track_caller]
    pub fn identified(ctx: &Context, name: &str, fields: &[Type], packed: bool) -> Self {
        match Self::identified_checked(ctx, name, fields, packed) {
            Ok(it) => it,
            Err(error) => panic!("{}", error.message()),
        }
    }

    /// The same, or an error if the context has a different struct of that name.
    pub fn identified_checked(ctx: &Context, name: &str, fields: &[Type], packed: bool) -> Result<Self> {
        let reference = Self::reference(ctx, name);
        let fields = substitute(ctx, fields.iter().copied(), &|it| (it == name).then_some(reference));
        Self::get_checked(ctx, name, &fields, packed, StructKind::Identified)
    }

    /// A struct with a name, whose fields are not known.
    ///
    /// # Panics
    /// If the context has a struct of that name with fields.
    #[track_caller]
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
            StructKind::Identified => {
                substitute(ctx, self.body(ctx), &|it| (it == self.name(ctx)).then_some(self))
            }
            _ => self.body(ctx).collect(),
        }
    }
}

/// One name has one definition in a context.
impl VerifyParameters for LLVMStructType {
    fn verify(self, ctx: &Context) -> Result<()> {
        let definition = match self.struct_kind(ctx) {
            StructKind::Literal | StructKind::Reference => return Ok(()),
            StructKind::Opaque => Type::NONE,
            StructKind::Identified => {
                // How far the structs among the fields are spelt out depends on which ones enclose this.
                let fields = substitute(ctx, self.body(ctx), &|name| Some(Self::reference(ctx, name)));
                Self::literal(ctx, &fields, self.packed(ctx)).into()
            }
        };
        let name = self.name(ctx);
        let other = match ctx.define_type_once(Self::reference(ctx, name).into(), definition) {
            other if other == definition => return Ok(()),
            Type::NONE => "opaque".to_owned(),
            other => format!("`{}`", other.display(ctx)),
        };
        Err(Diagnostic::new(format!("two different structs are named {name:?}"))
            .note(format!("the other is {other}")))
    }
}

/// What takes the place of the struct with a name, if anything does.
type Replace<'c> = &'c dyn Fn(&str) -> Option<LLVMStructType>;

fn substitute(ctx: &Context, types: impl Iterator<Item = Type>, replace: Replace) -> Vec<Type> {
    Substitution { ctx, replace, done: HashMap::new() }.of_all(types)
}

struct Substitution<'c> {
    ctx: &'c Context,
    replace: Replace<'c>,
    /// Through aliases, a short text can hold one type very many times.
    done: HashMap<Type, Type>,
}

impl Substitution<'_> {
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
            if kind != StructKind::Literal
                && let Some(replacement) = (self.replace)(name)
            {
                return replacement.into();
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
        return LLVMStructType::get_checked(p.ctx, &name, &[], false, StructKind::Opaque);
    }
    ENCLOSING.with_borrow_mut(|names| names.push(name.clone()));
    let body = parse_fields(p);
    ENCLOSING.with_borrow_mut(Vec::pop);
    body.and_then(|(fields, packed)| LLVMStructType::identified_checked(p.ctx, &name, &fields, packed))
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
