//! Text files as numbered lines, whatever saved them.
//!
//! ```
//! use cellmate_formats::text::Lines;
//!
//! let lines = Lines::new("notes.txt", &b"\xef\xbb\xbfone\r\nR\xe9ti\0\n"[..]);
//! let texts: Vec<String> = lines.map(|line| line.unwrap().text).collect();
//! assert_eq!(texts, ["one", "Réti"]);
//! ```

mod conversation;
mod source;

use std::{
    io::{self, BufRead, BufReader, Read},
    mem,
    sync::Arc,
};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Dialect, Problem};
pub use conversation::listen;
pub use source::{is_plain_file, open, open_with, unpacked_name};

/// The longest line, and the longest file that is read whole.
pub const MAX_LINE_BYTES: usize = 4 << 20;

/// A line that has not ended by here ends the reading, so that an endless one cannot hang it.
const GIVE_UP_BYTES: usize = 16 * MAX_LINE_BYTES;

/// How gzip, zip, Zstandard, pzstd, bzip2, xz and 7-Zip files begin.
const ARCHIVES: [&[u8]; 7] = [
    b"\x1f\x8b",
    b"PK\x03\x04",
    b"\x28\xb5\x2f\xfd",
    b"P*M\x18",
    b"BZh91AY",
    b"\xfd7zXZ",
    b"7z\xbc\xaf",
];

/// A file or standard input.
pub type Input = Box<dyn Read + Send>;

/// One line, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub text: String,
    /// Set on the first line whose encoding is in doubt.
    pub warning: Option<Problem>,
}

/// The lines of text in UTF-8, UTF-16, Latin-1 or a named encoding, ended by LF, CR LF or CR.
/// Byte-order marks, NULs and DOS's end-of-file mark are left out. Reading goes on after a line
/// that is too long.
pub struct Lines<R = Input> {
    name: Arc<str>,
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    dialect: Dialect,
    number: u64,
    after_return: bool,
    doubted_encoding: bool,
    ended: bool,
}

/// A line's first word, and the rest without the spaces around it.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// Whether a line is blank, or a comment as people write them: after `#`, `//`, `;` or `%`.
pub fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

impl<R: Read> Lines<R> {
    /// `name` is what messages call the file.
    pub fn new(name: &str, source: R) -> Self {
        Self::with_dialect(name, source, Dialect::default())
    }

    /// Lines in the dialect's encoding, whose moves the readers take to be in its language.
    pub fn with_dialect(name: &str, source: R, dialect: Dialect) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(dialect.encoding.map(|encoding| encoding.0))
            .utf8_passthru(dialect.encoding.is_none())
            .bom_override(true)
            .strip_bom(true)
            .build(source);
        Self {
            name: name.into(),
            source: BufReader::new(decoded),
            dialect,
            number: 0,
            after_return: false,
            doubted_encoding: false,
            ended: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// A problem at a line of this file.
    pub fn problem(&self, line: u64, cause: impl ToString) -> Problem {
        Problem { file: self.name.clone(), line: Some(line), game: None, cause: cause.to_string() }
    }

    /// The whole of a small file, with LF after each line, and any warning about its encoding.
    pub fn read_all(mut self) -> Result<(String, Option<Problem>), Problem> {
        let (mut text, mut warning) = (String::new(), None);
        while let Some(line) = self.next().transpose()? {
            text.extend([&line.text, "\n"]);
            warning = warning.or(line.warning);
            if text.len() > MAX_LINE_BYTES {
                let cause = format!("the file is longer than {MAX_LINE_BYTES} bytes");
                return Err(self.problem(line.number, cause));
            }
        }
        Ok((text, warning))
    }

    /// The next line's bytes, cut off just past the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let (mut bytes, mut passed) = (Vec::new(), 0);
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                self.ended = true;
                return Ok((!bytes.is_empty()).then_some(bytes));
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let ending = end.map(|end| buffer[end]);
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            if bytes.len() <= MAX_LINE_BYTES {
                bytes.extend(piece.iter().filter(|byte| !matches!(byte, 0 | 0x1a)));
            }
            let used = piece.len() + usize::from(end.is_some());
            self.source.consume(used);
            passed += used;
            if passed > GIVE_UP_BYTES {
                return Err(io::Error::other("the line does not end; this is not a text file"));
            }
            if let Some(ending) = ending {
                let after_return = mem::replace(&mut self.after_return, ending == b'\r');
                if !(after_return && ending == b'\n' && bytes.is_empty()) {
                    return Ok(Some(bytes));
                }
            }
        }
    }

    fn decode(&mut self, bytes: Vec<u8>) -> Result<Line, Problem> {
        let number = self.number;
        if number == 1 && ARCHIVES.iter().any(|magic| bytes.starts_with(magic)) {
            self.ended = true;
            let cause = "the file is compressed; unpack it first, or end its name in .gz or .zst if it is one of those";
            return Err(self.problem(number, cause));
        }
        if bytes.len() > MAX_LINE_BYTES {
            let cause = format!("the line is longer than {MAX_LINE_BYTES} bytes");
            return Err(self.problem(number, cause));
        }
        let mut doubt = None;
        let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
            doubt = Some("the text is not UTF-8; read as Latin-1, as no --encoding names another");
            WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
        });
        if self.dialect.encoding.is_some() && text.contains(char::REPLACEMENT_CHARACTER) {
            doubt = Some("some bytes are no character of the --encoding given");
        }
        let first_doubt = doubt.filter(|_| !mem::replace(&mut self.doubted_encoding, true));
        let warning = first_doubt.map(|cause| self.problem(number, cause));
        // Files joined end to end keep their marks.
        if text.contains('\u{feff}') {
            text.retain(|c| c != '\u{feff}');
        }
        Ok(Line { number, text, warning })
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        self.number += 1;
        Some(match self.read_bytes().transpose()? {
            Ok(bytes) => self.decode(bytes),
            Err(error) => {
                self.ended = true;
                Err(self.problem(self.number, format!("cannot be read: {error}")))
            }
        })
    }
}
