//! The builtin functions on lists.

use super::func::Call;
use super::{List, Outcome, Require, Val};

/// The IR chooses how often a value is repeated, and no op has more operands than this.
pub(super) const MAX_REPEAT: usize = 1 << 24;

impl<'c> Call<'_, 'c> {
    pub fn len(self) -> Outcome<Val<'c>> {
        Ok(match self.get(0)? {
            Val::Region(region) => region.blocks(self.ctx).count().into(),
            Val::Attr(attr) if attr.is_elements(self.ctx) => self.element_count()?.into(),
            _ => self.list(0)?.len().into(),
        })
    }

    pub fn slice(self) -> Outcome<Val<'c>> {
        let start: usize = self.count(1)?;
        let range = start..start.saturating_add(self.count(2)?);
        match self.text(0).ok().and_then(|text| text.get(range.clone())) {
            Some(piece) => Ok(piece.into()),
            None => Ok(self.list(0)?.slice(range).require()?.into()),
        }
    }

    pub fn contains(self) -> Outcome<bool> {
        if self.attr(0).is_ok_and(|attr| attr.as_dictionary(self.ctx).is_some()) {
            return Ok(self.lookup()?.is_some());
        }
        Ok(match (self.text(0), self.text(1)) {
            (Ok(text), Ok(part)) => text.contains(part),
            _ => self.count_matches()? > 0,
        })
    }

    /// How many elements equal the second argument.
    pub fn count_matches(self) -> Outcome<usize> {
        let (list, wanted) = (self.list(0)?, self.get(1)?);
        let found = list.sample().iter(self.ctx).filter(|it| it.equals(wanted, self.ctx)).count();
        Ok(if found == list.sample().len() { list.len() } else { found })
    }

    /// Each element with the next.
    pub fn neighbours(self) -> Outcome<impl Iterator<Item = (Val<'c>, Val<'c>)> + use<'c>> {
        let list = self.list(0)?.sample();
        Ok(list.iter(self.ctx).zip(list.iter(self.ctx).skip(1)))
    }

    /// The elements from the first that equals the next.
    pub fn tail_from_repeat(self) -> Outcome<Val<'c>> {
        let list = self.list(0)?;
        let start = self.neighbours()?.position(|(a, b)| a.equals(&b, self.ctx)).unwrap_or(list.len());
        Ok(list.slice(start..list.len()).into())
    }

    pub fn repeat(self) -> Outcome<Val<'c>> {
        let count = Some(self.count(0)?).filter(|&count| count <= MAX_REPEAT).require()?;
        Ok(match self.get(1)? {
            &Val::Type(ty) => List::Repeated(ty, count).into(),
            element => std::iter::repeat_n(element.clone(), count).collect(),
        })
    }

    /// The list with `new` in place of the element at the second argument.
    pub fn splice(self, new: Option<Val<'c>>) -> Outcome<Val<'c>> {
        let list = self.list(0)?;
        let at = Some(self.count(1)?).filter(|&at| at < list.len()).require()?;
        Ok(list.iter(self.ctx).take(at).chain(new).chain(list.iter(self.ctx).skip(at + 1)).collect())
    }
}
