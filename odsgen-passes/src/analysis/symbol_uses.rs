//! Which ops refer to each symbol.

use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::references::{References, replace};

/// The uses of symbols in an op and in all inside it: references at any depth of an attribute, or of the type
/// of a result or a block argument. `@a::@b` is a use of both symbols.
pub struct SymbolUses {
    root: Op,
    tables: SymbolTables,
    references: References,
    users: FxHashMap<Op, Vec<Op>>,
    /// For each op that refers to anything, the nearest op around it that may be a table.
    scopes: FxHashMap<Op, Op>,
}

/// The values whose types are part of an op.
fn typed_values(op: Op, ctx: &Context) -> impl Iterator<Item = Value> {
    let blocks = op.regions(ctx).iter().flat_map(|region| region.blocks(ctx));
    op.results(ctx).iter().chain(blocks.flat_map(|block| block.arguments(ctx))).copied()
}

impl SymbolUses {
    /// Finds the uses in `root`.
    pub fn new(root: impl Into<Op>, ctx: &Context) -> Self {
        let root = root.into();
        let (tables, references, users, scopes) = Default::default();
        let mut this = Self { root, tables, references, users, scopes };
        let mut pending = vec![(root, root.parent_op(ctx).unwrap_or(root))];
        while let Some((op, scope)) = pending.pop() {
            for reference in this.references_of(op, ctx) {
                this.scopes.insert(op, scope);
                for symbol in this.path(ctx, op, reference) {
                    this.users.entry(symbol).or_default().push(op);
                }
            }
            let inner = if op.may_be_symbol_table(ctx) { op } else { scope };
            pending.extend(
                op.regions(ctx).iter().flat_map(|region| region.ops(ctx)).rev().map(|op| (op, inner)),
            );
        }
        this
    }

    fn references_of(&mut self, op: Op, ctx: &Context) -> Vec<Attr> {
        let types = typed_values(op, ctx).map(|value| value.ty(ctx)).filter(|ty| !ty.is_scalar(ctx));
        let attrs =
            op.slots(ctx).iter().flatten().copied().chain(op.attrs(ctx).iter().map(|entry| entry.value));
        let mut found = Vec::new();
        for attr in
            attrs.chain(op.unregistered_properties(ctx)).chain(types.map(|ty| Attr::from_type(ctx, ty)))
        {
            found.extend_from_slice(&self.references.in_attr(ctx, attr));
        }
        found
    }

    /// The symbol for each name of a reference, as far as they resolve.
    fn path(&mut self, ctx: &Context, user: Op, reference: Attr) -> Vec<Op> {
        let Some((first, rest)) = reference.as_symbol_ref(ctx) else { return Vec::new() };
        let first = Attr::nested_symbol_ref(ctx, first, &[]);
        // The attributes of a table speak of the symbols beside it, or else of its own.
        let own = user.may_be_symbol_table(ctx).then_some(user);
        let mut scopes = [self.scopes[&user]].into_iter().chain(own);
        let (first, mut rest) =
            (scopes.find_map(|scope| self.tables.resolve(ctx, scope, first)), rest.iter());
        std::iter::successors(first, |&table| self.tables.lookup(ctx, table, *rest.next()?)).collect()
    }

    /// The op of each use of a symbol, in the order of the text.
    pub fn users(&self, symbol: Op) -> &[Op] {
        self.users.get(&symbol).map_or(&[], |users| users)
    }

    /// Whether anything in the root refers to a symbol.
    pub(crate) fn has_references(&self) -> bool {
        !self.scopes.is_empty()
    }

    /// What a reference in `user` names.
    pub(super) fn resolve(&mut self, ctx: &Context, user: Op, reference: Attr) -> Option<Op> {
        self.tables.resolve(ctx, self.scopes.get(&user).copied().unwrap_or(user), reference)
    }

    /// Whether [`Self::users`] are all that a symbol inside the root has. They are if it is `private`, or if it is
    /// `nested` and the root is the whole program.
    pub fn knows_all_uses(&self, ctx: &Context, symbol: Op) -> bool {
        let is_symbol = symbol.has_flag(ctx, Flags::SYMBOL) && symbol.symbol_name(ctx).is_some();
        match symbol.attr(ctx, "sym_visibility").and_then(|it| it.as_str(ctx)) {
            _ if !is_symbol || symbol == self.root => false,
            Some("private") => true,
            Some("nested") => self.root.parent_op(ctx).is_none(),
            _ => false,
        }
    }

    /// The symbols that the program does not need, among those that `may_go` accepts and whose uses are all known.
    /// A use by a symbol that is not needed does not count. None is inside another.
    pub fn unneeded(&self, ctx: &Context, may_go: impl Fn(Op) -> bool) -> Vec<Op> {
        let mut used = FxHashMap::<Op, Vec<Op>>::default();
        for (&symbol, users) in &self.users {
            users.iter().for_each(|&user| used.entry(user).or_default().push(symbol));
        }
        let is_optional =
            |op: Op| op.has_flag(ctx, Flags::SYMBOL) && self.knows_all_uses(ctx, op) && may_go(op);
        let (mut needed, mut met, mut pending) = (FxHashSet::default(), Vec::new(), vec![self.root]);
        while let Some(op) = pending.pop() {
            let symbols = used.get(&op).into_iter().flatten();
            pending.extend(symbols.filter(|&&symbol| is_optional(symbol) && needed.insert(symbol)));
            for inner in op.regions(ctx).iter().flat_map(|region| region.ops(ctx)) {
                if is_optional(inner) { met.push(inner) } else { pending.push(inner) }
            }
        }
        met.retain(|symbol| !needed.contains(symbol));
        met
    }

    /// Renames a symbol and all its uses. Fails, and changes nothing, if its table has that name already.
    pub fn rename(&mut self, ctx: &mut Context, symbol: impl Into<Op>, name: &str) -> Result<()> {
        let symbol = symbol.into();
        let new = Ident::new(ctx, name);
        let namesake = symbol.parent_op(ctx).and_then(|table| self.tables.lookup(ctx, table, new));
        if let Some(other) = namesake.filter(|&other| other != symbol) {
            let error = symbol.error(ctx, format!("cannot be renamed to `@{name}`, which is taken"));
            return Err(error.note_at(ctx, other.loc(ctx), "it is defined here"));
        }
        self.respell(ctx, symbol, new);
        self.tables.set_name(ctx, symbol, new);
        Ok(())
    }

    /// Makes all uses of a symbol refer to another of the same table.
    pub fn replace(&mut self, ctx: &mut Context, symbol: impl Into<Op>, other: impl Into<Op>) -> Result<()> {
        let symbol = symbol.into();
        let other = other.into();
        let name = other.symbol_name(ctx).filter(|_| other.parent_op(ctx) == symbol.parent_op(ctx));
        let name =
            name.ok_or_else(|| symbol.error(ctx, "can only be replaced by a symbol of its own table"))?;
        self.respell(ctx, symbol, name);
        let users = self.users.remove(&symbol).unwrap_or_default();
        self.users.entry(other).or_default().extend(users);
        Ok(())
    }

    fn respell(&mut self, ctx: &mut Context, symbol: Op, name: Ident) {
        let mut users = self.users(symbol).to_vec();
        users.dedup();
        users.retain(|user| !user.is_erased(ctx));
        for user in users {
            let mut replaced = FxHashMap::default();
            for reference in self.references_of(user, ctx) {
                let position = self.path(ctx, user, reference).iter().position(|&it| it == symbol);
                let Some((position, (first, rest))) = position.zip(reference.as_symbol_ref(ctx)) else {
                    continue;
                };
                let mut names = [&[first], rest].concat();
                names[position] = name;
                replaced.insert(reference, Attr::nested_symbol_ref(ctx, names[0], &names[1..]));
            }
            replace_in(user, ctx, &mut replaced);
        }
    }
}

fn replace_in(op: Op, ctx: &mut Context, replaced: &mut FxHashMap<Attr, Attr>) {
    for index in 0..op.slots(ctx).len() {
        let new = op.slot(ctx, index).map(|attr| replace(ctx, attr, replaced));
        op.set_slot(ctx, index, new);
    }
    if let Some(new) = op.dictionary(ctx).and_then(|it| replace(ctx, it, replaced).as_dictionary(ctx)) {
        op.set_attrs(ctx, &Vec::from(new));
    }
    if let Some(properties) = op.unregistered_properties(ctx) {
        let new = replace(ctx, properties, replaced);
        op.set_unregistered_properties(ctx, new);
    }
    for value in typed_values(op, ctx).collect::<Vec<_>>() {
        let new = replace(ctx, Attr::from_type(ctx, value.ty(ctx)), replaced).as_type(ctx);
        if let Some(new) = new.filter(|&new| new != value.ty(ctx)) {
            value.set_type(ctx, new);
        }
    }
}
