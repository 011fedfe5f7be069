//! Changes to types and signatures.

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Lifetime, Path, PathArguments, Signature, Type};

/// A piece of syntax that [`edit`] comes to.
pub(crate) enum Node<'n> {
    Type(&'n mut Type),
    Path(&'n mut Path),
    Lifetime(&'n mut Lifetime),
    /// The `(A) -> R` of `Fn(A) -> R`.
    CallSignature,
}

/// One visitor serves every change, since each would compile a walk of all of Rust's syntax.
pub(crate) struct Editor<'f>(&'f mut dyn FnMut(Node) -> bool);

impl VisitMut for Editor<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        if self.0(Node::Type(ty)) {
            visit_mut::visit_type_mut(self, ty);
        }
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        if self.0(Node::Path(path)) {
            visit_mut::visit_path_mut(self, path);
        }
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.0(Node::Lifetime(lifetime));
    }

    fn visit_parenthesized_generic_arguments_mut(&mut self, it: &mut syn::ParenthesizedGenericArguments) {
        if self.0(Node::CallSignature) {
            visit_mut::visit_parenthesized_generic_arguments_mut(self, it);
        }
    }
}

/// What [`edit`] can start from.
pub(crate) trait Editable {
    fn accept(&mut self, editor: &mut Editor);
}

impl Editable for Type {
    fn accept(&mut self, editor: &mut Editor) {
        editor.visit_type_mut(self);
    }
}

impl Editable for Signature {
    fn accept(&mut self, editor: &mut Editor) {
        editor.visit_signature_mut(self);
    }
}

/// Applies `change` to each node from the outside in. It says whether to go into the node.
pub(crate) fn edit<T: Editable>(mut syntax: T, mut change: impl FnMut(Node) -> bool) -> T {
    syntax.accept(&mut Editor(&mut change));
    syntax
}

/// Names the lifetime of each borrow that has none, except in the signatures of closures and functions.
pub(crate) fn with_lifetime(ty: Type, name: &str) -> Type {
    edit(ty, |node| {
        match node {
            Node::CallSignature | Node::Type(Type::FnPtr(_)) => return false,
            Node::Type(Type::Reference(it)) if it.lifetime.is_none() => {
                it.lifetime = Some(super::lifetime(name))
            }
            Node::Lifetime(it) if it.ident == "_" => *it = super::lifetime(name),
            _ => {}
        }
        true
    })
}

/// Puts the type of this name in the place of each `Self`.
pub(crate) fn with_self(ty: Type, name: &str) -> Type {
    edit(ty, |node| {
        if let Node::Path(path) = node
            && let Some(first) = path.segments.first_mut().filter(|first| first.ident == "Self")
        {
            first.ident = super::ident(name);
        }
        true
    })
}

/// Spells paths as a user would, who has the preludes of Rust and of the runtime.
pub(crate) fn unqualified<T: Editable>(syntax: T) -> T {
    const MODULES: [&[&str]; 6] =
        [&["ir", "interfaces"], &["ir"], &["rt"], &["std", "vec"], &["std", "string"], &["core", "ops"]];
    edit(syntax, |node| {
        let Node::Path(path) = node else { return true };
        let is_prefix = |module: &&[&str]| {
            path.segments.len() > module.len()
                && path.leading_colon.is_some() == matches!(module[0], "std" | "core")
                && path.segments.iter().zip(*module).all(|(segment, name)| segment.ident == name)
        };
        if let Some(module) = MODULES.into_iter().find(is_prefix) {
            let segments = std::mem::take(&mut path.segments).into_iter().skip(module.len()).collect();
            *path = Path { leading_colon: None, segments };
        }
        true
    })
}

/// As [`unqualified`], and without the lifetime of the context.
pub(crate) fn plain<T: Editable>(syntax: T) -> T {
    let is_other = |it: &GenericArgument| !matches!(it, GenericArgument::Lifetime(it) if it.ident == "c");
    edit(unqualified(syntax), |node| {
        match node {
            Node::Type(Type::Reference(it)) => drop(it.lifetime.take_if(|it| it.ident == "c")),
            Node::Path(path) => {
                for segment in &mut path.segments {
                    let PathArguments::AngleBracketed(list) = &mut segment.arguments else { continue };
                    list.args = std::mem::take(&mut list.args).into_iter().filter(is_other).collect();
                    if list.args.is_empty() {
                        segment.arguments = PathArguments::None;
                    }
                }
            }
            _ => {}
        }
        true
    })
}
