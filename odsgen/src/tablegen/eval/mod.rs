//! Evaluates expressions and makes records.
//!
//! A class is compiled once, into a [`Body`] of slots that hold values or unevaluated expressions.
//! Making a record copies those slots and evaluates each field on demand, at most once. That gives
//! late binding without ever rewriting an expression.

mod body;
mod convert;
mod dag;
mod instance;
mod operator;
mod report;
mod step;
mod string;
mod types;

pub use body::{Body, Check, Class, Let, Param};
pub use report::plural;
pub use step::{Defm, Extension, Mixin, Multiclass, Step};
pub use types::Fit;

use std::rc::Rc;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::heap::{DagId, DagItem, Run, Val};
use super::shape::{ClassId, Shape, ShapeId, Ty};
use super::symbol::{Sym, Symbols};
use super::syntax::token::{self, Operator};
use super::{Index, RecordId, Records, limits};
use crate::source::Span;

/// An expression, or its value if that is known, with its static type.
#[derive(Clone, Copy)]
pub struct Typed {
    pub val: Val,
    pub ty: Ty,
    pub span: Span,
}

/// One operation of a compiled expression.
#[derive(Clone, Copy)]
pub struct Node {
    op: Op,
    /// The type argument of a conversion or of an operator such as `!isa`.
    ty: Ty,
    operands: Run,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Op {
    /// A template argument or `defvar` of the class or record in which the expression was written.
    Local(u32),
    /// A variable of the enclosing `multiclass`, `foreach` or `if`.
    Outer(u32),
    /// A variable of `!foreach`, `!filter` or `!foldl`, by its depth among those.
    LoopVar(u32),
    /// A field of the record being made.
    Field(Sym),
    RecordName,
    /// `record.field`
    Access(Sym),
    Convert,
    List,
    Bits,
    /// A dag whose items are expressions.
    Dag(DagId),
    Instance(ClassId),
    /// The operands are a value and the positions to take.
    BitSlice,
    /// The operands are the old bits, the new ones and their positions.
    SetBits,
    ListElement,
    ListSlice,
    /// `first...last`
    Inclusive,
    /// An operator that binds loop variables, from this depth on.
    Loop(Operator, u32),
    Operator(Operator),
}

/// A value, or an expression and where to evaluate it.
#[derive(Clone, Copy)]
pub struct Slot {
    val: Val,
    /// In a record, the offset of the frame of the class that wrote the expression. Among the
    /// variables of statements, the index of the activation that wrote it.
    frame: u32,
}

/// A record or multiclass that is being instantiated.
#[derive(Clone, Copy)]
struct Activation {
    record: Option<RecordId>,
    shape: ShapeId,
    /// Where the fields start in [`Evaluator::slots`].
    fields: u32,
    /// Where the frames start there.
    frames: u32,
    /// The activation whose slots [`Op::Outer`] reads.
    outer: u32,
}

/// What the variables of an expression refer to.
#[derive(Clone, Copy, Default)]
struct Env {
    activation: u32,
    frame: u32,
}

#[derive(Default)]
pub struct Evaluator {
    pub out: Records,
    pub report: report::Report,
    pub classes: Vec<Class>,
    /// The element type and members of each open `defset`.
    pub defsets: Vec<(Ty, Vec<Val>)>,
    /// Operands on their way into an operation.
    pub stack: Vec<Val>,
    pub index: Option<Box<Index>>,
    types: types::Types,
    nodes: Vec<Node>,
    operands: Vec<Val>,
    slots: Vec<Slot>,
    activations: Vec<Activation>,
    loop_vars: Vec<Val>,
    extensions: Vec<Rc<Extension>>,
    instances: HashTable<instance::Instance>,
    merged_shapes: FxHashMap<(ShapeId, ShapeId), ShapeId>,
    /// The bits that stand for a `bits` field that is read while it is being computed.
    own_bits: FxHashMap<usize, Val>,
    patterns: FxHashMap<String, Rc<regex_lite::Regex>>,
    anonymous_names: u32,
    /// A buffer for the next of those names.
    anonymous_text: String,
    /// The memory that classes, shapes and the causes of stuck values take.
    other_bytes: usize,
    depth: u32,
    steps: u64,
}

impl Evaluator {
    pub fn new() -> Self {
        let mut evaluator = Evaluator::default();
        evaluator.out.symbols = Symbols::with_capacity(3500);
        token::reserve_words(&mut evaluator.out.symbols);
        let no_classes = evaluator.record_type(Vec::new());
        evaluator.out.shapes.push(Shape::new(no_classes));
        evaluator
    }

    /// An expression whose operands are the top of the stack, from `base` on.
    pub fn node(&mut self, op: Op, ty: Ty, base: usize, span: Span) -> Val {
        let operands = Run { start: self.operands.len() as u32, len: (self.stack.len() - base) as u32 };
        self.operands.extend_from_slice(&self.stack[base..]);
        self.stack.truncate(base);
        self.nodes.push(Node { op, ty, operands, span });
        Val::Expr(self.nodes.len() as u32 - 1)
    }

    pub fn leaf(&mut self, op: Op, span: Span) -> Val {
        self.node(op, Ty::Any, self.stack.len(), span)
    }

    /// Like [`Evaluator::node`], but gives the value at once if every operand has one.
    pub fn operation(&mut self, op: Op, ty: Ty, base: usize, span: Span) -> Val {
        let is_constant = !self.stack[base..].iter().any(|operand| operand.is_expr());
        if is_constant && op == Op::List && self.report.errors == 0 {
            return self.finish_list(base, span);
        }
        let expr = self.node(op, ty, base, span);
        if is_constant { self.fold(expr) } else { expr }
    }

    /// Evaluates the newest node, which reads no variable from outside, and forgets it.
    pub fn fold(&mut self, expr: Val) -> Val {
        let value = self.eval(expr, Env::default());
        if let Some(node) = self.nodes.pop() {
            self.operands.truncate(node.operands.start as usize);
        }
        value
    }

    /// The field that `expr` reads, if that is all it does.
    fn plain_field(&self, expr: Val) -> Option<Sym> {
        let Val::Expr(id) = expr else { return None };
        let Op::Field(name) = self.nodes[id as usize].op else { return None };
        Some(name)
    }

    #[inline(always)]
    fn eval(&mut self, val: Val, env: Env) -> Val {
        let Val::Expr(id) = val else { return val };
        // Most expressions read a variable whose value is known.
        if let Op::Local(slot) = self.nodes[id as usize].op {
            let known = self.slots[(env.frame + slot) as usize].val;
            if !matches!(known, Val::Expr(_) | Val::Absent) {
                return known;
            }
        }
        self.eval_node(id, env)
    }

    #[inline(never)]
    fn eval_node(&mut self, id: u32, env: Env) -> Val {
        let node = self.nodes[id as usize];
        self.steps += 1;
        if self.depth >= limits::RECURSION || self.steps > limits::STEPS {
            return self.too_much_work(node.span);
        }
        self.depth += 1;
        let value = match node.op {
            Op::Local(slot) => self.force((env.frame + slot) as usize, env.activation, node.span),
            Op::Outer(slot) => self.outer_variable(slot, env),
            Op::LoopVar(depth) => self.loop_vars[depth as usize],
            Op::Field(name) => self.own_field(name, env.activation, node.span),
            Op::RecordName => self.record_name(env),
            Op::Dag(template) => self.fill_dag(template, node.span, env),
            Op::Loop(operator, depth) => self.run_loop(operator, depth as usize, &node, env),
            Op::Operator(Operator::If | Operator::Cond) => self.choose(&node, env),
            _ => self.eval_strict(&node, env),
        };
        self.depth -= 1;
        value
    }

    /// Evaluates the operands, then the operation.
    #[inline(never)]
    fn eval_strict(&mut self, node: &Node, env: Env) -> Val {
        let base = self.stack.len();
        let (mut next, end) =
            (node.operands.start as usize, (node.operands.start + node.operands.len) as usize);
        let value = loop {
            if next == end {
                break self.apply(node, base);
            }
            let operand = self.eval(self.operands[next], env);
            match (operand, node.op) {
                (Val::Error, _)
                | (Val::Int(-1), Op::Operator(Operator::Or))
                | (Val::Int(0), Op::Operator(Operator::And)) => break operand,
                (Val::Bit(0), Op::Operator(Operator::And)) => break Val::Int(0),
                _ => self.stack.push(operand),
            }
            next += 1;
        };
        self.stack.truncate(base);
        value
    }

    fn operand(&self, node: &Node, index: usize) -> Val {
        self.operands[node.operands.start as usize + index]
    }

    /// `!if` and `!cond`, which evaluate only the arm that is chosen.
    #[inline(never)]
    fn choose(&mut self, node: &Node, env: Env) -> Val {
        let count = node.operands.len as usize;
        let mut arm = 0;
        while arm + 1 < count {
            let condition = self.eval(self.operand(node, arm), env);
            match self.out.heap.as_int(condition) {
                Some(0) => arm += 2,
                Some(_) => return self.eval(self.operand(node, arm + 1), env),
                None if condition == Val::Error => return condition,
                None => return self.undecided(node, env),
            }
        }
        if arm < count {
            return self.eval(self.operand(node, arm), env);
        }
        self.fail(node.span, "no condition of this `!cond` is true")
    }

    fn undecided(&mut self, node: &Node, env: Env) -> Val {
        let operands: Vec<_> =
            (0..node.operands.len as usize).map(|at| self.eval(self.operand(node, at), env)).collect();
        self.stuck(node, &operands)
    }

    #[inline(never)]
    fn fill_dag(&mut self, template: DagId, span: Span, env: Env) -> Val {
        let items = self.out.heap.dags[template.0 as usize].items.range();
        let base = self.stack.len();
        for index in items.clone() {
            let value = self.eval(self.out.heap.dag_items[index].value, env);
            self.stack.push(value);
        }
        let start = self.out.heap.dag_items.len();
        for (index, value) in items.zip(self.stack.drain(base..)) {
            let item = DagItem { value, ..self.out.heap.dag_items[index] };
            self.out.heap.dag_items.push(item);
        }
        self.finish_dag(start, span)
    }

    #[inline(never)]
    fn run_loop(&mut self, operator: Operator, depth: usize, node: &Node, env: Env) -> Val {
        if self.loop_vars.len() < depth + 2 {
            self.loop_vars.resize(depth + 2, Val::Unset);
        }
        // The body may force a slot whose own loops use these depths, so each loop puts them back.
        let saved = (self.loop_vars[depth], self.loop_vars[depth + 1]);
        let (sequence, body) = (self.eval(self.operand(node, 0), env), self.operand(node, 1));
        let base = self.stack.len();
        let value = match (operator, sequence) {
            (_, Val::Error) => Val::Error,
            (Operator::Foreach, Val::Dag(dag)) => self.map_dag(dag, depth, node, env),
            (_, Val::List(list)) => 'list: {
                let is_fold = operator == Operator::Foldl;
                let mut last = if is_fold { self.eval(self.operand(node, 2), env) } else { Val::Unset };
                for index in self.out.heap.lists[list.0 as usize].items.range() {
                    let item = self.out.heap.items[index];
                    self.loop_vars[depth] = item;
                    if is_fold {
                        self.loop_vars[depth + 1] = last;
                    }
                    self.steps += 1;
                    last = self.eval(body, env);
                    match operator {
                        _ if last == Val::Error => break 'list last,
                        Operator::Foreach => self.stack.push(last),
                        Operator::Filter => match self.out.heap.as_int(last) {
                            Some(0) => {}
                            Some(_) => self.stack.push(item),
                            None => break 'list self.stuck(node, &[sequence, last]),
                        },
                        _ => {}
                    }
                }
                if is_fold { last } else { self.finish_list(base, node.span) }
            }
            _ => self.stuck(node, &[sequence]),
        };
        self.stack.truncate(base);
        (self.loop_vars[depth], self.loop_vars[depth + 1]) = saved;
        value
    }

    /// `!foreach` over a dag maps its operator and arguments, and those of the dags among them.
    fn map_dag(&mut self, dag: DagId, depth: usize, node: &Node, env: Env) -> Val {
        let mut items = self.out.heap.dag(dag).to_vec();
        self.depth += 1;
        for item in &mut items {
            item.value = match item.value {
                Val::Dag(inner) => self.map_dag(inner, depth, node, env),
                leaf => {
                    self.loop_vars[depth] = leaf;
                    self.eval(self.operand(node, 1), env)
                }
            };
        }
        self.depth -= 1;
        self.new_dag(&items, node.span)
    }

    /// Makes a list of the top of the stack, from `base` on.
    fn finish_list(&mut self, base: usize, span: Span) -> Val {
        let list = self.out.heap.new_list(&self.stack[base..]);
        self.steps += (self.stack.len() - base) as u64;
        self.stack.truncate(base);
        self.bounded(Val::List(list), span)
    }

    pub fn new_list(&mut self, items: &[Val], span: Span) -> Val {
        let list = self.out.heap.new_list(items);
        self.steps += items.len() as u64;
        self.bounded(Val::List(list), span)
    }

    pub fn new_dag(&mut self, items: &[DagItem], span: Span) -> Val {
        let start = self.out.heap.dag_items.len();
        self.out.heap.dag_items.extend_from_slice(items);
        self.finish_dag(start, span)
    }

    fn finish_dag(&mut self, start: usize, span: Span) -> Val {
        let items = &self.out.heap.dag_items[start..];
        self.steps += items.len() as u64;
        if self.report.errors > 0 && items.iter().any(|item| item.value == Val::Error) {
            return Val::Error;
        }
        let dag = self.out.heap.finish_dag(start);
        self.bounded(Val::Dag(dag), span)
    }
}
