//! What a name means, in Markdown.

use super::analysis::Analysis;
use super::parts;
use crate::markdown::{inline, prose};
use crate::source::Span;
use crate::tablegen::{Declared, Lexeme, Record, lexemes};
use crate::{emit, ods, reference};

/// The most lines of a declaration that are quoted.
const QUOTED_LINES: usize = 12;

impl Analysis {
    /// The name at `point`, and what there is to say of it.
    pub fn hover(&self, point: Span) -> Option<(Span, String)> {
        let found = self.name_at(point)?;
        let name = *found.declarations.first()?;
        let instance =
            self.index.instances.iter().find(|it| it.0 == found.at).map(|it| self.records.get(it.1));
        let named = || {
            let mut defs = self.records.defs().filter(|it| it.span() == name && !it.is_anonymous());
            let first = defs.next()?;
            Some(defs.find(|it| it.name() == self.sources.text(found.at)).unwrap_or(first))
        };
        let paragraphs = match (instance.or_else(named), self.declaration(name).map(|it| it.kind)) {
            (_, Some(Declared::Part)) => self.part(name),
            (Some(record), _) if record.dialect().is_some() => self.definition(record),
            (record, _) => {
                [self.quote(name)].into_iter().chain(record.into_iter().flat_map(meaning)).collect()
            }
        };
        let paragraphs: Vec<_> =
            paragraphs.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty()).collect();
        Some((found.at, paragraphs.join("\n\n")))
    }

    fn part(&self, name: Span) -> Vec<String> {
        let mut all = parts::owners(&self.records, &self.sources).flat_map(parts::of);
        let Some((_, part)) = all.find(|(it, _)| it.span() == name) else { return vec![self.quote(name)] };
        let constraint = part.value.as_record().map(|it| it.record("constraint").unwrap_or(it));
        [code("tablegen", self.sources.text(part.span()))]
            .into_iter()
            .chain(constraint.into_iter().flat_map(meaning))
            .collect()
    }

    /// A model lives only while its thread does, so the dialect is read once more.
    fn definition(&self, record: Record) -> Vec<String> {
        let (span, dialect, mut paragraphs) = (record.span(), record.dialect(), Vec::new());
        self.job.clone().run_with(dialect.map(Record::name), |model, options| {
            paragraphs.extend(reference::entry(model, span));
            paragraphs.extend(emit::signatures(model, options.hooks, span).map(|it| code("rust", &it)));
        });
        if paragraphs.is_empty() {
            paragraphs.push(format!("### {}", inline(&format!("`{}`", record.ir_name()))));
            paragraphs.extend(meaning(record));
            paragraphs
                .extend(record.text("assemblyFormat").map(|it| code("text", &ods::dedent(it.as_str()))));
        }
        paragraphs
    }

    /// The head of the statement that declares `name`, or else its line, under the comments above it.
    fn quote(&self, name: Span) -> String {
        let whole = self.declaration(name).map_or(name, |it| it.whole);
        let Some(file) = self.sources.file(whole) else { return String::new() };
        let (text, bytes) = (file.text(), file.range_of(whole));
        let start = bytes.start - file.line_before(bytes.start).1.len();
        let body = lexemes(&text[bytes.clone()]).find(|it| matches!(it.0, Lexeme::Punct(b'{')));
        let end = match body {
            _ if whole == name => text[bytes.end..].find('\n').map_or(text.len(), |at| bytes.end + at),
            Some((_, brace)) => bytes.start + brace.start,
            None => bytes.end,
        };
        let comments = text[..start].lines().rev().take_while(|it| it.trim_start().starts_with("//"));
        let mut lines: Vec<_> = comments.take(QUOTED_LINES).collect();
        lines.reverse();
        lines.extend(text[start..end].lines().take(QUOTED_LINES));
        code("tablegen", &ods::dedent(&lines.join("\n")))
    }
}

/// What a constraint, a trait or a dialect says of itself.
fn meaning(record: Record) -> Vec<String> {
    let cpp = ["cppType", "storageType"].map(|field| record.str(field)).into_iter().find(|it| !it.is_empty());
    let text = ["summary", "description"].map(|field| prose(&ods::dedent(record.str(field))));
    text.into_iter().chain(cpp.map(|it| inline(&format!("In C++: `{it}`")))).collect()
}

/// A fenced block, which nothing in `text` can end.
fn code(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
