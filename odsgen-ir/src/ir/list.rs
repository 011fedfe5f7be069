//! The doubly linked lists in which blocks keep their ops, and regions their blocks.

use crate::Context;

/// The two ends of a list, or the two neighbours of a member.
#[derive(Clone, Copy)]
pub(super) struct Pair<T> {
    pub(super) front: Option<T>,
    pub(super) back: Option<T>,
}

impl<T> Pair<T> {
    pub(super) const NONE: Self = Self { front: None, back: None };
}

/// A member of a list.
pub(super) trait Member: Copy + PartialEq {
    type Parent: Copy;

    fn neighbours(self, ctx: &Context) -> Pair<Self>;
    fn place_mut(self, ctx: &mut Context) -> (&mut Option<Self::Parent>, &mut Pair<Self>);
    fn ends_mut(parent: Self::Parent, ctx: &mut Context) -> &mut Pair<Self>;

    /// Puts this, which is in no list, before `next`, or else last.
    #[inline]
    fn link(self, ctx: &mut Context, parent: Self::Parent, next: Option<Self>) {
        let previous = match next {
            Some(next) => next.place_mut(ctx).1.front.replace(self),
            None => Self::ends_mut(parent, ctx).back.replace(self),
        };
        match previous {
            Some(previous) => previous.place_mut(ctx).1.back = Some(self),
            None => Self::ends_mut(parent, ctx).front = Some(self),
        }
        let place = self.place_mut(ctx);
        (*place.0, *place.1) = (Some(parent), Pair { front: previous, back: next });
    }

    /// Takes this out of its list, if it is in one.
    #[inline]
    fn unlink(self, ctx: &mut Context) {
        let (parent, neighbours) = self.place_mut(ctx);
        let Some(parent) = parent.take() else { return };
        let Pair { front, back } = std::mem::replace(neighbours, Pair::NONE);
        match front {
            Some(previous) => previous.place_mut(ctx).1.back = back,
            None => Self::ends_mut(parent, ctx).front = back,
        }
        match back {
            Some(next) => next.place_mut(ctx).1.front = front,
            None => Self::ends_mut(parent, ctx).back = front,
        }
    }
}

/// The members between two ends.
#[derive(Clone)]
pub(super) struct Members<'c, T>(pub(super) &'c Context, pub(super) Pair<T>);

impl<T: Member> Iterator for Members<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let member = self.1.front?;
        self.1.front = member.neighbours(self.0).back;
        if self.1.back == Some(member) {
            self.1 = Pair::NONE;
        }
        Some(member)
    }
}

impl<T: Member> DoubleEndedIterator for Members<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        let member = self.1.back?;
        self.1.back = member.neighbours(self.0).front;
        if self.1.front == Some(member) {
            self.1 = Pair::NONE;
        }
        Some(member)
    }
}
