//! What each type becomes.

use std::cell::RefCell;
use std::rc::Rc;

use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

/// Rules from types to types, and ways to turn values of the one into the other.
///
/// The latest rule that answers decides. Without one, the parts of a function type are converted, and any other
/// type stays as it is.
#[derive(Default)]
pub struct TypeConverter<'c> {
    rules: Vec<Box<TypeRule<'c>>>,
    materializations: Vec<Box<Materialization<'c>>>,
    known: RefCell<FxHashMap<Type, Rc<[Type]>>>,
}

type TypeRule<'c> = dyn Fn(Type, &Context, &TypeConverter) -> Option<Vec<Type>> + 'c;
type Materialization<'c> = dyn Fn(&mut Builder, &[Value], &[Type]) -> Option<Vec<Value>> + 'c;

impl<'c> TypeConverter<'c> {
    /// A converter that changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule for each type that is a `T`: a generated type, the handle of an interface, or [`Type`].
    pub fn add<T: Handle<Base = Type>>(&mut self, rule: impl Fn(T, &Context) -> Option<Type> + 'c) {
        self.add_one_to_many(move |ty, ctx, _| Some(vec![rule(ty, ctx)?]));
    }

    /// Adds a rule that gives any number of types. It gets the converter, for the types inside its own.
    pub fn add_one_to_many<T: Handle<Base = Type>>(
        &mut self,
        rule: impl Fn(T, &Context, &TypeConverter) -> Option<Vec<Type>> + 'c,
    ) {
        self.rules.push(Box::new(move |ty, ctx, types| rule(ty.cast(ctx)?, ctx, types)));
        self.known.get_mut().clear();
    }

    /// Adds a way to make values of some types from other values, for where converted and unconverted ops meet.
    /// It is asked for both directions. It gives `None`, having made nothing, for a pair that it does not know.
    pub fn add_materialization(
        &mut self,
        make: impl Fn(&mut Builder, &[Value], &[Type]) -> Option<Vec<Value>> + 'c,
    ) {
        self.materializations.push(Box::new(make));
    }

    /// What a type becomes.
    pub fn convert(&self, ctx: &Context, ty: Type) -> Rc<[Type]> {
        if let Some(known) = self.known.borrow().get(&ty) {
            return known.clone();
        }
        let by_parts = || {
            let (inputs, results) = ty.as_function(ctx)?;
            let [inputs, results] =
                [inputs, results].map(|types| self.convert_all(ctx, types.iter().copied()));
            Some(Type::function(ctx, &inputs, &results))
        };
        let by_rule = self.rules.iter().rev().find_map(|rule| rule(ty, ctx, self));
        let converted: Rc<[Type]> = by_rule.unwrap_or_else(|| vec![by_parts().unwrap_or(ty)]).into();
        self.known.borrow_mut().insert(ty, converted.clone());
        converted
    }

    /// What a type becomes, if that is one type.
    pub fn convert_one(&self, ctx: &Context, ty: Type) -> Option<Type> {
        if let [only] = *self.convert(ctx, ty) { Some(only) } else { None }
    }

    /// What some types become, in one list.
    pub fn convert_all(&self, ctx: &Context, types: impl IntoIterator<Item = Type>) -> Vec<Type> {
        let mut all = Vec::new();
        types.into_iter().for_each(|ty| all.extend_from_slice(&self.convert(ctx, ty)));
        all
    }

    /// Whether a type stays as it is.
    pub fn is_legal(&self, ctx: &Context, ty: Type) -> bool {
        self.convert_one(ctx, ty) == Some(ty)
    }

    /// Whether the types of these values stay as they are.
    pub fn are_legal(&self, ctx: &Context, values: &[Value]) -> bool {
        values.iter().all(|value| self.is_legal(ctx, value.ty(ctx)))
    }

    /// Whether the types of an op's operands, results and block arguments stay as they are.
    pub fn is_legal_op(&self, ctx: &Context, op: Op) -> bool {
        let blocks = op.regions(ctx).iter().flat_map(|region| region.blocks(ctx));
        let mut lists =
            [op.operands(ctx), op.results(ctx)].into_iter().chain(blocks.map(|it| it.arguments(ctx)));
        lists.all(|values| self.are_legal(ctx, values))
    }

    pub(super) fn materialize(
        &self,
        b: &mut Builder,
        inputs: &[Value],
        types: &[Type],
    ) -> Option<Vec<Value>> {
        self.materializations.iter().rev().find_map(|make| make(b, inputs, types))
    }
}
