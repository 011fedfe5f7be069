//! Symbols: ops that are referred to by name.

use rustc_hash::FxHashMap;

use crate::schema::Flags;
use crate::{Attr, Context, Ident, InsertionPoint, Op, Result};

impl Op {
    /// The string in its `sym_name`.
    pub fn symbol_name(self, ctx: &Context) -> Option<Ident> {
        self.attr(ctx, "sym_name")?.as_ident(ctx)
    }

    /// Whether it is a symbol table, or an unregistered op that may be one.
    pub fn may_be_symbol_table(self, ctx: &Context) -> bool {
        self.regions(ctx).len() == 1 && self.may_have_flag(ctx, Flags::SYMBOL_TABLE)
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
    /// The next number to try after a name that is taken.
    suffix: usize,
}

impl SymbolTables {
    fn table(&mut self, ctx: &Context, table: Op) -> &mut Table {
        self.tables.entry(table).or_insert_with(|| {
            let (mut symbols, mut clash) = (FxHashMap::default(), None);
            for op in table.regions(ctx).iter().flat_map(|region| region.ops(ctx)) {
                let Some(name) = op.symbol_name(ctx) else { continue };
                let first = *symbols.entry(name).or_insert(op);
                clash = clash.or((first != op).then_some((op, first)));
            }
            Table { symbols, clash, suffix: 0 }
        })
    }

    /// The symbol with this name that is directly in `table`.
    pub fn lookup(&mut self, ctx: &Context, table: impl Into<Op>, name: Ident) -> Option<Op> {
        let table = table.into();
        self.table(ctx, table).symbols.get(&name).copied()
    }

    /// What a reference such as `@a` or `@a::@b` names, seen from the op `from`.
    ///
    /// It is looked up in the nearest symbol table, which may be `from`. An unregistered op on the way counts as
    /// one if it holds a symbol of that name.
    pub fn resolve(&mut self, ctx: &Context, from: impl Into<Op>, reference: impl Into<Attr>) -> Option<Op> {
        let (from, reference) = (from.into(), reference.into());
        let (root, nested) = reference.as_symbol_ref(ctx)?;
        let mut tables = from.ancestors(ctx).filter(|op| op.may_be_symbol_table(ctx));
        let table =
            tables.find(|&table| table.def(ctx).is_some() || self.lookup(ctx, table, root).is_some())?;
        std::iter::once(&root).chain(nested).try_fold(table, |table, &name| {
            table.may_be_symbol_table(ctx).then(|| self.lookup(ctx, table, name))?
        })
    }

    /// `wanted`, or else the like of `wanted_0`, which no symbol of `table` has.
    pub fn unused_name(&mut self, ctx: &Context, table: Op, wanted: &str) -> Ident {
        let (table, mut name) = (self.table(ctx, table), Ident::new(ctx, wanted));
        while table.symbols.contains_key(&name) {
            name = Ident::new(ctx, &format!("{wanted}_{}", table.suffix));
            table.suffix += 1;
        }
        name
    }

    /// Sets the name of a symbol, and keeps what is known of its table right. References to it do not change.
    pub fn set_name(&mut self, ctx: &mut Context, symbol: Op, name: Ident) {
        if let Some(table) = symbol.parent_op(ctx).and_then(|table| self.tables.get_mut(&table)) {
            if let Some(old) = symbol.symbol_name(ctx).filter(|old| table.symbols.get(old) == Some(&symbol)) {
                table.symbols.remove(&old);
            }
            table.symbols.insert(name, symbol);
        }
        symbol.set_attr(ctx, "sym_name", Attr::from_ident(ctx, name));
    }

    /// Makes a symbol that is in no block the first op of `table`, and gives its name, which is changed if taken.
    pub fn insert(&mut self, ctx: &mut Context, table: impl Into<Op>, symbol: impl Into<Op>) -> Ident {
        let table = table.into();
        let symbol = symbol.into();
        let wanted = symbol.symbol_name(ctx).map_or("symbol", |name| name.as_str(ctx));
        let name = self.unused_name(ctx, table, wanted);
        let body = table.region(ctx, 0).ensure_entry(ctx);
        symbol.move_to(ctx, InsertionPoint::start(ctx, body));
        self.set_name(ctx, symbol, name);
        name
    }

    /// Drops what is known of a table whose symbols have changed.
    pub fn forget(&mut self, table: Op) {
        self.tables.remove(&table);
    }

    pub(crate) fn check_names(&mut self, ctx: &Context, table: Op) -> Result<()> {
        // A lone symbol is not worth a table.
        if table.regions(ctx).iter().flat_map(|region| region.ops(ctx)).nth(1).is_none() {
            return Ok(());
        }
        let Some((second, first)) = self.table(ctx, table).clash else { return Ok(()) };
        let name = second.symbol_name(ctx).map_or("", |name| name.as_str(ctx));
        let error = second.error(ctx, format_args!("defines the symbol `@{name}` again"));
        Err(error.note_at(ctx, first.loc(ctx), "it is first defined here"))
    }
}
