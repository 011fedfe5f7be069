//! An editor that talks to `odsgen lsp` about the files of a scratch folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Editor {
    pub folder: TempDir,
    server: Child,
    replies: BufReader<ChildStdout>,
    /// The text of each file, saved or not.
    pub texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
}

impl Editor {
    /// `ROOT` in a file stands for the folder.
    pub fn new(files: &[(&str, &str)]) -> Editor {
        let folder = tempfile::Builder::new().prefix("ods gén").tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace("ROOT", folder.path().to_str().unwrap())).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_odsgen"));
        command.arg("lsp").env("TMPDIR", folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.stderr(Stdio::null()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let texts = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
        let mut editor = Editor { folder, server, replies, texts, diagnostics: BTreeMap::new() };
        editor.ask("initialize", json!({ "rootUri": editor.uri(""), "capabilities": {} })).unwrap();
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path().canonicalize().unwrap().join(name);
        format!("file://{}", path.display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    pub fn path_of(uri: &Value) -> PathBuf {
        uri.as_str().unwrap().replace("file://", "").replace("%20", " ").replace("%C3%A9", "é").into()
    }

    fn name_of(&self, uri: &str) -> String {
        uri.replace(&self.uri(""), "")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    /// The result, or the message of the error.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let request = Message::from(Request::new(1.into(), method.into(), params));
        request.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            match Message::read(&mut self.replies).unwrap().expect("the server has ended") {
                Message::Response(it) => return it.response_result.map_err(|error| error.message),
                Message::Notification(it) => {
                    let name = self.name_of(it.params["uri"].as_str().unwrap());
                    self.diagnostics.insert(name, it.params["diagnostics"].clone());
                }
                Message::Request(it) => panic!("the server asks {it:?}"),
            }
        }
    }

    pub fn open(&mut self, name: &str) {
        let document = json!({ "uri": self.uri(name), "languageId": "tablegen", "version": 1, "text": self.texts[name] });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn edit(&mut self, name: &str, text: &str) {
        self.texts.insert(name.into(), text.into());
        let document = json!({ "uri": self.uri(name), "version": 2 });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    /// Asks about the place of the `|` in `around`, which is a piece of the file's text but for that mark.
    pub fn at(&mut self, method: &str, name: &str, around: &str, mut params: Value) -> Result<Value, String> {
        let text = &self.texts[name];
        let start = text.rfind(&around.replace('|', "")).expect(around);
        let before = &text[..start + around.find('|').unwrap()];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["range"] = json!({ "start": position, "end": position });
        params["position"] = position;
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// A line for each of a file's diagnostics: its line, the text that it marks, and its message.
    pub fn messages(&mut self, name: &str) -> String {
        self.at("documentSymbol", name, "|", json!({})).unwrap();
        let line = |it: &Value| {
            let message = it["message"].as_str().unwrap().lines().next().unwrap();
            let marked = &self.texts[name][self.bytes(name, &it["range"])];
            format!(
                "{} [{marked}] {}\n",
                it["range"]["start"]["line"],
                message.replace(self.folder.path().to_str().unwrap(), "ROOT")
            )
        };
        self.diagnostics[name].as_array().unwrap().iter().map(line).collect()
    }

    /// Each location as its file, its line and its text.
    pub fn places(&self, locations: &Value) -> String {
        let place = |it: &Value| {
            let name = self.name_of(it["uri"].as_str().unwrap());
            format!(
                "{name}:{} {}",
                it["range"]["start"]["line"],
                &self.texts[&name][self.bytes(&name, &it["range"])]
            )
        };
        locations.as_array().unwrap().iter().map(place).collect::<Vec<_>>().join(", ")
    }

    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name_of(uri);
            let mut text = self.texts[&name].clone();
            for it in edits.as_array().unwrap().iter().rev() {
                text.replace_range(self.bytes(&name, &it["range"]), it["newText"].as_str().unwrap());
            }
            self.edit(&name, &text);
        }
    }

    fn bytes(&self, name: &str, range: &Value) -> std::ops::Range<usize> {
        let text = &self.texts[name];
        let offset = |position: &Value| {
            let number = |key: &str| position[key].as_u64().unwrap() as usize;
            let start: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
            let units: Vec<_> = text[start..].encode_utf16().take(number("character")).collect();
            start + String::from_utf16(&units).unwrap().len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// Whether the server ends well when it is told to.
    pub fn quit(mut self) -> bool {
        self.ask("shutdown", Value::Null).unwrap();
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().success()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
