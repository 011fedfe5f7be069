//! `custom<Name>(..)` in the format of an op.

use super::Format;
use super::binding::whole;
use crate::format_syntax::{Custom, Directive, Element, Kind};
use crate::model::{Argument, BuiltinDirective, Code, FormatDirective, HookKind, HookTarget, Item, Step};
use crate::ods::naming;

/// The directive of the runtime with this name, if it takes these arguments. C++ picks among overloads
/// in the same way, so a dialect may have its own directive of the name.
fn builtin(name: &str, arguments: &[Argument]) -> Option<BuiltinDirective> {
    use odsgen_schema::Argument::{Bind, Text};
    let is_option = |argument: &Argument| match argument {
        Bind(item) => matches!(item, Item::Slot(_) | Item::OperandType(_)),
        Text(text) => ["{}", "nullptr", "::Paren", "::Square", "::LessGreater", "::Braces"]
            .iter()
            .any(|it| text.ends_with(it)),
        Argument::Ref(_) => false,
    };
    match (name, arguments) {
        ("DimensionList", [Bind(Item::Slot(_))]) => Some(BuiltinDirective::DimensionList),
        ("SymbolName", [Bind(Item::Slot(_))]) => Some(BuiltinDirective::SymbolName),
        ("SymbolVisibility", [Bind(Item::Slot(_))]) => Some(BuiltinDirective::SymbolVisibility),
        ("OptionalVisibilityKeyword", [Bind(Item::Slot(_))]) => {
            Some(BuiltinDirective::OptionalVisibilityKeyword)
        }
        ("DynamicIndexList", [Bind(Item::Operand(_)), Bind(Item::Slot(_)), options @ ..]) => {
            options.iter().all(is_option).then_some(BuiltinDirective::DynamicIndexList)
        }
        _ => None,
    }
}

impl Format<'_, '_> {
    pub(super) fn custom(&mut self, element: &Element, custom: &Custom) -> Step {
        if custom.arguments.is_empty() {
            let message = "the custom directive of an op needs an argument";
            self.refuse::<()>(element, message, "pass what it parses and prints, or a string");
        }
        let arguments: Vec<_> =
            custom.arguments.iter().filter_map(|argument| self.argument(argument)).collect();
        let directive = builtin(custom.name, &arguments).map(FormatDirective::Builtin).unwrap_or_else(|| {
            let usage = self.source(element).split_whitespace().collect::<Vec<_>>().join(" ");
            let (reason, span) = (format!("`{usage}` of `{}`", self.op.name), self.span(element));
            let name = naming::item(custom.name);
            let hook =
                self.reader.hook(HookKind::CustomDirective, HookTarget::Shared(name.clone()), reason, span);
            FormatDirective::Hook(name, Code::Hook(hook))
        });
        let index = self.directives.iter().position(|known| *known == directive).unwrap_or_else(|| {
            self.directives.push(directive);
            self.directives.len() - 1
        });
        Step::Custom(index, arguments)
    }

    fn argument(&mut self, element: &Element) -> Option<Argument> {
        match &element.kind {
            Kind::String(text) => Some(Argument::Text(text.clone())),
            Kind::Directive(Directive::Ref, inner) => {
                let item = self.item(&inner[0])?;
                let name = self.source(&inner[0]).to_owned();
                if item == Item::PropDict {
                    return self.refuse(
                        element,
                        "`prop-dict` cannot be referred to",
                        "refer to single properties",
                    );
                }
                let is_parsed =
                    self.is_bound(item) || item == Item::KeywordAttrDict && self.is_bound(Item::AttrDict);
                if !is_parsed && !self.excused.contains(&item) {
                    let message = format!("`{name}` is not parsed before this `ref`");
                    let help = format!("put `{name}` earlier in the format, or pass it without `ref`");
                    return self.refuse(element, message, help);
                }
                Some(Argument::Ref(item))
            }
            _ => {
                let item = self.item(element)?;
                if whole(item) == item && !matches!(item, Item::Slot(_) | Item::AttrDict | Item::PropDict) {
                    let message =
                        format!("a custom directive cannot parse `{}` as a whole", self.source(element));
                    return self.refuse(element, message, "pass the variables one by one");
                }
                Some(Argument::Bind(self.bind(item, element)))
            }
        }
    }
}
