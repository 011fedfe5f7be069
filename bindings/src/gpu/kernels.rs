//! The syntax of `gpu.func` and `gpu.launch`, whose bodies end their arguments with buffers of their own.

use odsgen_ir::prelude::*;

use super::directives::{parse_dependencies, print_dependencies};
use super::{AsyncTokenType, GPUFuncOp, LaunchOp};

/// The number of buffers that the workgroup shares. The rest are private.
const SHARED_COUNT: &str = "workgroup_attributions";
const KERNEL: &str = "gpu.kernel";
/// The keyword of each kind of buffer, and the attribute in which a function keeps their dictionaries.
const KINDS: [(&str, &str); 2] =
    [("workgroup", "workgroup_attrib_attrs"), ("private", "private_attrib_attrs")];

/// Reads `workgroup(%a: type)? private(%b: type)?`. Only those of a function can have dictionaries.
fn parse_buffers(p: &mut OpParser, state: &mut OpState, is_function: bool) -> Result<Vec<Argument>> {
    let mut kinds = [Vec::new(), Vec::new()];
    for ((keyword, name), buffers) in KINDS.into_iter().zip(&mut kinds) {
        if p.eat(keyword) {
            p.parse_in_parentheses(|p| {
                let buffer = if is_function { p.parse_argument_with_attrs() } else { p.parse_argument() };
                buffer.map(|buffer| buffers.push(buffer))
            })?;
        }
        let all: Vec<_> = buffers.iter().map(|it| it.attrs.unwrap_or(Attr::EMPTY_DICTIONARY)).collect();
        if has_entries(&all) {
            state.set_attr(p.ctx, name, Attr::array(p.ctx, &all));
        }
    }
    state.set_attr(p.ctx, SHARED_COUNT, Attr::int(p.ctx, Type::I64, kinds[0].len() as i64));
    Ok(kinds.concat())
}

fn has_entries(dictionaries: &[Attr]) -> bool {
    dictionaries.iter().any(|&it| it != Attr::EMPTY_DICTIONARY)
}

/// The buffers of each kind, if the body's arguments start with `types` and the op says how the rest divide.
fn buffers<'c>(ctx: &'c Context, op: Op, types: &[Type]) -> Option<[&'c [Value]; 2]> {
    let (first, rest) = op.region(ctx, 0).entry(ctx)?.arguments(ctx).split_at_checked(types.len())?;
    let count = op.attr(ctx, SHARED_COUNT).filter(|count| count.ty(ctx) == Some(Type::I64))?.as_i64(ctx)?;
    let kinds = rest.split_at_checked(count.try_into().ok()?)?;
    first.iter().map(|it| it.ty(ctx)).eq(types.iter().copied()).then_some(kinds.into())
}

/// `dictionaries` gives those that are kept in the attribute of a name.
fn print_buffers<'c>(
    p: &mut OpPrinter,
    kinds: [&[Value]; 2],
    dictionaries: impl Fn(&str) -> Option<&'c [Attr]>,
) {
    for ((keyword, name), buffers) in KINDS.into_iter().zip(kinds).filter(|it| !it.1.is_empty()) {
        write!(p, " {keyword}(");
        p.print_separated(buffers.iter().enumerate(), |p, (index, &buffer)| {
            p.print_typed_operands(&[buffer]);
            if let Some(attrs) = dictionaries(name).map(|all| all[index]).filter(|&it| has_entries(&[it])) {
                p.write(" ");
                p.print_attr(attrs);
            }
            p.print_loc_of(buffer);
        });
        p.write(")");
    }
}

impl FunctionLike for GPUFuncOp {
    fn verify_body(self, ctx: &Context) -> Result<()> {
        let (declared, body) = (function::argument_types(*self, ctx), self.body(ctx));
        let types = body.arguments(ctx).iter().map(|argument| argument.ty(ctx));
        if body.is_empty(ctx) || types.take(declared.len()).ne(declared.iter().copied()) {
            return Err(self.error(ctx, "needs a body whose arguments start with those of its signature"));
        }
        Ok(())
    }
}

/// `@name(arguments) (-> results)? buffers kernel? (attributes {..})? { .. }`
impl CustomSyntax for GPUFuncOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        function::parse_with(p, state, &[], |p, state| {
            let buffers = parse_buffers(p, state, true)?;
            if p.eat("kernel") {
                state.set_attr(p.ctx, KERNEL, Attr::UNIT);
            }
            Ok(buffers)
        })
    }

    fn can_print(self, ctx: &Context) -> bool {
        let fits = |((_, name), buffers): ((&str, &str), &[Value])| {
            let all = self.attr(ctx, name).and_then(|all| all.as_array(ctx));
            all.is_none_or(|all| all.len() == buffers.len() && has_entries(all))
        };
        let kinds = buffers(ctx, *self, function::argument_types(*self, ctx));
        kinds.is_some_and(|kinds| KINDS.into_iter().zip(kinds).all(fits))
            && self.symbol_name(ctx).is_some()
            && self.attr(ctx, KERNEL).is_none_or(|it| it == Attr::UNIT)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        function::print_with(*self, p, &[SHARED_COUNT, KERNEL, KINDS[0].1, KINDS[1].1], |p| {
            let kinds = buffers(ctx, *self, function::argument_types(*self, ctx)).unwrap_or_default();
            print_buffers(p, kinds, |name| self.attr(ctx, name)?.as_array(ctx));
            p.write(if self.attr(ctx, KERNEL).is_some() { " kernel" } else { "" });
        });
    }
}

/// `keyword(%x, %y, %z) in (%size_x = %a, %size_y = %b, %size_z = %c)`
#[derive(Default)]
struct Level {
    ids: Vec<Argument>,
    sizes: Vec<Argument>,
    operands: Vec<Value>,
}

const AXES: usize = 3;
const SYMBOLS: [&str; 2] = ["module", "function"];

impl Level {
    fn parse(p: &mut OpParser, keyword: &str) -> Result<Self> {
        p.expect(keyword)?;
        let start = p.offset();
        let mut level = Self { ids: p.parse_induction_vars()?, ..Self::default() };
        if level.ids.len() != AXES {
            return Err(p.error_at(start, "expected a name for each of x, y and z"));
        }
        p.expect("in")?;
        p.parse_assignments()?.resolve(p, &[Type::INDEX; AXES], &mut level.operands, &mut level.sizes)?;
        Ok(level)
    }

    fn print(p: &mut OpPrinter, keyword: &str, [ids, sizes, operands]: [&[Value]; 3]) {
        p.print_operands_in(&format!(" {keyword}("), ids, ")");
        p.print_assignments(" in ", sizes, operands);
    }
}

impl LaunchOp {
    /// The sizes of the grid, of a block, and of any cluster.
    fn sizes(self, ctx: &Context) -> &[Value] {
        let rest = &self.operands(ctx)[self.async_dependencies(ctx).len()..];
        &rest[..rest.len() - self.dynamic_shared_memory_size(ctx).iter().len()]
    }

    /// The body has an id and a size for each of [`Self::sizes`] before these.
    fn buffers(self, ctx: &Context) -> Option<[&[Value]; 2]> {
        buffers(ctx, *self, &vec![Type::INDEX; 2 * self.sizes(ctx).len()])
    }
}

/// `async? [%tokens]? clusters? blocks threads (dynamic_shared_memory_size %size)? module(@m)? function(@f)?
/// buffers { .. } attr-dict`
impl CustomSyntax for LaunchOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (result, tokens) = parse_dependencies(p)?;
        state.result_types.extend(result);
        p.resolve_operands_as(&tokens, *AsyncTokenType::get(p.ctx), &mut state.operands)?;
        let clusters = if p.at("clusters") { Level::parse(p, "clusters")? } else { Level::default() };
        let (blocks, threads) = (Level::parse(p, "blocks")?, Level::parse(p, "threads")?);
        state
            .operands
            .extend([&blocks, &threads, &clusters].into_iter().flat_map(|it| &it.operands).copied());
        let memory = p.eat("dynamic_shared_memory_size").then(|| p.parse_operand()).transpose()?;
        p.resolve_operands_as(memory.as_slice(), Type::I32, &mut state.operands)?;
        let of_clusters = [clusters.ids.len() / AXES; AXES];
        let segments = [&[tokens.len()][..], &[1; 2 * AXES], &of_clusters, &[memory.iter().len()]];
        state.set_operand_segments(p.ctx, &segments.concat());
        for name in SYMBOLS {
            if p.eat(name) {
                p.expect("(")?;
                let symbol = p.parse_symbol_ref()?;
                state.set_attr(p.ctx, name, symbol);
                p.expect(")")?;
            }
        }
        let buffers = parse_buffers(p, state, false)?;
        let arguments =
            [blocks.ids, threads.ids, blocks.sizes, threads.sizes, clusters.ids, clusters.sizes, buffers];
        state.regions.push(p.parse_region(&arguments.concat())?);
        p.parse_attr_dict(state)
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.sizes(ctx).len().is_multiple_of(AXES) && self.buffers(ctx).is_some()
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (is_async, tokens) = (self.async_token(ctx).is_some(), self.async_dependencies(ctx));
        p.write(if is_async || !tokens.is_empty() { " " } else { "" });
        print_dependencies(p, is_async, tokens);
        let sizes: Vec<_> = self.sizes(ctx).chunks(AXES).collect();
        let names: Vec<_> = self.body(ctx).arguments(ctx).chunks(AXES).collect();
        if let Some(clusters) = sizes.get(2) {
            Level::print(p, "clusters", [names[4], names[5], clusters]);
        }
        Level::print(p, "blocks", [names[0], names[2], sizes[0]]);
        Level::print(p, "threads", [names[1], names[3], sizes[1]]);
        if let Some(size) = self.dynamic_shared_memory_size(ctx) {
            p.print_operands_in(" dynamic_shared_memory_size ", &[size], "");
        }
        for (name, symbol) in SYMBOLS.into_iter().filter_map(|name| Some((name, self.attr(ctx, name)?))) {
            write!(p, " {name}({})", symbol.display(ctx));
        }
        print_buffers(p, self.buffers(ctx).unwrap_or_default(), |_| None);
        p.write(" ");
        p.print_region(self.body(ctx), RegionStyle::WITHOUT_ARGUMENTS);
        p.print_attr_dict(*self, &[SHARED_COUNT, SYMBOLS[0], SYMBOLS[1]]);
    }
}
