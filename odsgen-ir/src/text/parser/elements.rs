//! Dense arrays, and dense and sparse elements.
//!
//! The type comes after the literal, so a literal is skipped first and read once the type is known. That packs
//! numbers straight into their bytes, with no list of tokens in between.

use super::Parser;
use crate::attrs::unpack_bits;
use crate::text::lexer::TokenKind;
use crate::{Attr, AttrKind, Result, Shape, Type};

/// The most bytes that the numbers of one attribute may take, when they are not given in hexadecimal.
const MAX_PACKED_BYTES: usize = 1 << 30;

impl Parser<'_> {
    /// `i32: 1, 2`
    pub(super) fn parse_dense_array(&mut self) -> Result<Attr> {
        let offset = self.offset();
        let element = self.parse_type()?;
        if !element.bit_width(self.ctx).is_some_and(|width| width == 1 || width.is_multiple_of(8)) {
            let message = "the elements of an array must be `i1`, or integers or floats of whole bytes";
            return Err(self.error_at(offset, message));
        }
        let mut bytes = Vec::new();
        if self.eat(":") {
            let is_boolean = element.bit_width(self.ctx) == Some(1);
            self.parse_separated(|p| {
                if is_boolean && p.at_number() {
                    Err(p.expected("`true` or `false`"))
                } else {
                    p.parse_packed(element, &mut bytes)
                }
            })?;
        }
        Ok(Attr::packed_array(self.ctx, element, &bytes))
    }

    fn parse_packed(&mut self, ty: Type, out: &mut Vec<u8>) -> Result<()> {
        if out.len() > MAX_PACKED_BYTES {
            return Err(self.error("these elements take more than the limit of 1 GiB"));
        }
        if let Some(part) = ty.as_complex(self.ctx) {
            for before in ["(", ","] {
                self.expect(before)?;
                self.parse_packed(part, out)?;
            }
            return self.expect(")");
        }
        let width = ty.integer_storage(self.ctx).map_or(0, |(width, _)| width);
        if let Some(format) = ty.as_float(self.ctx) {
            self.parse_float(format)?.pack(out);
        } else if width == 1 && (self.at("true") || self.at("false")) {
            out.push((self.bump() == "true").into());
        } else {
            let number = self.parse_number()?;
            self.typed_integer(number, ty)?.pack(width, out);
        }
        Ok(())
    }

    /// Skips `<literals>` and reads the type, then reads the literals with `inside`.
    fn parse_before_type(
        &mut self,
        ty: Option<Type>,
        inside: impl FnOnce(&mut Self, Type) -> Result<Attr>,
    ) -> Result<Attr> {
        let start = self.save();
        self.expect("<")?;
        while !self.eat(">") {
            if matches!(self.token.kind, TokenKind::End | TokenKind::Invalid) || self.at(":") {
                return Err(self.expected("`>`"));
            }
            let rest = self.rest();
            let plain = memchr::memchr3(b'>', b'"', b'/', rest).unwrap_or(rest.len());
            self.skip_to(if plain > 0 { self.offset() + plain } else { self.token.end });
        }
        let type_offset = self.offset();
        let ty = ty.map_or_else(|| self.parse_colon_type(), Ok)?;
        if !ty.has_static_shape(self.ctx) {
            let message = format!("elements need a type with a static shape, not `{}`", ty.display(self.ctx));
            return Err(self.error_at(type_offset, message));
        }
        let end = self.save();
        self.restore(start);
        let attr = self.parse_angled(|p| inside(p, ty))?;
        self.restore(end);
        Ok(attr)
    }

    pub(super) fn parse_dense(&mut self, ty: Option<Type>) -> Result<Attr> {
        self.parse_before_type(ty, |p, ty| p.parse_literal(ty.element_type_or_self(p.ctx), |_, _| ty))
    }

    /// Reads nested lists, a splat, or hexadecimal data. `type_of` gives the type, from the shape of the lists
    /// if there are any.
    fn parse_literal(
        &mut self,
        element: Type,
        type_of: impl Fn(&Self, Option<&[i64]>) -> Type,
    ) -> Result<Attr> {
        let offset = self.offset();
        let size = element.dense_size(self.ctx);
        let (mut bytes, mut strings) = (Vec::new(), Vec::new());
        let mut shape = None;
        if self.at_string() && size.is_some() {
            bytes = self.parse_hex_string()?;
            let count = type_of(self, None).element_count(self.ctx).unwrap_or(i64::MAX) as usize;
            if element.bit_width(self.ctx) == Some(1) {
                // MLIR 22 gives each element a bit, and later versions a byte.
                bytes = unpack_bits(&bytes, count).unwrap_or(bytes);
                if bytes.iter().any(|&byte| byte > 1) {
                    return Err(self.wrong_size(offset, type_of(self, None)));
                }
            }
        } else if !self.at(">") {
            let lists = self.parse_nested_lists(&mut |p| match size {
                Some(_) => p.parse_packed(element, &mut bytes),
                None => p.parse_string_ident().map(|string| strings.push(string)),
            })?;
            shape = Some(lists).filter(|shape| !shape.is_empty());
        }
        let ty = type_of(self, shape.as_deref());
        if let Some(shape) = shape.filter(|shape| Some(&shape[..]) != ty.shape(self.ctx)) {
            let message =
                format!("these elements have the shape {shape:?}, unlike `{}`", ty.display(self.ctx));
            return Err(self.error_at(offset, message));
        }
        let attr = match size {
            Some(_) => Attr::dense_from_bytes(self.ctx, ty, &bytes),
            None if strings.is_empty() && ty.element_count(self.ctx) != Some(0) => None,
            None => Some(Attr::get(self.ctx, AttrKind::DenseStrings { ty, values: strings.into() })),
        };
        attr.ok_or_else(|| self.wrong_size(offset, ty))
    }

    fn wrong_size(&self, offset: usize, ty: Type) -> crate::Diagnostic {
        self.error_at(offset, format!("this is neither one element nor all of `{}`", ty.display(self.ctx)))
    }

    /// Reads an element, or a list of equally shaped things, and gives the shape.
    fn parse_nested_lists(&mut self, element: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<Shape> {
        if !self.at("[") {
            return element(self).map(|()| Shape::new());
        }
        let (mut length, mut shape) = (0, Shape::new());
        self.nested(|p| {
            p.parse_list("[", "]", |p| {
                let offset = p.offset();
                let item = p.parse_nested_lists(element)?;
                if length == 0 {
                    shape = item;
                } else if shape != item {
                    return Err(
                        p.error_at(offset, "this has a different shape from the first item of its list")
                    );
                }
                length += 1;
                Ok(())
            })
        })?;
        shape.insert(0, length);
        Ok(shape)
    }

    /// `<indices, values> : type`
    pub(super) fn parse_sparse(&mut self, ty: Option<Type>) -> Result<Attr> {
        self.parse_before_type(ty, |p, ty| {
            let offset = p.offset();
            let (rank, element) = (ty.rank(p.ctx).unwrap_or(0) as i64, ty.element_type_or_self(p.ctx));
            let is_empty = p.at(">");
            if p.at_string() {
                return Err(p.expected("a list of indices"));
            }
            let lone = [i64::from(!is_empty), rank];
            let indices = p.parse_literal(Type::I64, |p, shape| {
                Type::tensor(p.ctx, shape.unwrap_or(&lone), Type::I64)
            })?;
            if !is_empty {
                p.expect(",")?;
            }
            let count = [indices.ty(p.ctx).and_then(|ty| ty.shape(p.ctx)).map_or(0, |shape| shape[0])];
            let values =
                p.parse_literal(element, |p, shape| Type::tensor(p.ctx, shape.unwrap_or(&count), element))?;
            Attr::sparse(p.ctx, ty, indices, values).map_err(|message| p.error_at(offset, message))
        })
    }
}
