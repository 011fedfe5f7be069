//! The Rust counterparts of the C++ types in the signatures of builders and interface methods.

use super::Tokens;

/// Whether a type is taken or given, which decides between a borrow and an owned value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Position {
    Argument,
    Result,
}

const SCALARS: &[(&[&str], &str)] = &[
    (&["void"], "()"),
    (&["bool"], "bool"),
    (&["int8_t"], "i8"),
    (&["int16_t"], "i16"),
    (&["int", "int32_t"], "i32"),
    (&["int64_t"], "i64"),
    (&["uint8_t"], "u8"),
    (&["uint16_t"], "u16"),
    (&["unsigned", "uint32_t"], "u32"),
    (&["uint64_t"], "u64"),
    (&["size_t"], "usize"),
    (&["float"], "f32"),
    (&["double"], "f64"),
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
    named: &mut dyn FnMut(&str) -> Option<String>,
) -> Option<String> {
    let tokens: Vec<_> = Tokens(cpp).collect();
    let mut parser = Parser { rest: Some(&tokens[..]).filter(|all| all.len() <= MAX_TOKENS)?, named };
    parser.ty(position).filter(|_| parser.rest.is_empty())
}

struct Parser<'a> {
    rest: &'a [&'a str],
    named: &'a mut dyn FnMut(&str) -> Option<String>,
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

    fn ty(&mut self, position: Position) -> Option<String> {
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
        let rust = match (name, inner) {
            ("SmallVector" | "SmallVectorImpl" | "vector", Some(item)) if is_output => {
                return Some(format!("&mut ::std::vec::Vec<{item}>"));
            }
            ("SmallVector" | "vector", Some(item)) if position == Position::Result => {
                format!("::std::vec::Vec<{item}>")
            }
            ("SmallVector" | "SmallVectorImpl" | "vector" | "ArrayRef", Some(item)) => format!("&[{item}]"),
            ("optional" | "Optional", Some(item)) => format!("rt::Option<{item}>"),
            ("FailureOr", Some(item)) => format!("ir::Result<{item}>"),
            ("function_ref" | "function", Some(callback)) => callback,
            ("TypeRange", _) if position == Position::Result => "::std::vec::Vec<ir::Type>".to_owned(),
            ("TypeRange", _) => "&[ir::Type]".to_owned(),
            ("string", _) if position == Position::Result => "::std::string::String".to_owned(),
            ("string", _) => "&str".to_owned(),
            _ => (self.named)(&path.join("::")).or_else(|| {
                SCALARS.iter().find(|(names, _)| names.contains(&name)).map(|(_, rust)| (*rust).to_owned())
            })?,
        };
        match (is_pointer, is_output) {
            (true, _) if is_entity && position == Position::Result => Some(format!("rt::Option<{rust}>")),
            _ if is_entity || rust.ends_with("ir::Context") || rust.ends_with("ir::Builder") => Some(rust),
            (true, _) => None,
            (_, true) if !rust.starts_with(['&']) && !rust.starts_with("impl ") => {
                Some(format!("&mut {rust}"))
            }
            _ => Some(rust),
        }
    }

    /// Reads up to the closing `>`.
    fn template_argument(&mut self, template: &str, position: Position) -> Option<String> {
        let argument = match template {
            "function_ref" | "function" => self.callback().filter(|_| position == Position::Argument)?,
            "TypedValue" => {
                self.rest = &self.rest[self.rest.iter().position(|token| *token == ">")?..];
                String::new()
            }
            // The members of a list are never null.
            "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" => {
                let item = self.ty(Position::Result)?;
                let is_pointer =
                    ["Op", "Block", "Region"].iter().any(|it| item == format!("rt::Option<ir::{it}>"));
                if is_pointer { super::option_of(&item)?.to_owned() } else { item }
            }
            _ => self.ty(position)?,
        };
        if template == "SmallVector" && self.eat(",") {
            self.next();
        }
        let is_nested_callback = argument.starts_with("impl ") && !template.starts_with("function");
        (self.eat(">") && !is_nested_callback).then_some(argument)
    }

    fn callback(&mut self) -> Option<String> {
        let returns = self.ty(Position::Result).filter(|ty| !ty.contains('&') && self.eat("("))?;
        let mut parameters = Vec::new();
        while !self.eat(")") {
            parameters.push(self.ty(Position::Argument).filter(|ty| !ty.starts_with("impl "))?);
            if !matches!(self.rest.first(), Some(&("," | ")"))) {
                self.next()?;
            }
            self.eat(",");
        }
        let returns = if returns == "()" { String::new() } else { format!(" -> {returns}") };
        Some(format!("impl FnMut({}){returns}", parameters.join(", ")))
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
pub(crate) fn constant(cpp: &str, ty: &str) -> Option<String> {
    let cpp = cpp.trim();
    let is_integer = super::integer_width(ty).is_some();
    let is_float = matches!(ty, "f32" | "f64");
    let is_str = ty.starts_with('&') && ty.ends_with("str");
    if is_empty_value(cpp) {
        let is_list = ty.starts_with('&') && ty.ends_with(']') || ty.starts_with("::std::");
        let has_empty =
            is_integer || is_float || is_str || is_list || ty == "bool" || super::option_of(ty).is_some();
        return has_empty.then(|| "::core::default::Default::default()".to_owned());
    }
    let is_plain_string = cpp.len() > 1
        && cpp
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'))
            .is_some_and(|it| !it.contains(['"', '\\']));
    let is_decimal = cpp == "0" || !cpp.trim_start_matches('-').starts_with('0');
    match cpp.rsplit("::").next()? {
        "true" | "false" if ty == "bool" => Some(cpp.to_owned()),
        "success()" if ty == "ir::Result<()>" => Some("ir::Result::Ok(())".to_owned()),
        "failure()" if ty.starts_with("ir::Result<") => {
            Some("ir::Result::Err(ir::Diagnostic::new(\"this method is not supported here\"))".to_owned())
        }
        _ if is_str && is_plain_string => Some(cpp.to_owned()),
        _ if is_integer && is_decimal => cpp
            .parse::<i64>()
            .ok()
            .map(|value| if value < 0 { format!("{value}_i64 as {ty}") } else { cpp.to_owned() }),
        _ if is_float => {
            let value =
                cpp.trim_end_matches(['f', 'F']).parse::<f64>().ok().filter(|value| value.is_finite())?;
            Some(format!("{value:?}"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{Position, constant, translate};

    #[test]
    fn types() {
        let argument = |cpp| translate(cpp, Position::Argument, &mut |_| None);
        let result = |cpp| translate(cpp, Position::Result, &mut |_| None);
        assert_eq!(argument("const ::llvm::SmallVector<int64_t, 4> &").unwrap(), "&[i64]");
        assert_eq!(argument("SmallVectorImpl<Region *> &").unwrap(), "&mut ::std::vec::Vec<ir::Region>");
        assert_eq!(
            argument("function_ref<void (OpBuilder &b, Location, /*ivs=*/ValueRange)>").unwrap(),
            "impl FnMut(&mut ir::Builder, ir::Loc, &[ir::Value])"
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
        assert_eq!(constant("3.0f", "f32").unwrap(), "3.0");
        assert_eq!(constant("-1", "u32").unwrap(), "-1_i64 as u32");
        assert_eq!(constant("010", "u32"), None);
        assert_eq!(constant("{}", "ir::Value"), None);
        assert_eq!(constant("a + Value()", "i32"), None);
    }
}
