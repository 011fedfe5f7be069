//! `builtin.module`

use crate::context::linked::{OpHooks, Syntax};
use crate::ods::{
    Arity, BuiltinClass, BuiltinTrait, Class, Constraint, Expr, Group, OpDef, Presence, Slot, Storage, Trait,
};
use crate::{Attr, Block, Context, Loc, Op, OpParser, OpPrinter, OpState, Region, RegionStyle, Result, ods};

/// `builtin.module`: one block of ops that see nothing outside it, and a table of their symbols.
pub struct ModuleOp {
    base: Op,
}
ods::declared!(ModuleOp: Op, MODULE: OpDef);

static STRING: Constraint = Constraint::new("a string", &Expr::Is(Class::Builtin(BuiltinClass::StringAttr)));

static MODULE: OpDef = OpDef {
    name: "builtin.module",
    cpp_name: "mlir::ModuleOp",
    attributes: &[
        Slot::new("sym_name", &Storage::SymbolName, &STRING, Presence::Optional, false),
        Slot::new("sym_visibility", &Storage::Str, &STRING, Presence::Optional, false),
    ],
    regions: &[Group::new("bodyRegion", Arity::One, &super::ANY)],
    flags: ods::flags!(AFFINE_SCOPE ISOLATED_FROM_ABOVE SYMBOL_TABLE SYMBOL NO_TERMINATOR GRAPH_REGIONS),
    traits: &[
        Trait::Builtin(BuiltinTrait::NoRegionArguments),
        Trait::Builtin(BuiltinTrait::SingleBlock),
        Trait::Builtin(BuiltinTrait::Symbol),
    ],
    default_dialect: "builtin",
    hooks: &OpHooks {
        verify: Some(verify),
        syntax: Some(Syntax { parse, print, can_print: |_, _| true }),
        ..OpHooks::NONE
    },
    ..OpDef::BLANK
};

impl ModuleOp {
    /// Makes an empty module without a name, in no block.
    pub fn new(ctx: &mut Context, loc: Loc) -> Self {
        let mut state = OpState::of(&MODULE, loc);
        state.regions.push(Region::new(ctx));
        state.regions[0].ensure_entry(ctx);
        Self { base: Op::new(ctx, &state) }
    }

    /// The block that holds its ops.
    pub fn body(self, ctx: &Context) -> Block {
        self.region(ctx, 0).entry(ctx).expect("a module that verifies has a block")
    }

    /// Its name as a symbol, if it has one.
    pub fn sym_name(self, ctx: &Context) -> Option<&str> {
        self.slot(ctx, 0)?.as_str(ctx)
    }
}

/// `module @name? (attributes {...})? {...}`
fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    if p.at_symbol() {
        let name = p.parse_symbol_name()?;
        state.slots[0] = Some(Attr::from_ident(p.ctx, name));
    }
    p.parse_attr_dict_with_keyword(state)?;
    state.regions.push(p.parse_region(&[])?);
    state.regions[0].ensure_entry(p.ctx);
    Ok(())
}

fn print(op: Op, p: &mut OpPrinter) {
    let ctx = p.ctx;
    if let Some(name) = op.symbol_name(ctx) {
        p.write(" ");
        p.print_symbol_name(name);
    }
    p.print_attr_dict_with_keyword(op, &["sym_name"]);
    p.write(" ");
    p.print_region(op.region(ctx, 0), RegionStyle::default());
}

fn verify(op: Op, ctx: &Context) -> Result<()> {
    match op.attrs(ctx).iter().map(|entry| entry.name.as_str(ctx)).find(|name| !name.contains('.')) {
        Some(name) => Err(op
            .error(ctx, format_args!("takes only attributes with a dialect's prefix, which `{name}` lacks"))),
        None => Ok(()),
    }
}
