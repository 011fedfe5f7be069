//! Reads the many functions of a large module on several threads. Each has a section, which says where it ends.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering;

use super::Reader;
use crate::context::named_types::Definitions;
use crate::ir::{Arenas, Shifted};
use crate::parallel::{self, Lane};
use crate::{Context, Op, Region, Result};

/// A thread takes sections of about this many bytes at a time, whose IR stays in the cache of one core.
const RUN_BYTES: usize = 16 << 10;

/// Fewer runs gain nothing from threads.
const MANY_RUNS: usize = 8;

/// An isolated op whose regions are still empty.
pub struct Deferred {
    pub op: Op,
    pub regions: usize,
    /// The contents of its section.
    pub bytes: Range<usize>,
}

impl Reader<'_> {
    /// What the threads cannot read is left to this one, which so gives the same IR or error as it would alone.
    pub(super) fn read_deferred(&mut self, all: &[Deferred]) -> Result<()> {
        let runs: Vec<_> =
            all.chunk_by(|a, b| a.bytes.start / RUN_BYTES == b.bytes.start / RUN_BYTES).collect();
        let done = if runs.len() >= MANY_RUNS && self.ctx.threads() > 1 { self.read_runs(&runs) } else { 0 };
        runs[done..].iter().copied().flatten().try_for_each(|it| {
            let regions = it.op.regions(self.ctx).to_vec();
            self.section_of(it, &regions)
        })
    }

    /// Says how many of the runs it has read.
    fn read_runs(&mut self, runs: &[&[Deferred]]) -> usize {
        let mut blank = self.ctx.fork_empty();
        let (model, mut done) = (self.fork(&mut blank), 0);
        let count = model.count_for_file();
        let lane = |lane: Lane<_>| {
            let mut ctx = model.ctx.fork_empty();
            let (mut reader, mut is_sound) = (model.fork(&mut ctx), true);
            lane.run(|turn| {
                let read = is_sound.then(|| reader.run(runs[turn]).ok()).flatten();
                is_sound = read.is_some() && reader.count_for_file() == count;
                read.filter(|_| is_sound)
            });
        };
        let ctx = &mut *self.ctx;
        parallel::in_lanes(ctx.threads(), runs.len(), lane, |read| {
            let Some((ir, regions, named_types)) = read else { return ControlFlow::Break(()) };
            if ctx.named_types.adopt(named_types).is_err() {
                return ControlFlow::Break(());
            }
            let (by, mut regions) = (ctx.append_ir(ir), regions.into_iter());
            for it in runs[done] {
                for (index, read) in regions.by_ref().take(it.regions).enumerate() {
                    read.shifted(&by).move_blocks_to(ctx, it.op.region(ctx, index), None);
                }
            }
            done += 1;
            ControlFlow::Continue(())
        });
        done
    }

    /// Grows with what only one reader may do: make a distinct attribute or an undeclared resource, of which two
    /// would make two, or merge fused locations, whose limit is for the whole file.
    fn count_for_file(&self) -> usize {
        self.ctx.interner.distinct_count.load(Ordering::Relaxed) as usize
            + self.resources.by_name.len()
            + self.entries.merged_locs
    }

    fn run(&mut self, run: &[Deferred]) -> Result<(Arenas, Vec<Region>, Definitions)> {
        let mut regions = Vec::new();
        for it in run {
            let first = regions.len();
            regions.extend((0..it.regions).map(|_| Region::new(self.ctx)));
            self.section_of(it, &regions[first..])?;
        }
        self.finish_uses().map(|()| (self.ctx.take_ir(), regions, self.ctx.named_types.take_new()))
    }
}

impl<'a> Reader<'a> {
    fn fork<'f>(&self, ctx: &'f mut Context) -> Reader<'f>
    where
        'a: 'f,
    {
        Reader {
            ctx,
            at: self.at,
            version: self.version,
            is_ours: self.is_ours,
            strings: self.strings.clone(),
            dialects: self.dialects.clone(),
            names: self.names.clone(),
            entries: self.entries.fork(),
            properties: self.properties.clone(),
            resources: self.resources.fork(),
            scope: Default::default(),
            use_orders: Default::default(),
        }
    }
}
