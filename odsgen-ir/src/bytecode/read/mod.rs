//! Reads a file: its header, and the tables that its ops refer to.
//!
//! Every count is held against the bytes that are left before anything is allocated by it.

mod attrs;
mod cursor;
mod deferred;
mod entries;
mod ops;
mod properties;
mod resources;
mod types;
mod use_order;

use cursor::{Cursor, checked, fault};

use super::format::{MAGIC, PRODUCER, Section, version};
use crate::ods::BytecodeReader;
use crate::{Attr, Block, Context, Ident, OpName, Result, SharedBytes, Type, ensure};

#[derive(Clone)]
struct Dialect {
    name: Ident,
    is_builtin: bool,
    /// Empty without a hook, since only that can tell what the bytes mean.
    version: Vec<u64>,
}

/// An entry of the table of op names.
#[derive(Clone)]
struct Name {
    op: OpName,
    /// Whether the writer had its definition, and so has encoded its properties by that.
    was_registered: bool,
    layout: Box<[(usize, super::properties::Form)]>,
    /// The number of the latest properties that were decoded for it, and their slots.
    latest: Option<(usize, Box<[Option<Attr>]>)>,
}

struct Reader<'a> {
    ctx: &'a mut Context,
    /// What is being read. A failure leaves it where it is, which places the error.
    at: Cursor<'a>,
    version: u64,
    is_ours: bool,
    /// Each is interned when it is first used.
    strings: Vec<(&'a [u8], Option<Ident>)>,
    dialects: Vec<Dialect>,
    names: Vec<Name>,
    entries: entries::Entries,
    properties: properties::Properties,
    resources: resources::Resources,
    scope: ops::Scope,
    use_orders: use_order::UseOrders,
}

/// Appends the ops of a file to `body`.
pub fn file(ctx: &mut Context, name: &str, bytes: &SharedBytes, body: Block) -> Result<()> {
    let file = bytes.bytes();
    let mut reader = Reader {
        ctx,
        at: Cursor { file, offset: 0, end: file.len() },
        version: 0,
        is_ours: false,
        strings: Vec::new(),
        dialects: Vec::new(),
        names: Vec::new(),
        entries: Default::default(),
        properties: Default::default(),
        resources: Default::default(),
        scope: Default::default(),
        use_orders: Default::default(),
    };
    reader.sections(bytes, body).map_err(|error| {
        let placed = format!("cannot read `{name}` at byte {}: {}", reader.at.offset, error.message());
        error.reworded(placed)
    })?;
    reader.upgrade(body)
}

impl<'a> Reader<'a> {
    fn header(&mut self) -> Result<()> {
        ensure!(super::is_bytecode(self.at.file), fault("this is not MLIR bytecode"));
        self.at.offset = MAGIC.len();
        self.version = self.at.varint()?;
        if self.version > version::LATEST {
            let (given, latest) = (self.version, version::LATEST);
            self.at.offset = MAGIC.len();
            return Err(fault(format_args!(
                "its version is {given}, and the latest that is known is {latest}"
            ))
            .note(format!("MLIR's tools write that one with `--emit-bytecode-version={latest}`")));
        }
        self.is_ours = self
            .at
            .terminated()
            .map_err(|_| fault("the name of its producer has no end"))?
            .starts_with(PRODUCER.as_bytes());
        Ok(())
    }

    fn sections(&mut self, bytes: &SharedBytes, body: Block) -> Result<()> {
        self.header()?;
        let mut sections = [None; Section::CONTENTS.len()];
        while self.at.left() > 0 {
            let (number, contents) = self.at.section()?;
            let is_first = sections[number].replace(contents).is_none();
            ensure!(is_first, fault(format_args!("there are two sections of {}", Section::CONTENTS[number])));
        }
        let section = |wanted: Section| {
            let what = Section::CONTENTS[wanted as usize];
            sections[wanted as usize].ok_or_else(|| fault(format_args!("the file has no section of {what}")))
        };
        let [strings, dialects, sizes, entries, ops] =
            [Section::Strings, Section::Dialects, Section::EntrySizes, Section::Entries, Section::Ops]
                .map(section);
        let (strings, dialects, sizes, entries, ops) = (strings?, dialects?, sizes?, entries?, ops?);
        let properties =
            (self.version >= version::PROPERTIES).then(|| section(Section::Properties)).transpose()?;
        let resources = match (section(Section::ResourceIndex), section(Section::Resources)) {
            (Err(_), Err(_)) => None,
            (index, contents) => Some((index?, contents?)),
        };

        self.within(strings, Self::string_table)?;
        self.within(dialects, Self::dialect_table)?;
        self.within(sizes, |r| r.entry_table(entries))?;
        self.list_points();
        if let Some(properties) = properties {
            self.within(properties, Self::property_table)?;
        }
        if let Some((index, contents)) = resources {
            self.within(index, |r| r.resource_table(contents, bytes))?;
        }
        self.within(ops, |r| r.top_level(body))?;
        self.keep_resources();
        Ok(())
    }

    /// Reads the whole of `part`, and comes back.
    #[inline]
    fn within<T>(&mut self, part: Cursor<'a>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.at, part);
        let value = read(self)?;
        self.at.expect_end()?;
        self.at = outer;
        Ok(value)
    }

    /// A count, and that many items.
    fn list<T, C: FromIterator<T>>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<C> {
        (0..self.at.count()?).map(|_| item(self)).collect()
    }

    /// The lengths come first, from the last string to the first. Each string ends in a zero.
    fn string_table(&mut self) -> Result<()> {
        self.strings = vec![(&[][..], None); self.at.count()?];
        for (string, _) in self.strings.iter_mut().rev() {
            let length = self.at.count()?;
            ensure!(length > 0, fault("a string lacks its last byte"));
            self.at.end -= length;
            *string = &self.at.file[self.at.end..][..length - 1];
        }
        Ok(())
    }

    #[inline]
    fn string_at(&mut self, index: u64) -> Result<Ident> {
        let index = checked("string", index, self.strings.len())?;
        let (bytes, interned) = &mut self.strings[index];
        self.entries.add_length(bytes.len());
        Ok(*interned.get_or_insert_with(|| Ident::from_bytes(self.ctx, bytes)))
    }

    fn dialect_table(&mut self) -> Result<()> {
        self.dialects = self.list(Self::dialect)?;
        if self.version >= version::OP_NAME_COUNT {
            self.at.count()?;
        }
        while self.at.left() > 0 {
            let dialect = self.dialects[self.at.index("dialect", self.dialects.len())?].name;
            for _ in 0..self.at.count()? {
                let name = self.op_name(dialect)?;
                self.names.push(name);
            }
        }
        Ok(())
    }

    fn dialect(&mut self) -> Result<Dialect> {
        let (name, has_version) = self.at.flagged_if(self.version >= version::DIALECT_VERSIONS)?;
        let (name, mut version) = (self.string_at(name)?, Vec::new());
        match has_version.then(|| self.at.nested_section(Section::DialectVersion)).transpose()? {
            Some(contents) if crate::bytecode::encoding_hook(self.ctx, name).is_some() => {
                self.within(contents, |r| {
                    while r.at.left() > 0 {
                        version.push(r.at.varint()?);
                    }
                    Ok(())
                })?
            }
            Some(contents) => _ = self.ctx.kept_versions.insert(name, contents.rest().to_vec()),
            None => {}
        }
        Ok(Dialect { name, is_builtin: name.as_str(self.ctx) == "builtin", version })
    }

    fn op_name(&mut self, dialect: Ident) -> Result<Name> {
        let (name, was_registered) = self.at.flagged_if(self.version >= version::PROPERTIES)?;
        let name = match (dialect.as_bytes(self.ctx).to_vec(), self.string_at(name)?.as_bytes(self.ctx)) {
            (dialect, []) => dialect,
            (dialect, name) => [&dialect, name].join(&b'.'),
        };
        // Many names may share a long dialect.
        self.entries.add_length(name.len());
        self.check_extent()?;
        let is_valid = !name.is_empty() && !name.contains(&0);
        ensure!(is_valid, fault("the name of an op is empty, or holds a null character"));
        let name = Ident::from_bytes(self.ctx, &name);
        let def = self.ctx.op_def(name.as_str(self.ctx));
        Ok(Name {
            op: def.map_or(OpName::Unregistered(name), OpName::Registered),
            was_registered,
            latest: None,
            layout: def.map(|def| super::properties::layout(def, self.version)).unwrap_or_default(),
        })
    }

    /// Lets each dialect that has a version bring the ops up to date.
    fn upgrade(&mut self, body: Block) -> Result<()> {
        for dialect in self.dialects.iter().filter(|it| !it.version.is_empty()) {
            let Some(hook) = crate::bytecode::encoding_hook(self.ctx, dialect.name) else { continue };
            for op in body.ops(self.ctx).collect::<Vec<_>>() {
                (hook.upgrade)(op, self.ctx, &dialect.version)?;
            }
        }
        Ok(())
    }
}

impl BytecodeReader for Reader<'_> {
    fn context(&mut self) -> &mut Context {
        self.ctx
    }

    fn dialect_version(&self) -> &[u64] {
        &self.dialects[self.entries.dialect].version
    }

    fn byte(&mut self) -> Result<u8> {
        self.at.byte()
    }

    fn varint(&mut self) -> Result<u64> {
        self.at.varint()
    }

    fn count(&mut self) -> Result<usize> {
        self.at.count()
    }

    fn blob(&mut self) -> Result<&[u8]> {
        Ok(self.at.sized()?.rest())
    }

    fn string(&mut self) -> Result<Ident> {
        let index = self.at.varint()?;
        self.string_at(index)
    }

    #[inline]
    fn ty(&mut self) -> Result<Type> {
        let index = self.at.varint()?;
        self.type_at(index)
    }

    #[inline]
    fn attr(&mut self) -> Result<Attr> {
        let index = self.at.varint()?;
        self.attr_at(index)
    }

    #[inline]
    fn optional_attr(&mut self) -> Result<Option<Attr>> {
        let (index, is_present) = self.at.flagged()?;
        is_present.then(|| self.attr_at(index)).transpose()
    }
}
