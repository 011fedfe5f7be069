//! Applies the amendments of `odsgen/Overlay.td` to the records, so that `ods` reads definitions that look as if
//! they had been written that way.

mod fields;
mod targets;
mod text;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Missed};
use crate::model::Module;
use crate::source::Span;
use crate::tablegen::{Change, Edit, NewValue, Piece, Record, RecordId, Records, Value, limits};

/// The field in which the Rust that overlays add to a definition gathers.
pub(crate) const ADDED_RUST: &str = "addRust";

/// The field that holds the Rust module of a definition which is not generated, since that module has it.
pub(crate) const REUSED_FROM: &str = "reusedFrom";

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// Applies each amendment among the records, in the order in which they are written.
pub fn apply(records: &mut Records) -> std::result::Result<(), Vec<Diagnostic>> {
    let amendments: Vec<RecordId> = records.derived_from("OverlayAmendment").map(Record::id).collect();
    let mut errors = Vec::new();
    for id in amendments {
        let mut amendment = Amendment { records, record: records.get(id), edits: Vec::new() };
        match amendment.plan().map(|()| amendment.edits) {
            Ok(edits) => edits.into_iter().for_each(|edit| records.edit(edit)),
            Err(error) => errors.push(error),
        }
    }
    errors.truncate(limits::ERRORS);
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Whether the files of the records include the classes of amendments.
pub fn may_be_among(records: &Records) -> bool {
    records.classes().any(|class| class == "OverlayAmendment")
}

/// One amendment, and the edits that it has been found to ask for.
struct Amendment<'r> {
    records: &'r Records,
    record: Record<'r>,
    edits: Vec<Edit>,
}

impl<'r> Amendment<'r> {
    fn plan(&mut self) -> Result {
        let (record, targets) = (self.record, self.targets()?);
        if record.is_a("LeaveOut") {
            self.leave_out(&targets)
        } else if record.is_a("Reuse") {
            self.reuse(&targets)
        } else if record.is_a("ReplaceText") {
            self.replace_text(&targets)
        } else if record.is_a("DefineDirective") {
            self.define_directive(&targets)
        } else if record.is_a("DefinePredicate") {
            self.define_predicate(&targets)
        } else {
            self.amend(&targets)
        }
    }

    fn set(&mut self, target: Record, field: &str, value: NewValue, span: Span) {
        self.edits.push(Edit { record: target.id(), change: Change::Set(field.to_owned(), value), span });
    }

    /// The error that something it names is not there, unless it may be missing.
    fn missing(&self, error: Diagnostic) -> Result {
        self.missing_record(Missed::Unnamed, error)
    }

    fn missing_record(&self, missed: Missed, error: Diagnostic) -> Result {
        match self.record.bit("optional") {
            true => Ok(()),
            false => Err(error
                .missed(missed)
                .note("an amendment with `let optional = 1;` may name what is missing")),
        }
    }

    /// Where a field of text was written.
    fn span_of(&self, field: &str) -> Span {
        self.record.text(field).map_or(self.record.span(), |text| text.span())
    }

    fn leave_out(&mut self, targets: &[Record<'r>]) -> Result {
        let span = self.record.span();
        for &target in targets {
            if !["Op", "AttrOrTypeDef", "Pattern"].iter().any(|class| target.is_a(class)) {
                let message = format!("`{}` is no op, type, attribute or rule", target.name());
                return Err(Diagnostic::error(self.span_of("targets"), message)
                    .help("to take a trait or an interface from a definition, use `removeTraits`"));
            }
            // Its text must still be read.
            if let Some(dialect) = target.record("dialect") {
                let sort = if target.is_a("AttrDef") { "Attribute" } else { "Type" };
                self.set(dialect, &format!("useDefault{sort}PrinterParser"), NewValue::FALSE, span);
            }
        }
        let ops: FxHashSet<_> = targets.iter().copied().filter(|it| it.is_a("Op")).collect();
        let names_one = |rule: &Record| rule.fields().flat_map(|it| held(it.1)).any(|it| ops.contains(&it));
        let rules = self.records.derived_from("Pattern").filter(names_one);
        let all = targets.iter().copied().chain(rules);
        self.edits.extend(all.map(|it| Edit { record: it.id(), change: Change::Withdraw, span }));
        Ok(())
    }

    fn reuse(&mut self, targets: &[Record<'r>]) -> Result {
        let (span, module) = (self.record.span(), self.record.text("module"));
        let Some(module) = module.filter(|it| Module::parse(it.as_str()).is_some()) else {
            return Err(Diagnostic::error(self.span_of("module"), "this is not the path of a Rust module"));
        };
        for &target in targets {
            if !["Op", "AttrOrTypeDef", "EnumInfo", "Interface"].iter().any(|class| target.is_a(class)) {
                let message = format!("`{}` is no op, type, attribute, enum or interface", target.name());
                return Err(Diagnostic::error(self.span_of("targets"), message));
            }
            self.set(target, REUSED_FROM, NewValue::text(vec![Piece::whole(module)]), span);
            // Constraints and defaults must still find the others by their C++ names.
            self.edits.extend(target.is_a("Op").then(|| Edit {
                record: target.id(),
                change: Change::Withdraw,
                span,
            }));
        }
        Ok(())
    }

    fn define_predicate(&mut self, targets: &[Record<'r>]) -> Result {
        let squeezed = |cpp: &str| cpp.replace(char::is_whitespace, "").replace("(::", "(");
        let (cpp, span) = (self.record.str("cppText"), self.span_of("cppText"));
        let Some(meaning) = self.record.record("meaning") else {
            return Err(Diagnostic::error(span, "this predicate is given no meaning"));
        };
        // `CPred` puts its text in parentheses.
        let written = format!("({cpp})");
        let wanted = squeezed(&written);
        let found: Vec<_> =
            targets.iter().copied().filter(|it| squeezed(it.str("predExpr")) == wanted).collect();
        if found.is_empty() {
            let error = Diagnostic::error(span, "no `CPred` has this text");
            return self.missing(error.suggest(&written, targets.iter().map(|it| it.str("predExpr"))));
        }
        refuse_cycle(vec![meaning], &found, span)?;
        let edit = |it: &Record| Edit { record: it.id(), change: Change::Become(meaning.id()), span };
        self.edits.extend(found.iter().map(edit));
        Ok(())
    }
}

/// The records in a value, however deep in lists and dags.
fn held(value: Value<'_>) -> Vec<Record<'_>> {
    let (mut open, mut found) = (vec![value], Vec::new());
    while let Some(value) = open.pop() {
        found.extend(value.as_record());
        open.extend(value.as_list().into_iter().flatten());
        if let Some(dag) = value.as_dag() {
            open.extend(dag.args().chain([dag.head()]).map(|it| it.value));
        }
    }
    found
}

/// TableGen cannot make a record that holds itself, so readers follow fields without fear. Only the parameters of a
/// type or an attribute may lead back to it, as they can by its C++ name.
fn refuse_cycle<'r>(mut open: Vec<Record<'r>>, targets: &[Record<'r>], span: Span) -> Result {
    let mut seen = FxHashSet::default();
    while let Some(record) = open.pop() {
        if seen.insert(record) {
            open.extend(record.fields().filter(|it| it.0 != "parameters").flat_map(|it| held(it.1)));
        }
    }
    targets.iter().find(|it| seen.contains(it)).map_or(Ok(()), |target| {
        let error = Diagnostic::error(span, "this would make a definition a part of itself");
        Err(error.label(target.span(), "the definition"))
    })
}
