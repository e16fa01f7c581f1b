//! The letters by which other languages name the pieces.

use std::{borrow::Cow, fmt, str::FromStr};

use crate::excerpt;

/// The king, queen, rook, bishop and knight, by ISO 639-1 code.
const LANGUAGES: [(&str, [&str; 5]); 24] = [
    ("en", ["K", "Q", "R", "B", "N"]),
    ("ca", ["R", "D", "T", "A", "C"]),
    ("cs", ["K", "D", "V", "S", "J"]),
    ("da", ["K", "D", "T", "L", "S"]),
    ("de", ["K", "D", "T", "L", "S"]),
    ("es", ["R", "D", "T", "A", "C"]),
    ("et", ["K", "L", "V", "O", "R"]),
    ("fi", ["K", "D", "T", "L", "R"]),
    ("fr", ["R", "D", "T", "F", "C"]),
    ("hr", ["K", "D", "T", "L", "S"]),
    ("hu", ["K", "V", "B", "F", "H"]),
    ("is", ["K", "D", "H", "B", "R"]),
    ("it", ["R", "D", "T", "A", "C"]),
    ("nl", ["K", "D", "T", "L", "P"]),
    ("no", ["K", "D", "T", "L", "S"]),
    ("pl", ["K", "H", "W", "G", "S"]),
    ("pt", ["R", "D", "T", "B", "C"]),
    ("ro", ["R", "D", "T", "N", "C"]),
    ("ru", ["Кр", "Ф", "Л", "С", "К"]),
    ("sk", ["K", "D", "V", "S", "J"]),
    ("sl", ["K", "D", "T", "L", "S"]),
    ("sv", ["K", "D", "T", "L", "S"]),
    ("tr", ["Ş", "V", "K", "F", "A"]),
    ("uk", ["Кр", "Ф", "Т", "С", "К"]),
];

/// Latin and Cyrillic letters that look alike, and that typists therefore mix.
const TWINS: [(char, char); 8] = [
    ('K', 'К'),
    ('C', 'С'),
    ('T', 'Т'),
    ('p', 'р'),
    ('a', 'а'),
    ('c', 'с'),
    ('e', 'е'),
    ('x', 'х'),
];

/// A language's piece letters, parsed from its code, such as `de`. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl FromStr for Language {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let codes = LANGUAGES.map(|(code, _)| code);
        let found = codes.iter().position(|known| known.eq_ignore_ascii_case(code));
        found
            .map(Self)
            .ok_or_else(|| format!("`{}` is none of {}", excerpt(code), codes.join(", ")))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(LANGUAGES[self.0].0)
    }
}

fn in_latin_shapes(text: &str) -> String {
    text.chars().map(|c| TWINS.iter().find(|twin| twin.1 == c).map_or(c, |twin| twin.0)).collect()
}

impl Language {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// A move with English letters. `None` if it has a capital that is not of this language: a
    /// file in another language must fail, and not pass with its rooks taken for kings.
    pub(crate) fn translate(self, word: &str) -> Option<Cow<'_, str>> {
        let is_coordinates =
            matches!(word.as_bytes(), [b'A'..=b'H', b'1'..=b'8', b'A'..=b'H', b'1'..=b'8']);
        if self == Self::default() || is_coordinates {
            return Some(word.into());
        }
        let word = in_latin_shapes(word);
        let letters = LANGUAGES[self.0].1.map(in_latin_shapes);
        let is_castling = word.starts_with("O-") || word.starts_with("O–");
        let (mut english, mut rest) = (String::new(), word.as_str());
        while let Some(next) = rest.chars().next() {
            let mut length = next.len_utf8();
            match letters.iter().position(|letter| !is_castling && rest.starts_with(letter)) {
                Some(piece) => {
                    english += LANGUAGES[0].1[piece];
                    length = letters[piece].len();
                }
                None if next.is_uppercase() && next != 'O' => return None,
                None if english.is_empty() && "kqrn".contains(next) => return None,
                None => english.push(next),
            }
            rest = &rest[length..];
        }
        Some(english.into())
    }
}
