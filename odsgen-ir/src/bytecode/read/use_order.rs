//! The order of each value's uses. Unless a file says otherwise, later ops come first, as they do once they are made.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Reader, checked, fault};
use crate::{Result, Use, Value, ensure};

/// What to do once all uses are there.
#[derive(Default)]
pub struct UseOrders {
    /// The values that were used before they were defined, whose uses are therefore out of order.
    pub forward: Vec<Value>,
    given: Vec<Order>,
    numbers: Vec<usize>,
}

struct Order {
    value: Value,
    offset: usize,
    /// The position of each use, or else pairs of a use and its position for only those that move.
    numbers: Range<usize>,
    is_pairs: bool,
}

impl Reader<'_> {
    /// Reads the orders for some of the `count` results of an op or arguments of a block.
    pub(super) fn use_orders(&mut self, count: usize, value: impl Fn(&Self, usize) -> Value) -> Result<()> {
        for _ in 0..if count > 1 { self.at.count()? } else { 1 } {
            let index = checked("value", if count > 1 { self.at.varint()? } else { 0 }, count)?;
            let (offset, start) = (self.at.offset, self.use_orders.numbers.len());
            let (length, is_pairs) = self.at.flagged()?;
            for _ in 0..length {
                self.use_orders.numbers.push(usize::try_from(self.at.varint()?).unwrap_or(usize::MAX));
            }
            let (value, numbers) = (value(self, index), start..self.use_orders.numbers.len());
            self.use_orders.given.push(Order { value, offset, numbers, is_pairs });
        }
        Ok(())
    }

    pub(super) fn order_uses(&mut self) -> Result<()> {
        let UseOrders { forward, mut given, numbers } = std::mem::take(&mut self.use_orders);
        let (mut uses, mut positions, mut ordered) = (Vec::new(), Vec::new(), Vec::<Option<Use>>::new());
        for value in forward {
            uses.splice(.., value.uses(self.ctx));
            uses.sort_unstable_by_key(|it| Reverse((it.op, it.index)));
            uses.iter().rev().for_each(|it| it.set(self.ctx, value));
        }
        given.sort_by_key(|it| it.value);
        given.dedup_by_key(|it| it.value);
        let end = self.at.offset;
        for Order { value, offset, numbers: range, is_pairs } in given {
            let invalid = || fault("this is no order of the value's uses");
            self.at.offset = offset;
            uses.splice(.., value.uses(self.ctx));
            if uses.len() < 2 {
                continue;
            }
            if is_pairs {
                positions.splice(.., 0..uses.len());
                for pair in numbers[range].chunks(2) {
                    let &[position, index] = pair else { return Err(invalid()) };
                    *positions.get_mut(index).ok_or_else(invalid)? = position;
                }
            } else {
                positions.splice(.., numbers[range].iter().copied());
            }
            ordered.splice(.., uses.iter().map(|_| None));
            for (&it, &position) in uses.iter().zip(&positions) {
                *ordered.get_mut(position).ok_or_else(invalid)? = Some(it);
            }
            ensure!(positions.len() == uses.len() && ordered.iter().all(Option::is_some), invalid());
            // A use that is set again comes first.
            ordered.iter().rev().flatten().for_each(|it| it.set(self.ctx, value));
        }
        self.at.offset = end;
        Ok(())
    }
}
