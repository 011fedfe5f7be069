//! What the runtime needs of a model. The emitter writes these values as Rust, and the loader links them.

use indexmap::IndexSet;
use odsgen_schema::{self as schema, FormatId, InterfaceUse, Tables};
use rustc_hash::FxBuildHasher;

use super::{
    Code, Constraint, Deduction, Definitions, Expr, Extras, Group, HookKind, Inference, Model, Op, OpFormat,
    Parametric, Role, Sizing,
};
use crate::Hooks;

type Formats<'m> = IndexSet<&'m OpFormat, FxBuildHasher>;

impl Model {
    /// The dialect and the rules as plain data. Ops, types, attributes and rules keep their positions.
    pub fn definitions(&self, hooks: Hooks) -> Definitions {
        let mut formats = Formats::default();
        let ops =
            self.ops.iter().enumerate().map(|(index, op)| Box::new(op_def(op, index, hooks, &mut formats)));
        let parametric =
            |defs: &[Parametric]| defs.iter().map(|def| Box::new(self.parametric_def(def))).collect();
        let dialect = schema::DialectDef {
            name: self.dialect.name.clone(),
            ops: ops.collect(),
            types: parametric(&self.types),
            attrs: parametric(&self.attrs),
            encodings: self.dialect.encodings.clone(),
            keeps_unknown_types: hooks == Hooks::Optional && self.dialect.has_cpp_types,
            keeps_unknown_attrs: hooks == Hooks::Optional && self.dialect.has_cpp_attrs,
            is_inlinable: self.dialect.is_inlinable,
            hooks: self.dialect.hooks.clone(),
        };
        let tables = Tables {
            constraints: self.constraints.iter().map(|it| self.flattened(it)).collect(),
            shared: self.shared_exprs.iter().map(|it| it.expr.clone()).collect(),
            formats: formats.into_iter().cloned().collect(),
            functions: self.functions.clone(),
        };
        Definitions { dialect, rules: self.rules.iter().map(|rule| rule.def.clone()).collect(), tables }
    }

    /// Most constraints are a predicate that nothing else turned out to use.
    fn flattened(&self, Constraint { summary, predicate }: &Constraint) -> Constraint {
        let predicate = match &**predicate {
            Expr::Shared(id) if !self.shared_exprs[id.index].is_reused => &self.shared_exprs[id.index].expr,
            predicate => predicate,
        };
        Constraint::new(summary.clone(), Box::new(predicate.clone()))
    }

    fn parametric_def(&self, def: &Parametric) -> schema::ParametricDef {
        let parameters = def.parameters.iter().map(|it| {
            schema::Parameter::new(
                it.name.ods.clone(),
                Box::new(it.storage.clone()),
                it.constraint,
                it.default.clone(),
            )
        });
        schema::ParametricDef {
            dialect: self.dialect.name.clone(),
            mnemonic: def.mnemonic.clone(),
            cpp_name: def.cpp_name.clone(),
            parameters: parameters.collect(),
            own_type: def.self_type,
            shaped_by: def.shaped_by,
            syntax: def.syntax.clone(),
            predicates: def.predicates.clone(),
            traits: def.traits.clone(),
            trait_checks: def
                .trait_hooks
                .iter()
                .map(|(id, arguments)| (arguments.clone(), Code::Hook(*id)))
                .collect(),
            interfaces: interfaces(&def.extras),
            verifier: def.verifier.map_or(Code::None, Code::Hook),
            // In MLIR a dialect's C++ may give any of them an alias.
            alias: def.alias.map_or(Code::Unasked(HookKind::Alias), Code::Hook),
            has_mnemonic_alias: def.has_mnemonic_alias,
        }
    }
}

impl Op {
    /// The deductions that builders can count on. One that calls a hook which may be absent is none.
    pub fn builder_deductions(&self, hooks: Hooks) -> &[Deduction] {
        let is_dependable = |deduction: &Deduction| match deduction {
            Deduction::Fixed(expr) | Deduction::Transform(_, expr) => {
                hooks == Hooks::Required || !expr.calls_hook()
            }
            Deduction::Same(_) | Deduction::Elements(_) => true,
        };
        match &self.inference {
            Inference::Deduced(deductions) if deductions.iter().all(is_dependable) => deductions,
            _ => &[],
        }
    }
}

fn op_def<'m>(op: &'m Op, index: usize, hooks: Hooks, formats: &mut Formats<'m>) -> schema::OpDef {
    let group = |it: &Group| schema::Group::new(it.name.ods.clone(), it.arity, it.constraint);
    let slots = op.attributes.iter().map(|it| {
        let (name, storage) = (it.name.ods.clone(), Box::new(it.storage.clone()));
        schema::Slot::new(name, storage, it.constraint, it.presence.clone(), it.role == Role::Property)
    });
    schema::OpDef {
        name: op.name.clone(),
        cpp_name: op.cpp_name.clone(),
        index,
        operands: op.operands.iter().map(|it| group(it)).collect(),
        results: op.results.iter().map(|it| group(it)).collect(),
        attributes: slots.collect(),
        conversions: (0..)
            .zip(&op.attributes)
            .filter_map(|(at, it)| Some((at, it.conversion.clone()?)))
            .collect(),
        later_slots: op.later_slots.clone(),
        attr_encoded_slots: (0..op.attributes.len())
            .filter(|&at| op.attributes[at].encoding == super::SlotEncoding::Attr)
            .collect(),
        regions: op.regions.iter().map(group).collect(),
        successors: op.successors.iter().map(group).collect(),
        operand_sizing: op.operand_sizes.map_or(Sizing::Even, Sizing::Slot),
        result_sizing: op.result_sizes.map_or(Sizing::Even, Sizing::Slot),
        deductions: op.builder_deductions(hooks).to_vec(),
        flags: op.flags,
        traits: op.traits.clone(),
        effects: op.extras.effects.clone(),
        interfaces: interfaces(&op.extras),
        default_dialect: op.default_dialect.clone().unwrap_or_default(),
        result_names: op.result_names.clone(),
        format: op.format.as_ref().map(|format| FormatId(formats.insert_full(format).0)),
        hooks: op.hooks.clone(),
        comprehension: op.comprehension.as_ref().map(|it| Box::new(it.math.clone())),
    }
}

fn interfaces(extras: &Extras) -> Vec<InterfaceUse> {
    extras.interfaces.iter().map(|it| it.data.clone()).collect()
}
