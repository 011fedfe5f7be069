//! The amendments that edit a field of text. What they splice together keeps its positions, so a fault in the result
//! is shown where it was written.

use std::ops::Range;

use super::{Amendment, Result};
use crate::diagnostic::Diagnostic;
use crate::format_syntax::{self, Custom, Element, Kind};
use crate::tablegen::{NewValue, Piece, Record, Text, limits};

/// Bytes of a text, and what takes their place.
type Replacement = (Range<usize>, Vec<Piece>);

impl<'r> Amendment<'r> {
    pub(super) fn replace_text(&mut self, targets: &[Record<'r>]) -> Result {
        let (field, old) = (self.record.str("inField"), self.record.str("oldText"));
        let Some(new) = self.record.text("newText").filter(|_| !old.is_empty()) else {
            return Err(Diagnostic::error(self.record.span(), "this needs a text to replace, and a new one"));
        };
        for &target in targets {
            let Some(text) = target.text(field) else { continue };
            let found = text.as_str().match_indices(old);
            self.splice(
                target,
                field,
                found.map(|(at, _)| (at..at + old.len(), vec![Piece::whole(new)])).collect(),
                new,
            )?;
        }
        let message = format!("no target has this text in `{field}`");
        self.require_edit(Diagnostic::error(self.span_of("oldText"), message))
    }

    pub(super) fn define_directive(&mut self, targets: &[Record<'r>]) -> Result {
        let (name, arity) = (self.record.str("directive"), self.record.int("arity"));
        let Some(expansion) = self.record.text("expansion") else {
            return Err(Diagnostic::error(self.record.span(), "this directive is given no format"));
        };
        let mut known = Vec::new();
        for &target in targets {
            let Some(format) = target.text("assemblyFormat") else { continue };
            // The reader of the format reports its faults.
            let elements = format_syntax::parse(format.as_str()).unwrap_or_default();
            let mut uses = Vec::new();
            gather_uses(&elements, &mut uses);
            known.extend(uses.iter().map(|(_, custom)| custom.name));
            uses.retain(|(_, it)| it.name == name && arity.is_none_or(|n| n == it.arguments.len() as i64));
            let expanded = uses.into_iter().map(|(range, custom)| expand(expansion, format, range, custom));
            self.splice(target, "assemblyFormat", expanded.collect::<Result<_>>()?, expansion)?;
        }
        let count = arity.map_or(String::new(), |count| format!(" with {count} arguments"));
        let error =
            Diagnostic::error(self.span_of("directive"), format!("no format has `custom<{name}>`{count}"));
        self.require_edit(error.suggest(name, known))
    }

    fn require_edit(&self, otherwise: Diagnostic) -> Result {
        if self.edits.is_empty() { self.missing(otherwise) } else { Ok(()) }
    }

    /// Makes replacements, which are in order and are each made from `new`, in a field.
    fn splice(&mut self, target: Record, field: &str, replacements: Vec<Replacement>, new: Text) -> Result {
        let Some(text) = target.text(field).filter(|_| !replacements.is_empty()) else { return Ok(()) };
        // Each of a few amendments could otherwise multiply the length.
        if text.as_str().len().max(replacements.len() * new.as_str().len()) > limits::FORMAT_BYTES {
            let message = format!(
                "this passes the limit of {} KiB for a text that is edited",
                limits::FORMAT_BYTES >> 10
            );
            return Err(
                Diagnostic::error(self.record.span(), message).label(target.span(), "in this definition")
            );
        }
        self.set(target, field, NewValue::text(spliced(text, replacements)), self.record.span());
        Ok(())
    }
}

fn spliced(text: Text, replacements: Vec<Replacement>) -> Vec<Piece> {
    let (mut pieces, mut copied) = (Vec::new(), 0);
    for (range, new) in replacements {
        pieces.push(Piece::of(text, copied..range.start));
        pieces.extend(new);
        copied = range.end;
    }
    pieces.push(Piece::of(text, copied..text.as_str().len()));
    pieces
}

fn gather_uses<'e, 't>(elements: &'e [Element<'t>], uses: &mut Vec<(Range<usize>, &'e Custom<'t>)>) {
    for element in elements {
        match &element.kind {
            Kind::Custom(custom) => uses.push((element.range.clone(), custom)),
            Kind::Directive(_, inner) => gather_uses(inner, uses),
            Kind::Group(group) => {
                [&group.then, &group.otherwise].into_iter().for_each(|it| gather_uses(it, uses))
            }
            Kind::Oilist(clauses) => clauses.iter().for_each(|it| gather_uses(it, uses)),
            Kind::Literal(_) | Kind::Whitespace(_) | Kind::String(_) | Kind::Variable(_) => {}
        }
    }
}

/// What takes the place of one use. If that anchors a group, its first argument outside parentheses now does.
fn expand(expansion: Text, format: Text, mut range: Range<usize>, custom: &Custom) -> Result<Replacement> {
    let after_anchor = format.as_str()[range.end..].trim_start().strip_prefix('^');
    let (mut replacements, mut lacks_anchor) = (Vec::new(), after_anchor.is_some());
    for (place, is_outermost) in placeholders(expansion.as_str()) {
        let written = &expansion.as_str()[place.clone()];
        let Some(argument) = written[1..].parse().ok().and_then(|index: usize| custom.arguments.get(index))
        else {
            return Err(Diagnostic::error(
                expansion.span_of(place),
                format!("there is no argument `{written}`"),
            )
            .label(format.span_of(range), format!("this use has {}", custom.arguments.len()))
            .help("arguments count from `$0`; `let arity = N;` chooses the uses that have N"));
        };
        let mut pieces = vec![Piece::of(format, argument.range.clone())];
        if let Some(rest) = after_anchor.filter(|_| lacks_anchor && is_outermost) {
            pieces.push(Piece::literal("^"));
            (range.end, lacks_anchor) = (format.as_str().len() - rest.len(), false);
        }
        replacements.push((place, pieces));
    }
    let space = [Piece::literal(" ")];
    Ok((range, [&space[..], &spliced(expansion, replacements), &space].concat()))
}

/// Each `$0` that is in no literal or string, and whether it is in no parentheses either.
fn placeholders(text: &str) -> Vec<(Range<usize>, bool)> {
    let (mut found, mut quote, mut depth) = (Vec::new(), None, 0);
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) => quote = quote.filter(|_| open != byte),
            (None, b'`' | b'"') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') => depth -= 1,
            (None, b'$') => {
                let digits = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
                found.extend((digits > 0).then_some((at..at + 1 + digits, depth == 0)));
            }
            (None, _) => {}
        }
    }
    found
}
