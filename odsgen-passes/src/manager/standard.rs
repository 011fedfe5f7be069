//! `--canonicalize` and `--cse`, with their options and statistics.

use odsgen_ir::declare_pass;
use odsgen_ir::pass::OptionValue;
use odsgen_ir::prelude::*;
use odsgen_ir::rewrite::{DriverOptions, cse_with_counts};

/// How far `--canonicalize` simplifies regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionSimplify {
    /// Blocks and their arguments stay.
    Disabled,
    /// Unreachable blocks and needless arguments go.
    Normal,
    /// The same as `Normal`: equal blocks are not merged.
    Aggressive,
}

impl RegionSimplify {
    const NAMES: [&str; 3] = ["disabled", "normal", "aggressive"];
}

impl OptionValue for RegionSimplify {
    fn parse(text: &str) -> Result<Self> {
        let position = Self::NAMES.iter().position(|&name| name == text);
        position.map(|at| [Self::Disabled, Self::Normal, Self::Aggressive][at]).ok_or_else(|| {
            let message = format!("expected one of `{}`, not `{text}`", Self::NAMES.join("`, `"));
            Diagnostic::new(message).suggest(text, Self::NAMES)
        })
    }

    fn text(&self) -> String {
        Self::NAMES[*self as usize].to_owned()
    }

    fn placeholder() -> String {
        Self::NAMES.join("|")
    }
}

declare_pass! {
    /// `--canonicalize`, whose `--help` describes the options.
    pub struct Canonicalizer("canonicalize", "Fold ops and bring them to their canonical forms") on Anchor::Any;
    options {
        disable_patterns: Vec<String> = Vec::new(), "disable-patterns", "The rules and patterns to leave out";
        enable_patterns: Vec<String> = Vec::new(), "enable-patterns", "The only rules and patterns to apply";
        max_iterations: i64 = -1, "max-iterations", "How often to go over all ops; -1 is until nothing changes";
        max_num_rewrites: i64 = -1, "max-num-rewrites", "The most rewrites in one iteration; -1 is any number";
        region_simplify: RegionSimplify = RegionSimplify::Normal, "region-simplify",
            "Whether to erase unreachable blocks and needless arguments; `aggressive` does no more";
        test_convergence: bool = false, "test-convergence", "Fail if the last iteration still changed something";
        top_down: bool = true, "top-down", "Start with the first op, and not with the last";
    }
}

/// A pattern that is a function goes by the end of its path.
fn label(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

impl RunPass for Canonicalizer {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        let mut patterns = Patterns::canonical(ctx);
        let mut wanted = self.disable_patterns.iter().chain(&self.enable_patterns);
        if let Some(unknown) = wanted.find(|&wanted| !patterns.names().any(|name| label(name) == wanted)) {
            let error = Diagnostic::new(format!("no canonical rule or pattern is called `{unknown}`"));
            return Err(error.suggest(unknown, patterns.names().map(label)));
        }
        let lists = |labels: &[String], name: &str| labels.iter().any(|it| it == label(name));
        patterns.retain(|name| {
            !lists(&self.disable_patterns, name)
                && (self.enable_patterns.is_empty() || lists(&self.enable_patterns, name))
        });
        patterns.options = DriverOptions {
            max_iterations: self.max_iterations.try_into().ok(),
            max_rewrites_per_iteration: self.max_num_rewrites.try_into().ok(),
            must_converge: self.test_convergence,
            simplify_regions: self.region_simplify != RegionSimplify::Disabled,
            top_down: self.top_down,
        };
        patterns.apply(root, ctx)
    }
}

declare_pass! {
    /// `--cse`
    #[allow(clippy::upper_case_acronyms)]
    pub struct CSE("cse", "Remove ops that repeat an earlier one") on Anchor::Any;
    statistics {
        repeated, "num-cse'd", "Ops that repeated another";
        dead, "num-dce'd", "Ops that were dead";
    }
}

impl RunPass for CSE {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        let counts = cse_with_counts(root, ctx);
        self.repeated.add(counts.repeated);
        self.dead.add(counts.dead);
        Ok(())
    }
}
