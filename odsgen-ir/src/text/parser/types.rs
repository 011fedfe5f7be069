//! Builtin types.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Parser;
use crate::text::lexer::TokenKind;
use crate::{
    Attr, AttrKind, Context, DYNAMIC, FloatFormat, Result, Shape, Signedness, Type, TypeKind, TypeList,
};

/// Types by their text up to the first `>`, for those that end there: programs repeat few types many times.
pub(super) type KnownTypes<'a> = FxHashMap<&'a [u8], Type>;

/// How far to look for the `>` of a known type.
const KNOWN_TYPE_LENGTH: usize = 96;

fn integer_spelling(keyword: &str) -> Option<(&str, Signedness)> {
    let (digits, signedness) = match keyword.as_bytes() {
        [b'i', _, ..] => (&keyword[1..], Signedness::Signless),
        [b's', b'i', _, ..] => (&keyword[2..], Signedness::Signed),
        [b'u', b'i', _, ..] => (&keyword[2..], Signedness::Unsigned),
        _ => return None,
    };
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((digits, signedness))
}

#[inline]
fn keyword_type(keyword: &str) -> Option<Type> {
    match keyword {
        "i32" => Some(Type::I32),
        "i64" => Some(Type::I64),
        "i1" => Some(Type::I1),
        "index" => Some(Type::INDEX),
        "none" => Some(Type::NONE),
        _ => FloatFormat::from_name(keyword).map(Type::float),
    }
}

#[inline]
pub(crate) fn is_type_keyword(keyword: &str) -> bool {
    matches!(keyword, "tensor" | "memref" | "vector" | "complex" | "tuple")
        || keyword_type(keyword).is_some()
        || integer_spelling(keyword).is_some()
}

impl Type {
    /// Reads a type from all of `text`.
    pub fn parse(ctx: &mut Context, text: &str) -> Result<Type> {
        Parser::parse_all(ctx, text, Parser::parse_type)
    }
}

impl Parser<'_> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        match self.peek_keyword() {
            Some(keyword) => is_type_keyword(keyword),
            None => self.at_bang() || self.at("("),
        }
    }

    /// Reads a type.
    pub fn parse_type(&mut self) -> Result<Type> {
        if let Some(ty) = self.peek_keyword().and_then(keyword_type) {
            self.bump();
            return Ok(ty);
        }
        if self.at("(") {
            let (inputs, results) = self.nested(Self::parse_signature)?;
            return Ok(Type::get(self.ctx, TypeKind::Function { inputs, results }));
        }
        if let Some(ty) = self.eat_type_alias()? {
            return Ok(ty);
        }
        if let Some((digits, signedness)) = self.peek_keyword().and_then(integer_spelling) {
            let (start, width) = (self.offset(), digits.parse().unwrap_or(u32::MAX));
            self.bump();
            return self.checked(start, Type::integer(self.ctx, width, signedness));
        }
        self.parse_bracketed_type()
    }

    fn parse_bracketed_type(&mut self) -> Result<Type> {
        let (start, rest) = (self.offset(), self.rest());
        let text = memchr::memchr(b'>', &rest[..rest.len().min(KNOWN_TYPE_LENGTH)]).map(|end| &rest[..=end]);
        // An alias must know its whole depth and length, so its definition takes no short cut.
        let text = text.filter(|_| !self.aliases.is_defining);
        if let Some((text, &ty)) = text.and_then(|text| self.known_types.get_key_value(text)) {
            self.skip_to(start + text.len());
            return Ok(ty);
        }
        let expanded = self.aliases.expanded;
        let ty = self.nested(|p| if p.at_bang() { p.parse_dialect_type() } else { p.parse_container() })?;
        // Aliases are counted at each use, except the small ones that any real program has.
        let is_small = self.aliases.expanded - expanded < 1024;
        if let Some(text) = text.filter(|text| self.previous_end == start + text.len() && is_small) {
            self.known_types.insert(text, ty);
        }
        Ok(ty)
    }

    fn checked(&self, start: usize, ty: Type) -> Result<Type> {
        ty.check(self.ctx).map(|()| ty).map_err(|message| self.error_at(start, message))
    }

    /// Reads one or more types with commas between them.
    pub fn parse_type_list(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        self.parse_separated(|p| p.parse_type().map(|ty| types.extend([ty])))
    }

    /// Reads `: type`.
    pub fn parse_colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.parse_type()
    }

    /// Reads the inputs and results of a function type, without interning it.
    pub fn parse_signature(&mut self) -> Result<(TypeList, TypeList)> {
        let inputs = self.collect_list("(", ")", Self::parse_type)?;
        self.expect("->")?;
        Ok((inputs, self.parse_result_types()?))
    }

    /// Reads what follows an arrow: one type, or any number in parentheses.
    pub fn parse_result_types(&mut self) -> Result<TypeList> {
        if self.at("(") {
            self.collect_list("(", ")", Self::parse_type)
        } else {
            Ok(TypeList::from_slice(&[self.parse_type()?]))
        }
    }

    fn parse_container(&mut self) -> Result<Type> {
        let start = self.offset();
        let inside: fn(&mut Self) -> Result<Type> = match self.peek() {
            "tensor" => Self::parse_tensor,
            "memref" => Self::parse_memref,
            "vector" => Self::parse_vector,
            "complex" => |p| p.parse_type().map(|part| Type::complex(p.ctx, part)),
            "tuple" => Self::parse_tuple,
            _ => return Err(self.expected("a type")),
        };
        self.bump();
        let ty = self.parse_angled(inside)?;
        self.checked(start, ty)
    }

    fn parse_tuple(&mut self) -> Result<Type> {
        let mut types = TypeList::new();
        if !self.at(">") {
            self.parse_type_list(&mut types)?;
        }
        Ok(Type::get(self.ctx, TypeKind::Tuple(types)))
    }

    fn parse_vector(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::new());
        loop {
            self.eat_sizes(&mut shape);
            scalable.resize(shape.len(), false);
            let is_scalable = self.eat("[");
            if !is_scalable && !self.at_dimension() {
                break;
            }
            shape.push(self.parse_dimension()?);
            scalable.push(is_scalable);
            if is_scalable {
                self.expect("]")?;
            }
            self.expect_x()?;
        }
        let element = self.parse_type()?;
        Ok(Type::get(self.ctx, TypeKind::Vector { shape, scalable, element }))
    }

    /// `2x?xf32`, or `*xf32`, which has no shape.
    fn parse_shape_and_element(&mut self) -> Result<(Option<Shape>, Type)> {
        let shape =
            if self.eat("*") { self.expect_x().map(|()| None)? } else { Some(self.parse_shape_prefix()?) };
        Ok((shape, self.parse_type()?))
    }

    fn parse_tensor(&mut self) -> Result<Type> {
        let (shape, element) = self.parse_shape_and_element()?;
        let encoding =
            if self.eat(",") && !self.at(">") { Some((self.offset(), self.parse_attr()?)) } else { None };
        match (shape, encoding) {
            (Some(shape), _) => {
                Ok(Type::encoded_tensor(self.ctx, &shape, element, encoding.map(|(_, attr)| attr)))
            }
            (None, None) => Ok(Type::unranked_tensor(self.ctx, element)),
            (None, Some((offset, _))) => {
                Err(self.error_at(offset, "an unranked tensor cannot have an encoding"))
            }
        }
    }

    fn parse_memref(&mut self) -> Result<Type> {
        let (shape, element) = self.parse_shape_and_element()?;
        let (mut layout, mut space) = (None, None::<Attr>);
        while self.eat(",") {
            let offset = self.offset();
            let attr = self.parse_attr()?;
            // A dialect's attribute could be either, so its position decides.
            let is_layout = match attr.kind(self.ctx) {
                AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
                AttrKind::Dialect(_) | AttrKind::Opaque { .. } => layout.is_none() && self.at(","),
                _ => false,
            };
            let problem = match (is_layout, space) {
                (true, _) if shape.is_none() => "an unranked memref cannot have a layout",
                (true, Some(_)) => "the layout of a memref must come before its memory space",
                (false, Some(_)) => "a memref has only one memory space",
                (_, None) => {
                    *(if is_layout { &mut layout } else { &mut space }) = Some(attr);
                    continue;
                }
            };
            return Err(self.error_at(offset, problem));
        }
        Ok(match shape {
            Some(shape) => Type::memref_with(self.ctx, &shape, element, layout, space),
            None => Type::unranked_memref(self.ctx, element, space),
        })
    }

    /// Whether a size or a `?` is next.
    pub fn at_dimension(&self) -> bool {
        self.token.kind == TokenKind::Integer || self.at("?")
    }

    /// Reads sizes that each end in `x`, as before an element type: `2x?x`.
    pub fn parse_shape_prefix(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        self.eat_sizes(&mut shape);
        while self.at_dimension() {
            shape.push(self.parse_dimension()?);
            self.expect_x()?;
            self.eat_sizes(&mut shape);
        }
        Ok(shape)
    }

    /// Reads any number of sizes with an `x` between them: `2x?`.
    pub fn parse_dimension_list(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        let mut has_more = self.at_dimension();
        while has_more {
            self.eat_sizes(&mut shape);
            shape.push(self.parse_dimension()?);
            has_more = self.eat_x();
        }
        Ok(shape)
    }

    /// Takes a run such as `2x3x` from the raw text. As a token, each `x` would reach to the end of the shape.
    fn eat_sizes(&mut self, shape: &mut Shape) {
        let mut at = self.offset();
        loop {
            let end = at + self.text.as_bytes()[at..].iter().take_while(|it| it.is_ascii_digit()).count();
            match (self.text[at..end].parse(), self.text.as_bytes().get(end)) {
                (Ok(size), Some(b'x')) => shape.push(size),
                _ => break,
            }
            at = end + 1;
        }
        if at != self.offset() {
            self.skip_to(at);
        }
    }

    /// Reads a size, or `?` as [`DYNAMIC`].
    fn parse_dimension(&mut self) -> Result<i64> {
        if self.eat("?") {
            Ok(DYNAMIC)
        } else if self.token.kind != TokenKind::Integer {
            Err(self.expected("the size of a dimension"))
        } else if self.peek().starts_with("0x") {
            // `0xf32` is the size 0 before `xf32`.
            self.skip_to(self.offset() + 1);
            Ok(0)
        } else {
            self.parse_int()
        }
    }

    /// Takes the `x` between dimensions, though it starts a longer keyword.
    fn eat_x(&mut self) -> bool {
        let found = self.rest().starts_with(b"x");
        if found {
            self.skip_to(self.offset() + 1);
        }
        found
    }

    fn expect_x(&mut self) -> Result<()> {
        if self.eat_x() { Ok(()) } else { Err(self.expected("`x` after a dimension")) }
    }
}
