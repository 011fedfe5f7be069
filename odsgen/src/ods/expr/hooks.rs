//! Hooks for the C++ that only a dialect knows.

use super::simplify::Simplify;
use super::{CppType, Translator, Typed, Want};
use crate::cpp::Path;
use crate::model::{Code, Expr, Func, Hook, HookId, HookKind, HookTarget, HookTrait, Kind, Model};
use crate::ods::{Reader, naming};

fn hook_kind(arguments: &[Typed], want: Want) -> HookKind {
    let [argument] = arguments else { return HookKind::Function };
    match (argument.kind, want) {
        (Kind::Type, Want::Truth) => HookKind::TypePredicate,
        (Kind::Attr, Want::Truth) => HookKind::AttrPredicate,
        (Kind::Op, Want::Truth) => HookKind::OpPredicate,
        (Kind::Type, Want::Type) => HookKind::TypeTransform,
        _ => HookKind::Function,
    }
}

impl<'r> Translator<'_, 'r> {
    /// A function's name as the dialect itself would write it, so that all its spellings are one hook.
    pub(super) fn hook_name(&self, path: &Path) -> String {
        let qualifiers = &path.segments[..path.segments.len() - 1];
        let is_implied = |name: &str| {
            matches!(name, "mlir" | "llvm" | "std") || self.namespace().split("::").any(|own| own == name)
        };
        let name = path.segments[qualifiers.iter().take_while(|name| is_implied(name)).count()..].join("::");
        let template: Vec<_> = path.template.iter().map(|argument| self.hook_name(argument)).collect();
        if template.is_empty() { name } else { format!("{name}<{}>", template.join(", ")) }
    }

    /// A call of the C++ function, method or constant with this name.
    pub(super) fn hook(&mut self, name: &str, arguments: Vec<Typed<'r>>, want: Want) -> Typed<'r> {
        self.call_hook(name.to_owned(), struct_name(name), format!("the C++ `{name}`"), arguments, want)
    }

    /// A call of a hook that stands for the whole of `code`. It is given the op or the subject, if `code` is about one.
    pub(super) fn text_hook(&mut self, code: &str, want: Want) -> Typed<'r> {
        /// Enough of the text to recognise it by.
        const SHOWN: usize = 60;
        let owner =
            self.owner.filter(|owner| !owner.is_anonymous()).map(|owner| naming::op_class(owner.name()));
        let owner = owner.or(self.op.map(|op| op.rust_name.as_str())).unwrap_or("Cpp");
        let role = match want {
            Want::Truth => "Predicate",
            Want::Type => "Transform",
            Want::Any => "Value",
        };
        let arguments = if want == Want::Any && !code.contains("$_self") {
            Vec::new()
        } else {
            vec![self.subject.clone()]
        };
        let words = code.split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "'");
        let shown = match words.char_indices().nth(SHOWN) {
            Some((end, _)) => format!("{}...", &words[..end]),
            None => words.clone(),
        };
        // The same text means something else in each op.
        let key = format!("{words} {:?}", self.op.map(|op| &op.name));
        self.is_open |= self.op.is_some();
        self.call_hook(
            key,
            format!("{}{role}", naming::item(owner)),
            format!("the C++ `{shown}`"),
            arguments,
            want,
        )
    }

    fn call_hook(
        &mut self,
        key: String,
        name: String,
        reason: String,
        arguments: Vec<Typed<'r>>,
        want: Want,
    ) -> Typed<'r> {
        let pass = |argument: &Typed<'r>| match argument.as_attribute() {
            wide @ Typed { ty: CppType::Wide, .. } => {
                wide.like(Expr::call(Func::Simplest, [wide.expr.clone()]))
            }
            other => other.clone(),
        };
        let arguments: Vec<_> = arguments.iter().map(pass).collect();
        let interface = HookTrait::Runtime(hook_kind(&arguments, want));
        let code = self.text.map_or("", |text| text.as_str().trim_start_matches(['(', ' ', '\n']));
        // A hook is shown where its name is written, or else where its text begins.
        let word = key.trim_end_matches('>').rsplit([':', '<']).next().unwrap_or_default();
        let span = self.span_of(code.matches(word).next().unwrap_or(&code[..0]));
        let Reader { model: Model { hooks, .. }, translations, .. } = self.reader;
        let id = *translations.hooks.entry(key).or_insert_with(|| {
            let mut free = name.clone();
            while translations.hook_names.contains_key(&free) {
                let number = translations.hook_names[&name] + 1;
                translations.hook_names.insert(name.clone(), number);
                free = format!("{name}{number}");
            }
            translations.hook_names.insert(free.clone(), 1);
            let target = HookTarget::Shared(free);
            hooks.push(Hook {
                interface: interface.clone(),
                target,
                interface_methods: Vec::new(),
                reason,
                span,
            });
            HookId(hooks.len() - 1)
        });
        // A function that is used in two ways is still one hook.
        let hook = &mut hooks[id.0];
        if hook.interface != interface {
            hook.interface = HookTrait::Runtime(HookKind::Function);
        }
        let kind = if want == Want::Type { Kind::Type } else { Kind::Any };
        Typed::new(Expr::Hook(Code::Hook(id), arguments.into_iter().map(|it| it.expr).collect()), kind)
    }
}

/// `isa<LLVM::LLVMPointerType>` gives `IsLLVMPointerType`, and `quant::is_valid` gives `QuantIsValid`.
fn struct_name(cpp: &str) -> String {
    let spelt = cpp.replacen("isa<", "is ", 1).replace('_', " ");
    let words: Vec<_> =
        spelt.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = String::new();
    for (index, word) in words.iter().enumerate() {
        let is_repeated = |next: &&str| next.to_ascii_lowercase().starts_with(&word.to_ascii_lowercase());
        if !(cpp.contains(&format!("{word}::")) && words.get(index + 1).is_some_and(is_repeated)) {
            name.extend([&word[..1].to_ascii_uppercase(), &word[1..]]);
        }
    }
    naming::item(&name)
}
