//! Decides who implements each interface of an op, type or attribute: the generator, or the user.

use std::rc::Rc;

use super::Known;
use super::answer::{Question, defines};
use super::effects::MEMORY_EFFECTS;
use super::known_interface;
use super::shaped::SHAPED;
use crate::model::{
    Answer, Flags, HookTarget, HookTrait, Implementation, Implemented, InterfaceMethod, InterfacePath,
    InterfaceUse, Method,
};
use crate::ods::Reader;
use crate::ods::extras::{CLASS_CODE, Owner};
use crate::rust;
use crate::tablegen::Record;

/// An interface of one definition.
struct Use<'r> {
    interface: Rc<Known>,
    /// Whether it is in a `DeclareOpInterfaceMethods` or its kin.
    is_declared: bool,
    /// The methods that those list.
    overridden: Vec<&'r str>,
}

pub(in crate::ods) fn implementations<'r>(
    reader: &mut Reader<'r>,
    owner: &Owner<'_, 'r>,
    traits: &[Record<'r>],
    lists_effects: bool,
) -> Vec<Implemented> {
    let mut uses = Vec::new();
    for &it in traits.iter().filter(|it| it.is_a("InterfaceTrait")) {
        let overridden = it.list("alwaysOverriddenMethods").filter_map(|name| Some(name.as_text()?.as_str()));
        let overridden: Vec<_> = overridden.collect();
        add_use(&mut uses, &known_interface(reader, it), it.is_a("DeclareInterfaceMethods"), &overridden);
    }
    let is_structured = uses.iter().any(|it| it.interface.cpp_name == "mlir::StructuredOpInterface");
    let mut all: Vec<Implemented> = Vec::new();
    for it in &uses {
        let Known { cpp_name, path, has_check, .. } = &*it.interface;
        let is_listed = lists_effects && cpp_name == MEMORY_EFFECTS
            || owner.is_shaped_by_parameters && cpp_name == SHAPED;
        let (by, answers) = match path {
            Some(path) if !is_listed && !is_answered_by_flag(owner, &it.interface) => {
                let question =
                    Question { owner, interface: &it.interface, is_declared: it.is_declared, is_structured };
                implement(reader, &question, &it.overridden, path, &all)
            }
            _ => (Implementation::Named, None),
        };
        let data = InterfaceUse { cpp_name: cpp_name.clone(), position: all.len(), answers };
        all.push(Implemented { data, by, has_check: *has_check && !is_listed });
    }
    all
}

/// Who implements an interface, and its answers if they are all data.
fn implement(
    reader: &mut Reader,
    question: &Question,
    overridden: &[&str],
    path: &InterfacePath,
    earlier: &[Implemented],
) -> (Implementation, Option<Vec<(InterfaceMethod, Answer)>>) {
    let Question { owner, interface, .. } = question;
    let (mut answers, mut to_write, mut is_hook) = (Vec::new(), Vec::new(), interface.is_uncertain);
    let class_code = CLASS_CODE.map(|field| owner.record.str(field));
    for declared in &interface.methods {
        let answer = question.answer(declared);
        let is_needed = declared.method.body.is_none()
            || overridden.contains(&declared.cpp_name.as_str())
            || class_code.iter().any(|cpp| defines(cpp, &declared.cpp_name));
        is_hook |= is_needed && answer.is_none();
        if is_needed || answer.is_some() {
            to_write.push(declared);
        }
        answers.extend(answer.map(|answer| (&declared.method, answer)));
    }
    if is_hook {
        let class = interface.cpp_name.rsplit("::").next().unwrap_or_default();
        let hook = reader.hook(
            HookTrait::Interface(path.clone()),
            HookTarget::Handle(owner.name.to_owned()),
            format!("`{class}` of `{}`", owner.op.map_or(owner.name, |op| &op.name)),
            owner.record.span(),
        );
        let stubs =
            to_write.iter().map(|it| it.stub.get_or_init(|| Rc::new(it.method.unqualified_signature())));
        reader.model.hooks[hook.0].interface_methods = stubs.cloned().collect();
        return (Implementation::Hook(path.clone(), hook), None);
    }
    let is_base = |other: &&Implemented| interface.bases.iter().any(|it| it.cpp_name == other.data.cpp_name);
    let mut bases = earlier.iter().filter(is_base);
    let awaits = bases.clone().filter_map(|base| match &base.by {
        Implementation::Hook(base, _) => Some(base.clone()),
        Implementation::Generated { interface, awaits, .. } if !awaits.is_empty() => Some(interface.clone()),
        _ => None,
    });
    let awaits = awaits.collect();
    let is_data = interface.is_builtin
        && bases.all(|base| matches!(base.by, Implementation::Named) || base.data.answers.is_some());
    let data = answers.iter().map(|(_, answer)| answer.data).collect::<Option<_>>().filter(|_| is_data);
    let methods = answers
        .into_iter()
        .map(|(method, it)| Method { body: Some(rust::block_of(it.body)), ..method.clone() });
    (Implementation::Generated { interface: path.clone(), methods: methods.collect(), awaits }, data)
}

/// Adds an interface once, after its bases. Declaring it declares their methods too.
fn add_use<'r>(uses: &mut Vec<Use<'r>>, interface: &Rc<Known>, is_declared: bool, overridden: &[&'r str]) {
    let find = |uses: &[Use]| uses.iter().position(|it| it.interface.cpp_name == interface.cpp_name);
    let adds_nothing = |it: &Use| {
        it.is_declared >= is_declared && overridden.iter().all(|name| it.overridden.contains(name))
    };
    if find(uses).is_some_and(|index| adds_nothing(&uses[index])) {
        return;
    }
    for base in &interface.bases {
        add_use(uses, base, is_declared, overridden);
    }
    let index = find(uses).unwrap_or_else(|| {
        uses.push(Use { interface: interface.clone(), is_declared, overridden: Vec::new() });
        uses.len() - 1
    });
    uses[index].is_declared |= is_declared;
    uses[index].overridden.extend(overridden);
}

fn has_flag(owner: &Owner, flag: Flags) -> bool {
    owner.op.is_some_and(|op| op.flags.has(flag))
}

fn is_answered_by_flag(owner: &Owner, interface: &Known) -> bool {
    interface.cpp_name == "mlir::ConditionallySpeculatable"
        && (has_flag(owner, Flags::ALWAYS_SPECULATABLE) || has_flag(owner, Flags::RECURSIVELY_SPECULATABLE))
}
