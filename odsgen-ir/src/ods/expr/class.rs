//! The classes that `isa<>` asks for.

use easy_ext::ext;

use super::{Halt, Outcome, Val, builtin_class};
use crate::ods::{BuiltinClass as B, Class, DialectDef, ParametricDef, declares};
use crate::{Attr, AttrKind, Context, Opaque, Type, TypeKind};

#[ext(Members)]
pub(super) impl Class {
    fn has(self, ctx: &Context, value: &Val) -> Outcome<bool> {
        if let Self::OpenInterface(name) = self {
            return match Self::Interface(name).has(ctx, value)? {
                false if !matches!(value, Val::Null) => Err(Halt::Unknown),
                truth => Ok(truth),
            };
        }
        match *value {
            Val::Type(ty) => has_type(self, ctx, ty),
            // A parameter or an element that is a type is kept in an attribute.
            Val::Attr(attr) => match (has_attr(self, ctx, attr)?, attr.as_type(ctx)) {
                (false, Some(ty)) => has_type(self, ctx, ty),
                (truth, _) => Ok(truth),
            },
            _ => Ok(has_plain(self, ctx, value)),
        }
    }
}

fn has_type(class: Class, ctx: &Context, ty: Type) -> Outcome<bool> {
    match (class, ty.kind(ctx)) {
        (Class::Builtin(B::OpaqueType), TypeKind::Opaque(text)) => {
            Ok(!ctx.has_dialect(text.dialect.as_str(ctx)))
        }
        (_, TypeKind::Opaque(text)) => has_text(class, ctx, text, false),
        (_, TypeKind::Dialect(instance)) => Ok(has_def(class, instance.def)),
        _ => Ok(has_plain(class, ctx, &ty.into())),
    }
}

fn has_attr(class: Class, ctx: &Context, attr: Attr) -> Outcome<bool> {
    match (class, attr.kind(ctx)) {
        (Class::Builtin(B::TypedAttr | B::OpaqueAttr), AttrKind::Opaque { text, .. })
            if !ctx.has_dialect(text.dialect.as_str(ctx)) =>
        {
            Ok(true)
        }
        (_, AttrKind::Opaque { text, .. }) => has_text(class, ctx, text, true),
        (Class::Builtin(B::TypedAttr), _) if attr.ty(ctx).is_some() => Ok(true),
        (_, AttrKind::Dialect(instance)) => Ok(has_def(class, instance.def)),
        _ => Ok(has_plain(class, ctx, &attr.into())),
    }
}

/// Whether a class has something that is no type or attribute of a dialect.
fn has_plain(class: Class, ctx: &Context, value: &Val) -> bool {
    let op = if let Val::Op(op) = *value { Some(op) } else { None };
    match class {
        Class::Def(..) | Class::Trait(_) => false,
        Class::Op(name) => op.is_some_and(|op| op.name(ctx) == name),
        Class::Flag(flags) => op.is_some_and(|op| op.has_flag(ctx, flags)),
        Class::Interface(name) | Class::OpenInterface(name) => op.is_some_and(|op| op.implements(ctx, name)),
        Class::Builtin(class) => builtin_class::has(class, ctx, value),
    }
}

/// The interface or trait by which a dialect's types and attributes can be of a class.
fn mark(class: Class) -> Option<&'static str> {
    match class {
        Class::Interface(name) | Class::OpenInterface(name) | Class::Trait(name) => Some(name),
        Class::Builtin(class) => builtin_class::mark(class),
        Class::Def(..) | Class::Op(_) | Class::Flag(_) => None,
    }
}

fn has_def(class: Class, def: &ParametricDef) -> bool {
    matches!(class, Class::Def(_, cpp_name) if def.cpp_name == cpp_name)
        || mark(class).is_some_and(|mark| {
            declares(def.interfaces, mark) || def.traits.iter().any(|it| it.rsplit("::").next() == Some(mark))
        })
}

/// A type or attribute that is kept as text is of its definition's classes, if it has a definition.
fn has_text(class: Class, ctx: &Context, text: &Opaque, is_attr: bool) -> Outcome<bool> {
    let dialect = text.dialect.as_str(ctx);
    let name = format!("{dialect}.{}", text.mnemonic(ctx));
    let def = if is_attr { ctx.attr_def(&name) } else { ctx.type_def(&name) };
    // A dialect that reads all of its own has no other spelling for them, and its hooks count on that.
    let reads_all = |it: &&DialectDef| {
        it.name == dialect && !if is_attr { it.keeps_unknown_attrs } else { it.keeps_unknown_types }
    };
    match (def, class) {
        (Some(def), _) => Ok(has_def(class, def)),
        (None, Class::Def(own, _)) if own == dialect && !ctx.dialects().iter().any(reads_all) => {
            Err(Halt::Unknown)
        }
        (None, _) if mark(class).is_some() && ctx.has_dialect(dialect) => Err(Halt::Unknown),
        (None, _) => Ok(false),
    }
}
