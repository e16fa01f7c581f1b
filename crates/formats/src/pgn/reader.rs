//! Finds where games begin and end, and reads one at a time.

use std::{io::Read, path::Path};

use shakmaty::{Chess, Outcome};

use super::{
    Game, MAX_GAME_BYTES, Variation,
    builder::Builder,
    draft::Draft,
    lexer::{Lexeme, Lexer, Token},
    words,
};
use crate::{
    Problem,
    chess960::Variant,
    excerpt, fen,
    text::{self, Input, Lines},
};

/// A game and its place in a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Counted from 1, refused games too.
    pub number: u64,
    /// The line on which the game begins.
    pub line: u64,
    pub game: Game,
    pub warnings: Vec<Problem>,
}

/// The games of a PGN file. Each `Err` is one refused game.
pub struct Reader<R = Input> {
    lexer: Lexer<R>,
    /// The first token of the next game.
    held: Option<Lexeme>,
    games: u64,
    legal_part: Option<Entry>,
}

/// Opens a file; the path `-` means standard input.
pub fn open(path: impl AsRef<Path>) -> Result<Reader, Problem> {
    text::open(path).map(Reader::new)
}

impl<R: Read> Reader<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self { lexer: Lexer::new(lines), held: None, games: 0, legal_part: None }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        self.lexer.name()
    }

    /// A problem at a line of this file, in the game last read.
    pub fn problem(&self, line: u64, cause: impl ToString) -> Problem {
        Problem { game: Some(self.games), ..self.lexer.problem(line, cause) }
    }

    /// The warnings that no game has carried; ask after the last one.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        self.lexer.warnings.take()
    }

    /// The game just refused, without its last move or two, if their being illegal was its only
    /// fault. Electronic boards write such moves when the kings are set out to show the result.
    pub fn take_legal_part(&mut self) -> Option<Entry> {
        self.legal_part.take()
    }

    fn warn(&mut self, line: u64, cause: impl ToString) {
        self.lexer.warnings.add(self.problem(line, cause));
    }

    /// Holds the next game's first token. Returns the comment before it, if the game has no tags.
    fn find_game(&mut self) -> Option<String> {
        let mut comment: Option<(u64, String)> = None;
        while self.held.is_none() {
            self.lexer.skip_prose();
            let next = self.lexer.next();
            let token = next.as_ref().map(|lexeme| &lexeme.token);
            if !matches!(token, Some(Token::Number(..) | Token::Word(_)))
                && let Some((line, text)) = comment.take()
            {
                let text = excerpt(&text);
                self.lexer.warn(line, format!("skipped the comment `{text}` outside any game"));
            }
            match next? {
                Lexeme { token: Token::Comment(text), line, .. } => comment = Some((line, text)),
                other => self.held = Some(other),
            }
        }
        comment.map(|(_, text)| text)
    }

    fn next_token(&mut self, draft: &mut Draft) -> Option<Lexeme> {
        let lexeme = self.held.take().or_else(|| self.lexer.next())?;
        if self.lexer.passed > draft.limit && !draft.is_lost() {
            draft.check(Err(format!("the game's text is longer than {MAX_GAME_BYTES} bytes")));
        }
        Some(lexeme)
    }

    /// Reads the tags, and then their position, as its variant may be named after it.
    fn read_tags(&mut self, draft: &mut Draft) {
        let (mut variant, mut positions) = (self.lexer.variant(), Vec::new());
        self.gather_tags(draft, |draft, name, value| {
            if matches!(value.trim(), "" | "?") {
                return Ok(());
            }
            if name.eq_ignore_ascii_case("Variant") {
                variant = value.trim().parse()?;
            } else if name.eq_ignore_ascii_case("FEN") {
                positions.push((draft.game.tags.len(), draft.line));
            }
            Ok(())
        });
        let last_line = draft.line;
        for (tag, line) in positions {
            draft.line = line;
            let step = self.apply_fen(draft, tag, variant);
            draft.check(step);
        }
        draft.line = last_line;
    }

    /// `note` sees each tag before the game gets it. Comments among them go before the first move.
    fn gather_tags(
        &mut self,
        draft: &mut Draft,
        mut note: impl FnMut(&Draft, &str, &str) -> Result<(), String>,
    ) {
        while let Some(lexeme) = self.next_token(draft) {
            let first = draft.game.tags.first().map(|(name, _)| name.as_str());
            let starts_game = |name: &str| {
                first == Some(name)
                    && (lexeme.after_blank_line || name == "FEN" && draft.game.tags.len() == 1)
            };
            match lexeme.token {
                // The game had no movetext at all.
                Token::Tag(ref name, _) if starts_game(name) => {
                    self.held = Some(lexeme);
                    return;
                }
                Token::Tag(..) | Token::Comment(_) if draft.fault.is_some() && first.is_some() => {}
                Token::Tag(name, value) => {
                    draft.line = lexeme.line;
                    let step = note(draft, &name, &value);
                    draft.check(step);
                    if name.eq_ignore_ascii_case("Result") && words::is_irregular_result(&value) {
                        self.lexer.forfeit = Some(value.clone());
                    }
                    draft.game.tags.push((name, value));
                }
                Token::Comment(text) => {
                    draft.game.main.comments.extend((!text.is_empty()).then_some(text));
                }
                Token::Fault(cause) => _ = draft.fault.get_or_insert((lexeme.line, cause)),
                _ => {
                    self.held = Some(lexeme);
                    return;
                }
            }
        }
    }

    fn apply_fen(&mut self, draft: &mut Draft, tag: usize, variant: Variant) -> Result<(), String> {
        let value = &mut draft.game.tags[tag].1;
        let mut parsed = fen::parse_in(value, variant).map_err(|error| error.to_string())?;
        if value.split_whitespace().count() < 6 {
            parsed.warnings.push("the FEN tag lacks a move counter; counting from 1".into());
        }
        if !parsed.warnings.is_empty() {
            *value = fen::format(&parsed.position);
        }
        parsed.warnings.iter().for_each(|cause| self.warn(draft.line, cause));
        draft.game.start = parsed.position;
        Ok(())
    }

    /// Reads the movetext, and returns the result that ends it.
    fn read_moves(&mut self, draft: &mut Draft, builder: &mut Builder) -> Option<Outcome> {
        // How far the written move numbers are from the position's.
        let mut offset = None;
        let (mut any_move, mut after_number) = (false, false);
        while let Some(lexeme) = self.next_token(draft) {
            // After a fault the brackets are not followed, so a blank line must tell too.
            let may_end = match draft.fault {
                None => builder.has_main_line(),
                Some(_) => any_move && lexeme.after_blank_line,
            };
            let restarts = matches!(lexeme.token, Token::Number(1, false)) && may_end;
            any_move |= matches!(lexeme.token, Token::Word(_));
            if lexeme.starts_line && (restarts || matches!(lexeme.token, Token::Tag(..))) {
                self.held = Some(lexeme);
                break;
            }
            draft.line = lexeme.line;
            if let Token::Number(written, _) = lexeme.token
                && let Some(expected) = builder.move_number()
                && draft.fault.is_none()
                && draft.forfeit.is_none()
            {
                let found = written.wrapping_sub(expected);
                if offset.replace(found).is_some_and(|offset| offset != found) {
                    self.warn(draft.line, format!("move number {written} is out of sequence"));
                }
            }
            let is_number = matches!(lexeme.token, Token::Number(..));
            let numbered = std::mem::replace(&mut after_number, is_number);
            if let Some(outcome) = draft.take(lexeme.token, numbered, builder) {
                return Some(outcome);
            }
        }
        draft.end_in_forfeit(builder)
    }

    fn settle_outcome(&mut self, draft: &Draft, written: Option<Outcome>) -> Outcome {
        let tag = draft.game.tag("Result");
        let tagged = tag.and_then(|value| words::outcome(&value.replace(' ', "")));
        let outcome = tagged.filter(|tagged| tagged.is_known()).or(written);
        let outcome = outcome.unwrap_or(Outcome::Unknown);
        match (written, tag) {
            (Some(Outcome::Unknown), _) if draft.game.irregular_result().is_some() => {}
            (None, None) if draft.game.main.plies.is_empty() => {}
            (None, _) => self.warn(draft.line, format!("no result ends the moves; took {outcome}")),
            (Some(written), Some(tag)) if tagged != Some(written) => {
                let tag = excerpt(tag);
                let cause =
                    format!("the moves end in {written} but the tag says `{tag}`; took {outcome}");
                self.warn(draft.line, cause);
            }
            _ => {}
        }
        outcome
    }

    fn read_game(&mut self, line: u64, comment: Option<String>) -> Result<Entry, Problem> {
        let main = Variation { comments: Vec::from_iter(comment), ..Variation::default() };
        let game =
            Game { tags: Vec::new(), start: Chess::default(), main, outcome: Outcome::Unknown };
        let limit = self.lexer.passed + MAX_GAME_BYTES as u64;
        let mut draft = Draft::new(game, line, limit);
        self.read_tags(&mut draft);

        let mut builder = Builder::new(draft.game.start.clone(), self.lexer.language());
        draft.game.main.comments.drain(..).for_each(|text| builder.comment(text));
        let written = self.read_moves(&mut draft, &mut builder);
        self.lexer.forfeit = None;
        let comments_follow = written.is_some() && self.held.is_none();
        while let Some(lexeme) = comments_follow.then(|| self.lexer.trailing_comment()).flatten() {
            match lexeme.token {
                Token::Comment(text) => builder.comment(text),
                Token::Fault(cause) => draft.check(Err(cause)),
                _ => {}
            }
        }
        let refusal = draft.fault.take().map(|(line, cause)| self.problem(line, cause));
        if let Some(refusal) = refusal.clone().filter(|_| draft.illegal_end.is_empty()) {
            return Err(refusal);
        }
        if refusal.is_some() {
            builder.comment(format!("Not legal: {}", draft.illegal_end.join(" ")));
        }
        draft.game.main = builder.finish().map_err(|cause| self.problem(draft.line, cause))?;
        draft.game.outcome = self.settle_outcome(&draft, written);
        let (number, warnings) = (self.games, self.take_warnings());
        let entry = Entry { number, line, game: draft.game, warnings };
        match refusal {
            None => Ok(entry),
            Some(refusal) => {
                self.legal_part = Some(entry);
                Err(refusal)
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        // A legal part that nobody took must not take its warnings with it.
        let untaken = self.legal_part.take().into_iter().flat_map(|entry| entry.warnings);
        untaken.for_each(|warning| self.lexer.warnings.add(warning));
        let comment = self.find_game();
        let line = self.held.as_ref()?.line;
        self.games += 1;
        Some(self.read_game(line, comment))
    }
}
