//! Resources, whose blobs stay where they are in the file.

use rustc_hash::FxHashMap;

use super::{Cursor, Reader, fault};
use crate::attrs::{KeptResource, KeptValue};
use crate::bytecode::format::resource;
use crate::ods::BytecodeReader;
use crate::{Blob, Buffer, Ident, Resource, Result, SharedBytes, ensure};

#[derive(Default)]
pub struct Resources {
    /// Those of all dialects, by the number that attributes give. Only the builtin dialect's can be used.
    by_number: Vec<Option<Resource>>,
    /// The builtin ones, for attributes that are text.
    pub by_name: FxHashMap<Ident, Resource>,
    kept: Vec<KeptResource>,
}

impl Resources {
    /// The same resources, for attributes to refer to.
    pub fn fork(&self) -> Self {
        Self { by_number: self.by_number.clone(), by_name: self.by_name.clone(), kept: Vec::new() }
    }
}

impl<'a> Reader<'a> {
    /// The groups of tools come first, and those of dialects fill the rest.
    pub(super) fn resource_table(&mut self, mut contents: Cursor<'a>, file: &SharedBytes) -> Result<()> {
        for _ in 0..self.at.count()? {
            let owner = self.string()?;
            for _ in 0..self.at.count()? {
                let (key, value) = self.resource_entry(&mut contents, file)?;
                self.resources.kept.extend(value.map(|value| KeptResource {
                    is_dialects: false,
                    owner,
                    key,
                    value,
                }));
            }
        }
        while self.at.left() > 0 {
            let dialect = &self.dialects[self.at.index("dialect", self.dialects.len())?];
            let (owner, is_builtin) = (dialect.name, dialect.is_builtin);
            for _ in 0..self.at.count()? {
                let (key, value) = self.resource_entry(&mut contents, file)?;
                let resource = match is_builtin {
                    true => Some(self.builtin_resource(key, value)?),
                    false => {
                        let kept = value.map(|value| KeptResource { is_dialects: true, owner, key, value });
                        self.resources.kept.extend(kept);
                        None
                    }
                };
                self.resources.by_number.push(resource);
            }
        }
        Ok(())
    }

    fn builtin_resource(&mut self, key: Ident, value: Option<KeptValue>) -> Result<Resource> {
        let (resource, name) = (Resource::new(key), key.as_str(self.ctx));
        match value {
            Some(KeptValue::Blob(blob)) => _ = resource.fill(blob),
            Some(_) => return Err(fault(format_args!("the builtin resource `{name}` is not a blob"))),
            None => {}
        }
        let is_first = self.resources.by_name.insert(key, resource.clone()).is_none();
        ensure!(is_first, fault(format_args!("the resource `{name}` is given twice")));
        Ok(resource)
    }

    /// A key, and its value unless it is only declared.
    fn resource_entry(
        &mut self,
        contents: &mut Cursor<'a>,
        file: &SharedBytes,
    ) -> Result<(Ident, Option<KeptValue>)> {
        let (key, bytes, kind) = (self.string()?, contents.take(self.at.varint()?)?, self.at.byte()?);
        let value = |r: &mut Self| match kind {
            resource::BLOB => r.resource_blob(file).map(KeptValue::Blob),
            resource::BOOL => r.bool().map(KeptValue::Bool),
            resource::STRING => r.string().map(KeptValue::String),
            _ => Err(fault(format_args!("no kind of resource has the code {kind}"))),
        };
        Ok((key, (bytes.left() > 0).then(|| self.within(bytes, value)).transpose()?))
    }

    fn resource_blob(&mut self, file: &SharedBytes) -> Result<Blob> {
        let (alignment, length) = (self.at.varint()?, self.at.varint()?);
        // MLIR may give an empty blob no alignment.
        let alignment = alignment.max((length == 0).into());
        let (alignment, bytes) = (self.at.align(alignment)?, self.at.take(length)?);
        // The file itself may lie anywhere in memory, and numbers must be aligned to be viewed.
        let is_aligned =
            bytes.rest().as_ptr().addr().is_multiple_of(align_of::<u64>().min(alignment as usize));
        let data =
            if is_aligned { file.slice(bytes.offset..bytes.end) } else { Buffer::new(bytes.rest()).into() };
        Ok(Blob { alignment, data })
    }

    pub(super) fn resource(&mut self) -> Result<Resource> {
        let all = &self.resources.by_number;
        all[self.at.index("resource", all.len())?].clone().ok_or_else(|| fault("expected a builtin resource"))
    }

    pub(super) fn keep_resources(&mut self) {
        self.ctx.kept_resources.append(&mut self.resources.kept);
        KeptResource::merge(&mut self.ctx.kept_resources);
    }
}
