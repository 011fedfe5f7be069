//! `dense_resource`, and the `{-# … #-}` section that gives resources their contents.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::attrs::{KeptResource, KeptValue};
use crate::ods::DialectDef;
use crate::{Attr, Blob, Buffer, Ident, Resource, Result, Type};

/// The builtin resources of one text, by name.
pub(super) type Resources = FxHashMap<Ident, Resource>;

impl Parser<'_> {
    fn resource(&mut self, name: Ident) -> Resource {
        self.resources.entry(name).or_insert_with(|| Resource::new(name)).clone()
    }

    /// `<name>` in text that is kept. Whatever type follows stays a part of that text.
    pub(super) fn parse_untyped_resource(&mut self) -> Result<Attr> {
        let name = self.parse_angled(Self::parse_keyword_or_string)?;
        let resource = self.resource(name);
        Ok(Attr::dense_resource(self.ctx, Type::NONE, resource))
    }

    /// `<name> : type`
    pub(super) fn parse_dense_resource(&mut self, ty: Option<Type>) -> Result<Attr> {
        let name = self.parse_angled(Self::parse_keyword_or_string)?;
        let offset = self.offset();
        let ty = ty.map_or_else(|| self.parse_colon_type(), Ok)?;
        if !ty.is_shaped(self.ctx) {
            return Err(self.error_at(
                offset,
                format!("a resource needs a shaped type, not `{}`", ty.display(self.ctx)),
            ));
        }
        let resource = self.resource(name);
        Ok(Attr::dense_resource(self.ctx, ty, resource))
    }

    /// `{-# section: { owner: { key: value } } #-}`
    pub(super) fn parse_file_metadata(&mut self) -> Result<()> {
        self.parse_list("{-#", "#-}", |p| {
            let is_dialect = p.eat("dialect_resources");
            if !is_dialect && !p.eat("external_resources") {
                return Err(p.expected("`dialect_resources` or `external_resources`"));
            }
            p.expect(":")?;
            p.parse_list("{", "}", |p| {
                let is_builtin = is_dialect && p.at("builtin");
                // Only an attribute can refer to a resource.
                let may_own = |it: &&DialectDef| {
                    it.name == p.peek() && (it.keeps_unknown_attrs || !it.attrs.is_empty())
                };
                if is_dialect && !is_builtin && !p.ctx.dialects().iter().any(may_own) {
                    return Err(
                        p.error(format!("`{}` is not a registered dialect that has resources", p.peek()))
                    );
                }
                let owner = p.parse_keyword_or_string()?;
                p.expect(":")?;
                p.parse_list("{", "}", |p| {
                    if is_builtin {
                        p.parse_builtin_resource()
                    } else {
                        p.parse_kept_resource(is_dialect, owner)
                    }
                })
            })
        })?;
        KeptResource::merge(&mut self.ctx.kept_resources);
        Ok(())
    }

    fn parse_kept_resource(&mut self, is_dialects: bool, owner: Ident) -> Result<()> {
        let key = self.parse_keyword_or_string()?;
        self.expect(":")?;
        if !(self.at_string() || self.at("true") || self.at("false")) {
            return Err(self.expected("a string, `true` or `false`"));
        }
        let start = self.save();
        let value = if !self.at_string() {
            KeptValue::Bool(self.bump() == "true")
        } else if let Ok(blob) = self.parse_blob() {
            KeptValue::Blob(blob)
        } else {
            self.restore(start);
            KeptValue::String(self.parse_string_ident()?)
        };
        self.ctx.kept_resources.push(KeptResource { is_dialects, owner, key, value });
        Ok(())
    }

    /// `"0x…"`, where the first four bytes are the alignment.
    fn parse_blob(&mut self) -> Result<Blob> {
        let offset = self.offset();
        self.parse_hex_string()?
            .split_first_chunk()
            .map(|(alignment, data)| Blob {
                alignment: u32::from_le_bytes(*alignment),
                data: Buffer::new(data).into(),
            })
            .filter(|blob| blob.alignment.is_power_of_two())
            .ok_or_else(|| {
                self.error_at(offset, "a resource starts with four bytes of alignment, a power of two")
            })
    }

    /// `name: blob`
    fn parse_builtin_resource(&mut self) -> Result<()> {
        let name = self.parse_keyword_or_string()?;
        self.expect(":")?;
        let (offset, blob) = (self.offset(), self.parse_blob()?);
        let filled = self.resource(name).fill(blob);
        filled.map_err(|_| {
            self.error_at(offset, format!("the resource `{}` is given twice", name.as_str(self.ctx)))
        })
    }

    /// Runs `parse` on a text that names the distinct attributes and the resources of a file around it. Also gives
    /// the depth of what was read.
    #[cfg(feature = "bytecode")]
    pub(crate) fn with_names<T>(
        &mut self,
        distinct: FxHashMap<u64, Attr>,
        resources: &mut Resources,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, u32)> {
        (self.aliases.distinct, self.resources) = (distinct, std::mem::take(resources));
        let parsed = parse(self);
        *resources = std::mem::take(&mut self.resources);
        Ok((parsed?, self.aliases.deepest))
    }
}
