//! Finds a name in every compilation that reads its file, and renames it if that breaks nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::Range;

use super::analysis::{Analysis, Job};
use super::position::range_of;
use crate::source::Span;
use crate::tablegen::{Lexeme, lexemes};

/// The places of one name.
#[derive(Default)]
pub struct Occurrences {
    files: BTreeMap<PathBuf, InFile>,
    /// The compilations that were searched.
    searched: Vec<Job>,
}

struct InFile {
    text: String,
    /// By their first byte and their end.
    places: BTreeMap<(usize, usize), Range>,
}

impl Occurrences {
    /// Adds what `analysis` ties to `names`, or to a place that is known already.
    pub fn search(&mut self, analysis: &Analysis, names: &[Span]) {
        let known = self.files.iter().flat_map(|(path, it)| {
            analysis
                .files_from(path)
                .flat_map(|file| it.places.keys().map(|&(start, end)| file.span_of(start..end)))
        });
        let seeds: BTreeSet<_> = known.chain(names.iter().copied()).collect();
        for span in analysis.occurrences(seeds) {
            let Some((path, file)) = analysis.path_at(span).zip(analysis.sources.file(span)) else {
                continue;
            };
            let new = || InFile { text: file.text().into(), places: BTreeMap::new() };
            let bytes = file.range_of(span);
            self.files
                .entry(path.into())
                .or_insert_with(new)
                .places
                .insert((bytes.start, bytes.end), range_of(file, span));
        }
        self.searched.push(analysis.job.clone());
    }

    pub fn places(&self) -> impl Iterator<Item = (&PathBuf, Range)> {
        self.files.iter().flat_map(|(path, it)| it.places.values().map(move |&range| (path, range)))
    }

    /// Fails, with the reason, if the files would be the worse for having `new` in place of `old`.
    pub fn check_renaming(&self, old: &str, new: &str) -> Result<(), String> {
        if !matches!(lexemes(new).next(), Some((Lexeme::Word, range)) if range == (0..new.len())) {
            return Err(format!("`{new}` is not a name"));
        }
        let Some(job) = self.searched.first() else { return Ok(()) };
        let mut unsaved = (*job.unsaved).clone();
        for (path, InFile { text, places }) in &self.files {
            let mut text = text.clone();
            for &(start, end) in places.keys().rev() {
                if text.get(start..end) != Some(old) {
                    return Err(format!("`{old}` is put together from pieces in `{}`", path.display()));
                }
                text.replace_range(start..end, new);
            }
            unsaved.0.insert(path.clone(), text.into());
        }
        let unsaved = Arc::new(unsaved);
        for job in &self.searched {
            let (before, after) = (job.clone().run(), Job { unsaved: unsaved.clone(), ..job.clone() }.run());
            let is_new =
                |message: &&String| before.errors().all(|it| it.message.replace(old, new) != **message);
            if after.errors().count() > before.errors().count() {
                let message = after.errors().map(|it| &it.message).find(is_new).map_or("", |it| it);
                return Err(format!("renaming `{old}` to `{new}` would give an error: {message}"));
            }
            // A name that hides another gives no error, but its uses then lead elsewhere.
            if before.errors().next().is_none() && ties(&after) != ties(&before) {
                return Err(format!("`{new}` already stands for something where `{old}` is used"));
            }
        }
        Ok(())
    }
}

/// For each use in the order of the text, the number of its declaration. Renaming must leave these as they are.
fn ties(analysis: &Analysis) -> Vec<usize> {
    let declared: BTreeSet<_> = analysis.index.uses.iter().map(|it| it.of).collect();
    let declared = Vec::from_iter(declared);
    let uses: BTreeSet<_> = analysis.index.uses.iter().map(|it| (it.at, it.of)).collect();
    uses.into_iter().map(|(_, of)| declared.partition_point(|it| *it < of)).collect()
}
