//! Finds a name in every compilation that reads its file, and renames it if that breaks nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::Range;

use super::analysis::{Analysis, Job};
use super::parts::Spelling;
use super::position::range_of;
use crate::front_end::is_tc;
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
    places: BTreeMap<(usize, usize), (Range, Spelling)>,
}

impl Occurrences {
    /// Adds what `analysis` ties to `names`, or to a place that is known already. Returns the files of the
    /// user's that have gained a place.
    pub fn search(&mut self, analysis: &Analysis, names: &[Span]) -> BTreeSet<PathBuf> {
        let known = self.files.iter().flat_map(|(path, it)| {
            analysis
                .files_from(path)
                .flat_map(|file| it.places.keys().map(|&(start, end)| file.span_of(start..end)))
        });
        let seeds: BTreeSet<_> = known.chain(names.iter().copied()).collect();
        self.searched.extend((!seeds.is_empty()).then(|| analysis.job.clone()));
        let mut grown = BTreeSet::new();
        for span in analysis.occurrences(seeds) {
            let Some((path, file)) = analysis.path_at(span).zip(analysis.sources.file(span)) else {
                continue;
            };
            let new = || InFile { text: file.text().into(), places: BTreeMap::new() };
            let bytes = file.range_of(span);
            let places = &mut self.files.entry(path.into()).or_insert_with(new).places;
            let place = (range_of(file, span), analysis.spelling(span));
            if places.insert((bytes.start, bytes.end), place).is_none() && !analysis.sources.is_library(span)
            {
                grown.insert(path.into());
            }
        }
        grown
    }

    pub fn places(&self) -> impl Iterator<Item = (&PathBuf, Range, Spelling)> {
        self.files.iter().flat_map(|(path, it)| it.places.values().map(move |it| (path, it.0, it.1)))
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
            for (&(start, end), (_, spelling)) in places.iter().rev() {
                if text.get(start..end) != Some(&spelling.of(old)) {
                    return Err(format!("`{old}` is put together from pieces in `{}`", path.display()));
                }
                text.replace_range(start..end, &spelling.of(new));
            }
            unsaved.0.insert(path.clone(), text.into());
        }
        let unsaved = Arc::new(unsaved);
        let mut words = BTreeMap::new();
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
            for (place, is_known) in words_spelt(&before, old) {
                *words.entry(place).or_default() |= is_known;
            }
        }
        match words.into_iter().find(|(_, is_known): &(_, bool)| !is_known) {
            Some(((path, line, _), _)) => Err(format!(
                "{}:{line} has `{old}` in text that is not evaluated, so it cannot be told whether that is the same name",
                path.display()
            )),
            None => Ok(()),
        }
    }
}

/// The file, line and byte of each word `name`, and whether its meaning is known. An error or an `#ifdef` may hide it.
fn words_spelt(analysis: &Analysis, name: &str) -> Vec<((PathBuf, usize, usize), bool)> {
    let mut words = Vec::new();
    for file in analysis.sources.files().iter().filter(|it| !is_tc(it.path()) && it.text().contains(name)) {
        let path = analysis.path_at(file.span()).filter(|_| !analysis.sources.is_library(file.span()));
        let Some(path) = path else { continue };
        for (_, bytes) in lexemes(file.text()).filter(|it| file.text().get(it.1.clone()) == Some(name)) {
            let place = (path.into(), file.line_before(bytes.start).0 + 1, bytes.start);
            words.push((place, analysis.name_at(file.span_of(bytes)).is_some()));
        }
    }
    words
}

/// For each use in the order of the text, the number of its declaration. Renaming must leave these as they are.
fn ties(analysis: &Analysis) -> Vec<usize> {
    let declared: BTreeSet<_> = analysis.index.uses.iter().map(|it| it.of).collect();
    let declared = Vec::from_iter(declared);
    let uses: BTreeSet<_> = analysis.index.uses.iter().map(|it| (it.at, it.of)).collect();
    uses.into_iter().map(|(_, of)| declared.partition_point(|it| *it < of)).collect()
}
