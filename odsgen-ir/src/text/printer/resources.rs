//! The `{-# … #-}` section at the end of a file.

use rustc_hash::FxHashSet;

use super::Printer;
use crate::Blob;
use crate::attrs::{KeptResource, KeptValue};

/// The text of a blob has quotes, `0x` and four bytes of alignment.
fn text_length(blob: &Blob) -> usize {
    12 + 2 * blob.data.bytes().len()
}

impl Printer<'_> {
    /// The spelling of each resource's name, made unique. The buffer must be empty.
    pub(super) fn name_resources(&mut self) -> Vec<Vec<u8>> {
        let mut taken = FxHashSet::default();
        let names = self.aliases.resources.clone().into_iter().map(|resource| {
            self.print_keyword_or_string(resource.unique_name(self.ctx, &mut taken).as_bytes(self.ctx));
            std::mem::take(&mut self.out)
        });
        names.collect()
    }

    pub(super) fn print_resources(&mut self, names: &[Vec<u8>]) {
        let ctx = self.ctx;
        let resources = std::mem::take(&mut self.aliases.resources);
        let fits = |length: usize| length as u64 <= self.limits.resource_length;
        let mut blobs: Vec<_> =
            names.iter().zip(&resources).filter_map(|(name, it)| Some((name, it.blob()?))).collect();
        blobs.retain(|(_, blob)| fits(text_length(blob)));
        let is_short = |it: &&KeptResource| match &it.value {
            KeptValue::Bool(value) => fits(value.to_string().len()),
            KeptValue::String(text) => fits(text.as_bytes(ctx).len() + 2),
            KeptValue::Blob(blob) => fits(text_length(blob)),
        };
        let (dialects, external): (Vec<_>, Vec<_>) =
            ctx.kept_resources.iter().filter(is_short).partition(|it| it.is_dialects);
        let has_dialects = !blobs.is_empty() || !dialects.is_empty();
        if !has_dialects && external.is_empty() {
            return;
        }
        let same_owner = |a: &&KeptResource, b: &&KeptResource| a.owner == b.owner;
        self.write("\n{-#");
        self.indent();
        if has_dialects {
            self.newline();
            let builtin = (!blobs.is_empty()).then_some(None);
            let owners = builtin.into_iter().chain(dialects.chunk_by(same_owner).map(Some));
            self.print_group("dialect_resources", owners, |p, kept| match kept {
                Some(entries) => p.print_kept_resources(entries),
                None => p.print_group("builtin", &blobs, |p, (name, blob)| {
                    p.out.extend_from_slice(name);
                    p.write(": ");
                    p.print_blob(blob);
                }),
            });
        }
        if !external.is_empty() {
            self.write(if has_dialects { "," } else { "" });
            self.newline();
            self.print_group("external_resources", external.chunk_by(same_owner), Self::print_kept_resources);
        }
        self.write("\n#-}\n");
    }

    fn print_blob(&mut self, blob: &Blob) {
        self.print_hex_string(&[&blob.alignment.to_le_bytes(), blob.data.bytes()]);
    }

    fn print_kept_resources(&mut self, of_one_owner: &[&KeptResource]) {
        let ctx = self.ctx;
        self.print_group(of_one_owner[0].owner.as_str(ctx), of_one_owner, |p, entry| {
            p.print_keyword_or_string(entry.key.as_bytes(ctx));
            p.write(": ");
            match &entry.value {
                KeptValue::Bool(value) => write!(p, "{value}"),
                KeptValue::String(text) => p.print_string(text.as_bytes(ctx)),
                KeptValue::Blob(blob) => p.print_blob(blob),
            }
        });
    }

    /// Writes `name: {`, the items a line each, and `}`.
    fn print_group<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        self.print_keyword_or_string(name);
        self.write(": {");
        self.indent();
        for (position, item) in items.into_iter().enumerate() {
            self.write(if position > 0 { "," } else { "" });
            self.newline();
            print(self, item);
        }
        self.dedent();
        self.newline();
        self.write("}");
    }
}
