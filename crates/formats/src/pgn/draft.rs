//! A game that is being read, and what each token of its movetext does to it.

use shakmaty::Outcome;

use super::{Game, builder::Builder, lexer::Token, words};
use crate::excerpt;

/// Both kings may be moved to show a result.
const MOST_ILLEGAL_PLIES: usize = 2;

/// After its first fault, a game's text is only passed over.
pub struct Draft {
    pub game: Game,
    pub fault: Option<(u64, String)>,
    /// The moves from the first illegal one on, while they are few and the only fault.
    pub illegal_end: Vec<String>,
    /// A word such as `0-0` that is the result if no move follows it, and the comments after it.
    pub forfeit: Option<(String, Vec<String>)>,
    /// The line of the last token.
    pub line: u64,
    /// Where the lexer must not pass.
    pub limit: u64,
}

impl Draft {
    pub fn new(game: Game, line: u64, limit: u64) -> Self {
        Self { game, fault: None, illegal_end: Vec::new(), forfeit: None, line, limit }
    }

    pub fn check(&mut self, step: Result<(), String>) {
        if let Err(cause) = step {
            self.fault.get_or_insert((self.line, cause));
            self.illegal_end.clear();
        }
    }

    /// Whether no part of the game can be used.
    pub fn is_lost(&self) -> bool {
        self.fault.is_some() && self.illegal_end.is_empty()
    }

    /// Takes a token, which is `numbered` if it follows a move number. Returns a result that ends
    /// the game.
    pub fn take(&mut self, token: Token, numbered: bool, builder: &mut Builder) -> Option<Outcome> {
        if !matches!(token, Token::Comment(_))
            && let Some((word, comments)) = self.forfeit.take()
        {
            self.word(word, builder);
            comments.into_iter().for_each(|text| builder.comment(text));
        }
        let step = match token {
            Token::Outcome(outcome) => return Some(outcome),
            _ if self.is_lost() => return None,
            Token::Tag(name, _) => Err(format!("the tag {} stands among moves", excerpt(&name))),
            Token::Fault(cause) => Err(cause),
            Token::Open if self.fault.is_some() => Err(String::new()),
            Token::Open => builder.open(),
            Token::Close => builder.close(),
            other => {
                self.annotate_or_play(other, numbered, builder);
                Ok(())
            }
        };
        self.check(step);
        None
    }

    fn annotate_or_play(&mut self, token: Token, numbered: bool, builder: &mut Builder) {
        match (token, &mut self.forfeit) {
            (Token::Comment(text), Some((_, comments))) => comments.push(text),
            (Token::Comment(text), None) => builder.comment(text),
            (Token::Forfeit(word), _) if !numbered => self.forfeit = Some((word, Vec::new())),
            (Token::Word(word) | Token::Forfeit(word), _) => self.word(word, builder),
            (Token::Glyph(glyph), _) if self.fault.is_none() => builder.glyph(glyph),
            (Token::LeadingGlyph(glyph), _) => builder.leading_glyph(glyph),
            _ => {}
        }
    }

    fn word(&mut self, word: String, builder: &mut Builder) {
        if self.fault.is_some() {
            match self.illegal_end.len() {
                1..MOST_ILLEGAL_PLIES => self.illegal_end.push(word),
                _ => self.illegal_end.clear(),
            }
        } else if let Some(glyph) = words::glyph(&word) {
            builder.glyph(glyph);
        } else if let Err(cause) = builder.play(&word) {
            self.fault = Some((self.line, cause));
            self.illegal_end
                .extend((builder.has_main_line() && builder.is_illegal(&word)).then_some(word));
        }
    }

    /// At the end of movetext that had no regular result.
    pub fn end_in_forfeit(&mut self, builder: &mut Builder) -> Option<Outcome> {
        let (_, comments) = self.forfeit.take()?;
        comments.into_iter().for_each(|text| builder.comment(text));
        Some(Outcome::Unknown)
    }
}
