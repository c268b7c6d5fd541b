//! Messages about the user's source.

use std::fmt;

/// A longer line, as generated code has, is not quoted.
const MAX_QUOTED_LINE: usize = 400;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Severity {
    /// More about the diagnostic before it.
    Note,
    /// The build went on.
    Warning,
    /// The build failed.
    Error,
}

/// A place in a source.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Location {
    /// The source's name or path.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
}

/// One message from the front end, the linker or a back end.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// Where it arose, if that is known.
    pub location: Option<Location>,
    /// What is wrong.
    pub message: String,
    /// The text of the source line, if it is at hand.
    pub source_line: Option<String>,
}

impl Diagnostic {
    /// A diagnostic with no location.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, location: None, message: message.into(), source_line: None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The form that clang prints and editors parse.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        let severity = match self.severity {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        write!(f, "{severity}: {}", self.message)?;
        if let (Some(location), Some(line)) = (&self.location, &self.source_line) {
            let before =
                line.char_indices().take_while(|(offset, _)| offset + 1 < location.column as usize);
            let indent: String = before.map(|(_, c)| if c == '\t' { c } else { ' ' }).collect();
            write!(f, "\n{line}\n{indent}^")?;
        }
        Ok(())
    }
}

/// The value for [`Diagnostic::source_line`].
pub fn quote(line: &[u8]) -> Option<String> {
    (line.len() <= MAX_QUOTED_LINE).then(|| String::from_utf8_lossy(line).into_owned())
}

/// Each item on a line of its own.
pub fn lines<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join("\n")
}
