//! LUTs of five to seven inputs: two, four or eight small ones in a tile, joined by multiplexers.

use super::packed::Packed;

/// Whether the cell's multiplexer gives a wide LUT's output, and not just a part of a wider one's.
pub fn is_root(packed: &Packed, cell: usize) -> bool {
    let mut wider =
        packed.followers(cell, "OFX", "FXA").chain(packed.followers(cell, "OFX", "FXB"));
    packed.cells[cell].net("OFX").is_some() && wider.next().is_none()
}

/// The small LUTs under a root, in the order of their lanes. `None` if the wiring allows no order.
pub fn lanes(packed: &Packed, root: usize) -> Option<Vec<usize>> {
    (0..3).find_map(|levels| under(packed, root, levels))
}

/// The lanes under a multiplexer that has so many levels of others before it.
fn under(packed: &Packed, mux: usize, levels: u32) -> Option<Vec<usize>> {
    let driver = |port| packed.driver(&packed.cells[mux], port);
    if levels == 0 {
        return Some(vec![mux, driver("F1")?]);
    }
    let half = |port| under(packed, driver(port)?, levels - 1);
    let lanes = [half("FXB")?, half("FXA")?].concat();
    // The multiplexer between two halves is in the last lane of the first.
    (lanes[lanes.len() / 2 - 1] == mux).then_some(lanes)
}

/// For each cell, the root of its wide LUT, or else the cell itself.
pub fn roots(packed: &Packed) -> Vec<usize> {
    let mut roots = Vec::from_iter(0..packed.cells.len());
    for root in (0..packed.cells.len()).filter(|&cell| is_root(packed, cell)) {
        lanes(packed, root).into_iter().flatten().for_each(|lut| roots[lut] = root);
    }
    roots
}
