//! The server's state, and what each message does to it.

mod requests;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use indexmap::IndexSet;
use lsp_server::{Message, Notification};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Location,
    PublishDiagnosticsParams, Uri,
};

use super::analysis::{Analysis, Job};
use super::base_files::BaseFiles;
use super::documents::Unsaved;
use super::position::{path_of, range_of, uri_of};
use super::settings::Commands;
use super::workspace::{Inputs, Workspace};
use crate::source::Span;

/// How many compilations are tried for a file that has errors when it stands alone.
const CONTEXTS: usize = 4;

#[derive(Default)]
pub struct Server {
    documents: BTreeMap<PathBuf, Document>,
    unsaved: Arc<Unsaved>,
    /// The open files whose analyses are out of date, the edited one first.
    stale: IndexSet<PathBuf>,
    workspace: Workspace,
    commands: Commands,
    base_files: BaseFiles,
    outbox: Vec<Message>,
    is_shut_down: bool,
}

/// A file that is open in the editor.
struct Document {
    uri: Uri,
    version: i32,
    analysis: Option<Analysis>,
}

impl Server {
    /// Breaks with the exit status when the editor says to exit.
    pub fn take(&mut self, message: Message) -> ControlFlow<ExitCode> {
        match message {
            Message::Notification(it) if it.method == Exit::METHOD => {
                return ControlFlow::Break(if self.is_shut_down {
                    ExitCode::SUCCESS
                } else {
                    ExitCode::FAILURE
                });
            }
            Message::Notification(it) => {
                if let Err(error) = self.notice(&it.method, it.params) {
                    eprintln!("odsgen lsp: skipping a malformed `{}`: {error}", it.method);
                }
            }
            Message::Request(request) => {
                self.check_edits();
                let response = self.answer(request);
                self.outbox.push(response.into());
            }
            Message::Response(_) => {}
        }
        ControlFlow::Continue(())
    }

    pub fn send_to(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.outbox.drain(..).try_for_each(|message| message.write(out))
    }

    fn notice(&mut self, method: &str, params: serde_json::Value) -> serde_json::Result<()> {
        match method {
            DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document: it } = serde_json::from_value(params)?;
                self.set_text(it.uri, it.version, &it.text);
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    serde_json::from_value(params)?;
                // The server has asked for whole texts.
                if let Some(change) = content_changes.last().filter(|it| it.range.is_none()) {
                    self.set_text(text_document.uri, text_document.version, &change.text);
                }
            }
            DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document } = serde_json::from_value(params)?;
                if let Some(path) = path_of(&text_document.uri) {
                    self.documents.remove(&path);
                    Arc::make_mut(&mut self.unsaved).0.remove(&path);
                    self.workspace.forget();
                    self.outdate(&path);
                    self.publish(PublishDiagnosticsParams::new(text_document.uri, Vec::new(), None));
                }
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                self.workspace.forget();
                self.stale.extend(self.documents.keys().cloned());
            }
            _ => {}
        }
        Ok(())
    }

    fn set_text(&mut self, uri: Uri, version: i32, text: &str) {
        let Some(path) = path_of(&uri) else { return };
        // The editor counts a byte-order mark as a column, and the compiler would drop it.
        let text =
            text.strip_prefix('\u{feff}').map_or_else(|| text.into(), |rest| format!(" {rest}").into());
        Arc::make_mut(&mut self.unsaved).0.insert(path.clone(), text);
        self.documents.insert(path.clone(), Document { uri, version, analysis: None });
        self.stale.shift_insert(0, path.clone());
        self.outdate(&path);
    }

    /// A file with errors may miss `changed`, or be a part of a dialect that `changed` has just begun to include.
    fn outdate(&mut self, changed: &Path) {
        let depends = |it: &Analysis| it.files_from(changed).next().is_some() || it.errors().next().is_some();
        let dependent = self.documents.iter().filter(|(_, it)| it.analysis.as_ref().is_some_and(depends));
        self.stale.extend(dependent.map(|(path, _)| path.clone()));
    }

    /// Brings the analyses up to date, and publishes their messages.
    pub fn check_edits(&mut self) {
        for path in std::mem::take(&mut self.stale) {
            let Some((uri, version)) = self.documents.get(&path).map(|it| (it.uri.clone(), it.version))
            else {
                continue;
            };
            let analysis = self.analyse(&path);
            let is_base = self.base_files.folder_holding(&path).is_some();
            let shown = analysis.shown_messages().filter(|_| !is_base);
            let diagnostics =
                shown.map(|it| analysis.diagnostic(it, |span| self.locate(&analysis, span))).collect();
            self.publish(PublishDiagnosticsParams::new(uri.clone(), diagnostics, Some(version)));
            self.documents.insert(path, Document { uri, version, analysis: Some(analysis) });
        }
    }

    fn publish(&mut self, params: PublishDiagnosticsParams) {
        self.outbox.push(Notification::new(PublishDiagnostics::METHOD.into(), params).into());
    }

    /// Analyses a file alone. If that gives errors, it may be a part of something, where it has fewer.
    fn analyse(&mut self, file: &Path) -> Analysis {
        // TableGen's errors weigh most, since they keep definitions from being checked.
        let faults =
            |it: &Analysis| (it.early_errors, it.shown_messages().filter(|it| it.0.is_error()).count());
        let mut best = self.job(file, vec![file.into()]).run();
        // Alone, an overlay may have nothing to be checked against.
        if faults(&best) == (0, 0) && !crate::overlay::may_be_among(&best.records) {
            return best;
        }
        for inputs in self.workspace.contexts(file, &self.unsaved).into_iter().take(CONTEXTS) {
            let within = self.job(file, inputs).run();
            // A file that includes nothing cannot stand alone, whatever is wrong around it.
            let is_needed =
                faults(&best) == (0, 0) || best.index.includes.is_empty() && best.early_errors > 0;
            if within.has_read_file && (is_needed || faults(&within) < faults(&best)) {
                best = within;
                if best.early_errors == 0 {
                    break;
                }
            }
        }
        best
    }

    fn job(&mut self, file: &Path, inputs: Inputs) -> Job {
        let mut includes = self.commands.includes(inputs.first().map_or(file, |it| it));
        includes.extend(self.base_files.folder_holding(file));
        Job { file: file.into(), inputs, includes, unsaved: self.unsaved.clone() }
    }

    /// A file's URI, as the editor spells it if it has the file open.
    fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents.get(path).map(|it| it.uri.clone()).or_else(|| uri_of(path))
    }

    fn locate(&self, analysis: &Analysis, span: Span) -> Option<Location> {
        let file = analysis.sources.file(span)?;
        let uri = match analysis.path_at(span) {
            Some(path) => self.uri(path),
            None => self.uri(&self.base_files.path(file.embedded_name()?)?),
        };
        Some(Location::new(uri?, range_of(file, span)))
    }
}
