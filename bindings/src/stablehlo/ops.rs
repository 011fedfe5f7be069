//! The ops whose whole syntax is written by hand.

use odsgen_ir::prelude::*;

use super::{
    AddOp, AndOp, ConstantOp, MaxOp, MinOp, MulOp, OrOp, ReduceOp, ReturnOp, WhileOp, XorOp, expect_key,
    parse_ints, print_ints,
};

/// `{attributes} value`. Where the result has another type than the value, `() <{value = ..}> : () -> type`.
impl CustomSyntax for ConstantOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        if p.eat("(") {
            p.expect(")")?;
            if p.eat("<") {
                p.parse_attr_dict(state)?;
                p.expect(">")?;
            }
            p.parse_attr_dict(state)?;
            return parse_signature_for(p, state, &[]);
        }
        p.parse_attr_dict(state)?;
        let start = p.offset();
        let value = p.parse_attr()?;
        let ty = value.ty(p.ctx).ok_or_else(|| p.error_at(start, "expected the elements of a tensor"))?;
        state.set_attr(p.ctx, "value", value);
        state.result_types.push(ty);
        Ok(())
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.value(ctx).ty(ctx) == Some(self.output(ctx).ty(ctx))
    }

    fn print(self, p: &mut OpPrinter) {
        let value = self.value(p.ctx);
        p.print_attr_dict(*self, &["value"]);
        p.write(" ");
        p.print_attr(value);
    }
}

impl NameValues for ConstantOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let output = self.output(ctx);
        name(output, if output.ty(ctx).element_type_or_self(ctx).is_integer(ctx) { "c" } else { "cst" });
    }
}

/// Reads `: (inputs) -> results`, and gives the inputs to `operands`.
fn parse_signature_for(p: &mut OpParser, state: &mut OpState, operands: &[UnresolvedOperand]) -> Result<()> {
    p.expect(":")?;
    let (inputs, results) = p.parse_function_type()?;
    state.result_types = results;
    p.resolve_operands(operands, &inputs, &mut state.operands)
}

/// `(%carried = %first) : types attributes {..} cond {..} do {..}`. Both regions have the arguments.
impl CustomSyntax for WhileOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (carried, mut arguments) = (p.parse_assignments()?, Vec::new());
        if p.eat(":") {
            p.parse_type_list(&mut state.result_types)?;
        }
        carried.resolve(p, &state.result_types, &mut state.operands, &mut arguments)?;
        p.parse_attr_dict_with_keyword(state)?;
        for keyword in ["cond", "do"] {
            p.expect(keyword)?;
            state.regions.push(p.parse_region(&arguments)?);
        }
        Ok(())
    }

    fn can_print(self, ctx: &Context) -> bool {
        let lists = [self.results(ctx), self.cond(ctx).arguments(ctx), self.body(ctx).arguments(ctx)];
        lists.iter().all(|values| self.operand_types(ctx).eq(values.iter().map(|it| it.ty(ctx))))
    }

    fn print(self, p: &mut OpPrinter) {
        let (ctx, operands) = (p.ctx, self.operands(p.ctx));
        p.print_assignments("", self.cond(ctx).arguments(ctx), operands);
        p.write(if operands.is_empty() { "()" } else { " : " });
        p.print_types_of(operands);
        p.print_attr_dict_with_keyword(*self, &[]);
        p.newline();
        for (keyword, region) in [("cond ", self.cond(ctx)), (" do ", self.body(ctx))] {
            p.write(keyword);
            p.print_region(region, RegionStyle::WITHOUT_ARGUMENTS);
        }
    }
}

impl NameValues for WhileOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        self.regions(ctx).iter().flat_map(|it| it.arguments(ctx)).for_each(|&it| name(it, "iterArg"));
    }
}

/// The type of the values that a reduction with `applies` combines.
fn scalar_of(ctx: &Context, input: Value) -> Type {
    Type::tensor(ctx, &[], input.ty(ctx).element_type_or_self(ctx))
}

impl ReduceOp {
    /// The op that is all of the body, if `applies` and its name would read back as this body.
    fn applied(self, ctx: &Context) -> Option<Op> {
        let (&[input], body) = (self.inputs(ctx), self.body(ctx).entry(ctx)?) else { return None };
        let (op, scalar) = (body.first_op(ctx)?, scalar_of(ctx, input));
        let end = op.next_op(ctx)?.cast::<ReturnOp>(ctx)?;
        let commutative = [AddOp::DEF, AndOp::DEF, MaxOp::DEF, MinOp::DEF, MulOp::DEF, OrOp::DEF, XorOp::DEF];
        let is_plain = commutative.iter().any(|def| def.name == op.name(ctx))
            && op.operands(ctx) == body.arguments(ctx)
            && end.operands(ctx) == op.results(ctx)
            && op.operand_types(ctx).chain(op.result_types(ctx)).all(|ty| ty == scalar)
            && [op, *end].iter().all(|it| it.attrs(ctx).is_empty());
        is_plain.then_some(op)
    }
}

/// A body that applies the op `name` to its two arguments.
fn applying(ctx: &mut Context, name: &str, scalar: Type, loc: Loc) -> Region {
    let body = Region::new(ctx);
    let mut b = Builder::new(ctx);
    b.set_loc(loc);
    b.fill_region(body, &[scalar, scalar], |b, arguments| {
        let mut state = OpState::named(b, name, loc);
        state.operands.extend_from_slice(arguments);
        state.result_types.push(scalar);
        let combined = b.insert(state).result(b, 0);
        b.create(ReturnOp::build(&[combined]));
    });
    body
}

/// `(%input init: %first), .. across dimensions = [0] : signature reducer(%a: T, %b: T) .. {..}`, with a pair
/// of arguments for each input. `applies stablehlo.add` before `across` takes the place of the reducer.
impl CustomSyntax for ReduceOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (mut inputs, mut inits) = (Vec::new(), Vec::new());
        while p.eat("(") {
            inputs.push(p.parse_operand()?);
            p.expect("init")?;
            p.expect(":")?;
            inits.push(p.parse_operand()?);
            p.expect(")")?;
            p.eat(",");
        }
        let start = p.offset();
        let applied = p.eat("applies").then(|| p.parse_keyword()).transpose()?;
        let is_known = |name: &str| name.starts_with("stablehlo.") && p.ctx.op_def(name).is_some();
        if applied.is_some_and(|name| inputs.len() != 1 || !is_known(name)) {
            return Err(p.error_at(start, "`applies` needs one input, and the name of an op of StableHLO"));
        }
        p.expect("across")?;
        expect_key(p, "dimensions")?;
        let dimensions = parse_ints(p)?;
        state.set_attr(p.ctx, "dimensions", Attr::dense_array(p.ctx, &dimensions));
        p.parse_attr_dict(state)?;
        parse_signature_for(p, state, &[inputs, inits].concat())?;
        if let Some(name) = applied {
            let scalar = scalar_of(p.ctx, state.operands[0]);
            state.regions.push(applying(p.ctx, name, scalar, state.loc));
            return Ok(());
        }
        p.expect("reducer")?;
        let (mut arguments, mut seconds) = (Vec::new(), Vec::new());
        while p.eat("(") {
            arguments.push(p.parse_argument()?);
            p.expect(",")?;
            seconds.push(p.parse_argument()?);
            p.expect(")")?;
        }
        arguments.append(&mut seconds);
        p.parse_region(&arguments).map(|body| state.regions.push(body))
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.body(ctx).arguments(ctx).len() == self.operands(ctx).len()
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_separated(self.inputs(ctx).iter().zip(self.init_values(ctx)), |p, (&input, &init)| {
            p.print_operands_in("(", &[input], " init: ");
            p.print_operands_in("", &[init], ")");
        });
        let applied = self.applied(ctx);
        if let Some(op) = applied {
            write!(p, " applies {}", op.name(ctx));
        }
        p.write(" across dimensions = ");
        print_ints(p, self.dimensions(ctx));
        p.print_attr_dict(*self, &["dimensions"]);
        p.write(" : ");
        p.print_signature_of(*self);
        if applied.is_none() {
            p.newline();
            p.write(" reducer");
            let (firsts, seconds) = self.body(ctx).arguments(ctx).split_at(self.inputs(ctx).len());
            for (&first, &second) in firsts.iter().zip(seconds) {
                p.write("(");
                p.print_separated([first, second], OpPrinter::print_argument);
                p.write(") ");
            }
            p.write(" ");
            p.print_region(self.body(ctx), RegionStyle::WITHOUT_ARGUMENTS);
        }
    }
}
