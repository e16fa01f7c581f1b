//! The cells and nets of a design that nextpnr has packed.

use std::collections::BTreeMap;

use serde_json::Value;

use super::chip::{Kind, Tile};

/// The members of a JSON object, or none.
pub fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub struct Cell<'a> {
    pub name: &'a str,
    /// `None` for pins, PLLs and clock buffers, which nextpnr places.
    pub kind: Option<Kind>,
    json: &'a Value,
}

impl<'a> Cell<'a> {
    pub fn parameter(&self, name: &str) -> &'a str {
        self.json["parameters"][name].as_str().unwrap_or_default().trim()
    }

    pub fn net(&self, port: &str) -> Option<u64> {
        self.json["connections"][port][0].as_u64()
    }

    pub fn type_name(&self) -> &'a str {
        self.json["type"].as_str().unwrap_or_default()
    }

    pub fn has_attributes(&self) -> bool {
        self.json["attributes"].is_object()
    }

    /// Where packing has put the cell, if anywhere.
    pub fn fixed_tile(&self) -> Option<Tile> {
        let site = |key: &str| self.json["attributes"][key].as_str();
        Tile::of_site(site("BEL").or(site("NEXTPNR_BEL"))?)
    }
}

#[derive(Clone, Copy)]
pub struct Pin<'a> {
    pub cell: usize,
    pub port: &'a str,
}

#[derive(Default)]
pub struct Net<'a> {
    pub driver: Option<Pin<'a>>,
    pub sinks: Vec<Pin<'a>>,
}

/// Whether a wire of its own, and no routing, leads to this input.
pub fn is_direct(cell: &Cell, port: &str) -> bool {
    match cell.kind {
        Some(Kind::Lut) => {
            ["FCI", "WD", "F1", "FXA", "FXB"].contains(&port) || port.starts_with("WAD")
        }
        Some(Kind::FlipFlop) => port == "DI",
        _ => false,
    }
}

pub struct Packed<'a> {
    pub cells: Vec<Cell<'a>>,
    pub nets: BTreeMap<u64, Net<'a>>,
}

impl<'a> Packed<'a> {
    pub fn read(module: &'a Value) -> Self {
        let (mut cells, mut nets) = (Vec::new(), BTreeMap::<u64, Net>::new());
        for (cell, (name, json)) in members(&module["cells"]).enumerate() {
            cells.push(Cell { name, kind: json["type"].as_str().and_then(Kind::of_cell), json });
            for (port, bits) in members(&json["connections"]) {
                for number in bits.as_array().into_iter().flatten().filter_map(Value::as_u64) {
                    let (net, pin) = (nets.entry(number).or_default(), Pin { cell, port });
                    match json["port_directions"][port].as_str() {
                        Some("output") => net.driver = Some(pin),
                        _ => net.sinks.push(pin),
                    }
                }
            }
        }
        Self { cells, nets }
    }

    /// Each cell's tile, which means nothing for those that are still to be placed.
    pub fn fixed_tiles(&self) -> Vec<Tile> {
        self.cells.iter().map(|cell| cell.fixed_tile().unwrap_or_default()).collect()
    }

    /// The cell that drives an input.
    pub fn driver(&self, cell: &Cell, port: &str) -> Option<usize> {
        Some(self.nets[&cell.net(port)?].driver?.cell)
    }

    /// Whether anything takes an output.
    pub fn is_used(&self, cell: &Cell, port: &str) -> bool {
        cell.net(port).is_some_and(|net| !self.nets[&net].sinks.is_empty())
    }

    /// The cells whose input `to` takes this cell's output `from`.
    pub fn followers(&self, cell: usize, from: &str, to: &'a str) -> impl Iterator<Item = usize> {
        let sinks = self.cells[cell].net(from).into_iter().flat_map(|net| &self.nets[&net].sinks);
        sinks.filter(move |pin| pin.port == to).map(|pin| pin.cell)
    }

    /// The driver and the sinks of each net but the clocks, which have a network of their own.
    /// Cells that have no place yet are left out.
    pub fn signals(&self) -> impl Iterator<Item = (Pin<'a>, Vec<Pin<'a>>)> {
        let located = |pin: &Pin| {
            let cell = &self.cells[pin.cell];
            cell.kind.is_some() || cell.type_name() != "DCCA" && cell.fixed_tile().is_some()
        };
        self.nets.values().filter_map(move |net| {
            Some((net.driver.filter(located)?, net.sinks.iter().copied().filter(located).collect()))
        })
    }
}
