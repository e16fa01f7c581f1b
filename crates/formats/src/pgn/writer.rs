//! Writes games as PGN, in which users' text stays text.

use std::fmt;

use shakmaty::{Chess, Position};

use super::{Game, Variation, lexer::is_name_character};
use crate::{
    chess960::{self, Variant},
    fen, notation,
};

const LINE_WIDTH: usize = 79;

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        f.write_str("\n")?;
        let mut movetext = Movetext { out: f, column: 0 };
        movetext.variation(&self.main, self.start.clone())?;
        movetext.word(self.outcome.as_str())?;
        f.write_str("\n\n")
    }
}

impl Game {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut heading = Self { tags: self.tags.clone(), ..Self::new(Chess::default(), []) };
        if self.outcome.is_known() || self.irregular_result().is_none() {
            heading.set_tag("Result", self.outcome);
        }
        let start = fen::format(&self.start);
        let mut variant =
            self.tag("Variant").and_then(|name| name.parse().ok()).unwrap_or_default();
        if variant == Variant::Standard && chess960::is_needed(&self.start) {
            variant = Variant::Chess960;
            heading.set_tag("Variant", "Chess960");
        }
        let tagged = self.tag("FEN").and_then(|text| fen::parse_in(text, variant).ok());
        if fen::format(&tagged.map(|parsed| parsed.position).unwrap_or_default()) != start {
            heading.set_tag("SetUp", 1);
            heading.set_tag("FEN", start);
        }
        for (name, value) in &heading.tags {
            let name = name.replace(|c| !is_name_character(c), "_");
            let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        Ok(())
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

struct Movetext<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    column: usize,
}

impl Movetext<'_, '_> {
    fn word(&mut self, word: &str) -> fmt::Result {
        if self.column > 0 {
            let fits = self.column + 1 + word.len() <= LINE_WIDTH;
            self.out.write_str(if fits { " " } else { "\n" })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += word.len();
        self.out.write_str(word)
    }

    /// A comment is never broken, so no line can start with text that a reader takes for a tag.
    fn comments(&mut self, comments: &[String]) -> fmt::Result {
        for comment in comments {
            let comment = printable(comment);
            if comment.contains('}') {
                // Braces have no escape, but the other kind of comment can hold them.
                self.word(&format!("; {comment}\n"))?;
                self.column = 0;
            } else {
                self.word(&format!("{{ {comment} }}"))?;
            }
        }
        Ok(())
    }

    fn variation(&mut self, variation: &Variation, mut position: Chess) -> fmt::Result {
        self.comments(&variation.comments)?;
        let mut interrupted = true;
        for ply in &variation.plies {
            let san = ply.played.map_or("--".into(), |played| notation::san(&position, played));
            let number = position.fullmoves();
            self.word(&match position.turn().is_white() {
                true => format!("{number}. {san}"),
                false if interrupted => format!("{number}... {san}"),
                false => san,
            })?;
            for glyph in &ply.nags {
                self.word(&format!("${glyph}"))?;
            }
            self.comments(&ply.comments)?;
            for alternative in &ply.variations {
                self.word("(")?;
                self.variation(alternative, position.clone())?;
                self.word(")")?;
                self.comments(&alternative.afterword)?;
            }
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            position = ply.after(&position);
        }
        Ok(())
    }
}
