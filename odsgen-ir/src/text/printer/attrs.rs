//! Attributes and locations.

use std::fmt::Write;

use super::Printer;
use super::aliases::Use;
use crate::{AffineExpr, AffineMap, Attr, AttrKind, FileLoc, Int, Loc, LocKind, Type, with_stack};

/// When the `: type` after an attribute is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Elide {
    Never,
    /// If it is `i64` or `f64`, which a bare number has.
    Default,
    Always,
}

impl Printer<'_> {
    /// Writes an attribute, or its alias.
    pub fn print_attr(&mut self, attr: impl Into<Attr>) {
        self.print_attr_eliding(attr.into(), Elide::Never);
    }

    /// Writes an attribute without its `: type`, for a reader that knows it.
    pub fn print_attr_without_type(&mut self, attr: impl Into<Attr>) {
        self.print_attr_eliding(attr.into(), Elide::Always);
    }

    pub(super) fn print_attr_without_default_type(&mut self, attr: Attr) {
        self.print_attr_eliding(attr, Elide::Default);
    }

    fn print_attr_eliding(&mut self, attr: Attr, elide: Elide) {
        if !self.print_attr_alias(attr) {
            self.one_level(|p| p.print_attr_in_full(attr, elide));
        }
    }

    /// Writes an integer of any size.
    pub fn print_wide_int(&mut self, value: &Int) {
        match value.to_i64() {
            Some(small) => self.print_int(small),
            None => write!(self, "{value}"),
        }
    }

    /// Writes `{name = value, flag}`.
    pub fn print_dictionary<N: AsRef<[u8]>>(&mut self, entries: impl IntoIterator<Item = (N, Attr)>) {
        self.print_list("{", "}", entries, |p, (name, value)| p.print_named_attr(name, value));
    }

    /// Writes `name = value`, or just the name for a unit.
    pub fn print_named_attr(&mut self, name: impl AsRef<[u8]>, value: impl Into<Attr>) {
        let value = value.into();
        self.print_keyword_or_string(name);
        if value != Attr::UNIT {
            self.write(" = ");
            self.print_attr(value);
        }
    }

    /// Writes `(d0) -> (d0)`.
    pub fn print_affine_map(&mut self, map: &AffineMap) {
        write!(self, "{map}");
    }

    /// Writes an affine expression, calling `name` to write each dimension and symbol.
    pub fn print_affine_expr(&mut self, expr: &AffineExpr, mut name: impl FnMut(&mut Self, &AffineExpr)) {
        let written = expr.write_with(self, |p, input| {
            name(p, input);
            p.write_str("")
        });
        written.expect("a printer accepts all text");
    }

    pub(super) fn print_attr_in_full(&mut self, attr: Attr, elide: Elide) {
        let ctx = self.ctx;
        let (ty, mut is_default) = (attr.ty(ctx), false);
        match attr.kind(ctx) {
            AttrKind::Unit => self.write("unit"),
            AttrKind::Integer { ty: Type::I1, .. } => {
                return self.write(if attr == Attr::TRUE { "true" } else { "false" });
            }
            AttrKind::Integer { ty, value } => {
                self.print_wide_int(value);
                is_default = *ty == Type::I64;
            }
            AttrKind::Float(value) => {
                let start = self.out.len();
                write!(self, "{value}");
                is_default = ty == Some(Type::F64) && !self.out[start..].starts_with(b"0x");
            }
            AttrKind::String { value, .. } => self.print_string(value.as_bytes(ctx)),
            AttrKind::Type(ty) => self.print_type(*ty),
            AttrKind::Array(elements) => {
                self.print_list("[", "]", elements.iter().copied(), Self::print_attr_without_default_type);
            }
            AttrKind::Dictionary(entries) => {
                self.print_dictionary(entries.iter().map(|e| (e.name.as_bytes(ctx), e.value)))
            }
            AttrKind::SymbolRef { root, nested } => {
                self.print_symbol_name(*root);
                for &name in nested {
                    self.write("::");
                    self.print_symbol_name(name);
                }
            }
            AttrKind::AffineMap(map) => write!(self, "affine_map<{map}>"),
            AttrKind::IntegerSet(set) => write!(self, "affine_set<{set}>"),
            AttrKind::Strided { strides, offset } => {
                self.print_list("strided<[", "]", strides.iter().copied(), Self::print_dimension);
                if *offset != 0 {
                    self.write(", offset: ");
                    self.print_dimension(*offset);
                }
                self.write(">");
            }
            AttrKind::DenseArray(array) => self.print_dense_array(array),
            AttrKind::DenseElements(_) | AttrKind::DenseStrings { .. } | AttrKind::SparseElements { .. }
                if self.elides(attr) =>
            {
                self.write("dense_resource<__elided__>");
            }
            AttrKind::DenseElements(_) | AttrKind::DenseStrings { .. } => {
                self.print_list("dense<", ">", [attr], |p, attr| p.print_literal(attr, true));
            }
            AttrKind::SparseElements { indices, values, .. } => self.print_sparse(*indices, *values),
            AttrKind::DenseResource { resource, .. } => {
                self.print_list("dense_resource<", ">", [resource], Self::print_resource_name)
            }
            AttrKind::Distinct { referenced, .. } => {
                self.print_list("distinct[", "]", [attr], Self::print_distinct_number);
                self.print_list(
                    "<",
                    ">",
                    Some(*referenced).filter(|&attr| attr != Attr::UNIT),
                    Self::print_attr,
                );
            }
            AttrKind::Loc(kind) => self.print_list("loc(", ")", [kind], Self::print_loc_kind),
            AttrKind::Dialect(instance) => self.print_instance(attr.into(), instance),
            AttrKind::Opaque { text, .. } => self.print_opaque("#", text),
        }
        let elided = elide == Elide::Always || (elide == Elide::Default && is_default);
        self.print_type_suffix(ty.filter(|_| !elided));
    }

    /// Writes the ` : type` of an attribute that has one.
    #[inline]
    pub(crate) fn print_type_suffix(&mut self, ty: Option<Type>) {
        if let Some(ty) = ty.filter(|&ty| ty != Type::NONE) {
            self.write(" : ");
            self.print_type(ty);
        }
    }

    /// Writes `loc(…)` as it follows an op. Its alias may be defined at the end of the file.
    pub(crate) fn print_trailing_loc(&mut self, loc: Loc) {
        self.write("loc(");
        if !self.mark_loc(Use::Deferred, loc) {
            self.print_loc_kind(loc.kind(self.ctx));
        }
        self.write(")");
    }

    /// Writes `loc(…)` as it follows a block argument, where the outermost location is written out.
    pub(crate) fn print_argument_loc(&mut self, loc: Loc) {
        self.mark_loc(Use::Unused, loc);
        self.print_list("loc(", ")", [loc.kind(self.ctx)], Self::print_loc_kind);
    }

    fn print_inner_loc(&mut self, loc: Loc) {
        with_stack(|| {
            if !self.print_attr_alias(loc.to_attr(self.ctx)) {
                self.print_loc_kind(loc.kind(self.ctx));
            }
        });
    }

    fn print_loc_kind(&mut self, kind: &LocKind) {
        match *kind {
            _ if self.out.len() > self.limit => self.write("..."),
            LocKind::Unknown => self.write("unknown"),
            LocKind::File(FileLoc { file, line, column, end_line, end_column }) => {
                self.print_string(file.as_bytes(self.ctx));
                write!(self, ":{line}:{column}");
                if end_line != line {
                    write!(self, " to {end_line}:{end_column}");
                } else if end_column != column {
                    write!(self, " to :{end_column}");
                }
            }
            LocKind::Name { name, child } => {
                self.print_string(name.as_bytes(self.ctx));
                if child != Loc::UNKNOWN {
                    self.print_list("(", ")", [child], Self::print_inner_loc);
                }
            }
            LocKind::CallSite { callee, caller } => {
                self.print_list("callsite(", " at ", [callee], Self::print_inner_loc);
                self.print_list("", ")", [caller], Self::print_inner_loc);
            }
            LocKind::Fused { ref locs, metadata } => {
                self.write("fused");
                if metadata.is_some() {
                    self.print_list("<", ">", metadata, Self::print_attr);
                }
                self.print_list("[", "]", locs.iter().copied(), Self::print_inner_loc);
            }
        }
    }
}
