//! What a user must say of a file, because the file does not.

use std::str::FromStr;

use crate::{Language, chess960::Variant, excerpt};

/// How a file's text is to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dialect {
    /// A byte-order mark overrules this.
    pub encoding: Option<Encoding>,
    /// Whose letters name the pieces in moves.
    pub language: Language,
    /// The variant of positions that do not name theirs.
    pub variant: Variant,
}

impl Dialect {
    pub fn new(encoding: Option<Encoding>, language: Language) -> Self {
        Self { encoding, language, variant: Variant::Standard }
    }
}

/// A character encoding, parsed from one of its usual names, such as `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or_else(
            || {
                let name = excerpt(name);
                format!("`{name}` is not an encoding such as windows-1251, koi8-r, gbk or utf-16le")
            },
        )
    }
}

impl Encoding {
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        // The library only reads UTF-16.
        if self.0 == encoding_rs::UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.0 == encoding_rs::UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.0.encode(text).0.into_owned()
        }
    }
}
