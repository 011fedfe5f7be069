//! Writes tokens, types, attributes and locations into one buffer.

mod aliases;
mod attrs;
mod elements;
mod limits;
mod resources;
mod types;

#[cfg(feature = "bytecode")]
pub(crate) use aliases::FileName;
pub use limits::PrintLimits;

use std::fmt::{self, Display, Write};

use rustc_hash::FxHashMap;

use super::lexer::is_keyword;
use super::read_back::Doubts;
use crate::{Attr, Context, Ident, Loc, Type};

/// Deeper lines start no further in, so that the text of deep regions does not grow quadratically.
const MAX_INDENTATION: usize = 2048;

/// Writes MLIR text. It is also a [`fmt::Write`], and `write!(printer, …)` cannot fail.
pub struct Printer<'a> {
    /// Where what is printed is interned.
    pub ctx: &'a Context,
    pub(crate) limits: PrintLimits,
    /// UTF-8, apart from the marks that stand for aliases until their names are known.
    pub(crate) out: Vec<u8>,
    /// The number of spaces that a new line starts with.
    pub(crate) indentation: usize,
    /// The length past which types, attributes and locations are left out.
    limit: usize,
    aliases: aliases::Aliases,
    type_texts: types::TypeTexts,
    /// A copy of those of the context that have been asked for, which needs no lock.
    pub(super) doubts: FxHashMap<usize, Doubts>,
    /// Whether the types and attributes of dialects are all written in the generic form.
    pub(super) spells_out: bool,
}

impl<'a> Printer<'a> {
    /// A printer that writes everything in full.
    pub fn new(ctx: &'a Context) -> Printer<'a> {
        Printer {
            ctx,
            limits: PrintLimits::DEFAULT,
            out: Vec::new(),
            indentation: 0,
            limit: usize::MAX,
            aliases: Default::default(),
            type_texts: Default::default(),
            doubts: Default::default(),
            spells_out: false,
        }
    }

    /// A printer that leaves out the parts that start after [`MAX_DISPLAYED`].
    pub(super) fn bounded(ctx: &'a Context) -> Printer<'a> {
        Printer { limit: MAX_DISPLAYED, ..Printer::new(ctx) }
    }

    pub(super) fn has_aliases(&self) -> bool {
        self.aliases.enabled
    }

    /// A printer for a whole file, with alias definitions before it and resources after it.
    pub fn with_aliases(ctx: &'a Context) -> Printer<'a> {
        let mut printer = Printer::with_resources(ctx);
        printer.aliases.enabled = true;
        printer
    }

    /// A printer for a whole file that has no aliases.
    pub(crate) fn with_resources(ctx: &'a Context) -> Printer<'a> {
        let mut printer = Printer::new(ctx);
        printer.aliases.has_resources = true;
        printer
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        Write::write_fmt(self, arguments).expect("a `Display` implementation failed by itself");
    }

    /// A count that grows whenever something is written.
    #[inline]
    pub fn written(&self) -> usize {
        self.out.len()
    }

    /// Starts a new line at the current indentation.
    #[inline]
    pub fn newline(&mut self) {
        const LINE: &[u8; 16] = b"\n               ";
        let end = self.out.len() + 1 + self.indentation.min(MAX_INDENTATION);
        self.out.extend_from_slice(LINE);
        self.out.resize(end, b' ');
    }

    /// [`Self::write`] for text that is not a constant, and mostly a character or two. Those need no call to copy.
    #[inline(always)]
    pub(crate) fn write_short(&mut self, text: &str) {
        match *text.as_bytes() {
            [only] => self.out.push(only),
            [first, second] => self.out.extend_from_slice(&[first, second]),
            _ => self.write(text),
        }
    }

    /// Makes later lines start two spaces further in.
    pub fn indent(&mut self) {
        self.indentation += 2;
    }

    /// Undoes [`Printer::indent`].
    pub fn dedent(&mut self) {
        self.indentation = self.indentation.saturating_sub(2);
    }

    /// Writes a primitive integer.
    #[inline]
    pub fn print_int(&mut self, value: impl itoa::Integer) {
        self.write_short(itoa::Buffer::new().format(value));
    }

    /// Writes `items` with `, ` between them.
    #[inline]
    pub fn print_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        separated(self, items, |p| p.write(", "), print);
    }

    /// Writes `open`, then `items` with `, ` between them, then `close`.
    #[inline]
    pub fn print_list<T>(
        &mut self,
        open: &str,
        close: &str,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        self.write(open);
        self.print_separated(items, print);
        self.write(close);
    }

    /// Writes a string in quotes, escaping all that is not printable ASCII.
    pub fn print_string(&mut self, text: impl AsRef<[u8]>) {
        self.out.push(b'"');
        for &byte in text.as_ref() {
            match byte {
                b'\\' => self.write("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => write!(self, "\\{byte:02X}"),
            }
        }
        self.out.push(b'"');
    }

    /// Writes a name, in quotes unless it is a keyword.
    pub fn print_keyword_or_string(&mut self, name: impl AsRef<[u8]>) {
        let name = name.as_ref();
        if is_keyword(name) { self.out.extend_from_slice(name) } else { self.print_string(name) }
    }

    /// Writes `@name`.
    pub fn print_symbol_name(&mut self, name: Ident) {
        self.write("@");
        self.print_keyword_or_string(name.as_bytes(self.ctx));
    }

    fn print_hex_string(&mut self, parts: &[&[u8]]) {
        self.write("\"0x");
        for bytes in parts {
            let start = self.out.len();
            self.out.resize(start + 2 * bytes.len(), 0);
            const_hex::encode_to_slice_upper(bytes, &mut self.out[start..])
                .expect("two digits for each byte");
        }
        self.write("\"");
    }

    /// The finished text.
    pub fn finish(self) -> String {
        let mut text = Vec::with_capacity(self.out.len());
        self.finish_to(&mut text).expect("writing to a vector cannot fail");
        String::from_utf8(text).expect("only text is printed")
    }
}

/// Writes `items` through any kind of printer, with `separator` between them.
#[inline]
pub(super) fn separated<P, T>(
    p: &mut P,
    items: impl IntoIterator<Item = T>,
    separator: impl Fn(&mut P),
    mut print: impl FnMut(&mut P, T),
) {
    for (position, item) in items.into_iter().enumerate() {
        if position > 0 {
            separator(p);
        }
        print(p, item);
    }
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}

/// Without aliases, a value whose parts are shared may be exponentially longer than the text it came from.
const MAX_DISPLAYED: usize = 16 << 20;

/// Displays whatever a closure prints.
struct Printed<'c, F>(&'c Context, F);

impl<F: Fn(&mut Printer)> Display for Printed<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::bounded(self.0);
        self.1(&mut printer);
        f.pad(&printer.finish())
    }
}

impl Type {
    /// The text of this type, without aliases. Parts that start after 16 MiB are shown as `...`.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        Printed(ctx, move |p: &mut Printer| p.print_type(self))
    }
}

impl Attr {
    /// The text of this attribute, without aliases. Parts that start after 16 MiB are shown as `...`.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        Printed(ctx, move |p: &mut Printer| p.print_attr(self))
    }
}

impl Loc {
    /// The text of this location, `loc(…)`.
    pub fn display(self, ctx: &Context) -> impl Display + '_ {
        self.to_attr(ctx).display(ctx)
    }
}
