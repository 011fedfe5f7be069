//! What `-o` means in odsgen's tools.
//!
//! A file is replaced whole or not at all, and only if its contents change. It keeps its permissions, and
//! links to it stay links. A device, a pipe or an open descriptor, such as `/dev/stdout`, is written as it is.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

/// An output being written. Unless it is [committed](Self::commit), a file stays as it was.
pub struct Output(State);

enum State {
    Stream(Box<dyn Write>),
    /// All so far is as the file has it, so nothing has been written.
    Same {
        file: PathBuf,
        old: BufReader<File>,
        stamp: Stamp,
    },
    /// The draft is to replace the file.
    Changed {
        file: PathBuf,
        draft: NamedTempFile,
    },
}

/// Tells whether another program has written to a file.
#[derive(PartialEq)]
struct Stamp(u64, Option<SystemTime>);

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Stamp(metadata.len(), metadata.modified().ok())
    }
}

/// What a path stands for, once its links are followed.
enum Destination {
    File(PathBuf),
    Stream(PathBuf),
    StandardOutput,
    StandardError,
}

/// Makes `contents` the whole output at `path`. A file that holds them already needs no right to write.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut output = Output::create(path)?;
    output.write_all(contents)?;
    output.commit()
}

/// Whether writing to one path would replace what the other stands for. Neither file need exist.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let file = |path| match Destination::of(path).ok()? {
        Destination::File(file) => Some(fs::canonicalize(file.parent()?).ok()?.join(file.file_name()?)),
        _ => None,
    };
    file(one).is_some_and(|one| Some(one) == file(other))
}

/// Refuses to write to `path` if that would replace one of the `inputs`, and gives the message.
pub fn spare_inputs(path: &Path, mut inputs: impl Iterator<Item = PathBuf>) -> Result<(), String> {
    match inputs.any(|input| is_same_file(&input, path)) {
        true => Err(format!("`{}` is an input, so it will not be overwritten", path.display())),
        false => Ok(()),
    }
}

/// Whether writing to `path` would replace a file that is not empty.
pub fn has_contents(path: &Path) -> bool {
    matches!(Destination::of(path), Ok(Destination::File(file)) if file.metadata().is_ok_and(|it| it.len() > 0))
}

impl Output {
    /// Starts the output at `path`.
    pub fn create(path: &Path) -> io::Result<Output> {
        Destination::of(path)?.open()
    }

    /// Standard output.
    pub fn stdout() -> Output {
        Output(State::Stream(Box::new(io::stdout().lock())))
    }

    /// Puts what was written in the place of the file, unless the file says the same.
    pub fn commit(mut self) -> io::Result<()> {
        if let State::Same { file, old, stamp } = &mut self.0
            && !(old.fill_buf()?.is_empty() && fs::metadata(file).is_ok_and(|now| *stamp == now.into()))
        {
            self.diverge()?;
        }
        match self.0 {
            State::Stream(mut sink) => sink.flush(),
            State::Same { .. } => Ok(()),
            State::Changed { file, draft } => Ok(draft.into_temp_path().persist(file)?),
        }
    }

    /// Starts the draft, with as much of the file as has been the same.
    fn diverge(&mut self) -> io::Result<()> {
        if let State::Same { file, old, stamp } = &mut self.0 {
            let (mut draft, length) = (draft_of(file)?, old.stream_position()?);
            old.rewind()?;
            io::copy(&mut old.take(length), draft.as_file_mut())?;
            if length > 0 && *stamp != old.get_ref().metadata()?.into() {
                return Err(io::Error::other("another program has written to it meanwhile"));
            }
            self.0 = State::Changed { file: file.clone(), draft };
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            State::Stream(sink) => sink.write(bytes),
            State::Changed { draft, .. } => draft.as_file_mut().write(bytes),
            State::Same { old, .. } => {
                let ahead = old.fill_buf()?;
                let length = ahead.len().min(bytes.len());
                if ahead[..length] != bytes[..length] || length == 0 && !bytes.is_empty() {
                    return self.diverge().and_then(|()| self.write(bytes));
                }
                old.consume(length);
                Ok(length)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let State::Stream(sink) = &mut self.0 { sink.flush() } else { Ok(()) }
    }
}

impl Destination {
    fn of(path: &Path) -> io::Result<Destination> {
        let is_special = match fs::metadata(path) {
            Ok(found) => !found.is_file(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            // A loop of links is among these, so the walk below ends.
            Err(error) => return Err(error),
        };
        // Links are followed one by one, since the last may dangle, or lead from a descriptor to the file
        // that a shell has opened, which is not ours to replace.
        let mut path = std::path::absolute(path)?;
        while let Some(folder) = path.parent() {
            if fs::canonicalize("/dev/fd").ok() == Some(fs::canonicalize(folder)?) {
                return Ok(match path.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Destination::StandardOutput,
                    Some("2") => Destination::StandardError,
                    _ => Destination::Stream(path),
                });
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder.join(target);
        }
        Ok(if is_special { Destination::Stream(path) } else { Destination::File(path) })
    }

    fn open(self) -> io::Result<Output> {
        let stream = |sink: Box<dyn Write>| Ok(Output(State::Stream(sink)));
        let file = match self {
            Destination::File(file) => file,
            Destination::Stream(path) => return stream(Box::new(File::options().append(true).open(path)?)),
            Destination::StandardOutput => return Ok(Output::stdout()),
            Destination::StandardError => return stream(Box::new(io::stderr())),
        };
        Ok(Output(match File::open(&file) {
            Ok(old) => State::Same {
                file,
                stamp: old.metadata()?.into(),
                old: BufReader::with_capacity(1 << 16, old),
            },
            Err(_) => State::Changed { draft: draft_of(&file)?, file },
        }))
    }
}

/// A new file beside `file`, with its permissions.
fn draft_of(file: &Path) -> io::Result<NamedTempFile> {
    // A file that is made so has the usual permissions, not the private ones of a temporary file.
    let draft = tempfile::Builder::new().make_in(file.with_file_name(""), |it| File::create_new(it))?;
    if let Ok(old) = fs::metadata(file) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
