//! The preprocessor: follows includes and conditionals, and hands out tokens a few statements at a time.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{self, Directive, Lexeme};
use super::token::{KEYWORDS, Keyword, Operator, Tok, Token};
use crate::diagnostic::Diagnostic;
use crate::source::{Loader, SourceFile, Span};
use crate::tablegen::heap::{Heap, Origin, StrId, Val};
use crate::tablegen::{Records, limits};

/// Batches are small, so that tokens and syntax trees keep reusing the same memory.
const BATCH_TOKENS: usize = 256;

pub struct Stream<'a> {
    pub loader: Loader<'a>,
    pub errors: Vec<Diagnostic>,
    /// Whether a file has been found to include itself without end.
    pub has_cycle: bool,
    open_files: Vec<OpenFile>,
    /// The input file being read, and for each file the input that first led to it.
    input: usize,
    first_input: FxHashMap<usize, usize>,
    conditions: Conditions,
    /// The token that starts the next batch.
    held: Option<Token>,
    /// The quoted name in each `include` so far, and its file.
    pub includes: Vec<(Span, usize)>,
    tokens: usize,
}

struct OpenFile {
    index: usize,
    offset: usize,
    /// How many conditionals were open when the file began.
    outer_conditionals: usize,
}

#[derive(Default)]
struct Conditions {
    defined: FxHashSet<Box<[u8]>>,
    /// The directive that began each open branch, and whether it is an `#else`.
    open: Vec<(Span, bool)>,
    /// Where each branch seen so far ends, so that a guarded file is skipped in one step.
    branch_ends: FxHashMap<u32, usize>,
}

/// Why the tokens of one file stopped.
enum Pause {
    BatchFull,
    Include(Span),
    EndOfFile,
}

impl<'a> Stream<'a> {
    pub fn new<'d>(loader: Loader<'a>, defines: impl Iterator<Item = &'d str>) -> Self {
        let conditions = Conditions {
            defined: defines.chain(["ODSGEN"]).map(|name| name.as_bytes().into()).collect(),
            ..Default::default()
        };
        Stream {
            loader,
            errors: Vec::new(),
            has_cycle: false,
            open_files: Vec::new(),
            conditions,
            held: None,
            includes: Vec::new(),
            input: 0,
            first_input: FxHashMap::default(),
            tokens: 0,
        }
    }

    /// Continues with the input file at this index among the sources.
    pub fn open_input(&mut self, index: usize) {
        self.input = index;
        self.open(index);
    }

    /// Inputs are written to stand alone, so what an earlier one has read is not read again.
    fn open(&mut self, index: usize) {
        if *self.first_input.entry(index).or_insert(self.input) != self.input {
            return;
        }
        self.open_files.push(OpenFile { index, offset: 0, outer_conditionals: self.conditions.open.len() });
    }

    /// Replaces `tokens` with some whole top-level statements and [`Tok::End`]. False when none is left.
    pub fn next_batch(&mut self, tokens: &mut Vec<Token>, records: &mut Records) -> bool {
        tokens.clear();
        tokens.extend(self.held.take());
        let mut open_braces = 0;
        while !self.open_files.is_empty() && self.errors.len() < limits::ERRORS {
            match self.read_file(tokens, &mut open_braces, records) {
                Pause::BatchFull => break,
                Pause::Include(span) => self.include(span),
                Pause::EndOfFile => self.close_file(),
            }
        }
        self.tokens += tokens.len();
        let Some(last) = tokens.last() else { return false };
        tokens.push(Token { kind: Tok::End, span: Span { start: last.span.end, end: last.span.end } });
        true
    }

    fn read_file(
        &mut self,
        tokens: &mut Vec<Token>,
        open_braces: &mut usize,
        records: &mut Records,
    ) -> Pause {
        let Some(open) = self.open_files.last_mut() else { return Pause::EndOfFile };
        let file = &self.loader.sources.files()[open.index];
        let text = file.text().as_bytes();
        let mut rest = &text[open.offset..];
        let mut include = None;
        let room = limits::TOKENS.saturating_sub(self.tokens);
        let pause = loop {
            let (input, line_ended) = lexer::trivia(rest);
            let start = text.len() - input.len();
            if input.is_empty() || self.errors.len() >= limits::ERRORS {
                break Pause::EndOfFile;
            }
            if input[0] == b'#' && (line_ended || rest.len() == text.len()) && lexer::directive(input).is_ok()
            {
                rest =
                    &text[self.conditions.follow(file, start, open.outer_conditionals, &mut self.errors)..];
                continue;
            }
            let lexeme;
            (rest, lexeme) = lexer::lexeme(input);
            let end = text.len() - rest.len();
            let span = file.span_of(start..end);
            if include.take().is_some() {
                if let Lexeme::String { .. } = lexeme {
                    break Pause::Include(span);
                }
                self.errors
                    .push(Diagnostic::error(span, "expected a file name in double quotes after `include`"));
            }
            let kind = match lexeme {
                Lexeme::Punct(b'?') => Tok::Literal(Val::Unset),
                Lexeme::Punct(byte) => Tok::Punct(byte),
                _ => token(lexeme, file, start..end, records, &mut self.errors),
            };
            match kind {
                Tok::Punct(b'{') => *open_braces += 1,
                Tok::Punct(b'}') => *open_braces = open_braces.saturating_sub(1),
                Tok::Keyword(Keyword::Include) => {
                    include = Some(span);
                    continue;
                }
                Tok::Keyword(keyword)
                    if tokens.len() >= BATCH_TOKENS
                        && *open_braces == 0
                        && keyword.starts_statement()
                        && matches!(tokens[tokens.len() - 1].kind, Tok::Punct(b';' | b'}')) =>
                {
                    self.held = Some(Token { kind, span });
                    break Pause::BatchFull;
                }
                _ => {}
            }
            tokens.push(Token { kind, span });
            if tokens.len() > room {
                let message = format!("the sources pass the limit of {} tokens", limits::TOKENS);
                self.errors.push(Diagnostic::error(span, message));
                tokens.clear();
                self.open_files.clear();
                return Pause::BatchFull;
            }
        };
        self.errors
            .extend(include.map(|span| Diagnostic::error(span, "expected a file name after `include`")));
        open.offset = text.len() - rest.len();
        pause
    }

    fn include(&mut self, span: Span) {
        let name = self.loader.sources.text(span).trim_matches('"').replace("\\\\", "\\");
        let index = match self.loader.find(Path::new(&name), span) {
            Ok(index) => index,
            Err(error) => return self.errors.push(error),
        };
        self.includes.push((span, index));
        // A file with a guard may include itself, but that stops after one round.
        let error = if self.open_files.iter().filter(|open| open.index == index).count() > 2 {
            self.has_cycle = true;
            Diagnostic::error(span, format!("`{name}` includes itself without end"))
                .help("guard the file with `#ifndef NAME`, `#define NAME` and `#endif`")
        } else if self.open_files.len() >= limits::INCLUDE_DEPTH {
            Diagnostic::error(
                span,
                format!("includes nest deeper than the limit of {}", limits::INCLUDE_DEPTH),
            )
        } else if self.includes.len() > limits::INCLUDES {
            Diagnostic::error(span, format!("there are more includes than the limit of {}", limits::INCLUDES))
        } else {
            return self.open(index);
        };
        self.errors.push(error);
        self.open_files.clear();
    }

    fn close_file(&mut self) {
        let outer = self.open_files.pop().map_or(0, |file| file.outer_conditionals);
        let unclosed = self.conditions.open.drain(outer..);
        self.errors
            .extend(unclosed.map(|(span, _)| Diagnostic::error(span, "this conditional has no `#endif`")));
    }
}

impl Conditions {
    /// Obeys the directive at `start`, and returns the offset at which to go on.
    fn follow(
        &mut self,
        file: &SourceFile,
        start: usize,
        outer: usize,
        errors: &mut Vec<Diagnostic>,
    ) -> usize {
        let text = file.text().as_bytes();
        let Ok((rest, (directive, name))) = lexer::directive(&text[start..]) else { return start + 1 };
        let end = text.len() - rest.len();
        let span = file.span_of(start..end);
        let mut fail = |message: &str| errors.push(Diagnostic::error(span, message));
        let (next, line_ended) = lexer::trivia(rest);
        let ends_branch = matches!(directive, Directive::Else | Directive::Endif);
        if !ends_branch && name.is_none() {
            fail("expected a name after this directive");
        } else if !(line_ended || next.is_empty()) || (ends_branch && name.is_some()) {
            fail("only a comment may follow a directive on its line");
        }
        let name = name.unwrap_or_default();
        let is_taken = match directive {
            Directive::Define => {
                self.defined.insert(name.into());
                true
            }
            Directive::Ifdef | Directive::Ifndef => {
                self.open.push((span, false));
                self.defined.contains(name) == (directive == Directive::Ifdef)
            }
            Directive::Else | Directive::Endif => {
                let branch = if self.open.len() > outer { self.open.pop() } else { None };
                let Some((began, is_else)) = branch else {
                    fail("no `#ifdef` or `#ifndef` is open in this file");
                    return end;
                };
                self.branch_ends.insert(began.start, start);
                if directive == Directive::Else {
                    if is_else {
                        fail("this conditional already has an `#else`");
                    }
                    self.open.push((span, true));
                }
                directive == Directive::Endif
            }
        };
        if is_taken {
            return end;
        }
        let branch_end = *self.branch_ends.entry(span.start).or_insert_with(|| end_of_branch(text, end));
        match lexer::directive(&text[branch_end..]) {
            Ok((rest, (Directive::Else, _))) if directive != Directive::Else => {
                let end = text.len() - rest.len();
                self.open.pop();
                self.open.push((file.span_of(branch_end..end), true));
                end
            }
            Ok((_, (Directive::Endif, _))) => self.follow(file, branch_end, outer, errors),
            Ok(_) => {
                errors.push(Diagnostic::error(span, "this conditional has a second `#else`"));
                branch_end + "#else".len()
            }
            Err(_) => branch_end,
        }
    }
}

/// The offset of the `#else` or `#endif` that ends a skipped branch, or the end of the text.
fn end_of_branch(text: &[u8], offset: usize) -> usize {
    let (mut rest, mut depth) = (&text[offset..], 0);
    while !rest.is_empty() {
        rest = lexer::trivia(lexer::line_end(rest)).0;
        match lexer::directive(rest).map(|(_, (directive, _))| directive) {
            Ok(Directive::Ifdef | Directive::Ifndef) => depth += 1,
            Ok(Directive::Else | Directive::Endif) if depth == 0 => break,
            Ok(Directive::Endif) => depth -= 1,
            _ if rest.starts_with(b"/*") => return text.len(),
            _ => {}
        }
    }
    text.len() - rest.len()
}

/// Interns or converts a lexeme. After an error it gives a literal, so that parsing can go on.
fn token(
    lexeme: Lexeme,
    file: &SourceFile,
    range: std::ops::Range<usize>,
    records: &mut Records,
    errors: &mut Vec<Diagnostic>,
) -> Tok {
    let span = file.span_of(range.clone());
    let encoding = file.check_encoding(range.clone());
    let text = file.text().get(range).unwrap_or_default();
    let heap = &mut records.heap;
    let inner = |heap: &mut Heap, open: usize, close: usize, is_code| {
        heap.new_str(&text[open..text.len() - close], Origin::Verbatim(span.start + open as u32), is_code)
    };
    let too_large = || Diagnostic::error(span, "this number does not fit in 64 bits");
    let literal = match lexeme {
        Lexeme::Word => {
            let sym = records.symbols.intern(text);
            match KEYWORDS.get(sym.0 as usize) {
                None => return Tok::Name(sym),
                Some((Keyword::True, _)) => Ok(Val::Int(1)),
                Some((Keyword::False, _)) => Ok(Val::Int(0)),
                Some((keyword, _)) => return Tok::Keyword(*keyword),
            }
        }
        Lexeme::Punct(byte) => return Tok::Punct(byte),
        Lexeme::Ellipsis => return Tok::Ellipsis,
        Lexeme::DagName => return Tok::DagName(inner(heap, 1, 0, false)),
        Lexeme::Operator => match Operator::from_name(&text[1..]) {
            Some(operator) => return Tok::Operator(operator),
            None => Err(Diagnostic::error(span, format!("there is no operator `{text}`"))
                .suggest(text, Operator::NAMES.iter().map(|name| format!("!{name}")))),
        },
        Lexeme::Decimal => {
            let number = text.parse::<i64>().or_else(|_| text.parse::<u64>().map(|number| number as i64));
            number.map(|number| heap.new_int(number)).map_err(|_| too_large())
        }
        Lexeme::Hexadecimal => u64::from_str_radix(&text[2..], 16)
            .map(|number| heap.new_int(number as i64))
            .map_err(|_| too_large()),
        Lexeme::Binary if text.len() > limits::BITS => Err(too_large()),
        Lexeme::Binary => {
            let bits: Vec<Val> =
                text[2..].bytes().rev().map(|digit| Val::Bit((digit - b'0').into())).collect();
            Ok(Val::Bits(heap.new_list(&bits)))
        }
        Lexeme::String { has_escapes: false } => Ok(Val::Str(inner(heap, 1, 1, false))),
        Lexeme::String { has_escapes: true } => {
            unescape(&text[1..text.len() - 1], span.start + 1, heap).map(Val::Str)
        }
        Lexeme::Code => Ok(Val::Str(inner(heap, 2, 2, true))),
        Lexeme::Invalid(why) => {
            let first_line = text.lines().next().unwrap_or_default().len() as u32;
            Err(Diagnostic::error(Span { start: span.start, end: span.start + first_line }, why))
        }
    };
    Tok::Literal(encoding.and(literal).unwrap_or_else(|error| {
        errors.push(error);
        Val::Error
    }))
}

/// Makes each escape a piece of its own, so that positions after it stay right.
fn unescape(mut text: &str, mut offset: u32, heap: &mut Heap) -> Result<StrId, Diagnostic> {
    let mut pieces = Vec::new();
    while let Some((plain, escaped)) = text.split_once('\\') {
        pieces.push(heap.new_str(plain, Origin::Verbatim(offset), false));
        offset += plain.len() as u32 + 2;
        let span = Span { start: offset - 2, end: offset };
        let meaning = match escaped.as_bytes().first() {
            Some(b'n') => "\n",
            Some(b't') => "\t",
            Some(b'\\' | b'\'' | b'"') => &escaped[..1],
            _ => {
                let error = Diagnostic::error(span, "there is no such escape");
                return Err(error.note(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#));
            }
        };
        pieces.push(heap.new_str(meaning, Origin::Computed(span), false));
        text = &escaped[1..];
    }
    pieces.push(heap.new_str(text, Origin::Verbatim(offset), false));
    Ok(heap.join(&pieces))
}
