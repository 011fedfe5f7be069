//! The passes and pipelines that text can name.

use std::collections::BTreeMap;
use std::sync::Arc;

use odsgen_ir::{Context, Diagnostic, Result, Source};

use super::standard::{CSE, Canonicalizer};
use super::syntax::Reader;
use super::{Pipeline, Step};
use crate::general::Inline;

/// Passes and pipelines by name. A later one takes the place of an earlier one with its name.
#[derive(Clone)]
pub struct Registry {
    offers: BTreeMap<&'static str, Arc<MakeOffer>>,
}

/// It gets the whole registry, since the options of a pass may name passes that were added after it.
type MakeOffer = dyn Fn(&Registry) -> Offer + Send + Sync;

pub(super) enum Offer {
    Pass(Step),
    Pipeline { summary: &'static str, pipeline: Pipeline },
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry with the passes of this crate, which work on every dialect.
    pub fn new() -> Self {
        let mut registry = Self { offers: BTreeMap::new() };
        for pass in [Canonicalizer::PASS, CSE::PASS].into_iter().chain(crate::general::PASSES) {
            registry.add(pass);
        }
        let inline = |registry: &Self| Offer::Pass(Inline::default().among(registry));
        registry.offers.insert(Inline::PASS.name, Arc::new(inline));
        registry
    }

    /// Adds a pass. Each mention gets a clone of it.
    pub fn add(&mut self, pass: impl Into<Step>) -> &mut Self {
        let step = pass.into();
        self.offers.insert(step.name(), Arc::new(move |_: &Self| Offer::Pass(step.clone())));
        self
    }

    /// Gives a name to what a pipeline holds.
    pub fn add_pipeline(
        &mut self,
        name: &'static str,
        summary: &'static str,
        pipeline: Pipeline,
    ) -> &mut Self {
        let make = move |_: &Self| Offer::Pipeline { summary, pipeline: pipeline.clone() };
        self.offers.insert(name, Arc::new(make));
        self
    }

    /// The names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.offers.keys().copied()
    }

    pub(super) fn get(&self, name: &str) -> Result<Offer> {
        let unknown = || Diagnostic::new(format!("there is no pass `{name}`")).suggest(name, self.names());
        self.offers.get(name).map(|make| make(self)).ok_or_else(unknown)
    }

    /// Each name, with its summary and a line for each option.
    pub fn help(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.offers.iter().map(|(&name, make)| match make(self) {
            Offer::Pipeline { summary, .. } => (name, summary.to_owned()),
            Offer::Pass(mut step) => {
                let mut help = step.summary().to_owned();
                for (field, value) in step.options() {
                    help += &format!("\n  {}={}: {}", field.name, value.usage(), field.help);
                    match value.texts().join(",").as_str() {
                        "" => {}
                        default => help += &format!(" [default: {default}]"),
                    }
                }
                (name, help)
            }
        })
    }

    /// Reads a pipeline such as `builtin.module(func.func(cse,canonicalize{max-iterations=3}))`.
    ///
    /// `ctx` says which ops there are, and gets the dialects that the passes depend on.
    pub fn parse(&self, source: Source, ctx: &mut Context) -> Result<Pipeline> {
        Reader::new(self, source).whole_pipeline(ctx)
    }

    /// Reads a pass as a command line gives it: `--canonicalize=max-iterations=3 top-down=false`.
    pub fn parse_flag(&self, source: Source, ctx: &mut Context) -> Result<Pipeline> {
        Reader::new(self, source).flag(ctx)
    }
}
