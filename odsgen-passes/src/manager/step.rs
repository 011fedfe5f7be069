//! One pass, as a pipeline holds it.

use std::fmt;
use std::sync::Arc;

use heck::ToUpperCamelCase;
use odsgen_ir::hooks::RunPass;
use odsgen_ir::pass::{Anchor, DeclaredPass, Field, OptionField, PassDef};
use odsgen_ir::{Context, Op, Pass, Result};

/// A pass with its options and its state. A [`Pass`] and the struct of a declared pass convert into one.
#[derive(Clone)]
pub struct Step {
    name: &'static str,
    summary: &'static str,
    pub(super) anchor: Anchor,
    /// The options whose text names other passes, so that its mistakes are found before anything runs.
    pub(crate) pipeline_options: &'static [(&'static str, Holds)],
    body: Body,
}

/// What the text of an option is.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    /// As in `cse,sccp`.
    Passes,
    /// As in `func.func(cse,sccp)`.
    Pipeline,
}

enum Body {
    Plain(Arc<dyn RunPass + Send>),
    Declared(Box<dyn DeclaredPass>),
}

impl Clone for Body {
    fn clone(&self) -> Self {
        match self {
            Self::Plain(pass) => Self::Plain(pass.clone()),
            Self::Declared(pass) => Self::Declared(pass.instance()),
        }
    }
}

struct Closure<F>(F);

impl<F: Fn(Op, &mut Context) -> Result<()> + Send + Sync> RunPass for Closure<F> {
    fn run(&self, op: Op, ctx: &mut Context) -> Result<()> {
        self.0(op, ctx)
    }
}

impl Step {
    /// A pass that is a value of any type. Threads share it, and so do the clones of this step.
    pub fn new(name: &'static str, summary: &'static str, pass: impl RunPass + Send + 'static) -> Self {
        Self { name, summary, anchor: Anchor::Any, pipeline_options: &[], body: Body::Plain(Arc::new(pass)) }
    }

    /// A pass that is a closure.
    pub fn from_fn(
        name: &'static str,
        summary: &'static str,
        run: impl Fn(Op, &mut Context) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, summary, Closure(run))
    }

    /// Makes it run only on these ops.
    #[must_use]
    pub fn on(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Its name in a pipeline and on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line for `--help`.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    fn def(&self) -> Option<&'static PassDef> {
        if let Body::Declared(pass) = &self.body { pass.pass().def } else { None }
    }

    /// Its name in reports: that of its struct, or else its own in camel case.
    pub(super) fn title(&self) -> String {
        self.def().map_or_else(|| self.name.to_upper_camel_case(), |def| def.type_name.to_owned())
    }

    /// Its options, to read or to set.
    pub fn options(&mut self) -> Vec<(&'static Field, &mut dyn OptionField)> {
        let Body::Declared(pass) = &mut self.body else { return Vec::new() };
        pass.pass().def.iter().flat_map(|def| def.options).zip(pass.options()).collect()
    }

    /// What its statistics have counted.
    pub fn statistics(&self) -> Vec<(&'static Field, u64)> {
        let Body::Declared(pass) = &self.body else { return Vec::new() };
        let counts = pass.statistics().into_iter().map(|it| it.get());
        pass.pass().def.iter().flat_map(|def| def.statistics).zip(counts).collect()
    }

    pub(super) fn register_dialects(&self, ctx: &mut Context) {
        self.def().iter().flat_map(|def| def.dialects).for_each(|register| register(ctx));
    }

    pub(super) fn run(&self, op: Op, ctx: &mut Context) -> Result<()> {
        match &self.body {
            Body::Plain(pass) => pass.run(op, ctx),
            Body::Declared(pass) => pass.execute(op, ctx),
        }
    }
}

impl<P: DeclaredPass> From<P> for Step {
    fn from(pass: P) -> Self {
        let Pass { name, summary, def, .. } = pass.pass();
        let anchor = def.map_or(Anchor::Any, |def| def.anchor);
        Self { name, summary, anchor, pipeline_options: &[], body: Body::Declared(pass.instance()) }
    }
}

/// As in a pipeline: `name{option=value}`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut copy = self.clone();
        let settings = copy.options().into_iter().filter_map(|(field, value)| {
            let texts: Vec<_> = value.texts().into_iter().map(quoted).collect();
            (!texts.is_empty()).then(|| format!("{}={}", field.name, texts.join(",")))
        });
        match settings.collect::<Vec<_>>().join(" ").as_str() {
            "" => f.write_str(self.name),
            settings => write!(f, "{}{{{settings}}}", self.name),
        }
    }
}

fn quoted(text: String) -> String {
    if !text.is_empty() && !text.contains(|it: char| it.is_whitespace() || ",{}()[]\"'".contains(it)) {
        return text;
    }
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}
