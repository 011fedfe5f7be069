//! Diagnostics as JSON, for editors and CI.

use serde_json::{Value, json};

use super::{Diagnostic, Severity};
use crate::source::{SourceMap, Span};

impl Diagnostic {
    /// The diagnostic as one line of JSON.
    pub fn to_json(&self, sources: &SourceMap) -> String {
        let labels =
            self.labels.iter().map(|(span, text)| json!({ "message": text, "span": place(*span, sources) }));
        let json = json!({
            "severity": match self.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "note",
            },
            "message": self.message,
            "span": place(self.span, sources),
            "labels": labels.collect::<Vec<_>>(),
            "notes": self.notes,
            "helps": self.helps,
            "rendered": self.render(sources),
        });
        json.to_string()
    }
}

fn place(span: Span, sources: &SourceMap) -> Option<Value> {
    let (start, end) = (sources.position(span)?, sources.position(Span { start: span.end, ..span })?);
    Some(json!({
        "file": start.path.to_string_lossy(),
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
    }))
}
