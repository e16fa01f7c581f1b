//! The words of a line, for the protocol and the settings alike.

/// What a line should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseError(pub(crate) &'static str);

/// The names of a few values.
pub(crate) struct Words<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: Copy + PartialEq> Words<T> {
    pub fn parse(&self, text: &str) -> Option<T> {
        self.0.iter().find(|(name, _)| *name == text).map(|&(_, value)| value)
    }

    pub fn name(&self, value: T) -> &'static str {
        self.0.iter().find(|(_, named)| *named == value).map_or("?", |(name, _)| name)
    }
}

/// A line's first word, and the rest.
pub(crate) fn named(line: &str) -> (&str, &str) {
    let line = line.trim_ascii();
    let (name, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (name, rest.trim_ascii())
}
