//! Constraints and expressions, as static data.

use std::fmt::Write;

use super::storage::def_ref;
use super::{Code, Emitter, Quoted, commas, put};
use crate::Hooks;
use crate::model::{Class, ConstraintId, Expr, Kind};

impl Emitter<'_> {
    /// A `&'static rt::Constraint`.
    pub fn constraint(&self, id: ConstraintId) -> String {
        format!("&CONSTRAINT_{}", id.0)
    }

    /// An `rt::Expr`.
    pub fn expr(&self, expr: &Expr) -> String {
        let mut text = String::new();
        self.write_expr(&mut text, expr).expect("a String takes any text");
        text
    }

    /// The statics that [`Self::constraint`] and [`Self::expr`] refer to.
    pub(super) fn constraints(&self, code: &mut Code) {
        if !self.model.constraints.is_empty() {
            code.blank();
        }
        for (index, shared) in self.model.shared_exprs.iter().enumerate().filter(|(_, it)| it.is_reused) {
            self.definition(code, &format!("static PREDICATE_{index}: rt::Expr = "), &shared.expr, ";");
        }
        for (index, constraint) in self.model.constraints.iter().enumerate() {
            let summary = Quoted(&constraint.summary);
            let head = format!("static CONSTRAINT_{index}: rt::Constraint = rt::Constraint::new({summary}, ");
            self.definition(code, &head, &constraint.predicate, ");");
        }
    }

    /// Writes an expression between `head` and `tail`, with its outermost list on several lines if it is long.
    fn definition(&self, code: &mut Code, head: &str, expr: &Expr, tail: &str) {
        let (variant, items) = match self.inlined(expr) {
            Expr::All(items) => ("All", items),
            Expr::Any(items) => ("Any", items),
            expr => return put!(code, "{head}{}{tail}", self.expr(expr)),
        };
        let items = items.iter().map(|item| self.expr(item));
        code.list(&format!("{head}rt::Expr::{variant}(&["), items, &format!("]){tail}"));
    }

    fn inlined<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        match expr {
            Expr::Shared { index, .. } if !self.model.shared_exprs[*index].is_reused => {
                &self.model.shared_exprs[*index].expr
            }
            _ => expr,
        }
    }

    fn write_expr(&self, out: &mut String, expr: &Expr) -> std::fmt::Result {
        let expr = self.inlined(expr);
        out.push_str("rt::Expr::");
        match expr {
            Expr::Null
            | Expr::Subject
            | Expr::Op
            | Expr::Bool(_)
            | Expr::Int(_)
            | Expr::Str(_)
            | Expr::Variable(_) => {
                return write!(out, "{expr:?}");
            }
            Expr::Operand(_) | Expr::Result(_) | Expr::Slot(_) | Expr::Region(_) | Expr::Successor(_) => {
                return write!(out, "{expr:?}");
            }
            Expr::Float(bits) => {
                return match f64::from_bits(*bits) {
                    value if value.is_finite() => write!(out, "Float({value:?})"),
                    _ => write!(out, "Float(::core::primitive::f64::from_bits({bits:#x}))"),
                };
            }
            Expr::Type(name) => return write!(out, "Type(ir::Type::{name})"),
            Expr::Among(names) => {
                return write!(
                    out,
                    "Among(&[{}])",
                    commas(names.iter().map(|name| format!("ir::Type::{name}")))
                );
            }
            Expr::Is(Class::Interface(name)) if self.hooks == Hooks::Optional => {
                return write!(out, "Is(rt::Class::OpenInterface({}))", Quoted(name));
            }
            Expr::Is(of) => return write!(out, "Is(rt::Class::{})", class(of)),
            Expr::As(of) => return write!(out, "As(rt::Class::{})", class(of)),
            Expr::Shared { index, .. } => return write!(out, "Shared(&PREDICATE_{index})"),
            Expr::RustValue(closure) => {
                return write!(out, "Rust(|ctx| rt::Literal::made_by(ctx, {closure}))");
            }
            Expr::RustFunction(kind, closure) => {
                let call = format!("rt::Val::apply::<{}, _>(ctx, arguments, {closure})", rust_type(*kind));
                return write!(out, "Hook(rt::Option::Some(|ctx, arguments| {call}), &[rt::Expr::Subject])");
            }
            Expr::Not(operand) => {
                out.push_str("Not(&");
                self.write_expr(out, operand)?;
                return out.write_char(')');
            }
            Expr::List(items) => match items.iter().map(Expr::as_int).collect::<Option<Vec<_>>>() {
                Some(numbers) => return write!(out, "Ints(&[{}])", commas(numbers)),
                None => out.push_str("List("),
            },
            Expr::All(_) => out.push_str("All("),
            Expr::Any(_) => out.push_str("Any("),
            Expr::If(_) => out.push_str("If("),
            Expr::With(_) => out.push_str("With("),
            Expr::Let(_) => out.push_str("Let("),
            Expr::Each(_) => out.push_str("Each("),
            Expr::Map(_) => out.push_str("Map("),
            Expr::Call(func, _) => write!(out, "Call(rt::Func::{}, ", func.0)?,
            Expr::Get(Kind::Type, def, _) => write!(out, "GetType(&{}, ", def_ref(def))?,
            Expr::Get(_, def, _) => write!(out, "GetAttr(&{}, ", def_ref(def))?,
            Expr::Hook(id, _) => write!(out, "Hook({}, ", self.hook_text(*id))?,
        }
        out.push_str("&[");
        for (index, child) in expr.children().iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            self.write_expr(out, child)?;
        }
        out.write_str("])")
    }
}

fn class(class: &Class) -> String {
    match class {
        Class::Builtin(variant) => (*variant).to_owned(),
        Class::Def { dialect, cpp_name } => format!("Def(&[{}, {}])", Quoted(dialect), Quoted(cpp_name)),
        Class::Op(name) => format!("Op({})", Quoted(name)),
        Class::Flag(name) => format!("Flag(rt::Flags::{name})"),
        Class::Interface(name) => format!("Interface({})", Quoted(name)),
        Class::Trait(name) => format!("Trait({})", Quoted(name)),
    }
}

/// The type of a Rust closure's second parameter.
fn rust_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Type => "ir::Type",
        Kind::Attr => "ir::Attr",
        Kind::Value => "ir::Value",
        Kind::Op => "ir::Op",
        Kind::Region => "ir::Region",
        Kind::Block => "ir::Block",
        Kind::Any | Kind::Scalar | Kind::List | Kind::Optional | Kind::Context => "rt::Val",
    }
}
