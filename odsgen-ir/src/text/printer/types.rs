//! Types, and the wrapping that dialects' types and attributes share.

use std::ops::Range;

use super::Printer;
use crate::text::lexer::{is_keyword, is_suffix};
use crate::{Attr, DYNAMIC, Opaque, Signedness, Type, TypeKind};

/// The text of each type printed so far.
#[derive(Default)]
pub(super) struct TypeTexts {
    /// By the index of the type; empty if it has not been printed.
    ranges: Vec<Range<u32>>,
    bytes: Vec<u8>,
}

/// Longer texts are rare, and keeping them would make nested types cost quadratic memory.
const MAX_KEPT_LENGTH: usize = 512;

impl Printer<'_> {
    /// Writes a type, or its alias.
    #[inline]
    pub fn print_type(&mut self, ty: impl Into<Type>) {
        let ty = ty.into();
        match self.type_texts.ranges.get(ty.index()) {
            Some(range) if range.end > 0 && self.aliases.depth.is_none() => {
                self.out.extend_from_slice(&self.type_texts.bytes[range.start as usize..range.end as usize]);
            }
            _ => self.print_new_type(ty),
        }
    }

    fn print_new_type(&mut self, ty: Type) {
        let start = self.out.len();
        if !self.print_type_alias(ty) {
            self.one_level(|p| p.print_type_in_full(ty));
        }
        let (text, kept) = (&self.out[start..], &mut self.type_texts);
        // A table as long as the context's types is not worth it for a message's worth of text.
        let pays = start > 256
            && self.aliases.depth.is_none()
            && text.len() <= MAX_KEPT_LENGTH
            && !text.contains(&b'\n');
        if let (true, Ok(end)) = (pays, u32::try_from(kept.bytes.len() + text.len())) {
            kept.ranges.resize(kept.ranges.len().max(ty.index() + 1), 0..0);
            kept.ranges[ty.index()] = kept.bytes.len() as u32..end;
            kept.bytes.extend_from_slice(text);
        }
    }

    /// Writes types with `, ` between them.
    pub fn print_types(&mut self, types: impl IntoIterator<Item: Into<Type>>) {
        self.print_separated(types, Self::print_type);
    }

    /// Writes `(inputs) -> results`.
    pub fn print_signature(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.print_list("(", ") -> ", inputs, Self::print_type);
        self.print_result_types(results);
    }

    /// Writes what follows an arrow: types in parentheses, unless there is just one and it is no function type.
    pub fn print_result_types(&mut self, results: impl IntoIterator<Item = Type>) {
        let mut results = results.into_iter();
        match [results.next(), results.next()] {
            [Some(only), None] if only.as_function(self.ctx).is_none() => self.print_type(only),
            first => self.print_list("(", ")", first.into_iter().flatten().chain(results), Self::print_type),
        }
    }

    /// Writes a size, or `?` for [`DYNAMIC`].
    pub fn print_dimension(&mut self, size: i64) {
        if size == DYNAMIC { self.write("?") } else { self.print_int(size) }
    }

    /// Writes sizes with an `x` between them.
    pub fn print_dimension_list(&mut self, shape: &[i64]) {
        for (position, &size) in shape.iter().enumerate() {
            self.write(if position > 0 { "x" } else { "" });
            self.print_dimension(size);
        }
    }

    pub(super) fn print_type_in_full(&mut self, ty: Type) {
        match ty.kind(self.ctx) {
            TypeKind::Integer { width, signedness } => {
                self.write(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.print_int(*width);
            }
            TypeKind::Index => self.write("index"),
            TypeKind::None => self.write("none"),
            TypeKind::Float(format) => self.write(format.name()),
            TypeKind::Complex(part) => self.print_list("complex<", ">", [*part], Self::print_type),
            TypeKind::Tuple(types) => self.print_list("tuple<", ">", types.iter().copied(), Self::print_type),
            TypeKind::Function { inputs, results } => {
                self.print_signature(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { .. } => self.print_shaped("vector<", ty),
            TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. } => self.print_shaped("tensor<", ty),
            TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. } => self.print_shaped("memref<", ty),
            TypeKind::Dialect(instance) => self.print_instance(ty.into(), instance),
            TypeKind::Opaque(text) => self.print_opaque("!", text),
        }
    }

    fn print_shaped(&mut self, open: &str, ty: Type) {
        let ctx = self.ctx;
        self.write(open);
        for (dim, &size) in ty.shape(ctx).unwrap_or(&[]).iter().enumerate() {
            let scalable = ty.scalable_dims(ctx).get(dim) == Some(&true);
            self.write(if scalable { "[" } else { "" });
            self.print_dimension(size);
            self.write(if scalable { "]x" } else { "x" });
        }
        self.write(if ty.shape(ctx).is_none() { "*x" } else { "" });
        self.print_type(ty.element_type_or_self(ctx));
        if let Some(encoding) = ty.encoding(ctx) {
            self.write(", ");
            self.print_attr(encoding);
        }
        for attr in [ty.layout(ctx), ty.memory_space(ctx)].into_iter().flatten() {
            self.write(", ");
            self.print_attr_without_default_type(attr);
        }
        self.write(">");
    }

    /// Writes `dialect.body` if the body is a name and perhaps `<…>`, and `dialect<body>` if not.
    pub(crate) fn print_dialect_item(&mut self, sigil: &str, dialect: &str, body: impl FnOnce(&mut Self)) {
        self.write(sigil);
        self.write(dialect);
        let separator = self.out.len();
        self.write(".");
        body(self);
        let body = &self.out[separator + 1..];
        let (name, rest) = body.split_at(memchr::memchr(b'<', body).unwrap_or(body.len()));
        let is_plain = is_keyword(name) && name[0] != b'_' && !name.contains(&b'$');
        // A `>` after such a name would make an arrow.
        let ends_in_hyphen = body.ends_with(b"-") && is_suffix(body);
        if !(ends_in_hyphen || is_plain && rest.last().is_none_or(|&last| last == b'>')) {
            self.out[separator] = b'<';
            self.write(">");
        }
    }

    pub(super) fn print_opaque(&mut self, sigil: &str, text: &Opaque) {
        self.print_dialect_item(sigil, text.dialect.as_str(self.ctx), |p| p.print_opaque_body(text, 0));
    }

    /// Writes the body of `text` but for its first `skipped` bytes.
    pub(crate) fn print_opaque_body(&mut self, text: &Opaque, skipped: usize) {
        let body = text.body.as_str(self.ctx);
        let mut copied = skipped;
        for &(offset, attr) in &text.embedded {
            self.write(&body[copied..offset as usize]);
            copied = offset as usize;
            self.print_embedded(attr);
        }
        self.write(&body[copied..]);
    }

    /// Unknown attributes can share parts many times over, as debug information does, so they stay aliases.
    fn print_embedded(&mut self, attr: Attr) {
        let stem = attr.as_opaque(self.ctx).map(|text| text.mnemonic(self.ctx));
        if !stem.is_some_and(|stem| self.print_as_alias(attr, || Some(stem.to_owned().into()))) {
            self.print_attr(attr);
        }
    }
}
