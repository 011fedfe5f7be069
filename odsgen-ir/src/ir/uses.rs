//! Pooled lists of what ops refer to (operands, successors), threaded so that each target knows its uses.

use smallvec::SmallVec;

use super::{Arena, Layered, Op, Run, Shift, Shifted};
use crate::intern::interned_handle;

interned_handle! {
    /// A place in a [`UsePool`].
    Place
}

/// What can be used: it keeps the head of the chain of its uses.
pub(super) trait Target: Copy + Shifted {
    type Data;

    fn first_use(self, arena: &mut Arena<Self::Data>) -> &mut Option<Place>;
}

#[derive(Clone, Copy)]
struct Link {
    user: Op,
    previous: Option<Place>,
    next: Option<Place>,
}

/// The targets are apart from the links so that an op's can be lent as a slice.
pub(super) struct UsePool<T> {
    targets: Arena<T>,
    links: Arena<Link>,
}

impl<T> Default for UsePool<T> {
    fn default() -> Self {
        Self { targets: Arena::default(), links: Arena::default() }
    }
}

impl<T> Layered for UsePool<T> {
    fn freeze(&mut self) {
        self.targets.freeze();
        self.links.freeze();
    }

    fn thaw(&mut self) {
        self.targets.thaw();
        self.links.thaw();
    }

    fn sibling(&self) -> Self {
        Self { targets: self.targets.sibling(), links: self.links.sibling() }
    }

    fn clear(&mut self) {
        self.targets.clear();
        self.links.clear();
    }

    fn version(&self) -> u64 {
        self.targets.version()
    }
}

impl<T: Target> UsePool<T> {
    pub(super) fn len(&self) -> usize {
        self.targets.len()
    }

    pub(super) fn append(&mut self, other: Self, by: &Shift) {
        let end = self.len() as isize;
        self.targets.append(other.targets, |target| target.shifted(by));
        self.links.append(other.links, |link| Link {
            user: link.user.shifted(by),
            previous: link.previous.map(|place| place.plus(end)),
            next: link.next.map(|place| place.plus(end)),
        });
    }

    #[inline]
    pub(super) fn targets(&self, run: Run) -> &[T] {
        &self.targets[run.range()]
    }

    pub(super) fn sweep(&self, ends: [usize; 2]) {
        self.targets.sweep(ends, |target| *target);
    }

    /// The uses in a chain, latest first: the user and the index in the pool.
    pub(super) fn chain(&self, first: Option<Place>) -> impl Iterator<Item = (Op, usize)> + Clone {
        std::iter::successors(first, |place| self.links[place.index()].next)
            .map(|place| (self.links[place.index()].user, place.index()))
    }

    /// Stores a new list.
    #[inline]
    pub(super) fn push(&mut self, arena: &mut Arena<T::Data>, user: Op, targets: &[T]) -> Run {
        let run = Run::after(self.targets.len(), targets.len());
        for &target in targets {
            let at = self.targets.len();
            self.targets.push(target);
            self.links.push(Link { user, previous: None, next: None });
            self.link(arena, at, target);
        }
        run
    }

    pub(super) fn set(&mut self, arena: &mut Arena<T::Data>, at: usize, target: T) {
        // A stale target must panic before anything has changed.
        target.first_use(arena);
        self.unlink(arena, at);
        self.link(arena, at, target);
    }

    /// Moves every use of `from` to `to`, which is another target.
    pub(super) fn retarget(&mut self, arena: &mut Arena<T::Data>, from: T, to: T) {
        while let Some(place) = *from.first_use(arena) {
            self.set(arena, place.index(), to);
        }
    }

    /// Replaces all of a list after its first `keep` members by `tail`, and returns where the list now is.
    ///
    /// A list that outgrows its places moves to twice as many. Places after a list that carry its user are spare.
    pub(super) fn set_tail(
        &mut self,
        arena: &mut Arena<T::Data>,
        user: Op,
        run: Run,
        keep: usize,
        tail: &[T],
    ) -> Run {
        let (start, len) = (run.start as usize, keep + tail.len());
        run.range().skip(keep).for_each(|at| self.unlink(arena, at));
        let is_spare = |at| self.links.get_own(at).is_some_and(|link: &Link| link.user == user);
        let has_room = (run.range().end..start + len).all(is_spare);
        if has_room {
            (start + keep..).zip(tail).for_each(|(at, &target)| self.link(arena, at, target));
            return Run { start: run.start, len: len as u32 };
        }
        let mut all = SmallVec::<[T; 4]>::from_slice(&self.targets[start..start + keep]);
        all.extend_from_slice(tail);
        (start..start + keep).for_each(|at| self.unlink(arena, at));
        let moved = self.push(arena, user, &all);
        self.targets.extend(std::iter::repeat_n(all[0], keep));
        self.links.extend(std::iter::repeat_n(Link { user, previous: None, next: None }, keep));
        moved
    }

    #[inline]
    fn link(&mut self, arena: &mut Arena<T::Data>, at: usize, target: T) {
        let place = Place::from_index(at);
        let next = target.first_use(arena).replace(place);
        if let Some(next) = next {
            self.links[next.index()].previous = Some(place);
        }
        self.targets[at] = target;
        let link = &mut self.links[at];
        (link.previous, link.next) = (None, next);
    }

    fn unlink(&mut self, arena: &mut Arena<T::Data>, at: usize) {
        let Link { previous, next, .. } = self.links[at];
        match previous {
            Some(previous) => self.links[previous.index()].next = next,
            None => *self.targets[at].first_use(arena) = next,
        }
        if let Some(next) = next {
            self.links[next.index()].previous = previous;
        }
    }
}
