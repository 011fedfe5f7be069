//! The pieces of syntax that loops and conditionals share.

use super::{ParseArg, PrintArg};
use crate::ods::ImplicitTerminator;
use crate::{
    Argument, Op, OpParser, OpPrinter, OpState, Region, RegionStyle, Result, Type, TypeList,
    UnresolvedOperand, Value,
};

/// `(%argument = %operand, ...)`, before the types are known.
#[derive(Default)]
pub struct Assignments {
    arguments: Vec<Argument>,
    operands: Vec<UnresolvedOperand>,
}

impl Assignments {
    /// Gives each pair the type in its position. The operands go to `values`, and the arguments to `arguments`.
    pub fn resolve(
        self,
        p: &mut OpParser,
        types: &[Type],
        values: &mut impl Extend<Value>,
        arguments: &mut Vec<Argument>,
    ) -> Result<()> {
        p.resolve_operands(&self.operands, types, values)?;
        arguments
            .extend(self.arguments.into_iter().zip(types).map(|(argument, &ty)| Argument { ty, ..argument }));
        Ok(())
    }
}

impl OpParser<'_> {
    /// Reads `(%argument = %operand, ...)`.
    pub fn parse_assignments(&mut self) -> Result<Assignments> {
        let mut list = Assignments::default();
        self.parse_in_parentheses(|p| {
            list.arguments.push(p.parse_untyped_argument(Type::NONE)?);
            p.expect("=")?;
            p.parse_operand().map(|operand| list.operands.push(operand))
        })?;
        Ok(list)
    }

    /// Reads `keyword(%argument = %operand, ...) -> (types)` if the keyword comes next. The types become
    /// those of the op's results.
    pub fn parse_carried(&mut self, keyword: &str, state: &mut OpState) -> Result<Assignments> {
        if !self.eat(keyword) {
            return Ok(Assignments::default());
        }
        let carried = self.parse_assignments()?;
        self.expect("->")?;
        state.result_types = self.parse_result_types()?;
        Ok(carried)
    }

    /// Fails unless the list of bounds or steps that began at `offset` has an entry for each loop.
    pub fn check_one_per_loop(&self, offset: usize, entries: usize, loops: usize) -> Result<()> {
        if entries == loops {
            return Ok(());
        }
        Err(self.error_at(offset, format!("there are {loops} loop(s), but this list has {entries} item(s)")))
    }

    /// Reads `(%i, %j)` as arguments of type `index`.
    pub fn parse_induction_vars(&mut self) -> Result<Vec<Argument>> {
        let mut counters = Vec::new();
        self.parse_in_parentheses(|p| p.parse_untyped_argument(Type::INDEX).map(|it| counters.push(it)))?;
        Ok(counters)
    }

    /// Reads `(%i) = (%lower) to (%upper) step (%step)`, and gives the counters. The rest become operands.
    pub fn parse_loop_nest(&mut self, state: &mut OpState) -> Result<Vec<Argument>> {
        let counters = self.parse_induction_vars()?;
        for lead in ["=", "to", "step"] {
            self.expect(lead)?;
            let (offset, bounds) = (self.offset(), self.parse_operands_in("(", ")")?);
            self.check_one_per_loop(offset, bounds.len(), counters.len())?;
            self.resolve_operands_as(&bounds, Type::INDEX, &mut state.operands)?;
        }
        Ok(counters)
    }

    /// Reads `(item, ...)`.
    pub fn parse_in_parentheses(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect("(")?;
        let mut has_more = !self.at(")");
        while has_more {
            item(self)?;
            has_more = self.eat(",");
        }
        self.expect(")")
    }

    /// Reads `-> type` or `-> (types)` if an arrow comes next.
    pub fn parse_arrow_types(&mut self) -> Result<TypeList> {
        if self.eat("->") { self.parse_result_types() } else { Ok(TypeList::new()) }
    }

    /// Reads the op's next region, and adds the op's implicit terminator if that was left out.
    pub fn parse_body(&mut self, state: &mut OpState, arguments: &[Argument]) -> Result<()> {
        let region = self.parse_region(arguments)?;
        if let Some(def) = state.def() {
            def.ensure_terminator(self.ctx, region, state.loc);
        }
        state.regions.push(region);
        Ok(())
    }

    /// Reads `{ .. } else { .. }` as the op's next two regions. Without `else`, the second has no block.
    pub fn parse_then_else(&mut self, state: &mut OpState) -> Result<()> {
        self.parse_body(state, &[])?;
        if self.eat("else") {
            return self.parse_body(state, &[]);
        }
        state.regions.push(Region::new(self.ctx));
        Ok(())
    }

    /// Reads `case 2 { .. } case 5 { .. }` into a directive's arguments: an array of `i64`, and regions.
    pub fn parse_cases(&mut self, args: &mut [ParseArg]) -> Result<()> {
        let mut cases = Vec::<i64>::new();
        while self.eat("case") {
            cases.push(self.parse_int()?);
            args[1].regions.push(self.parse_region(&[])?);
        }
        args[0].set(self.ctx, cases);
        Ok(())
    }
}

impl OpPrinter<'_> {
    /// Writes `lead` and `(%argument = %operand, ...)`, or nothing if there are no operands.
    pub fn print_assignments(&mut self, lead: &str, arguments: &[Value], operands: &[Value]) {
        if !operands.is_empty() {
            self.write(lead);
            self.write("(");
            self.print_separated(arguments.iter().zip(operands), |p, (&argument, &operand)| {
                p.print_operand(argument);
                p.write(" = ");
                p.print_operand(operand);
            });
            self.write(")");
        }
    }

    /// Writes `open`, the values and `close`.
    pub fn print_operands_in(&mut self, open: &str, values: &[Value], close: &str) {
        self.write(open);
        self.print_operands(values);
        self.write(close);
    }

    /// Writes a space and what [`OpParser::parse_loop_nest`] reads.
    pub fn print_loop_nest(&mut self, counters: &[Value], lower: &[Value], upper: &[Value], steps: &[Value]) {
        for (lead, values) in [(" (", counters), (" = (", lower), (" to (", upper), (" step (", steps)] {
            self.print_operands_in(lead, values, ")");
        }
    }

    /// Writes ` -> type` or ` -> (types)`, or nothing if the op has no results.
    pub fn print_arrow_types(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let ctx = self.ctx;
        if !op.results(ctx).is_empty() {
            self.write(" -> ");
            self.print_result_types(op.result_types(ctx));
        }
    }

    /// Like [`Self::print_arrow_types`], with parentheses around a single type too.
    pub fn print_arrow_type_list(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let results = op.results(self.ctx);
        if !results.is_empty() {
            self.write(" -> (");
            self.print_types_of(results);
            self.write(")");
        }
    }

    /// Writes a space and a region whose arguments the op has named, less a terminator that
    /// [`OpParser::parse_body`] would add.
    pub fn print_body(&mut self, region: Region) {
        let ctx = self.ctx;
        let def = region.parent_op(ctx).and_then(|op| op.def(ctx));
        let terminators = def.is_none_or(|def| def.prints_terminator(ctx, region));
        self.write(" ");
        self.print_region(region, RegionStyle { terminators, ..RegionStyle::WITHOUT_ARGUMENTS });
    }

    /// Writes what [`OpParser::parse_then_else`] reads.
    pub fn print_then_else(&mut self, then: Region, otherwise: Region) {
        self.print_body(then);
        if !otherwise.is_empty(self.ctx) {
            self.write(" else");
            self.print_body(otherwise);
        }
    }

    /// Writes what [`OpParser::parse_cases`] reads, each case on a line of its own.
    pub fn print_cases(&mut self, args: &[PrintArg], style: RegionStyle) {
        let cases: &[i64] = args[0].get(self.ctx).unwrap_or_default();
        for (case, &region) in cases.iter().zip(args[1].regions) {
            self.newline();
            write!(self, "case {case} ");
            self.print_region(region, style);
        }
    }
}
