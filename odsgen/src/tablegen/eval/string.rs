//! The operators on strings. Where a result reuses text, it keeps that text's place in the source.

use std::fmt::Write;

use regex_lite::Regex;
use smallvec::SmallVec;

use super::{Evaluator, plural};
use crate::source::Span;
use crate::tablegen::heap::{Origin, StrId, Val};
use crate::tablegen::shape::Ty;
use crate::tablegen::syntax::token::Operator;
use crate::tablegen::{RecordId, limits};

impl Evaluator {
    pub(super) fn concat_strings(&mut self, base: usize, span: Span) -> Option<Val> {
        let mut pieces = SmallVec::<[StrId; 16]>::new();
        for operand in &self.stack[base..] {
            let Val::Str(piece) = *operand else { return None };
            pieces.push(piece);
        }
        Some(self.join(&pieces, span))
    }

    pub fn join(&mut self, pieces: &[StrId], span: Span) -> Val {
        let mut len = 0;
        for piece in pieces {
            len += self.out.heap.strings[piece.0 as usize].bytes.len as usize;
        }
        self.steps += pieces.len() as u64;
        match pieces {
            [] => self.new_str("", span),
            [only] => Val::Str(*only),
            _ if len > limits::STRING_BYTES => self.too_long(span),
            _ if self.has_room(span) => Val::Str(self.out.heap.join(pieces)),
            _ => Val::Error,
        }
    }

    fn new_str(&mut self, text: &str, span: Span) -> Val {
        if text.len() > limits::STRING_BYTES {
            return self.too_long(span);
        }
        let string = Val::Str(self.out.heap.new_str(text, Origin::Computed(span), false));
        self.bounded(string, span)
    }

    fn too_long(&mut self, span: Span) -> Val {
        self.refuse(span, "this string is longer than", format_args!("{} MiB", limits::STRING_BYTES >> 20))
    }

    pub(super) fn operate_on_strings(&mut self, operator: Operator, base: usize, span: Span) -> Option<Val> {
        use Operator::*;
        let heap = &self.out.heap;
        for operand in &self.stack[base..] {
            if let (Val::Str(text), false) = (*operand, operator == Substr) {
                self.steps += heap.str(text).len() as u64 / 16;
            }
        }
        Some(match (operator, &self.stack[base..]) {
            (Interleave, &[Val::List(list), Val::Str(separator)]) => {
                let mut pieces = Vec::with_capacity(2 * heap.list(list).len());
                for index in heap.lists[list.0 as usize].items.range() {
                    pieces.extend([separator, self.as_string(self.out.heap.items[index], span)?]);
                }
                self.join(pieces.get(1..).unwrap_or_default(), span)
            }
            (Subst, &[Val::Str(from), Val::Str(to), Val::Str(text)]) => self.substitute(from, to, text, span),
            (Substr | Find, &[Val::Str(text), ref rest @ ..]) => {
                let start =
                    rest.get((operator == Find) as usize).map_or(Some(0), |&start| heap.as_int(start))?;
                let bytes = heap.str(text).as_bytes();
                let Some(tail) = usize::try_from(start).ok().and_then(|start| bytes.get(start..)) else {
                    let message = format!(
                        "`{operator}` cannot start at {start} in a string of {}",
                        plural(bytes.len(), "byte")
                    );
                    return Some(self.fail(span, message));
                };
                match (operator, rest) {
                    (Find, &[Val::Str(needle), ..]) => {
                        let found = memchr::memmem::find(tail, heap.str(needle).as_bytes());
                        Val::Int(found.map_or(-1, |at| (start as usize + at) as i32))
                    }
                    (Find, _) => return None,
                    (_, &[_, len]) => self.substring(text, start as usize, heap.as_int(len)?, span),
                    _ => self.substring(text, start as usize, i64::MAX, span),
                }
            }
            (ToLower, &[Val::Str(text)]) => self.new_str(&heap.str(text).to_ascii_lowercase(), span),
            (ToUpper, &[Val::Str(text)]) => self.new_str(&heap.str(text).to_ascii_uppercase(), span),
            (Match, &[Val::Str(text), Val::Str(pattern)]) => match self.pattern(pattern, span) {
                Some(pattern) => Val::Bit(pattern.is_match(self.out.heap.str(text)) as u32),
                None => Val::Error,
            },
            (Repr, &[Val::Record(record)]) => self.new_str(&self.describe(record), span),
            (Repr, &[value]) if !heap.extent(value).is_stuck => {
                self.new_str(&self.show(value, limits::STRING_BYTES), span)
            }
            _ => return None,
        })
    }

    fn substring(&mut self, text: StrId, start: usize, len: i64, span: Span) -> Val {
        let Ok(len) = usize::try_from(len) else {
            return self.fail(span, "the length of `!substr` cannot be negative");
        };
        let whole = self.out.heap.str(text);
        let range = start..start.saturating_add(len).min(whole.len());
        if whole.get(range.clone()).is_none() {
            return self.fail(span, "this `!substr` cuts a character in two: its positions count bytes");
        }
        let part = Val::Str(self.out.heap.slice(text, range));
        self.bounded(part, span)
    }

    fn substitute(&mut self, from: StrId, to: StrId, text: StrId, span: Span) -> Val {
        let heap = &mut self.out.heap;
        let (needle, len) = (heap.str(from), heap.str(text).len());
        if needle.is_empty() {
            return self.fail(span, "`!subst` cannot replace the empty string");
        }
        let matches: Vec<_> =
            heap.str(text).match_indices(needle).map(|(at, _)| at..at + needle.len()).collect();
        let (mut pieces, mut done) = (Vec::with_capacity(2 * matches.len() + 1), 0);
        for found in matches {
            pieces.extend([heap.slice(text, done..found.start), to]);
            done = found.end;
        }
        pieces.push(heap.slice(text, done..len));
        let result = self.join(&pieces, span);
        if let Val::Str(id) = result {
            self.out.heap.strings[id.0 as usize].is_code = false;
        }
        result
    }

    fn pattern(&mut self, pattern: StrId, span: Span) -> Option<std::rc::Rc<Regex>> {
        let source = self.out.heap.str(pattern);
        if !self.patterns.contains_key(source) {
            match Regex::new(source) {
                Ok(regex) => self.patterns.insert(source.into(), regex.into()),
                Err(why) => {
                    self.fail(
                        span,
                        format!("{} is not a regular expression: {why}", self.quote(Val::Str(pattern))),
                    );
                    return None;
                }
            };
            self.steps += 1000;
        }
        self.patterns.get(source).cloned()
    }

    /// `!instances`: the finished records of a type, ordered by name.
    pub(super) fn instances_of(&mut self, ty: Ty, pattern: Option<Val>, span: Span) -> Option<Val> {
        let pattern = match pattern {
            Some(Val::Str(pattern)) => match self.pattern(pattern, span) {
                None => return Some(Val::Error),
                compiled => compiled,
            },
            Some(_) => return None,
            None => None,
        };
        self.steps += self.out.records.len() as u64;
        let mut found: Vec<_> = self
            .out
            .defs()
            .filter(|def| self.is_finished(def.id()) && self.is_of_type(def.id(), ty))
            .filter(|def| pattern.as_ref().is_none_or(|pattern| pattern.is_match(def.name())))
            .collect();
        found.sort_by_cached_key(|def| natural_key(def.name()));
        let found: Vec<Val> = found.iter().map(|def| Val::Record(def.id())).collect();
        Some(self.new_list(&found, span))
    }

    /// A record as `!repr` and `dump` show it.
    pub(super) fn describe(&self, id: RecordId) -> String {
        let record = self.out.get(id);
        let mut text = format!("{} {{", record.name());
        if record.classes().len() > 0 {
            text += "\t//";
            text.extend(record.classes().flat_map(|class| [" ", class]));
        }
        text += "\n";
        if self.is_finished(id) {
            let mut fields: Vec<_> = record.shape().fields.iter().zip(record.fields()).collect();
            fields.sort_by_key(|(field, _)| !field.lenient);
            for (field, (name, value)) in fields {
                let is_code = value.as_text().is_some_and(|text| text.is_code());
                let ty = if is_code { "code".into() } else { self.type_name(field.ty) };
                let keyword = if field.lenient { "field " } else { "" };
                let value = self.show(value.val, limits::STRING_BYTES.saturating_sub(text.len()));
                let _ = writeln!(text, "  {keyword}{ty} {name} = {value};");
            }
        }
        text + "}\n"
    }
}

/// Orders names so that `r9` comes before `r10`.
fn natural_key(name: &str) -> Vec<(u8, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run)).collect()
}
