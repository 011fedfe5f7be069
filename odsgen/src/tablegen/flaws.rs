//! Sets aside the records that errors have touched, so that the others can be checked with no echo of those errors.

use super::heap::Val;
use super::{RecordId, Records};

/// What is known of each record, list and dag so far.
struct Flaws<'r> {
    of: &'r Records,
    records: Vec<Option<bool>>,
    lists: Vec<Option<bool>>,
    dags: Vec<Option<bool>>,
}

impl Records {
    /// Withdraws each record that had an error, or that holds one which had.
    pub(super) fn withdraw_flawed(&mut self) {
        let unknown = |count| vec![None; count];
        let (lists, dags) = (unknown(self.heap.lists.len()), unknown(self.heap.dags.len()));
        let mut flaws = Flaws { of: self, records: unknown(self.records.len()), lists, dags };
        let flawed: Vec<_> = self.defs().map(|record| flaws.has_flaw(Val::Record(record.id()))).collect();
        self.records.iter_mut().zip(flawed).for_each(|(record, is_flawed)| record.is_withdrawn |= is_flawed);
    }

    /// Whether an error may have cost us the def or the C++ class `name`.
    pub(crate) fn may_have_lost(&self, name: &str) -> bool {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let name = plain(name);
        let withdrawn = self.defs().filter(|it| it.is_withdrawn());
        let withdrawn = withdrawn.flat_map(|it| [it.name(), it.str("cppClassName"), it.str("className")]);
        withdrawn.chain(self.lost_names.iter().map(String::as_str)).any(|lost| plain(lost).ends_with(&name))
    }
}

impl Flaws<'_> {
    fn verdict(&mut self, value: Val) -> Option<&mut Option<bool>> {
        match value {
            Val::Record(id) => self.records.get_mut(id.index()),
            Val::List(id) | Val::Bits(id) => self.lists.get_mut(id.0 as usize),
            Val::Dag(id) => self.dags.get_mut(id.0 as usize),
            _ => None,
        }
    }

    fn has_flaw(&mut self, value: Val) -> bool {
        let Some(verdict) = self.verdict(value) else { return value == Val::Error };
        // A record may hold itself.
        if let Some(known) = verdict.replace(false) {
            *verdict = Some(known);
            return known;
        }
        let heap = &self.of.heap;
        let found = match value {
            Val::Record(id) => self.record_has_flaw(id),
            Val::Dag(id) => heap.dag(id).iter().any(|item| self.has_flaw(item.value)),
            Val::List(id) | Val::Bits(id) => heap.list(id).iter().any(|&item| self.has_flaw(item)),
            _ => false,
        };
        self.verdict(value).into_iter().for_each(|verdict| *verdict = Some(found));
        found
    }

    fn record_has_flaw(&mut self, id: RecordId) -> bool {
        let record = self.of.get(id);
        record.is_withdrawn() || record.fields().any(|(_, value)| self.has_flaw(value.val))
    }
}
