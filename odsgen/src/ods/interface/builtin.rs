//! Gives the interfaces of MLIR that the runtime has their traits and methods.

use super::Known;
use super::method::{Declared, signature};
use crate::model::{InterfacePath, Module};
use crate::rust::{self, ident, ty};
use crate::source::Span;

/// Those that descriptors or builtin types stand in for. They are listed by name.
const WITHOUT_TRAIT: &[&str] = &[
    "ArgAndResultAttrsOpInterface",
    "ElementsAttr",
    "FloatType",
    "InferShapedTypeOpInterface",
    "InferTypeOpInterface",
    "MemRefLayoutAttrInterface",
    "OpAsmAttrInterface",
    "OpAsmOpInterface",
    "OpAsmTypeInterface",
    "RegionKindInterface",
    "SymbolOpInterface",
    "TypedAttr",
];

struct Builtin {
    class: &'static str,
    name: &'static str,
    has_check: bool,
    methods: &'static [BuiltinMethod],
}

struct BuiltinMethod {
    kind: Kind,
    cpp_name: &'static str,
    name: &'static str,
    parameters: &'static [(&'static str, &'static str)],
    returns: &'static str,
}

#[derive(PartialEq)]
enum Kind {
    Required,
    Provided,
    Static,
}

macro_rules! builtins {
    ($($class:ident as $name:ident, checks: $has_check:literal {
        $($kind:ident $cpp_name:ident as fn $method:ident($($parameter:ident: $ty:ty),*) -> $returns:ty;)*
    })*) => {
        &[$(Builtin {
            class: stringify!($class),
            name: stringify!($name),
            has_check: $has_check,
            methods: &[$(BuiltinMethod {
                kind: Kind::$kind,
                cpp_name: stringify!($cpp_name),
                name: stringify!($method),
                parameters: &[$((stringify!($parameter), stringify!($ty))),*],
                returns: stringify!($returns),
            }),*],
        }),*]
    };
}

const BUILTINS: &[Builtin] = odsgen_schema::core_interfaces!(builtins);

/// Gives an interface the runtime's trait and methods. Returns whether the runtime knows it.
pub(super) fn fill(known: &mut Known) -> bool {
    let Some(class) = known.cpp_name.strip_prefix("mlir::") else { return false };
    let Some(builtin) = BUILTINS.iter().find(|it| it.class == class) else {
        return WITHOUT_TRAIT.contains(&class);
    };
    (known.is_builtin, known.has_check) = (true, builtin.has_check);
    known.path = Some(InterfacePath { module: Module::runtime_interfaces(), name: ident(builtin.name) });
    for it in builtin.methods {
        let parameters = it.parameters.iter().map(|&(name, spelling)| (ident(name), ty(spelling))).collect();
        let mut method = signature(it.name, it.kind == Kind::Static, parameters, ty(it.returns), false);
        method.body = (it.kind == Kind::Provided).then(|| rust::block(Vec::new()));
        known.methods.push(Declared {
            method,
            cpp_name: it.cpp_name.to_owned(),
            forwards_to: None,
            span: Span::NONE,
            stub: Default::default(),
        });
    }
    true
}
