//! The reports of `--mlir-timing` and `--mlir-pass-statistics`.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::Duration;

use odsgen_ir::pass::Field;

use super::Pipeline;
use super::pipeline::{Entry, Work};

/// How a report orders passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// As the pipeline nests them.
    #[default]
    Tree,
    /// Each once, with the sum of its runs.
    List,
}

/// The time that something took.
#[derive(Clone, Debug)]
pub struct Timing {
    /// What it was.
    pub name: String,
    /// How long it took by the clock. Passes that ran in parallel divide the time of their pipeline.
    pub time: Duration,
    /// Its parts.
    pub parts: Vec<Timing>,
}

impl Timing {
    /// The time of something that has no parts.
    pub fn new(name: &str, time: Duration) -> Self {
        Self { name: name.to_owned(), time, parts: Vec::new() }
    }

    /// The report of a whole run, with what its parts do not account for as `Rest`.
    pub fn report(&self, layout: Layout) -> String {
        let mut rows = Vec::new();
        self.parts.iter().for_each(|part| part.add_rows(0, &mut rows));
        if layout == Layout::List {
            let mut sums = BTreeMap::<_, Duration>::new();
            rows.drain(..).for_each(|(_, name, time)| *sums.entry(name).or_default() += time);
            rows.extend(sums.into_iter().map(|(name, time)| (0, name, time)));
            rows.sort_by_key(|row| std::cmp::Reverse(row.2));
        }
        let rest = self.time.saturating_sub(self.parts.iter().map(|part| part.time).sum());
        let total = self.time.as_secs_f64();
        let mut text = banner("Execution time report");
        text += &format!("  Total Execution Time: {total:.4} seconds\n\n  ----Wall Time----  ----Name----\n");
        for (indent, name, time) in rows.into_iter().chain([(0, "Rest", rest), (0, "Total", self.time)]) {
            let seconds = time.as_secs_f64();
            let percent = 100.0 * seconds / total.max(f64::MIN_POSITIVE);
            text += &format!("  {seconds:8.4} ({percent:5.1}%)  {:indent$}{name}\n", "");
        }
        text
    }

    fn add_rows<'t>(&'t self, indent: usize, rows: &mut Vec<(usize, &'t str, Duration)>) {
        rows.push((indent, &self.name, self.time));
        self.parts.iter().for_each(|part| part.add_rows(indent + 2, rows));
    }
}

fn banner(title: &str) -> String {
    let (rule, title) = (format!("==={}===", "-".repeat(73)), format!("... {title} ..."));
    format!("{rule}\n{:>width$}\n{rule}\n", title, width = (80 + title.len()) / 2)
}

impl Entry {
    fn title(&self) -> String {
        match &self.work {
            Work::Pass(step) => step.title(),
            Work::Nested(inner) => format!("'{}' Pipeline", inner.anchor_name()),
        }
    }

    fn time(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::Relaxed))
    }
}

impl Pipeline {
    /// The times of the entries, scaled down to `wall` if threads have made them add up to more.
    pub(super) fn timings(&self, wall: Duration) -> Vec<Timing> {
        let busy: Duration = self.entries.iter().map(Entry::time).sum();
        let scale = if busy > wall { wall.div_duration_f64(busy) } else { 1.0 };
        let timing = |entry: &Entry| {
            let time = entry.time().mul_f64(scale);
            let parts = if let Work::Nested(inner) = &entry.work { inner.timings(time) } else { Vec::new() };
            Timing { name: entry.title(), time, parts }
        };
        self.entries.iter().map(timing).collect()
    }

    pub(super) fn statistics_report(&self, layout: Layout) -> String {
        let mut text = banner("Pass statistics report");
        match layout {
            Layout::Tree => self.write_statistics(0, &mut text),
            Layout::List => {
                let mut sums = BTreeMap::<_, Vec<_>>::new();
                for step in self.steps() {
                    let (sum, counts) = (sums.entry(step.title()).or_default(), step.statistics());
                    let earlier = std::mem::replace(sum, counts);
                    sum.iter_mut().zip(earlier).for_each(|(sum, (_, count))| sum.1 += count);
                }
                for (title, counts) in sums.into_iter().filter(|(_, counts)| !counts.is_empty()) {
                    write_counts(&title, counts, 2, &mut text);
                }
            }
        }
        text + "\n"
    }

    fn write_statistics(&self, indent: usize, text: &mut String) {
        for entry in &self.entries {
            match &entry.work {
                Work::Pass(step) => write_counts(&entry.title(), step.statistics(), indent, text),
                Work::Nested(inner) => {
                    write_counts(&entry.title(), Vec::new(), indent, text);
                    inner.write_statistics(indent + 2, text);
                }
            }
        }
    }
}

fn write_counts(title: &str, mut counts: Vec<(&Field, u64)>, indent: usize, text: &mut String) {
    *text += &format!("{:indent$}{title}\n", "");
    counts.sort_by_key(|(field, _)| field.name);
    let width = counts.iter().map(|(field, _)| field.name.len()).max().unwrap_or(0);
    let digits = counts.iter().map(|(_, count)| count.to_string().len()).max().unwrap_or(0);
    for (Field { name, help }, count) in counts {
        *text += &format!("{:indent$}  (S) {count:digits$} {name:width$} - {help}\n", "");
    }
}
