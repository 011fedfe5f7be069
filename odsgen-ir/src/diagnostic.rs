//! Errors about IR and its text, with the places that they concern.

use std::fmt;

use crate::{Context, Loc};

/// A result whose error is a [`Diagnostic`].
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Returns the error unless the condition holds. The error is made only then.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $error:expr $(,)?) => {
        if !$condition {
            return Err($error);
        }
    };
}

/// A place in a file. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The name of the file.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl Position {
    fn of(ctx: &Context, loc: Loc) -> Option<Position> {
        let at = loc.file_loc(ctx)?;
        Some(Position { file: at.file.as_str(ctx).into(), line: at.line, column: at.column })
    }
}

/// A message and the place that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The place, if it is known.
    pub position: Option<Position>,
    /// What is said about it.
    pub text: String,
}

impl Message {
    /// A message may quote a value of any size, so the middle of a long one is left out.
    fn new(position: Option<Position>, mut text: String) -> Self {
        const KEPT_AT_EACH_END: usize = 2_000;
        let mut offsets = text.char_indices().map(|(at, _)| at);
        if let (Some(start), Some(end)) = (offsets.nth(KEPT_AT_EACH_END), offsets.nth_back(KEPT_AT_EACH_END))
        {
            text.replace_range(start..end, " ... ");
        }
        Self { position, text }
    }
}

/// An error with its notes. It needs no context to be shown.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Messages>);

#[derive(Clone, PartialEq, Eq)]
struct Messages {
    error: Message,
    notes: Vec<Message>,
}

impl Diagnostic {
    #[cold]
    fn with(position: Option<Position>, text: String) -> Self {
        Self(Box::new(Messages { error: Message::new(position, text), notes: Vec::new() }))
    }

    /// An error without a place, which a caller can give it with [`Self::or_at`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::with(None, message.into())
    }

    /// An error at a location.
    pub fn error(ctx: &Context, loc: Loc, message: impl Into<String>) -> Self {
        Self::with(Position::of(ctx, loc), message.into())
    }

    /// An error at a place in a file.
    pub fn at_position(position: Position, message: impl Into<String>) -> Self {
        Self::with(Some(position), message.into())
    }

    /// Places the error at `loc`, unless it has a place.
    #[must_use]
    pub fn or_at(mut self, ctx: &Context, loc: Loc) -> Self {
        self.0.error.position = self.0.error.position.take().or_else(|| Position::of(ctx, loc));
        self
    }

    /// Adds a note.
    #[must_use]
    pub fn note(mut self, message: impl Into<String>) -> Self {
        self.0.notes.push(Message::new(None, message.into()));
        self
    }

    /// Adds a note about another place.
    #[must_use]
    pub fn note_at(mut self, ctx: &Context, loc: Loc, message: impl Into<String>) -> Self {
        self.0.notes.push(Message::new(Position::of(ctx, loc), message.into()));
        self
    }

    /// Adds a note that names the candidate nearest to a misspelt `name`, if one is near.
    #[must_use]
    pub fn suggest<'c>(self, name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Self {
        let limit = (name.len() / 4).clamp(1, 3);
        let alike = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= limit);
        match alike.map(|candidate| (strsim::osa_distance(name, candidate), candidate)).min() {
            Some((distance, nearest)) if distance <= limit => self.note(format!("did you mean `{nearest}`?")),
            _ => self,
        }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.error.text
    }

    /// Where it is wrong, if that is known.
    pub fn position(&self) -> Option<&Position> {
        self.0.error.position.as_ref()
    }

    /// The notes.
    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = (&'static str, &Message)> {
        [("error", &self.0.error)].into_iter().chain(self.0.notes.iter().map(|note| ("note", note)))
    }
}

pub(crate) struct Heading<'m>(pub &'static str, pub &'m Message);

impl fmt::Display for Heading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { file, line, column }) = &self.1.position {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        write!(f, "{}: {}", self.0, self.1.text)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (severity, message)) in self.messages().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, Heading(severity, message))?;
        }
        Ok(())
    }
}

/// As `Display`, since this is what `unwrap` and an error from `main` show.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
