//! Which callable ops call which.

use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::SymbolUses;
use super::components::components;

/// One call.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Call {
    /// The op that calls.
    pub op: Op,
    /// The nearest callable op around it.
    pub caller: Option<Op>,
    /// What it calls, if that is known without running the program.
    pub callee: Option<Op>,
}

/// The calls inside an op, found through `CallLike` and `Callable`.
pub struct CallGraph {
    uses: SymbolUses,
    calls: FxHashMap<Op, Call>,
    /// For each callable op inside the root, the calls in it and the calls of it.
    nodes: FxHashMap<Op, (Vec<Call>, Vec<Call>)>,
    groups: Vec<Vec<Op>>,
    recursive: FxHashSet<Op>,
}

impl CallGraph {
    /// Finds the calls in `root`.
    pub fn new(root: impl Into<Op>, ctx: &Context) -> Self {
        let root = root.into();
        let (mut uses, mut callables, mut calls) = (SymbolUses::new(root, ctx), Vec::new(), Vec::new());
        let mut pending = vec![(root, None)];
        while let Some((op, mut caller)) = pending.pop() {
            if let Some(call) = op.cast::<DynCallLike>(ctx) {
                let callee = match call.call_target(ctx) {
                    CallTarget::Symbol(reference) => uses.resolve(ctx, op, reference),
                    CallTarget::Value(value) => value.defining_op(ctx),
                };
                calls.push(Call { op, caller, callee: callee.filter(|it| it.is::<DynCallable>(ctx)) });
            }
            if op.is::<DynCallable>(ctx) {
                callables.push(op);
                caller = Some(op);
            }
            pending.extend(
                op.regions(ctx).iter().flat_map(|region| region.ops(ctx)).rev().map(|op| (op, caller)),
            );
        }
        let mut nodes: FxHashMap<_, (Vec<_>, Vec<_>)> =
            callables.iter().map(|&op| (op, Default::default())).collect();
        for &call in &calls {
            if let Some(caller) = call.caller.and_then(|caller| nodes.get_mut(&caller)) {
                caller.0.push(call);
            }
            if let Some(callee) = call.callee.and_then(|callee| nodes.get_mut(&callee)) {
                callee.1.push(call);
            }
        }
        let callees = |op| {
            nodes[&op].0.iter().filter_map(|call: &Call| call.callee).filter(|it| nodes.contains_key(it))
        };
        let components = components(callables, callees);
        let recursive = components.iter().filter(|it| it.is_cycle).flat_map(|it| it.nodes.clone()).collect();
        let groups = components.into_iter().map(|it| it.nodes).collect();
        Self {
            uses,
            calls: calls.into_iter().map(|call| (call.op, call)).collect(),
            nodes,
            groups,
            recursive,
        }
    }

    /// The uses of symbols, from which the graph was made.
    pub fn symbol_uses(&self) -> &SymbolUses {
        &self.uses
    }

    /// The callable ops, in groups that call each other. A group comes after those that it calls.
    pub fn bottom_up(&self) -> &[Vec<Op>] {
        &self.groups
    }

    /// What a call calls, if that is a callable op inside the root.
    pub fn callee(&self, call: Op) -> Option<Op> {
        self.calls.get(&call)?.callee.filter(|callee| self.nodes.contains_key(callee))
    }

    /// The calls that a callable op makes, in the order of the text.
    pub fn calls_in(&self, callable: Op) -> &[Call] {
        self.nodes.get(&callable).map_or(&[], |node| &node.0)
    }

    /// The calls that are known to reach a callable op, in the order of the text.
    pub fn calls_of(&self, callable: Op) -> &[Call] {
        self.nodes.get(&callable).map_or(&[], |node| &node.1)
    }

    /// Whether known calls lead from a callable op back to it.
    pub fn is_recursive(&self, callable: Op) -> bool {
        self.recursive.contains(&callable)
    }

    /// Whether nothing but [`Self::calls_of`] can call it: it is not public, and is not referred to otherwise.
    pub fn knows_all_calls(&self, ctx: &Context, callable: Op) -> bool {
        self.uses.knows_all_uses(ctx, callable)
            && self.uses.users(callable).len() == self.calls_of(callable).len()
    }
}
