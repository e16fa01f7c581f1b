//! How strongly each level plays.

use cellmate_link::chess::MAX_SKILL;

/// Rough ratings of levels 1 to [`MAX_SKILL`], on the scale of Stockfish's `UCI_Elo`. They come from
/// engines' games alone, and `make ladder` rewrites them. Level 0 wins too seldom to be rated.
pub const RATINGS: [u16; MAX_SKILL as usize] = [850, 1100, 1300, 1550, 1800, 1900, 2400, 3000];

/// The level whose rating is nearest.
pub fn level_rated(elo: u32) -> u8 {
    let distance = |level: &u8| elo.abs_diff(RATINGS[usize::from(level - 1)].into());
    (1..=MAX_SKILL).min_by_key(distance).unwrap_or(MAX_SKILL)
}
