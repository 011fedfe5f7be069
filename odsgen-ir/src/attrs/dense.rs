//! Dense arrays and dense elements: numbers packed into bytes.
//!
//! A number takes the fewest whole bytes that hold it, little-endian; a complex number is two of them.

use crate::{Attr, AttrKind, Buffer, Context, Element, Float, Int, Type};

/// `array<i32: 1, 2>`: a list of numbers of one type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    data: Buffer,
}

/// `dense<[1, 2]> : tensor<2xi32>`: the numbers of a statically shaped type, in row-major order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    /// One element if all are equal.
    data: Buffer,
}

impl Type {
    /// How many bytes an element of this type takes in a dense attribute, if it is a number.
    pub(crate) fn dense_size(self, ctx: &Context) -> Option<usize> {
        if let Some(part) = self.as_complex(ctx) {
            return Some(2 * part.dense_size(ctx)?);
        }
        let bits = if self == Type::INDEX { 64 } else { self.bit_width(ctx)? };
        Some(bits.div_ceil(8).max(1) as usize)
    }
}

impl Int {
    /// Reads a packed integer of type `ty`.
    pub(crate) fn unpack(ctx: &Context, ty: Type, bytes: &[u8]) -> Int {
        let mut value = Int::from_le_bytes(bytes);
        value.wrap_to(ctx, ty);
        value
    }

    /// Appends this as a packed integer of `width` bits.
    pub(crate) fn pack(&self, width: u32, out: &mut Vec<u8>) {
        if width == 0 { out.push(0) } else { self.write_le(width, out) }
    }
}

impl Float {
    /// Reads a packed float.
    pub(crate) fn unpack(format: crate::FloatFormat, bytes: &[u8]) -> Float {
        Float::from_bits(format, bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)))
    }

    /// Appends this as a packed float.
    pub(crate) fn pack(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.bits().to_le_bytes()[..self.format().width().div_ceil(8) as usize]);
    }
}

fn unpack(ctx: &Context, ty: Type, bytes: &[u8]) -> Attr {
    if let Some(part) = ty.as_complex(ctx) {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        Attr::array(ctx, &[unpack(ctx, part, real), unpack(ctx, part, imaginary)])
    } else if let Some(format) = ty.as_float(ctx) {
        Attr::get(ctx, AttrKind::Float(Float::unpack(format, bytes)))
    } else {
        Attr::wide_int(ctx, ty, Int::from_le_bytes(bytes))
    }
}

fn pack(ctx: &Context, ty: Type, value: Attr, out: &mut Vec<u8>) -> Option<()> {
    match value.kind(ctx) {
        AttrKind::Array(parts) if parts.len() == 2 => {
            parts.iter().try_for_each(|&part| pack(ctx, ty.as_complex(ctx)?, part, out))?;
        }
        _ if value.ty(ctx) != Some(ty) => return None,
        AttrKind::Integer { value, .. } => value.pack(ty.integer_storage(ctx)?.0, out),
        AttrKind::Float(value) => value.pack(out),
        _ => return None,
    }
    Some(())
}

fn pack_all(ctx: &Context, ty: Type, values: &[Attr]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    values.iter().try_for_each(|&value| pack(ctx, ty, value, &mut bytes))?;
    Some(bytes)
}

/// In bytecode and in the hexadecimal text of MLIR 22, `i1` elements take a bit each, and a lone byte of equal bits
/// is a splat.
pub(crate) fn unpack_bits(packed: &[u8], count: usize) -> Option<Vec<u8>> {
    match packed {
        [byte @ (0 | 0xFF)] => Some(vec![byte & 1]),
        _ if packed.len() == count.div_ceil(8) => {
            Some((0..count).map(|at| packed[at / 8] >> (at % 8) & 1).collect())
        }
        _ => None,
    }
}

/// The packed elements in `data`, whose type a constructor has found to be a number.
fn chunks<'a>(ctx: &Context, element: Type, data: &'a Buffer) -> std::slice::ChunksExact<'a, u8> {
    data.bytes().chunks_exact(element.dense_size(ctx).unwrap_or(1))
}

impl DenseArray {
    /// The type of the elements.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The packed elements.
    pub fn data(&self) -> &Buffer {
        &self.data
    }

    /// The number of elements.
    pub fn len(&self, ctx: &Context) -> usize {
        chunks(ctx, self.element, &self.data).len()
    }

    /// The elements as integer or float attributes.
    pub fn values<'a>(&'a self, ctx: &'a Context) -> impl ExactSizeIterator<Item = Attr> + 'a {
        chunks(ctx, self.element, &self.data).map(move |bytes| unpack(ctx, self.element, bytes))
    }
}

impl DenseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The packed elements: a single one for a splat.
    pub fn data(&self) -> &Buffer {
        &self.data
    }

    /// The number of elements of the type.
    pub fn len(&self, ctx: &Context) -> usize {
        self.ty.element_count(ctx).map_or(usize::MAX, |count| count as usize)
    }

    /// Whether one value stands for all elements.
    pub fn is_splat(&self, ctx: &Context) -> bool {
        chunks(ctx, self.ty.element_type_or_self(ctx), &self.data).len() == 1
    }

    /// The value of all elements, if it is one.
    pub fn splat_value(&self, ctx: &Context) -> Option<Attr> {
        self.is_splat(ctx).then(|| unpack(ctx, self.ty.element_type_or_self(ctx), self.data.bytes()))
    }

    /// The element at a position in row-major order, if there is one.
    pub fn value(&self, ctx: &Context, position: usize) -> Option<Attr> {
        let element = self.ty.element_type_or_self(ctx);
        let stored = if self.is_splat(ctx) { 0 } else { position };
        let bytes = chunks(ctx, element, &self.data).nth(stored).filter(|_| position < self.len(ctx))?;
        Some(unpack(ctx, element, bytes))
    }

    /// Every element as an attribute. A complex number is an array of its two parts.
    pub fn values<'a>(&'a self, ctx: &'a Context) -> impl Iterator<Item = Attr> + 'a {
        let element = self.ty.element_type_or_self(ctx);
        chunks(ctx, element, &self.data)
            .cycle()
            .take(self.len(ctx))
            .map(move |bytes| unpack(ctx, element, bytes))
    }

    /// Every element, if they are kept as `T`.
    pub fn iter<'a, T: Element>(&'a self, ctx: &Context) -> Option<impl Iterator<Item = T> + use<'a, T>> {
        let stored =
            self.data.as_slice::<T>().filter(|_| T::stores(ctx, self.ty.element_type_or_self(ctx)))?;
        Some(stored.iter().copied().cycle().take(self.len(ctx)))
    }
}

impl Attr {
    /// `array<T: values>`
    pub fn dense_array<T: Element>(ctx: &Context, values: &[T]) -> Attr {
        Attr::packed_array(ctx, T::TYPE, bytemuck::cast_slice(values))
    }

    /// A dense array of `values`, if they are all numbers of type `element`.
    pub fn dense_array_from_attrs(ctx: &Context, element: Type, values: &[Attr]) -> Option<Attr> {
        element.bit_width(ctx)?;
        Some(Attr::packed_array(ctx, element, &pack_all(ctx, element, values)?))
    }

    pub(crate) fn packed_array(ctx: &Context, element: Type, bytes: &[u8]) -> Attr {
        Attr::get(ctx, AttrKind::DenseArray(DenseArray { element, data: Buffer::new(bytes) }))
    }

    /// The elements of an `array<T: ...>`.
    #[inline]
    pub fn as_slice<T: Element>(self, ctx: &Context) -> Option<&[T]> {
        self.as_dense_array(ctx).filter(|array| array.element == T::TYPE)?.data.as_slice()
    }

    /// Like [`Attr::as_slice`], but integers may have the other sign.
    pub(crate) fn as_slice_of_width<T: Element>(self, ctx: &Context) -> Option<&[T]> {
        self.as_dense_array(ctx).filter(|array| T::stores(ctx, array.element))?.data.as_slice()
    }

    /// `dense<values> : ty`, if `ty` has a static shape of elements kept as `T`, and `values` has one for each
    /// element or one for all.
    pub fn dense<T: Element>(ctx: &Context, ty: Type, values: &[T]) -> Option<Attr> {
        T::stores(ctx, ty.element_type(ctx)?)
            .then(|| Attr::dense_from_bytes(ctx, ty, bytemuck::cast_slice(values)))?
    }

    /// `sparse<indices, values> : ty`, or else why the three do not fit together.
    pub(crate) fn sparse(ctx: &Context, ty: Type, indices: Attr, values: Attr) -> Result<Attr, String> {
        let (sizes, element) = (ty.shape(ctx).unwrap_or_default(), ty.element_type_or_self(ctx));
        let shape_of = |attr: Attr, element: Type| {
            let is_dense =
                matches!(attr.kind(ctx), AttrKind::DenseElements(_) | AttrKind::DenseStrings { .. });
            attr.ty(ctx).filter(|ty| is_dense && ty.element_type(ctx) == Some(element))?.shape(ctx)
        };
        let rank = sizes.len() as i64;
        match (shape_of(indices, Type::I64), shape_of(values, element)) {
            (Some(shape), Some(&[count])) if shape == [count, rank] || (shape == [count] && rank == 1) => {}
            _ => return Err(format!("expected one value and {rank} coordinates for each element")),
        }
        if let Some(dense) = indices.as_dense_elements(ctx) {
            // Of a splat, one index stands for all.
            let stored = (dense.data.bytes().len() / 8).max(sizes.len());
            let mut coordinates =
                dense.iter::<i64>(ctx).into_iter().flatten().take(stored).zip(sizes.iter().cycle());
            if let Some((at, size)) = coordinates.find(|(at, size)| !(0..**size).contains(at)) {
                return Err(format!("the coordinate {at} is outside a dimension of size {size}"));
            }
        }
        Ok(Attr::get(ctx, AttrKind::SparseElements { ty, indices, values }))
    }

    /// Like [`Attr::dense`], from attributes of the element type.
    pub fn dense_from_attrs(ctx: &Context, ty: Type, values: &[Attr]) -> Option<Attr> {
        Attr::dense_from_bytes(ctx, ty, &pack_all(ctx, ty.element_type(ctx)?, values)?)
    }

    /// Like [`Attr::dense`], from packed elements. An `i1` takes a byte.
    pub fn dense_from_bytes(ctx: &Context, ty: Type, bytes: &[u8]) -> Option<Attr> {
        let size = ty.element_type(ctx)?.dense_size(ctx)?;
        let total = ty.element_count(ctx).and_then(|count| (count as usize).checked_mul(size));
        if !ty.has_static_shape(ctx) || (bytes.len() != size && Some(bytes.len()) != total) {
            return None;
        }
        // Data that equals itself shifted by one element repeats that element.
        let is_splat = bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size];
        let data = Buffer::new(if is_splat { &bytes[..size] } else { bytes });
        Some(Attr::get(ctx, AttrKind::DenseElements(DenseElements { ty, data })))
    }
}
