//! The Rust counterparts of the C++ types in the signatures of builders and interface methods.

use proc_macro2::Literal;
use quote::quote;
use syn::{Expr, Type, parse_quote};

use super::Tokens;
use crate::model::CppScalar;
use crate::rust::{self, ty};

/// Whether a type is taken or given, which decides between a borrow and an owned value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Position {
    Argument,
    Result,
}

const CLASSES: &[(&[&str], &str)] = &[
    (&["void"], "()"),
    (&["size_t"], "usize"),
    (&["StringRef", "StringLiteral", "Twine"], "&str"),
    (&["LogicalResult"], "ir::Result<()>"),
    (&["Location", "Loc"], "ir::Loc"),
    (&["Operation", "Op"], "ir::Op"),
    (&["Block"], "ir::Block"),
    (&["NamedAttribute", "NamedAttr"], "ir::NamedAttr"),
    (&["Region"], "ir::Region"),
    (&["AffineMap"], "ir::AffineMap"),
    (&["AffineExpr"], "ir::AffineExpr"),
    (&["IntegerSet"], "ir::IntegerSet"),
    (&["OpFoldResult"], "ir::interfaces::Mixed"),
    (&["Value", "OpResult", "BlockArgument", "TypedValue"], "ir::Value"),
    (&["ValueRange", "OperandRange", "ResultRange", "operand_range", "result_range"], "&[ir::Value]"),
    (&["BlockRange"], "&[ir::Block]"),
    (&["MLIRContext"], "&ir::Context"),
    (&["OpBuilder", "ImplicitLocOpBuilder", "RewriterBase", "PatternRewriter"], "&mut ir::Builder"),
    (
        &[
            "Type",
            "IntegerType",
            "IndexType",
            "FloatType",
            "ComplexType",
            "FunctionType",
            "ShapedType",
            "TensorType",
            "RankedTensorType",
            "UnrankedTensorType",
            "BaseMemRefType",
            "MemRefType",
            "UnrankedMemRefType",
            "VectorType",
            "TupleType",
        ],
        "ir::Type",
    ),
    (
        &[
            "Attribute",
            "Attr",
            "TypedAttr",
            "ArrayAttr",
            "BoolAttr",
            "IntegerAttr",
            "FloatAttr",
            "StringAttr",
            "TypeAttr",
            "UnitAttr",
            "DictionaryAttr",
            "SymbolRefAttr",
            "FlatSymbolRefAttr",
            "AffineMapAttr",
            "ElementsAttr",
            "DenseElementsAttr",
            "DenseIntElementsAttr",
            "DenseI32ArrayAttr",
            "DenseI64ArrayAttr",
            "DenseBoolArrayAttr",
        ],
        "ir::Attr",
    ),
];

/// No real signature has a longer type, and this bounds the recursion.
const MAX_TOKENS: usize = 256;

/// The Rust for a C++ type. `named` knows the classes of dialects. A callback is `impl FnMut(..)`.
pub(crate) fn translate(
    cpp: &str,
    position: Position,
    named: &mut dyn FnMut(&str) -> Option<Type>,
) -> Option<Type> {
    let tokens: Vec<_> = Tokens(cpp).collect();
    let mut parser = Parser { rest: Some(&tokens[..]).filter(|all| all.len() <= MAX_TOKENS)?, named };
    parser.ty(position).filter(|_| parser.rest.is_empty())
}

struct Parser<'a> {
    rest: &'a [&'a str],
    named: &'a mut dyn FnMut(&str) -> Option<Type>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest.first() == Some(&token);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn next(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().copied()
    }

    fn ty(&mut self, position: Position) -> Option<Type> {
        let mut is_const = self.eat("const");
        self.eat("::");
        let mut path = vec![self.next()?];
        while self.eat("::") {
            path.push(self.next()?);
        }
        let name = *path.last()?;
        if name == "unsigned" {
            self.eat("int");
        }
        let inner = if self.eat("<") { Some(self.template_argument(name, position)?) } else { None };
        is_const |= self.eat("const");
        let (is_pointer, is_reference) = (self.eat("*"), self.eat("&"));
        let is_output = is_reference && !is_const && position == Position::Argument;
        let is_entity = matches!(name, "Operation" | "Block" | "Region");
        let vector = |item| rust::generic("::std::vec::Vec", None, item);
        let slice = |item| rust::borrowed(None, rust::slice(item));
        let value = match (name, inner) {
            ("SmallVector" | "SmallVectorImpl" | "vector", Some(item)) if is_output => {
                return Some(parse_quote!(&mut ::std::vec::Vec<#item>));
            }
            ("SmallVector" | "vector", Some(item)) if position == Position::Result => vector(item),
            ("SmallVector" | "SmallVectorImpl" | "vector" | "ArrayRef", Some(item)) => slice(item),
            ("optional" | "Optional", Some(item)) => rust::option(item),
            ("FailureOr", Some(item)) => rust::generic("ir::Result", None, item),
            ("function_ref" | "function", Some(callback)) => callback,
            ("TypeRange", _) if position == Position::Result => vector(ty("ir::Type")),
            ("TypeRange", _) => slice(ty("ir::Type")),
            ("string", _) if position == Position::Result => ty("::std::string::String"),
            ("string", _) => rust::borrowed(None, ty("str")),
            _ => (self.named)(&path.join("::")).or_else(|| {
                CLASSES
                    .iter()
                    .find(|(names, _)| names.contains(&name))
                    .map(|(_, rust)| ty(rust))
                    .or_else(|| Some(ty(&CppScalar::named(name)?.rust_name())))
            })?,
        };
        let is_holder = rust::target_of(&value).is_some_and(|it| rust::is_named(it, &["Context", "Builder"]));
        match (is_pointer, is_output) {
            (true, _) if is_entity && position == Position::Result => Some(rust::option(value)),
            _ if is_entity || is_holder => Some(value),
            (true, _) => None,
            (_, true) if !matches!(value, Type::Reference(_) | Type::ImplTrait(_)) => {
                Some(parse_quote!(&mut #value))
            }
            _ => Some(value),
        }
    }

    /// Reads up to the closing `>`.
    fn template_argument(&mut self, template: &str, position: Position) -> Option<Type> {
        let argument = match template {
            "function_ref" | "function" => self.callback().filter(|_| position == Position::Argument)?,
            "TypedValue" => {
                self.rest = &self.rest[self.rest.iter().position(|token| *token == ">")?..];
                ty("ir::Type")
            }
            // The members of a list are never null.
            "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" => {
                let item = self.ty(Position::Result)?;
                let pointee = rust::argument_of(&item, "Option")
                    .filter(|it| rust::is_named(it, &["Op", "Block", "Region"]));
                pointee.cloned().unwrap_or(item)
            }
            _ => self.ty(position)?,
        };
        if template == "SmallVector" && self.eat(",") {
            self.next();
        }
        let is_nested_callback = matches!(argument, Type::ImplTrait(_)) && !template.starts_with("function");
        (self.eat(">") && !is_nested_callback).then_some(argument)
    }

    fn callback(&mut self) -> Option<Type> {
        let returns = self.ty(Position::Result).filter(|ty| !rust::has_borrow(ty) && self.eat("("))?;
        let mut parameters = Vec::new();
        while !self.eat(")") {
            parameters.push(self.ty(Position::Argument).filter(|ty| !matches!(ty, Type::ImplTrait(_)))?);
            if !matches!(self.rest.first(), Some(&("," | ")"))) {
                self.next()?;
            }
            self.eat(",");
        }
        let returns = (!rust::is_unit(&returns)).then(|| quote!(-> #returns));
        Some(parse_quote!(impl ::core::ops::FnMut(#(#parameters),*) #returns))
    }
}

/// Whether C++ spells a null or empty value.
pub(crate) fn is_empty_value(cpp: &str) -> bool {
    let tokens: Vec<_> = Tokens(cpp).collect();
    match tokens[..] {
        [.., "nullptr" | "nullopt" | "None"] | ["{", "}"] => true,
        [.., class, "(", ")"] | [.., class, "{", "}"] => {
            let is_path = tokens.iter().rev().skip(3).step_by(2).all(|token| *token == "::");
            is_path && class.starts_with(char::is_uppercase)
        }
        _ => false,
    }
}

/// The Rust for a C++ constant of a Rust type.
pub(crate) fn constant(cpp: &str, ty: &Type) -> Option<Expr> {
    let cpp = cpp.trim();
    let is_integer = rust::integers_like(ty).is_some();
    let (is_float, is_bool) = (rust::is_named(ty, &["f32", "f64"]), rust::is_named(ty, &["bool"]));
    let is_str = rust::target_of(ty).is_some_and(|it| rust::is_named(it, &["str"]));
    if is_empty_value(cpp) {
        let is_standard = |path: &syn::Path| path.leading_colon.is_some() && path.segments[0].ident == "std";
        let is_list = matches!(rust::target_of(ty), Some(Type::Slice(_)))
            || matches!(ty, Type::Path(it) if is_standard(&it.path));
        let has_empty =
            is_integer || is_float || is_str || is_list || is_bool || rust::is_named(ty, &["Option"]);
        return has_empty.then(|| parse_quote!(::core::default::Default::default()));
    }
    let string =
        cpp.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains(['"', '\\']));
    let is_decimal = cpp == "0" || !cpp.trim_start_matches('-').starts_with('0');
    let success = rust::argument_of(ty, "Result");
    Some(match cpp.rsplit("::").next()? {
        "true" if is_bool => parse_quote!(true),
        "false" if is_bool => parse_quote!(false),
        "success()" if success.is_some_and(rust::is_unit) => parse_quote!(ir::Result::Ok(())),
        "failure()" if success.is_some() => {
            parse_quote!(ir::Result::Err(ir::Diagnostic::new("this method is not supported here")))
        }
        _ if is_str => string.map(|text| parse_quote!(#text))?,
        _ if is_integer && is_decimal => match cpp.parse::<i64>().ok()? {
            negative @ ..0 => parse_quote!(#negative as #ty),
            value => literal(Literal::i64_unsuffixed(value)),
        },
        _ if is_float => {
            let value =
                cpp.trim_end_matches(['f', 'F']).parse::<f64>().ok().filter(|value| value.is_finite())?;
            literal(Literal::f64_unsuffixed(value))
        }
        _ => return None,
    })
}

fn literal(value: Literal) -> Expr {
    parse_quote!(#value)
}

#[cfg(test)]
mod tests {
    use super::{Position, translate};
    use crate::rust::{show, ty};

    #[test]
    fn types() {
        let argument = |cpp| translate(cpp, Position::Argument, &mut |_| None).map(|it| show(&it));
        let result = |cpp| translate(cpp, Position::Result, &mut |_| None).map(|it| show(&it));
        assert_eq!(argument("const ::llvm::SmallVector<int64_t, 4> &").unwrap(), "&[i64]");
        assert_eq!(argument("SmallVectorImpl<Region *> &").unwrap(), "&mut ::std::vec::Vec<ir::Region>");
        assert_eq!(
            argument("function_ref<void (OpBuilder &b, Location, /*ivs=*/ValueRange)>").unwrap(),
            "impl ::core::ops::FnMut(&mut ir::Builder, ir::Loc, &[ir::Value])"
        );
        assert_eq!(result("::mlir::Operation *").unwrap(), "rt::Option<ir::Op>");
        assert_eq!(
            result("FailureOr<SmallVector<Value>>").unwrap(),
            "ir::Result<::std::vec::Vec<ir::Value>>"
        );
        for unknown in ["DataLayout", "int *", "ArrayRef<int", "unsigned long", "std::pair<int, int>", ""] {
            assert_eq!(argument(unknown), None, "{unknown}");
        }
    }

    #[test]
    fn constants() {
        let constant = |cpp, of| super::constant(cpp, &ty(of)).map(|it| show(&it));
        assert_eq!(constant("3.0f", "f32").unwrap(), "3.0");
        assert_eq!(constant("-1", "u32").unwrap(), "-1i64 as u32");
        assert_eq!(constant("010", "u32"), None);
        assert_eq!(constant("{}", "ir::Value"), None);
        assert_eq!(constant("a + Value()", "i32"), None);
    }
}
