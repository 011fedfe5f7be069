//! Resources, whose blobs go straight to the output.

use std::io::{self, Read};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Append, BUILTIN, Output, Writer};
use crate::attrs::{KeptResource, KeptValue};
use crate::bytecode::format::{PADDING, Section, resource};
use crate::{Blob, Ident, Resource};

/// The builtin resources that attributes have used.
#[derive(Default)]
pub struct Resources {
    /// Each with a name that no other has.
    used: Vec<(Ident, Resource)>,
    numbers: FxHashMap<Resource, usize>,
    names: FxHashSet<Ident>,
}

impl Resources {
    pub fn name(&self, number: usize) -> Ident {
        self.used[number].0
    }
}

/// The two sections, before they are written.
#[derive(Default)]
struct Plan<'b> {
    index: Vec<u8>,
    /// The start of each value, and the blob that follows it.
    values: Vec<(Vec<u8>, Option<&'b Blob>)>,
    length: usize,
}

impl<'b> Plan<'b> {
    fn push(&mut self, key: usize, kind: u8, head: Vec<u8>, blob: Option<&'b Blob>) {
        let start = self.length;
        self.length += head.len();
        if let Some(blob) = blob {
            self.length = self.length.next_multiple_of(blob.alignment as usize) + blob.data.bytes().len();
        }
        self.index.size(key);
        self.index.size(self.length - start);
        self.index.push(kind);
        self.values.push((head, blob));
    }

    fn push_blob(&mut self, key: usize, blob: Option<&'b Blob>) {
        let mut head = Vec::new();
        if let Some(blob) = blob {
            head.varint(blob.alignment.into());
            head.size(blob.data.bytes().len());
        }
        self.push(key, resource::BLOB, head, blob);
    }
}

impl Output<'_> {
    fn align(&mut self, alignment: u32) -> io::Result<()> {
        let length = self.offset.next_multiple_of(alignment as usize) - self.offset;
        self.offset += length;
        io::copy(&mut io::repeat(PADDING).take(length as u64), &mut self.sink).map(drop)
    }
}

impl<'c> Writer<'c> {
    pub(super) fn resource_number(&mut self, resource: &Resource) -> usize {
        let (ctx, Resources { used, numbers, names }) = (self.ctx, &mut self.resources);
        *numbers.entry(resource.clone()).or_insert_with(|| {
            used.push((resource.unique_name(ctx, names), resource.clone()));
            used.len() - 1
        })
    }

    /// The groups of tools come first. The builtin resources lead the rest, so that they keep their numbers.
    pub(super) fn write_resources(&mut self, out: &mut Output) -> io::Result<()> {
        let (ctx, used, mut plan) = (self.ctx, std::mem::take(&mut self.resources.used), Plan::default());
        let groups = ctx.kept_resources.chunk_by(|a, b| (a.is_dialects, a.owner) == (b.is_dialects, b.owner));
        let (of_dialects, of_tools): (Vec<_>, Vec<_>) = groups.partition(|group| group[0].is_dialects);
        plan.index.size(of_tools.len());
        for group in of_tools {
            plan.index.size(self.string_number(group[0].owner));
            self.plan_kept(group, &mut plan);
        }
        if !used.is_empty() {
            plan.index.size(BUILTIN);
            plan.index.size(used.len());
            used.iter()
                .for_each(|(name, resource)| plan.push_blob(self.string_number(*name), resource.blob()));
        }
        for group in of_dialects {
            plan.index.size(self.dialect_number(group[0].owner.as_bytes(ctx)));
            self.plan_kept(group, &mut plan);
        }
        if plan.values.is_empty() {
            return Ok(());
        }

        out.section(Section::ResourceIndex, &[&plan.index])?;
        let alignment = plan.values.iter().filter_map(|it| Some(it.1?.alignment)).max().unwrap_or(1);
        let mut header = vec![Section::Resources as u8 | Section::ALIGNED];
        header.size(plan.length);
        header.varint(alignment.into());
        out.write(&header)?;
        out.align(alignment)?;
        for (head, blob) in plan.values {
            out.write(&head)?;
            if let Some(blob) = blob {
                out.align(blob.alignment)?;
                out.write(blob.data.bytes())?;
            }
        }
        Ok(())
    }

    fn plan_kept<'b>(&mut self, group: &'b [KeptResource], plan: &mut Plan<'b>) {
        plan.index.size(group.len());
        for entry in group {
            let key = self.string_number(entry.key);
            match entry.value {
                KeptValue::Blob(ref blob) => plan.push_blob(key, Some(blob)),
                KeptValue::Bool(value) => plan.push(key, resource::BOOL, vec![value.into()], None),
                KeptValue::String(text) => {
                    let mut head = Vec::new();
                    head.size(self.string_number(text));
                    plan.push(key, resource::STRING, head, None);
                }
            }
        }
    }
}
