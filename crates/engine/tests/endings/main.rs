//! What the model knows of endgames, with no tablebases.

mod bare_king;
mod draws;
mod retrograde;
