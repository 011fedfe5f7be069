//! Errors, warnings and remarks about IR and its text, with the places that they concern.

mod emitted;

use std::fmt;

pub use emitted::Diagnostics;
pub(crate) use emitted::Emitted;

use crate::{Context, Loc, LocKind};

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
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    fn at(ctx: &Context, loc: Loc, text: String) -> Self {
        Self::new(Position::of(ctx, loc), named(ctx, loc, text))
    }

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

/// How much a [`Diagnostic`] weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The work has failed.
    Error,
    /// Something is likely to be wrong, but the work goes on.
    Warning,
    /// Nothing is wrong.
    Remark,
}

impl Severity {
    /// The word that stands before a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
        }
    }
}

/// An error, a warning or a remark, with its notes. It needs no context to be shown.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Messages>);

#[derive(Clone, PartialEq, Eq)]
struct Messages {
    severity: Severity,
    error: Message,
    notes: Vec<Message>,
    /// Whether the first location that it was given is in no file.
    is_unplaced: bool,
    unknown_op: Option<String>,
    lacking_dialect: Option<String>,
}

/// The calls that led to `loc`, from the innermost out.
fn callers(ctx: &Context, loc: Loc) -> Vec<Loc> {
    // Locations share their parts, so a stack can be exponentially longer than its text.
    const MAX_FRAMES: usize = 10;
    let (mut pending, mut frames) = (vec![(loc, loc)], Vec::new());
    while let Some((frame, part)) = pending.pop().filter(|_| frames.len() <= MAX_FRAMES) {
        let is_call = |loc: &&Loc| matches!(loc.kind(ctx), LocKind::CallSite { .. });
        match part.kind(ctx) {
            &LocKind::CallSite { callee, caller } => pending.extend([(caller, caller), (callee, callee)]),
            &LocKind::Name { child, .. } => pending.push((frame, child)),
            LocKind::Fused { locs, .. } => match locs.iter().find(is_call) {
                Some(&call) => pending.push((frame, call)),
                None => frames.push(frame),
            },
            LocKind::File(_) | LocKind::Unknown => frames.push(frame),
        }
    }
    frames.split_off(1)
}

/// `text`, after the name of `loc` if that is all there is to know it by.
fn named(ctx: &Context, mut loc: Loc, text: String) -> String {
    if loc.file_loc(ctx).is_some() {
        return text;
    }
    loop {
        loc = match loc.kind(ctx) {
            LocKind::Name { name, .. } => return format!("loc({:?}): {text}", name.as_str(ctx)),
            LocKind::CallSite { callee, .. } => *callee,
            LocKind::Fused { locs, .. } if !locs.is_empty() => locs[0],
            _ => return text,
        }
    }
}

impl Diagnostic {
    #[cold]
    fn with(position: Option<Position>, text: String) -> Self {
        let error = Message::new(position, text);
        Self(Box::new(Messages {
            severity: Severity::Error,
            error,
            notes: Vec::new(),
            is_unplaced: false,
            unknown_op: None,
            lacking_dialect: None,
        }))
    }

    /// An error without a place, which a caller can give it with [`Self::or_at`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::with(None, message.into())
    }

    /// An error at a location.
    pub fn error(ctx: &Context, loc: Loc, message: impl Into<String>) -> Self {
        Self::new(message).or_at(ctx, loc)
    }

    /// A warning at a location, for [`Context::emit`].
    pub fn warning(ctx: &Context, loc: Loc, message: impl Into<String>) -> Self {
        Self::error(ctx, loc, message).with_severity(Severity::Warning)
    }

    /// A remark at a location, for [`Context::emit`].
    pub fn remark(ctx: &Context, loc: Loc, message: impl Into<String>) -> Self {
        Self::error(ctx, loc, message).with_severity(Severity::Remark)
    }

    /// An error at a place in a file.
    pub fn at_position(position: Position, message: impl Into<String>) -> Self {
        Self::with(Some(position), message.into())
    }

    /// The same with another severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Places it at `loc`, unless it has a place. The callers in a call stack become its first notes.
    #[must_use]
    pub fn or_at(mut self, ctx: &Context, loc: Loc) -> Self {
        let Messages { error, notes, is_unplaced, .. } = &mut *self.0;
        if error.position.is_none() {
            error.position = Position::of(ctx, loc);
            if !*is_unplaced {
                *is_unplaced = error.position.is_none();
                error.text = named(ctx, loc, std::mem::take(&mut error.text));
                let known = callers(ctx, loc).into_iter().filter(|&caller| caller != Loc::UNKNOWN);
                notes.splice(..0, known.map(|caller| Message::at(ctx, caller, "called from".into())));
            }
        }
        self
    }

    /// Gives it this place, unless it has one.
    #[must_use]
    pub fn or_at_position(mut self, position: Position) -> Self {
        self.0.error.position.get_or_insert(position);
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
        self.0.notes.push(Message::at(ctx, loc, message.into()));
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

    pub(crate) fn about_unknown_op(mut self, name: &str) -> Self {
        self.0.unknown_op = Some(name.into());
        self.about_lack_in(name.split('.').next().unwrap_or_default())
    }

    pub(crate) fn about_lack_in(mut self, dialect: &str) -> Self {
        self.0.lacking_dialect = Some(dialect.into());
        self
    }

    /// If IR could not be read for want of a definition, the dialect that should have had it.
    pub fn lacking_dialect(&self) -> Option<&str> {
        self.0.lacking_dialect.as_deref()
    }

    /// The same error in other words, without its places.
    #[cfg(feature = "bytecode")]
    pub(crate) fn reworded(mut self, text: String) -> Self {
        self.0.error = Message::new(None, text);
        self.0.notes.iter_mut().for_each(|note| note.position = None);
        self
    }

    /// If text could not be read because an op's dialect is not registered, the name of that op.
    pub fn unknown_op(&self) -> Option<&str> {
        self.0.unknown_op.as_deref()
    }

    /// How much it weighs.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Whether its subject is in no file. It may still have the [position](Self::position) of an op around that.
    pub fn is_unplaced(&self) -> bool {
        self.0.is_unplaced || self.position().is_none()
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
        [(self.0.severity.name(), &self.0.error)]
            .into_iter()
            .chain(self.0.notes.iter().map(|note| ("note", note)))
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
