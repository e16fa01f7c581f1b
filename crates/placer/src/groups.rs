//! Finds the cells that must move together: carry chains, wide LUTs, RAMs made of LUTs, and any LUT
//! with the flip-flop that it feeds directly.

use anyhow::{Context, Result, bail};

use super::{
    chip::{Kind, LANES},
    packed::Packed,
    wide,
};

#[derive(Clone, Copy)]
pub struct Member {
    pub cell: u32,
    pub kind: Kind,
    /// Places along the row, from the group's slot.
    pub offset: i32,
}

pub struct Group {
    pub members: Vec<Member>,
    /// The group's first place is a multiple of this.
    pub alignment: i32,
}

impl Group {
    pub fn kind(&self) -> Kind {
        self.members[0].kind
    }

    /// A lane in which the group may start, chosen from any lane of a tile.
    pub fn lane_at(&self, lane: i32) -> i32 {
        lane - lane % self.alignment
    }
}

fn misjoined(name: &str) -> String {
    format!(
        "{name} is joined to its neighbours in a way that the placer does not know: let Yosys map \
         that logic, with `synth_ecp5 -nowidelut`"
    )
}

pub fn find(packed: &Packed) -> Result<Vec<Group>> {
    let cells = || packed.cells.iter().enumerate();
    // A write port takes the inputs of the two LUTs beside it, which cells with no wires reserve.
    let mut reservations = cells().filter(|(_, cell)| cell.parameter("MODE") == "RAMW_BLOCK");
    let (mut groups, roots) = (Vec::new(), wide::roots(packed));
    for (index, cell) in cells() {
        let Some(kind) = cell.kind else { continue };
        let (mut members, mut alignment) = (Vec::new(), LANES);
        let mut add =
            |cell: usize, kind, offset| members.push(Member { cell: cell as u32, kind, offset });
        let mut add_lut = |lut: usize, offset| {
            add(lut, Kind::Lut, offset);
            packed.followers(lut, "F", "DI").for_each(|next| add(next, Kind::FlipFlop, offset));
        };
        match (kind, cell.parameter("MODE")) {
            (Kind::Lut, "CCU2") if cell.net("FCI").is_none() => {
                let next = |&lut: &usize| packed.followers(lut, "FCO", "FCI").next();
                std::iter::successors(Some(index), next)
                    .zip(0..packed.cells.len() as i32)
                    .for_each(|(lut, at)| add_lut(lut, at));
            }
            (Kind::Lut, "CCU2" | "DPRAM" | "RAMW_BLOCK") => continue,
            (Kind::Lut, _) if roots[index] != index => continue,
            (Kind::Lut, _) if cell.net("OFX").is_some() => {
                let lanes = wide::lanes(packed, index).with_context(|| misjoined(cell.name))?;
                alignment = lanes.len() as i32;
                lanes.into_iter().zip(0..).for_each(|(lut, at)| add_lut(lut, at));
            }
            (Kind::Lut, _) => add_lut(index, 0),
            (Kind::FlipFlop, _) if cell.net("DI").is_some() => continue,
            (Kind::WritePort, _) => {
                for at in 0..6 {
                    let lut = match at {
                        ..4 => packed.followers(index, &format!("WDO{at}"), "WD").next(),
                        _ => reservations.next().map(|(index, _)| index),
                    };
                    add_lut(lut.with_context(|| format!("{} lacks a LUT", cell.name))?, at);
                }
                add(index, kind, 4);
            }
            _ => add(index, kind, 0),
        }
        let spans = members.iter().any(|member| member.offset > 0);
        groups.push(Group { members, alignment: if spans { alignment } else { 1 } });
    }
    let mut memberships = vec![Vec::new(); packed.cells.len()];
    for member in groups.iter().flat_map(|group| &group.members) {
        memberships[member.cell as usize].push(member.kind);
    }
    for (cell, kinds) in packed.cells.iter().zip(memberships) {
        if kinds != cell.kind.as_slice() {
            bail!(misjoined(cell.name));
        }
    }
    Ok(groups)
}
