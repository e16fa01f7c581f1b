//! How much of the chip a design takes, which decides how hard its cells must be pushed about.

use super::{
    chip::{Chip, Kind},
    groups::Group,
};

/// Up to the first part of the LUTs a design has room to spread; from the second it has none.
const ROOMY: f32 = 0.7;
const TIGHT: f32 = 0.8;

/// The part of the chip's LUTs.
#[derive(Clone, Copy)]
pub struct Fullness(pub f32);

impl Fullness {
    pub fn of(chip: &Chip, groups: &[Group]) -> Self {
        let members = groups.iter().flat_map(|group| &group.members);
        let luts = members.filter(|member| member.kind == Kind::Lut).count();
        Self(luts as f32 / chip.sites(Kind::Lut) as f32)
    }

    /// A setting that goes from one value to the other as the chip fills.
    pub fn between(self, roomy: f32, tight: f32) -> f32 {
        roomy + (tight - roomy) * ((self.0 - ROOMY) / (TIGHT - ROOMY)).clamp(0.0, 1.0)
    }
}
