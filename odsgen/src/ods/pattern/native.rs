//! Code in rules: a Rust closure, C++ that translates, or else a hook.

use syn::spanned::Spanned;

use super::result::returns;
use super::symbols::{Item, Shape};
use super::{Checked, Compiler};
use crate::diagnostic::Diagnostic;
use crate::model::{Closure, ClosureRole, Code, Gives, HookKind, HookTarget, Kind, Place, RuleStep};
use crate::ods::expr::closure;
use crate::ods::expr::rules::{Binding, rule_predicate, rule_value};
use crate::ods::naming;
use crate::ods::rust_code;
use crate::rust;
use crate::tablegen::{Record, Text};

const BUILDER: &str = "&mut ir::Builder";
const CONTEXT: &str = "&ir::Context";

impl<'r> Compiler<'_, 'r> {
    /// A constraint on any number of things.
    pub(super) fn predicate(
        &mut self,
        constraint: Record<'r>,
        subject: Option<Item>,
        arguments: &[Item],
    ) -> Checked<()> {
        let text = constraint.record("predicate").and_then(|it| it.text("predExpr"));
        let inputs: Vec<_> = subject.iter().chain(arguments).collect();
        let truth = match text {
            Some(text) if closure(text.as_str()).is_some() => {
                self.call_closure(text, CONTEXT, &inputs, Gives::Any)?
            }
            _ => {
                text.map_or(Ok(()), |text| check_placeholders(text, !inputs.is_empty(), arguments.len()))?;
                // A hook for a whole text is given the subject, so that has to hold everything.
                let (place, subject) = match (&subject, &inputs[..]) {
                    (Some(only), _) | (None, &[only]) => (only.place, self.binding(only)),
                    _ => (self.push(RuleStep::List(places(arguments)))?, Binding::of(Kind::List)),
                };
                let variables = self.bindings(arguments);
                let predicate = rule_predicate(self.reader, constraint, &subject, &variables);
                self.push(RuleStep::Evaluate(Box::new(predicate), place, places(arguments)))?
            }
        };
        self.push(RuleStep::IsTrue(truth)).map(drop)
    }

    /// A `NativeCodeCall` of a source pattern, which gives a list of the `count` things that it binds.
    pub(super) fn native_matcher(&mut self, record: Record<'r>, op: Place, count: usize) -> Checked<Item> {
        let text = expression(record)?;
        let place = match closure(text.as_str()) {
            Some(_) => {
                let closure = typed_closure(text, &[Some(CONTEXT), Some("ir::Op")])?;
                let closure = self
                    .reader
                    .closure(Closure { code: closure, role: ClosureRole::Native(Gives::Matched(count)) });
                self.push(RuleStep::Call(closure, vec![op]))?
            }
            None => self.call_hook(record, text, vec![op])?,
        };
        Ok(Item { place, shape: Shape::Native(count) })
    }

    /// A `NativeCodeCall` of a result pattern.
    pub(super) fn native_call(
        &mut self,
        record: Record<'r>,
        subject: Option<Item>,
        arguments: &[Item],
    ) -> Checked<Item> {
        let text = expression(record)?;
        self.call(record, (text, text.as_str()), subject, arguments, returns(record))
    }

    /// Code that is written as a string.
    pub(super) fn code(&mut self, owner: Record<'r>, text: Text<'r>) -> Checked<Item> {
        self.call(owner, (text, text.as_str()), None, &[], 1)
    }

    /// The value of a `ConstantAttr` or a `ConstantProp`.
    pub(super) fn constant(&mut self, record: Record<'r>) -> Checked<Item> {
        let text = record
            .text("value")
            .ok_or_else(|| Diagnostic::error(record.span(), "this constant has no value"))?;
        let builder =
            record.record("attr").map(|attr| attr.str("constBuilderCall")).filter(|it| !it.is_empty());
        let code = builder.unwrap_or("$0").replace("$0", text.as_str());
        let made = self.call(record, (text, &code), None, &[], 1)?;
        Ok(Item { shape: Shape::Attr, ..made })
    }

    fn call(
        &mut self,
        owner: Record<'r>,
        (text, code): (Text<'r>, &str),
        subject: Option<Item>,
        arguments: &[Item],
        count: usize,
    ) -> Checked<Item> {
        let inputs: Vec<_> = subject.iter().chain(arguments).collect();
        let shape = Shape::Native(count);
        if closure(text.as_str()).is_some() {
            let gives = if count == 0 { Gives::Unit } else { Gives::Any };
            return Ok(Item { place: self.call_closure(text, BUILDER, &inputs, gives)?, shape });
        }
        check_placeholders(text, subject.is_some(), arguments.len())?;
        let (place, own) =
            subject.as_ref().map_or((0, Binding::of(Kind::Any)), |it| (it.place, self.binding(it)));
        let variables = self.bindings(arguments);
        let trial = &mut self.trials.reader;
        trial.report.take_last_error();
        // Translated code has no effects, and those are all that code without a result is for.
        let translates = rule_value(trial, owner, (text, code), &own, &variables).is_some() && count > 0;
        if let Some(error) = trial.report.take_last_error() {
            return Err(error);
        }
        let place = match translates
            .then(|| rule_value(self.reader, owner, (text, code), &own, &variables))
            .flatten()
        {
            Some((expr, binding)) => {
                let place = self.push(RuleStep::Evaluate(Box::new(expr), place, places(arguments)))?;
                self.bindings.insert(place, binding);
                place
            }
            None => self.call_hook(owner, text, inputs.iter().map(|it| it.place).collect())?,
        };
        Ok(Item { place, shape })
    }

    fn binding(&self, item: &Item) -> Binding<'r> {
        self.bindings.get(&item.place).cloned().unwrap_or_else(|| Binding::of(item.shape.kind()))
    }

    fn bindings(&self, items: &[Item]) -> Vec<Binding<'r>> {
        items.iter().map(|item| self.binding(item)).collect()
    }

    fn call_closure(
        &mut self,
        text: Text<'r>,
        first: &str,
        inputs: &[&Item],
        gives: Gives,
    ) -> Checked<Place> {
        let types: Vec<_> =
            [Some(first)].into_iter().chain(inputs.iter().map(|it| rust_type(&it.shape))).collect();
        let closure = self
            .reader
            .closure(Closure { code: typed_closure(text, &types)?, role: ClosureRole::Native(gives) });
        self.push(RuleStep::Call(closure, inputs.iter().map(|it| it.place).collect()))
    }

    /// The hook is named after the record that holds the code, or else after the rule that first uses it.
    fn call_hook(&mut self, owner: Record<'r>, text: Text<'r>, arguments: Vec<Place>) -> Checked<Place> {
        let name = match (owner.is_anonymous() || owner == self.record, self.record.is_anonymous()) {
            (false, _) => naming::item(owner.name()),
            (true, false) => format!("{}Call", naming::item(self.record.name())),
            (true, true) => "RuleCall".to_owned(),
        };
        let reader = &mut *self.reader;
        let id = *self.trials.hooks.entry((owner, text.as_str())).or_insert_with(|| {
            let target = HookTarget::unused(&name, &reader.model.hooks);
            let reason = format!("the C++ `{}`", crate::ods::doc::one_line(text.as_str()).replace('`', "'"));
            reader.hook(HookKind::NativeCall, target, reason, text.span())
        });
        self.push(RuleStep::Call(Code::Hook(id), arguments))
    }
}

fn expression(call: Record<'_>) -> Checked<Text<'_>> {
    let text = call.text("expression").filter(|text| !text.as_str().trim().is_empty());
    text.ok_or_else(|| Diagnostic::error(call.span(), "this `NativeCodeCall` has no code"))
}

fn places(items: &[Item]) -> Vec<Place> {
    items.iter().map(|item| item.place).collect()
}

fn rust_type(shape: &Shape) -> Option<&'static str> {
    Some(match shape {
        Shape::Value => "ir::Value",
        Shape::OptionalValue => "rt::Option<ir::Value>",
        Shape::Values => "::std::vec::Vec<ir::Value>",
        Shape::Attr => "ir::Attr",
        Shape::OptionalAttr => "rt::Option<ir::Attr>",
        Shape::Op(_) => "ir::Op",
        Shape::Native(_) => return None,
    })
}

fn check_placeholders(text: Text, has_subject: bool, arguments: usize) -> Checked<()> {
    let code = text.as_str();
    for (start, _) in code.match_indices('$') {
        let name = code[start + 1..]
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default();
        let message = match name.parse::<usize>() {
            // `$1...` is the rest of the arguments, which may be none.
            Ok(index)
                if index < arguments
                    || index == arguments && code[start + 1 + name.len()..].starts_with("...") =>
            {
                continue;
            }
            Ok(_) => format!("there is no `${name}`: this code is given {arguments} of `$0`, `$1` and so on"),
            Err(_) if name == "_self" && !has_subject => {
                "nothing is attached here for `$_self` to stand for".to_owned()
            }
            Err(_) => continue,
        };
        return Err(Diagnostic::error(text.span_of(start..start + 1 + name.len()), message));
    }
    Ok(())
}

/// The closure in `text`, with these types on the parameters that have none.
fn typed_closure(text: Text, types: &[Option<&str>]) -> Checked<syn::ExprClosure> {
    rust_code::with_placeholders(text)?;
    let code = closure(text.as_str()).unwrap_or_default();
    let start = code.as_ptr().addr() - text.as_str().as_ptr().addr();
    let error = |range: std::ops::Range<usize>, message: &str| {
        Diagnostic::error(text.span_of(start + range.start..start + range.end), message)
    };
    let mut parsed = syn::parse_str::<syn::ExprClosure>(code).map_err(|_| {
        error(0..code.len(), "Rust here must be one closure, with parameters and no placeholders")
    })?;
    let header = 0..parsed.inputs_end.span.byte_range().end;
    if parsed.inputs.len() != types.len() {
        let first = if types[0] == Some(BUILDER) { "the builder" } else { "the context" };
        let message =
            format!("this closure needs {} parameters: {first}, then one for each argument", types.len());
        return Err(error(header, &message));
    }
    for (pattern, ty) in parsed.inputs.iter_mut().zip(types) {
        match (&*pattern, ty) {
            (syn::Pat::Type(_), _) => {}
            (_, Some(ty)) => {
                let ty = rust::ty(ty);
                *pattern = syn::Pat::Type(syn::parse_quote!(#pattern: #ty));
            }
            (_, None) => {
                let error = error(
                    pattern.span().byte_range(),
                    "this parameter takes what other native code gives, so it needs a type",
                );
                return Err(error.help("write it as in `value: Attr`"));
            }
        }
    }
    Ok(parsed)
}
