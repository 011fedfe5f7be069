//! [`include_ops!`] compiles a TableGen/ODS file into Rust, in place.

mod cache;

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use odsgen::{Compiler, Hooks, Options, diagnostic};
use proc_macro::{Delimiter, Literal, Span, TokenStream, TokenTree};

use crate::cache::Entry;

/// Defines the dialect of a `.td` or `.tc` file here: its ops, types, attributes, enums and `register`.
///
/// ```text
/// pub mod toy { odsgen_macros::include_ops!("ToyOps.td"); }
/// pub mod scf { odsgen_macros::include_ops!("SCFOps.td", hooks = "optional", dialect = "scf"); }
/// ```
///
/// The file is looked for in the crate's root, in its `defs/`, in the `includes` of its
/// `odsgen.toml`, beside the calling file, and then among odsgen's own definitions.
/// Several files are read as one.
/// Editing any file that is read rebuilds the crate, which must also depend on `odsgen-ir`.
///
/// | Argument | Meaning |
/// |---|---|
/// | `hooks = "optional"` | A hook that is not implemented falls back, instead of being a compile error |
/// | `dialect = "name"` | The dialect to take, if the files define several |
#[proc_macro]
pub fn include_ops(input: TokenStream) -> TokenStream {
    Arguments::parse(input).and_then(expand).unwrap_or_else(Failure::into_tokens)
}

#[derive(Default)]
struct Arguments {
    files: Vec<String>,
    /// The first file's name, where errors in the definitions are shown.
    span: Option<Span>,
    dialect: Option<String>,
    hooks: Option<Hooks>,
}

struct Failure {
    span: Span,
    messages: Vec<String>,
}

fn fail(span: Span, message: impl Into<String>) -> Failure {
    Failure { span, messages: vec![message.into()] }
}

fn expand(Arguments { files, span, dialect, hooks }: Arguments) -> Result<TokenStream, Failure> {
    let span = span
        .ok_or_else(|| fail(Span::call_site(), "expected a file name, as in `include_ops!(\"Ops.td\")`"))?;
    let root = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let mut compiler = Compiler::for_crate(&root).map_err(|error| fail(span, error.to_string()))?;
    compiler.options.overlay(Options { dialect, ..Default::default() }, hooks);
    let caller = span.local_file().and_then(|file| std::path::absolute(file).ok());
    let beside = caller.as_deref().and_then(Path::parent);
    compiler
        .options
        .includes
        .extend(beside.map(|folder| folder.strip_prefix(&root).unwrap_or(folder).into()));
    let entry = Entry::new(&root, &files, &mut compiler);
    let rust = match entry.load() {
        Some(rust) => rust,
        None => generate(&mut compiler, &files, &entry).map_err(|messages| Failure { span, messages })?,
    };
    rust.parse().map_err(|error| fail(span, format!("odsgen generated text that is not Rust: {error}")))
}

fn generate(compiler: &mut Compiler, files: &[String], entry: &Entry) -> Result<String, Vec<String>> {
    let mut rust = compiler.rust(files).map_err(|error| {
        error.diagnostics().iter().map(|message| message.render(compiler.sources())).collect::<Vec<_>>()
    })?;
    eprint!("{}", diagnostic::render(compiler.notes(), compiler.sources()));
    // The only way for a macro to tell Cargo what it has read.
    for input in compiler.inputs() {
        let path = Literal::string(&std::path::absolute(&input).unwrap_or(input).to_string_lossy());
        rust += &format!("const _: &[::core::primitive::u8] = ::core::include_bytes!({path});\n");
    }
    // Either may fail where the macro was not built, as in a sandbox, and Cargo is not watching then.
    // What has notes is not kept, so that they show each time.
    if watch(compiler).is_ok() && compiler.notes().is_empty() {
        let _ = entry.store(&rust);
    }
    Ok(rust)
}

/// Tells this crate's build script what Cargo should watch.
fn watch(compiler: &Compiler) -> io::Result<()> {
    let list = Path::new(env!("LINKED_FOLDERS"));
    let known = fs::read_to_string(list)?;
    for folder in compiler.linked_folders(list) {
        if !known.lines().any(|line| Path::new(line) == folder) {
            fs::File::options()
                .append(true)
                .open(list)?
                .write_all(format!("{}\n", folder.display()).as_bytes())?;
        }
    }
    compiler.watch_absent_files(Path::new(env!("ABSENT_FILES")))
}

impl Arguments {
    /// `"file" ("," "file")* ("," key "=" "value")* [","]`
    fn parse(input: TokenStream) -> Result<Arguments, Failure> {
        let tokens: Vec<TokenTree> = input.into_iter().collect();
        let mut arguments = Arguments::default();
        for argument in tokens.split(|token| is_punct(token, ',')) {
            match argument {
                [] => {}
                [file] => {
                    arguments.files.push(string(file)?);
                    arguments.span.get_or_insert(file.span());
                }
                [key, equals, value] if is_punct(equals, '=') => match key.to_string().as_str() {
                    "dialect" => arguments.dialect = Some(string(value)?),
                    "hooks" => {
                        arguments.hooks = Some(string(value)?.parse().map_err(|why| fail(value.span(), why))?)
                    }
                    _ => {
                        return Err(fail(
                            key.span(),
                            "expected `hooks` or `dialect`; other settings go in odsgen.toml",
                        ));
                    }
                },
                [first, ..] => {
                    return Err(fail(first.span(), "expected a file name in quotes, or `key = \"value\"`"));
                }
            }
        }
        Ok(arguments)
    }
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if *punct == wanted)
}

/// The value of a string literal. syn is not used here: once it has run on this thread, it cannot
/// run on the compiler's.
fn string(token: &TokenTree) -> Result<String, Failure> {
    if let TokenTree::Group(group) = token
        && let (Delimiter::None, Some(inner)) = (group.delimiter(), group.stream().into_iter().next())
    {
        return string(&inner);
    }
    let text = token.to_string();
    let unquote = |text: &str| Some(text.strip_prefix('"')?.strip_suffix('"')?.to_owned());
    let value = match text.strip_prefix('r') {
        Some(raw) => unquote(raw.trim_matches('#')),
        None => unquote(&text).map(|plain| plain.replace("\\\\", "\\")),
    };
    value.ok_or_else(|| fail(token.span(), "expected a string in quotes"))
}

impl Failure {
    fn into_tokens(self) -> TokenStream {
        let calls = self.messages.iter().flat_map(|message| {
            // rustc puts its own `error:` first.
            let message = Literal::string(message.trim_start_matches("error: ").trim_end());
            format!("::core::compile_error!({message});").parse::<TokenStream>().unwrap_or_default()
        });
        let placed = calls.map(|mut token| {
            token.set_span(self.span);
            token
        });
        placed.collect()
    }
}
