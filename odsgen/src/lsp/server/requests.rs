//! Answers the editor's questions.

use std::collections::HashMap;

use indexmap::IndexMap;
use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize,
    PrepareRenameRequest, References, Rename, Request as _, Shutdown,
};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, DocumentSymbol, DocumentSymbolParams,
    Hover, HoverContents, Location, MarkupContent, MarkupKind, Range, ReferenceParams, RenameParams,
    TextDocumentIdentifier, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Server;
use crate::lsp::analysis::Analysis;
use crate::lsp::navigation::Found;
use crate::lsp::parts::Spelling;
use crate::lsp::position::{path_of, range_of};
use crate::lsp::rename::Occurrences;
use crate::source::Span;
use crate::tablegen::Declared;

/// The answer, or what to tell the user instead.
type Answer<T> = Result<T, String>;

impl Server {
    pub(super) fn answer(&mut self, request: Request) -> Response {
        match request.method.as_str() {
            Initialize::METHOD => self.reply(request, Self::initialize),
            Shutdown::METHOD => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            CodeActionRequest::METHOD => self.reply(request, |this, it| this.fixes(it)),
            Completion::METHOD => self.reply(request, |this, it| this.completions(it)),
            DocumentSymbolRequest::METHOD => self.reply(request, |this, it| this.outline(it)),
            GotoDefinition::METHOD => self.reply(request, |this, it| this.definitions(it)),
            HoverRequest::METHOD => self.reply(request, |this, it| this.hover(it)),
            PrepareRenameRequest::METHOD => self.reply(request, |this, it| this.prepare_rename(it)),
            References::METHOD => self.reply(request, Self::references),
            Rename::METHOD => self.reply(request, Self::rename),
            method => Response::new_err(
                request.id,
                ErrorCode::MethodNotFound as i32,
                format!("`{method}` is not served"),
            ),
        }
    }

    fn reply<P: DeserializeOwned, T: Serialize>(
        &mut self,
        Request { id, params, .. }: Request,
        answer: impl FnOnce(&mut Self, P) -> Answer<T>,
    ) -> Response {
        match serde_json::from_value(params).map(|params| answer(self, params)) {
            Ok(Ok(result)) => Response::new_ok(id, result),
            Ok(Err(why)) => Response::new_err(id, ErrorCode::RequestFailed as i32, why),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    /// Only the folders are read, so that an editor's oddities elsewhere do not keep it out.
    fn initialize(&mut self, params: Value) -> Answer<Value> {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let uris = folders.chain([&params["rootUri"]]).filter_map(|it| it.as_str()?.parse().ok());
        self.workspace.folders = uris.filter_map(|it: Uri| path_of(&it)).collect();
        Ok(json!({
            "serverInfo": { "name": "odsgen", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true },
                "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
                "completionProvider": { "triggerCharacters": ["$", "!", "\"", "/"] },
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
            },
        }))
    }

    fn analysis(&self, document: &TextDocumentIdentifier) -> Answer<&Analysis> {
        let found = path_of(&document.uri).and_then(|path| self.documents.get(&path)?.analysis.as_ref());
        found.ok_or_else(|| format!("`{}` is not an open file", document.uri.as_str()))
    }

    fn at(&self, place: &TextDocumentPositionParams) -> Answer<(&Analysis, Span)> {
        self.analysis(&place.text_document).map(|analysis| (analysis, analysis.point(place.position)))
    }

    fn fixes(&self, params: CodeActionParams) -> Answer<Vec<CodeAction>> {
        let analysis = self.analysis(&params.text_document)?;
        let lines = params.range.start.line..=params.range.end.line;
        let actions = analysis.shown_messages().filter_map(|shown| {
            let Range { start, end } = range_of(analysis.file(), shown.1);
            let (title, edit) =
                analysis.fix(shown.0).filter(|_| start.line <= *lines.end() && *lines.start() <= end.line)?;
            Some(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![analysis.diagnostic(shown, |span| self.locate(analysis, span))]),
                edit: Some(workspace_edit([(params.text_document.uri.clone(), edit)])),
                ..Default::default()
            })
        });
        Ok(actions.collect())
    }

    fn completions(&self, place: TextDocumentPositionParams) -> Answer<Vec<CompletionItem>> {
        self.at(&place).map(|(analysis, point)| analysis.completions(point))
    }

    fn outline(&self, params: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
        self.analysis(&params.text_document).map(Analysis::outline)
    }

    fn definitions(&self, place: TextDocumentPositionParams) -> Answer<Vec<Location>> {
        let (analysis, point) = self.at(&place)?;
        Ok(analysis.definitions(point).into_iter().filter_map(|span| self.locate(analysis, span)).collect())
    }

    fn hover(&self, place: TextDocumentPositionParams) -> Answer<Option<Hover>> {
        let (analysis, point) = self.at(&place)?;
        Ok(analysis.hover(point).map(|(name, value)| Hover {
            contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value }),
            range: Some(range_of(analysis.file(), name)),
        }))
    }

    fn references(&mut self, params: ReferenceParams) -> Answer<Vec<Location>> {
        let (analysis, point) = self.at(&params.text_document_position)?;
        let Some(found) = analysis.name_at(point) else { return Ok(Vec::new()) };
        let declared: Vec<_> =
            found.declarations.iter().filter_map(|&it| self.locate(analysis, it)).collect();
        let occurrences = self.occurrences(&params.text_document_position.text_document, &found)?;
        let uses =
            occurrences.places().filter_map(|(path, range, _)| Some(Location::new(self.uri(path)?, range)));
        let shown = declared.iter().filter(|_| params.context.include_declaration).cloned();
        Ok(shown.chain(uses.filter(|it| !declared.contains(it))).collect())
    }

    /// Searches the document's own compilation and, for a name of the user's, those that read a file which has it.
    /// A format or a trait that ops share leads from one op's part to another's, so each find may call for more.
    fn occurrences(&mut self, document: &TextDocumentIdentifier, found: &Found) -> Answer<Occurrences> {
        let (analysis, mut occurrences) = (self.analysis(document)?, Occurrences::default());
        let mut grown = occurrences.search(analysis, &found.declarations);
        if found.declarations.iter().all(|it| analysis.sources.is_library(*it)) {
            return Ok(occurrences);
        }
        let (mut searched, mut waiting) = (analysis.job.inputs.clone(), IndexMap::new());
        // Files may have come without the editor's knowing, as when a branch is checked out.
        self.workspace.forget();
        loop {
            for file in grown {
                for inputs in
                    self.workspace.contexts(&file, &self.unsaved).into_iter().filter(|it| *it != searched)
                {
                    waiting.entry(inputs).or_insert_with(|| file.clone());
                }
            }
            let Some((inputs, file)) = waiting.shift_remove_index(0) else { return Ok(occurrences) };
            let other = self.job(&file, inputs).run();
            grown = occurrences.search(&other, &[]);
            searched = other.job.inputs;
        }
    }

    fn renamed(&self, place: &TextDocumentPositionParams) -> Answer<(&Analysis, Found)> {
        let (analysis, point) = self.at(place)?;
        let found = analysis.name_at(point).ok_or("there is no name here")?;
        let is_base = |span: &Span| {
            analysis.sources.is_library(*span)
                || analysis.path_at(*span).is_some_and(|it| self.base_files.folder_holding(it).is_some())
        };
        let name = analysis.sources.text(found.at);
        if found.declarations.iter().any(is_base) {
            return Err(format!("`{name}` belongs to the base files"));
        }
        let declared = found.declarations.first().copied().unwrap_or(found.at);
        if analysis.spelling(found.at) != Spelling::Plain {
            return Err(format!("`{name}` follows from `{}`: rename that", analysis.sources.text(declared)));
        }
        // The parts of a definition with an error are unknown, and it may share a format with this one.
        if analysis.early_errors > 0
            && analysis.declaration(declared).is_some_and(|it| it.kind == Declared::Part)
        {
            return Err(format!("errors may hide uses of `${name}`: mend them first"));
        }
        Ok((analysis, found))
    }

    fn prepare_rename(&self, place: TextDocumentPositionParams) -> Answer<Range> {
        self.renamed(&place).map(|(analysis, found)| range_of(analysis.file(), found.at))
    }

    fn rename(
        &mut self,
        RenameParams { text_document_position: place, new_name, .. }: RenameParams,
    ) -> Answer<WorkspaceEdit> {
        let (analysis, found) = self.renamed(&place)?;
        let (old, new) = (analysis.sources.text(found.at).to_owned(), new_name.trim_start_matches('$'));
        let occurrences = self.occurrences(&place.text_document, &found)?;
        occurrences.check_renaming(&old, new)?;
        let edits = occurrences.places().filter_map(|(path, range, spelling)| {
            Some((self.uri(path)?, TextEdit::new(range, spelling.of(new))))
        });
        Ok(workspace_edit(edits))
    }
}

#[expect(clippy::mutable_key_type, reason = "the protocol's type has URIs for keys")]
fn workspace_edit(edits: impl IntoIterator<Item = (Uri, TextEdit)>) -> WorkspaceEdit {
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    edits.into_iter().for_each(|(uri, edit)| changes.entry(uri).or_default().push(edit));
    WorkspaceEdit::new(changes)
}
