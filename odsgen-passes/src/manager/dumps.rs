//! Shows the IR before and after passes.

use std::io::Write;

use odsgen_ir::{Context, Op, PrintOptions};

use super::Step;

/// When to show the IR.
#[derive(Clone, Debug, Default)]
pub struct Dumps {
    /// The passes before which to show it.
    pub before: Selection,
    /// The passes after which to show it.
    pub after: Selection,
    /// Leaves out what a pass has not changed.
    pub only_after_change: bool,
    /// Shows it after any pass that fails, and after no other.
    pub only_after_failure: bool,
    /// Shows the outermost op, and not only the one that the pass runs on. Passes then run on one thread.
    pub module_scope: bool,
    /// How ops are printed.
    pub printing: PrintOptions,
}

/// Some passes.
#[derive(Clone, Debug, Default)]
pub enum Selection {
    /// None.
    #[default]
    None,
    /// All.
    All,
    /// Those with these names.
    Named(Vec<String>),
}

impl Selection {
    fn has(&self, step: &Step) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Named(names) => names.iter().any(|name| name == step.name()),
        }
    }
}

/// All that can be seen of an op, to tell whether a pass has changed it.
#[derive(PartialEq)]
pub(super) struct Snapshot(String);

impl Snapshot {
    fn of(op: Op, ctx: &Context) -> Self {
        let options = PrintOptions { locations: true, local_scope: true, ..PrintOptions::GENERIC };
        Self(op.display_with(ctx, options).to_string())
    }
}

impl Dumps {
    pub(super) fn before(&self, step: &Step, op: Op, ctx: &Context, out: &mut dyn Write) -> Option<Snapshot> {
        if self.before.has(step) {
            self.show(&format!("Before {}", step.title()), step, op, ctx, out);
        }
        (self.only_after_change && self.after.has(step)).then(|| Snapshot::of(op, ctx))
    }

    pub(super) fn after(
        &self,
        step: &Step,
        op: Op,
        was: Option<Snapshot>,
        ctx: &Context,
        out: &mut dyn Write,
    ) {
        if !self.only_after_failure
            && self.after.has(step)
            && was.is_none_or(|it| it != Snapshot::of(op, ctx))
        {
            self.show(&format!("After {}", step.title()), step, op, ctx, out);
        }
    }

    pub(super) fn after_failure(&self, step: &Step, op: Op, ctx: &Context, out: &mut dyn Write) {
        if self.only_after_failure || self.after.has(step) {
            self.show(&format!("After {} Failed", step.title()), step, op, ctx, out);
        }
    }

    fn show(&self, when: &str, step: &Step, op: Op, ctx: &Context, out: &mut dyn Write) {
        let (mut shown, mut subject) = (op, String::new());
        if self.module_scope {
            let symbol = op.symbol_name(ctx).map_or(String::new(), |name| format!(": @{}", name.as_str(ctx)));
            subject = format!(" ('{}' operation{symbol})", op.name(ctx));
            shown = op.ancestors(ctx).last().unwrap_or(op);
        }
        let gap = if shown.parent_op(ctx).is_none() { "\n" } else { "" };
        let (name, text) = (step.name(), shown.display_with(ctx, self.printing));
        // A reader that has gone is no reason to stop compiling.
        _ = out.write_all(
            format!("// -----// IR Dump {when} ({name}){subject} //----- //\n{text}\n\n{gap}").as_bytes(),
        );
    }
}
