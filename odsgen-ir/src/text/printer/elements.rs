//! The contents of dense arrays and dense elements.

use super::Printer;
use crate::{Attr, AttrKind, DenseArray, Float, Int, Type};

impl Printer<'_> {
    pub(super) fn print_dense_array(&mut self, array: &DenseArray) {
        let (element, bytes) = (array.element_type(), array.data().bytes());
        self.write("array<");
        self.print_type(element);
        let numbers = bytes.chunks_exact(element.dense_size(self.ctx).unwrap_or(1));
        self.print_list(if bytes.is_empty() { "" } else { ": " }, ">", numbers, |p, bytes| {
            p.print_packed(element, bytes)
        });
    }

    fn print_packed(&mut self, ty: Type, bytes: &[u8]) {
        if let Some(part) = ty.as_complex(self.ctx) {
            for (before, bytes) in ["(", ","].into_iter().zip(bytes.chunks(bytes.len() / 2)) {
                self.write(before);
                self.print_packed(part, bytes);
            }
            self.write(")");
        } else if let Some(format) = ty.as_float(self.ctx) {
            write!(self, "{}", Float::unpack(format, bytes));
        } else if ty.bit_width(self.ctx) == Some(1) {
            self.write(if bytes[0] & 1 == 1 { "true" } else { "false" });
        } else {
            self.print_wide_int(&Int::unpack(self.ctx, ty, bytes));
        }
    }

    /// Writes what stands inside `dense<…>`.
    pub(super) fn print_literal(&mut self, dense: Attr, allow_hex: bool) {
        let ctx = self.ctx;
        match dense.kind(ctx) {
            AttrKind::DenseStrings { ty, values } => {
                self.print_nested_lists(*ty, values.iter(), |p, value| p.print_string(value.as_bytes(ctx)));
            }
            // MLIR 22 and later versions each refuse the other's hexadecimal form of `i1`.
            AttrKind::DenseElements(elements)
                if allow_hex
                    && elements.len(ctx) as u64 > self.limits.listed_elements
                    && !elements.is_splat(ctx)
                    && elements.ty().element_type_or_self(ctx).bit_width(ctx) != Some(1) =>
            {
                self.print_hex_string(&[elements.data().bytes()]);
            }
            AttrKind::DenseElements(elements) => {
                let element = elements.ty().element_type_or_self(ctx);
                let numbers = elements.data().bytes().chunks_exact(element.dense_size(ctx).unwrap_or(1));
                self.print_nested_lists(elements.ty(), numbers, |p, bytes| p.print_packed(element, bytes));
            }
            _ => self.print_attr(dense),
        }
    }

    pub(super) fn print_sparse(&mut self, indices: Attr, values: Attr) {
        let ctx = self.ctx;
        let (count, rank) = match indices.ty(ctx).and_then(|ty| ty.shape(ctx)) {
            Some(&[count, rank]) => (count, rank),
            Some(&[count]) => (count, 1),
            _ => (0, 0),
        };
        self.write("sparse<");
        if count > 0 {
            let splat = indices.as_dense_elements(ctx).and_then(|it| it.splat_value(ctx)?.as_i64(ctx));
            // A lone number stands for one index, so it can say neither several nor one without coordinates.
            match splat.filter(|_| count > 1).or((rank == 0).then_some(0)) {
                Some(coordinate) => self.print_list("[", "]", 0..count, |p, _| {
                    p.print_list("[", "]", 0..rank, |p, _| p.print_int(coordinate))
                }),
                None => self.print_literal(indices, false),
            }
            self.write(", ");
            self.print_literal(values, true);
        }
        self.write(">");
    }

    /// Writes the items in lists shaped like `ty`, or a lone item bare.
    fn print_nested_lists<T>(
        &mut self,
        ty: Type,
        items: impl ExactSizeIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        let shape = ty.shape(self.ctx).filter(|_| items.len() > 1).unwrap_or(&[]);
        // How many lists have a boundary before the item at `position`.
        let boundaries = |position: usize| {
            let list_lengths = shape.iter().rev().scan(1, |length, &size| {
                *length *= size as usize;
                Some(*length)
            });
            list_lengths.take_while(|&length| position.is_multiple_of(length)).count()
        };
        self.print_separated(items.enumerate(), |p, (position, item)| {
            p.out.extend(std::iter::repeat_n(b'[', boundaries(position)));
            print(p, item);
            p.out.extend(std::iter::repeat_n(b']', boundaries(position + 1)));
        });
    }
}
