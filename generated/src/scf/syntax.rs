//! The text of the ops that have no declared format.

use odsgen_ir::Assignments;
use odsgen_ir::directives::{Delimiter, IndexList, parse_index_list, print_index_list};

use super::*;

/// `-> types no_inline { .. }`
impl CustomSyntax for ExecuteRegionOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        state.result_types = p.parse_arrow_types()?;
        if p.eat("no_inline") {
            state.set_attr(p.ctx, "no_inline", Attr::UNIT);
        }
        p.parse_body(state, &[])?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_arrow_types(self);
        if self.no_inline(ctx) {
            p.write(" no_inline");
        }
        p.print_body(self.region(ctx));
        p.print_attr_dict(self, &["no_inline"]);
    }
}

/// `%condition -> (types) { .. } else { .. }`
impl CustomSyntax for IfOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let condition = p.parse_operand()?;
        state.operands.push(p.resolve_operand(condition, Type::I1)?);
        state.result_types = p.parse_arrow_types()?;
        p.parse_then_else(state)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" ");
        p.print_operand(self.condition(ctx));
        p.print_arrow_type_list(self);
        p.print_then_else(self.then_region(ctx), self.else_region(ctx));
        p.print_attr_dict(self, &[]);
    }
}

/// `case 2 { .. } case 5 { .. }`
impl CustomDirective for hooks::SwitchCases {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        p.parse_cases(args)
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.print_cases(args, RegionStyle::WITHOUT_ARGUMENTS);
    }
}

/// `unsigned %i = %lower to %upper step %step iter_args(%carried = %init) -> (types) : type { .. }`
impl CustomSyntax for ForOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        if p.eat("unsigned") {
            state.set_attr(p.ctx, "unsignedCmp", Attr::UNIT);
        }
        let counter = p.parse_value_name()?;
        let mut bound = |lead| p.expect(lead).and_then(|()| p.parse_operand());
        let bounds = [bound("=")?, bound("to")?, bound("step")?];
        let carried = p.parse_carried("iter_args", state)?;
        let ty = if p.eat(":") { p.parse_type()? } else { Type::INDEX };
        p.resolve_operands_as(&bounds, ty, &mut state.operands)?;
        let mut arguments = vec![Argument::new(counter, ty)];
        carried.resolve(p, &state.result_types, &mut state.operands, &mut arguments)?;
        p.parse_body(state, &arguments)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let counter = self.induction_var(ctx);
        p.write(if self.unsigned_cmp(ctx) { " unsigned " } else { " " });
        p.print_operand(counter);
        for (lead, &bound) in [" = ", " to ", " step "].into_iter().zip(self.operands(ctx)) {
            p.write(lead);
            p.print_operand(bound);
        }
        p.print_assignments(" iter_args", self.region_iter_args(ctx), self.init_args(ctx));
        p.print_arrow_type_list(self);
        if counter.ty(ctx) != Type::INDEX {
            p.write("  : ");
            p.print_type(counter.ty(ctx));
        }
        p.print_body(self.region(ctx));
        p.print_attr_dict(self, &["unsignedCmp"]);
    }
}

/// `(%carried = %init) : (types) -> types { .. } do { .. }`
impl CustomSyntax for WhileOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let carried = if p.at("(") { p.parse_assignments()? } else { Assignments::default() };
        p.expect(":")?;
        let (inputs, results) = p.parse_function_type()?;
        state.result_types = results;
        let mut arguments = Vec::new();
        carried.resolve(p, &inputs, &mut state.operands, &mut arguments)?;
        p.parse_body(state, &arguments)?;
        p.expect("do")?;
        p.parse_body(state, &[])?;
        p.parse_attr_dict_with_keyword(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_assignments(" ", self.region_iter_args(ctx), self.inits(ctx));
        p.write(" : ");
        p.print_signature_of(self);
        p.print_body(self.before(ctx));
        p.write(" do ");
        p.print_region(self.after(ctx), RegionStyle::default());
        p.print_attr_dict_with_keyword(self, &[]);
    }
}

/// `(%i) = (%lower) to (%upper) step (%step) init (%init) -> types { .. }`
impl CustomSyntax for ParallelOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let counters = p.parse_loop_nest(state)?;
        let inits = if p.eat("init") { p.parse_operands_in("(", ")")? } else { Vec::new() };
        state.result_types = p.parse_arrow_types()?;
        p.resolve_operands(&inits, &state.result_types, &mut state.operands)?;
        state.set_operand_segments(p.ctx, &[counters.len(), counters.len(), counters.len(), inits.len()]);
        p.parse_body(state, &counters)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_loop_nest(
            self.induction_vars(ctx),
            self.lower_bound(ctx),
            self.upper_bound(ctx),
            self.step(ctx),
        );
        if !self.init_vals(ctx).is_empty() {
            p.print_operands_in(" init (", self.init_vals(ctx), ")");
        }
        p.print_arrow_types(self);
        p.write(" ");
        p.print_region(self.region(ctx), RegionStyle::WITHOUT_ARGUMENTS);
        p.print_attr_dict(self, &[]);
    }
}

const STATIC_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// `(%i) in (%upper) shared_outs(%shared = %init) -> (types) { .. }`, or with `= (..) to (..) step (..)`
impl CustomSyntax for ForallOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut arguments = p.parse_induction_vars()?;
        let (loops, is_normalized) = (arguments.len(), p.at("in"));
        let all = |value| IndexList {
            integers: std::iter::repeat_n(value, loops).collect(),
            ..IndexList::default()
        };
        let mut list = |lead| -> Result<IndexList> {
            p.expect(lead)?;
            let (offset, list) = (p.offset(), parse_index_list(p, Delimiter::Paren, false)?);
            p.check_one_per_loop(offset, list.integers.len(), loops).map(|()| list)
        };
        let lists = if is_normalized {
            [all(0), list("in")?, all(1)]
        } else {
            [list("=")?, list("to")?, list("step")?]
        };
        for (list, name) in lists.iter().zip(STATIC_BOUNDS) {
            p.resolve_operands_as(&list.values, Type::INDEX, &mut state.operands)?;
            state.set_attr(p.ctx, name, Attr::dense_array(p.ctx, &list.integers));
        }
        let shared = p.parse_carried("shared_outs", state)?;
        shared.resolve(p, &state.result_types, &mut state.operands, &mut arguments)?;
        let [lower, upper, step] = lists.map(|list| list.values.len());
        state.set_operand_segments(p.ctx, &[lower, upper, step, state.result_types.len()]);
        p.parse_body(state, &arguments)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_operands_in(" (", self.induction_vars(ctx), ")");
        let [lower, upper, step] = self.mixed_bounds(ctx);
        let (short, full) = ([(" in ", upper)], [(" = ", lower), (" to ", upper), (" step ", step)]);
        for (lead, list) in if self.is_normalized(ctx) { &short[..] } else { &full } {
            p.write(lead);
            print_index_list(p, list.values, list.constants, &[], Delimiter::Paren, false);
        }
        p.print_assignments(" shared_outs", self.output_args(ctx), self.outputs(ctx));
        p.print_arrow_type_list(self);
        let has_attrs = self.region(ctx).ops(ctx).next_back().is_some_and(|end| !end.attrs(ctx).is_empty());
        let terminators = has_attrs || !self.results(ctx).is_empty();
        p.write(" ");
        p.print_region(self.region(ctx), RegionStyle { terminators, ..RegionStyle::WITHOUT_ARGUMENTS });
        p.print_attr_dict(self, &STATIC_BOUNDS);
    }
}

/// `{ .. }`
impl CustomSyntax for InParallelOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        p.parse_body(state, &[])?;
        state.regions[0].ensure_entry(p.ctx);
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        p.print_body(self.region(p.ctx));
        p.print_attr_dict(self, &[]);
    }
}
