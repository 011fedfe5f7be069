//! Symbols: ops that are referred to by name.

use rustc_hash::FxHashMap;

use crate::ods::Flags;
use crate::{Attr, Context, Ident, Op, Result};

impl Op {
    /// The string in its `sym_name`.
    pub fn symbol_name(self, ctx: &Context) -> Option<Ident> {
        self.attr(ctx, "sym_name")?.as_ident(ctx)
    }

    /// The symbol table in which references from this op are looked up: itself, or the nearest around it.
    ///
    /// `None` if an unregistered op that could be one comes first.
    pub fn symbol_table(self, ctx: &Context) -> Option<Op> {
        let may_be_table = |op: &Op| op.regions(ctx).len() == 1 && op.may_have_flag(ctx, Flags::SYMBOL_TABLE);
        self.ancestors(ctx).find(may_be_table).filter(|op| op.def(ctx).is_some())
    }
}

/// Finds symbols by name. Each table is read once, on first use, so call [`Self::forget`] after changing one.
#[derive(Default)]
pub struct SymbolTables {
    tables: FxHashMap<Op, Table>,
}

struct Table {
    symbols: FxHashMap<Ident, Op>,
    /// The first symbol whose name was taken, and the one that has it.
    clash: Option<(Op, Op)>,
}

impl SymbolTables {
    fn table(&mut self, ctx: &Context, table: Op) -> &Table {
        self.tables.entry(table).or_insert_with(|| {
            let (mut symbols, mut clash) = (FxHashMap::default(), None);
            for op in table.regions(ctx).iter().flat_map(|region| region.ops(ctx)) {
                let Some(name) = op.symbol_name(ctx) else { continue };
                let first = *symbols.entry(name).or_insert(op);
                clash = clash.or((first != op).then_some((op, first)));
            }
            Table { symbols, clash }
        })
    }

    /// The symbol with this name that is directly in `table`.
    pub fn lookup(&mut self, ctx: &Context, table: Op, name: Ident) -> Option<Op> {
        self.table(ctx, table).symbols.get(&name).copied()
    }

    /// What a reference such as `@a` or `@a::@b` names, seen from the op `from`.
    pub fn resolve(&mut self, ctx: &Context, from: Op, reference: Attr) -> Option<Op> {
        let (root, nested) = reference.as_symbol_ref(ctx)?;
        std::iter::once(&root).chain(nested).try_fold(from.symbol_table(ctx)?, |table, &name| {
            table.has_flag(ctx, Flags::SYMBOL_TABLE).then(|| self.lookup(ctx, table, name))?
        })
    }

    /// Drops what is known of a table whose symbols have changed.
    pub fn forget(&mut self, table: Op) {
        self.tables.remove(&table);
    }

    pub(crate) fn check_names(&mut self, ctx: &Context, table: Op) -> Result<()> {
        let Some((second, first)) = self.table(ctx, table).clash else { return Ok(()) };
        let name = second.symbol_name(ctx).map_or("", |name| name.as_str(ctx));
        let error = second.error(ctx, format_args!("defines the symbol `@{name}` again"));
        Err(error.note_at(ctx, first.loc(ctx), "it is first defined here"))
    }
}
