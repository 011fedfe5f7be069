//! Reads the text of pipelines and of options.
//!
//! ```text
//! pipeline ::= op-name `(` (entry (`,` entry)*)? `)`
//! entry    ::= pipeline | pass-name (`{` (key (`=` value)?)* `}`)?
//! ```
//!
//! Spaces part options, and commas part the members of a list. Quotes and brackets keep a value together.

use odsgen_ir::ods::OpDef;
use odsgen_ir::pass::Anchor;
use odsgen_ir::{Context, Diagnostic, MAX_NESTING, Position, Result, Source, ensure};

use super::pipeline::{nestable, resolved};
use super::registry::Offer;
use super::{Holds, Pipeline, Registry, Step};

/// Every piece of text here is a slice of `source`, which gives its position.
pub(super) struct Reader<'s> {
    registry: &'s Registry,
    source: Source<'s>,
    rest: &'s str,
    /// How many pipelines lie around `rest`.
    depth: u32,
}

impl<'s> Reader<'s> {
    pub fn new(registry: &'s Registry, source: Source<'s>) -> Self {
        Self { registry, source, rest: source.text, depth: 0 }
    }

    fn place(&self, piece: &str, error: Diagnostic) -> Diagnostic {
        let before = &self.source.text[..piece.as_ptr().addr() - self.source.text.as_ptr().addr()];
        let line = self.source.first_line + before.matches('\n').count() as u32;
        let column = before.rsplit('\n').next().map_or(0, str::len) as u32 + 1;
        error.or_at_position(Position { file: self.source.name.to_owned(), line, column })
    }

    fn error(&self, piece: &str, message: impl Into<String>) -> Diagnostic {
        self.place(piece, Diagnostic::new(message))
    }

    fn sees(&mut self, punctuation: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.starts_with(punctuation)
    }

    fn eat(&mut self, punctuation: char) -> bool {
        let is_there = self.sees(punctuation);
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }

    fn name(&mut self) -> Result<&'s str> {
        let text = self.rest.trim_start();
        let end = text.find(|it: char| it.is_whitespace() || "(){},=".contains(it)).unwrap_or(text.len());
        ensure!(end > 0, self.error(text, "expected the name of a pass or of an op"));
        self.rest = &text[end..];
        Ok(&text[..end])
    }

    pub fn whole_pipeline(mut self, ctx: &mut Context) -> Result<Pipeline> {
        if self.rest.trim().is_empty() {
            return Ok(Pipeline::new());
        }
        let whole = self.rest.trim();
        let name = self.name()?;
        if !self.sees('(') {
            let error = self.error(name, "a pipeline starts with the op that it runs on");
            return Err(error.note(format!("did you mean `builtin.module({whole})`?")));
        }
        let pipeline = self.pipeline(name, ctx)?;
        let rest = self.rest.trim_start();
        ensure!(rest.is_empty(), self.error(rest, "the pipeline has ended before this"));
        Ok(pipeline)
    }

    pub fn flag(mut self, ctx: &mut Context) -> Result<Pipeline> {
        self.rest = self.rest.trim_start_matches('-');
        let name = self.name()?;
        self.eat('=');
        self.offer(name, unwrapped(self.rest, "{"), ctx)
    }

    /// Reads passes that no op and no parentheses surround.
    fn bare_passes(mut self, ctx: &mut Context) -> Result<Pipeline> {
        self.descend(self.rest)?;
        let mut pipeline = Pipeline::new();
        while !self.rest.trim().is_empty() {
            pipeline = self.entry(pipeline, None, ctx)?;
        }
        Ok(pipeline)
    }

    fn descend(&mut self, piece: &str) -> Result<()> {
        ensure!(
            self.depth <= MAX_NESTING,
            self.error(piece, format!("pipelines nest at most {MAX_NESTING} deep"))
        );
        self.depth += 1;
        Ok(())
    }

    /// Reads from the `(` after the name of an op.
    fn pipeline(&mut self, anchor: &'s str, ctx: &mut Context) -> Result<Pipeline> {
        let depth = self.depth;
        self.descend(anchor)?;
        let own = match ctx.op_def(anchor) {
            _ if anchor == "any" => None,
            Some(def) if depth == 0 => Some(def),
            _ => Some(nestable(anchor, ctx).map_err(|error| self.not_an_anchor(anchor, error))?),
        };
        let (mut pipeline, opening) = (Pipeline::on(anchor), self.rest);
        self.eat('(');
        while !self.eat(')') {
            ensure!(!self.rest.is_empty(), self.error(opening, "this `(` is never closed"));
            pipeline = self.entry(pipeline, own, ctx)?;
        }
        self.depth = depth;
        Ok(pipeline)
    }

    /// Appends the next pass or pipeline.
    fn entry(&mut self, pipeline: Pipeline, own: Option<&OpDef>, ctx: &mut Context) -> Result<Pipeline> {
        let is_parted = pipeline.entries.is_empty() || self.eat(',');
        ensure!(is_parted, self.error(self.rest, "expected `,` or `)`").note(HOW_TO_GIVE_OPTIONS));
        let name = self.name()?;
        Ok(match self.sees('(') {
            true => pipeline.nest(self.pipeline(name, ctx)?),
            false => pipeline.then(self.pass(name, own, ctx)?),
        })
    }

    fn not_an_anchor(&self, name: &str, error: Diagnostic) -> Diagnostic {
        let error = self.place(name, error);
        if self.registry.get(name).is_ok() { error.note(HOW_TO_GIVE_OPTIONS) } else { error }
    }

    fn pass(&mut self, name: &'s str, own: Option<&OpDef>, ctx: &mut Context) -> Result<Pipeline> {
        let length = if self.sees('{') { self.group_length(self.rest)? } else { 0 };
        let options;
        (options, self.rest) = self.rest.split_at(length);
        let pipeline = self.offer(name, unwrapped(options, "{"), ctx)?;
        pipeline.steps().into_iter().for_each(|step| step.register_dialects(ctx));
        if let (Ok(Offer::Pass(step)), Some(own)) = (self.registry.get(name), own) {
            let (wanted, nest) = match resolved(&step, ctx).map_err(|error| self.place(name, error))? {
                Anchor::Any => return Ok(pipeline),
                anchor if anchor.accepts(ctx, own) => return Ok(pipeline),
                Anchor::Op(op) => (format!("`{op}`"), op),
                Anchor::Interface(interface) => (format!("ops with `{interface}`"), "any"),
            };
            let error = self.error(name, format!("`{name}` runs on {wanted}, not on `{}`", own.name));
            return Err(error.note(format!("did you mean `{nest}({name})`?")));
        }
        Ok(pipeline)
    }

    fn offer(&self, name: &str, options: &'s str, ctx: &mut Context) -> Result<Pipeline> {
        match self.registry.get(name).map_err(|error| self.place(name, error))? {
            Offer::Pipeline { pipeline, .. } if options.is_empty() => Ok(pipeline),
            Offer::Pipeline { .. } => Err(self.error(options, format!("`{name}` has no options"))),
            Offer::Pass(mut step) => {
                self.options(&mut step, options, ctx).map(|()| Pipeline::new().pass(step))
            }
        }
    }

    fn options(&self, step: &mut Step, text: &'s str, ctx: &mut Context) -> Result<()> {
        let (pass, pipelines, mut options) = (step.name(), step.pipeline_options, step.options());
        let names: Vec<_> = options.iter().map(|(field, _)| field.name).collect();
        let mut lists = Vec::new();
        for setting in self.split(text, char::is_whitespace)?.into_iter().filter(|it| !it.is_empty()) {
            let (key, text) = setting.split_once('=').unwrap_or((setting, &setting[setting.len()..]));
            let Some((_, value)) = options.iter_mut().find(|(field, _)| field.name == key) else {
                let error = self.error(key, format!("`{pass}` has no option `{key}`"));
                return Err(error.suggest(key, names.iter().copied()).note(match names[..] {
                    [] => "it has no options".to_owned(),
                    _ => format!("it has `{}`", names.join("`, `")),
                }));
            };
            // A list that is given again goes on.
            if !lists.contains(&key) && value.clear_list() {
                lists.push(key);
            }
            let members = match unwrapped(text, "{") {
                _ if !lists.contains(&key) => vec![text],
                "" => Vec::new(),
                list => self.split(list, |it| it == ',')?,
            };
            for member in members {
                let inner = Reader { rest: unwrapped(member, "{\"'"), ..*self };
                let text = inner.rest;
                match pipelines.iter().find(|it| it.0 == key) {
                    Some((_, Holds::Passes)) => _ = inner.bare_passes(ctx)?,
                    Some((_, Holds::Pipeline)) => _ = inner.whole_pipeline(ctx)?,
                    None => {}
                }
                value.set(text).map_err(|error| {
                    let error = self.place(member, error);
                    let is_run_on = member.contains(',') && member.contains('=');
                    if is_run_on { error.note("options are parted by spaces, not by commas") } else { error }
                })?;
            }
        }
        Ok(())
    }

    /// The pieces between the separators that are in no quotes or brackets.
    fn split<'t>(&self, text: &'t str, is_separator: fn(char) -> bool) -> Result<Vec<&'t str>> {
        let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
        while let Some(next) = text[at..].chars().next() {
            if closer(next).is_some() {
                at += self.group_length(&text[at..])?;
                continue;
            }
            if is_separator(next) {
                pieces.push(&text[start..at]);
                start = at + next.len_utf8();
            }
            at += next.len_utf8();
        }
        pieces.push(&text[start..]);
        Ok(pieces)
    }

    fn group_length(&self, text: &str) -> Result<usize> {
        group_length(text).ok_or_else(|| self.error(text, format!("this `{}` is never closed", &text[..1])))
    }
}

const HOW_TO_GIVE_OPTIONS: &str =
    "commas part passes, and options stand in braces: `first{key=value},second`";

fn closer(opener: char) -> Option<char> {
    match opener {
        '{' => Some('}'),
        '(' => Some(')'),
        '[' => Some(']'),
        '"' | '\'' => Some(opener),
        _ => None,
    }
}

/// The length of the quotes or brackets that `text` starts with, if they are closed.
fn group_length(text: &str) -> Option<usize> {
    let mut awaited = Vec::new();
    for (at, next) in text.char_indices() {
        match awaited.last() {
            Some(&last) if last == next => drop(awaited.pop()),
            Some('"' | '\'') => {}
            _ => awaited.extend(closer(next)),
        }
        if awaited.is_empty() {
            return Some(at + 1);
        }
    }
    None
}

/// What is inside, if all of `text` is in a pair that starts with one of `openers`.
fn unwrapped<'t>(text: &'t str, openers: &str) -> &'t str {
    let text = text.trim();
    match text.chars().next().filter(|&it| openers.contains(it) && group_length(text) == Some(text.len())) {
        Some('{') => text[1..text.len() - 1].trim(),
        Some(_) => &text[1..text.len() - 1],
        None => text,
    }
}
