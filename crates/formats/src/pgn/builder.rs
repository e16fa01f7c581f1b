//! Plays movetext's tokens into a tree of variations.

use std::mem;

use shakmaty::{Chess, Position};

use super::{MAX_PLIES, MAX_VARIATION_DEPTH, Ply, Variation, words};
use crate::{
    Language,
    notation::{self, MoveError},
};

/// A variation that is being read.
struct Open {
    variation: Variation,
    /// Where the last move was played, which is where its alternatives start.
    before: Chess,
    position: Chess,
}

impl Open {
    fn new(position: Chess) -> Self {
        Self { variation: Variation::default(), before: position.clone(), position }
    }
}

pub struct Builder {
    current: Open,
    outer: Vec<Open>,
    /// Glyphs such as "better is" come before a variation's first move.
    early_glyphs: Vec<u8>,
    language: Language,
}

impl Builder {
    pub fn new(start: Chess, language: Language) -> Self {
        Self { current: Open::new(start), outer: Vec::new(), early_glyphs: Vec::new(), language }
    }

    /// The number of the main line's next move; `None` inside a variation.
    pub fn move_number(&self) -> Option<u64> {
        self.outer.is_empty().then(|| self.current.position.fullmoves().get().into())
    }

    /// Whether the main line has begun, and no variation is open.
    pub fn has_main_line(&self) -> bool {
        self.outer.is_empty() && !self.current.variation.plies.is_empty()
    }

    /// Whether the word is a move, but no legal one.
    pub fn is_illegal(&self, word: &str) -> bool {
        let played = notation::parse_move_in(&self.current.position, word, self.language);
        matches!(played, Err(MoveError::Illegal(_)))
    }

    pub fn play(&mut self, word: &str) -> Result<(), String> {
        let Open { variation, before, position } = &mut self.current;
        if variation.plies.len() == MAX_PLIES {
            return Err(format!("the game is longer than {MAX_PLIES} plies"));
        }
        let number = position.fullmoves();
        let played =
            match words::is_null_move(word) {
                true if position.is_check() => {
                    return Err(format!("a null move leaves the king in check at move {number}"));
                }
                true => None,
                false => Some(notation::parse_move_in(position, word, self.language).map_err(
                    |error| format!("{error} at move {number}{}", notation::language_hint(&error)),
                )?),
            };
        let ply = Ply { played, nags: mem::take(&mut self.early_glyphs), ..Ply::default() };
        let after = ply.after(position);
        *before = mem::replace(position, after);
        variation.plies.push(ply);
        Ok(())
    }

    pub fn comment(&mut self, text: String) {
        let variation = &mut self.current.variation;
        let comments = match variation.plies.last_mut() {
            None => &mut variation.comments,
            Some(ply) => ply.variations.last_mut().map_or(&mut ply.comments, |v| &mut v.afterword),
        };
        comments.extend((!text.is_empty()).then_some(text));
    }

    pub fn glyph(&mut self, glyph: u8) {
        let last = self.current.variation.plies.last_mut();
        last.map_or(&mut self.early_glyphs, |ply| &mut ply.nags).push(glyph);
    }

    pub fn leading_glyph(&mut self, glyph: u8) {
        self.early_glyphs.push(glyph);
    }

    pub fn open(&mut self) -> Result<(), String> {
        if self.current.variation.plies.is_empty() {
            return Err("a variation comes before any move".into());
        }
        if self.outer.len() == MAX_VARIATION_DEPTH {
            return Err(format!("variations are nested more than {MAX_VARIATION_DEPTH} deep"));
        }
        let inner = Open::new(self.current.before.clone());
        self.outer.push(mem::replace(&mut self.current, inner));
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), String> {
        let outer = self.outer.pop().ok_or("a `)` closes no variation")?;
        let inner = mem::replace(&mut self.current, outer).variation;
        match self.current.variation.plies.last_mut() {
            Some(ply) if !inner.plies.is_empty() => ply.variations.push(inner),
            _ => inner.comments.into_iter().for_each(|text| self.comment(text)),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Variation, String> {
        match self.outer.is_empty() {
            true => Ok(self.current.variation),
            false => Err("a variation opened by `(` is never closed".into()),
        }
    }
}
