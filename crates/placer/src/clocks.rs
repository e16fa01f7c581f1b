//! The clocks' goals. nextpnr saves a design without them, but names them in its log.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;

use super::packed::members;

/// What nextpnr puts before a clock's name, once it is on the clocks' own network.
const GLOBAL: &str = "$glbnet$";

/// In MHz, by net.
type Goals = BTreeMap<String, f64>;

pub struct Clocks {
    /// By a constraint.
    given: Goals,
    /// By nextpnr, from the PLLs' and dividers' settings. It will do so again.
    derived: Goals,
    /// For every other clock.
    pub default_mhz: Option<f64>,
}

fn given(line: &str) -> Option<(&str, f64)> {
    let (net, rest) = line.split_once("constraining clock net '")?.1.rsplit_once("' to ")?;
    Some((net, rest.trim().strip_suffix(" MHz")?.parse().ok()?))
}

fn derived(line: &str) -> Option<(String, f64)> {
    let (_, rest) = line.split_once("Derived frequency constraint of ")?;
    let (mhz, net) = rest.split_once(" MHz for net ")?;
    Some((net.trim().to_owned(), mhz.parse().ok()?))
}

impl Clocks {
    pub fn read(packing_log: &str, module: &Value) -> Result<Self> {
        let packed = |(net, mhz): (&str, f64)| {
            // Packing puts a pad between a port and its net.
            let names = [format!("{net}$TRELLIS_IO_IN"), net.to_owned()];
            let name = names.into_iter().find(|name| module["netnames"].get(name).is_some());
            name.map(|name| (name, mhz)).with_context(|| {
                format!(
                    "the clock {net} has another name once it is packed, so its goal would be \
                     lost: constrain the port that it comes from"
                )
            })
        };
        Ok(Self {
            given: packing_log.lines().filter_map(given).map(packed).collect::<Result<_>>()?,
            derived: packing_log.lines().filter_map(derived).collect(),
            default_mhz: None,
        })
    }

    /// In MHz, by the number of the net that reaches the flip-flops.
    pub fn goals(&self, module: &Value) -> BTreeMap<u64, f64> {
        let number = |net: &str| module["netnames"][net]["bits"][0].as_u64();
        let globals = members(&module["netnames"]).filter(|(net, _)| net.starts_with(GLOBAL));
        let defaults = globals.filter_map(|(net, _)| number(net).zip(self.default_mhz));
        let named = self.given.iter().chain(&self.derived).filter_map(|(net, &mhz)| {
            Some((number(&format!("{GLOBAL}{net}")).or(number(net))?, mhz))
        });
        defaults.chain(named).collect()
    }

    /// The given goals, as constraints on the packed design.
    pub fn sdc(&self) -> String {
        let constraint =
            |(net, mhz)| format!("create_clock -period {} [get_nets {{{net}}}]\n", 1e3 / mhz);
        self.given.iter().map(constraint).collect()
    }
}

#[test]
fn goals_are_read_from_the_log() {
    let log = "Info: constraining clock net 'clk' to 25.00 MHz\n\
        Info: Generating derived timing constraints...\n\
        Info:     Derived frequency constraint of 45.0 MHz for net pll.out\n";
    let nets = ["clk", "clk$TRELLIS_IO_IN", "pll.out", "$glbnet$pll.out", "$glbnet$other"];
    let nets = nets.iter().zip(0..).map(|(net, bit)| (*net, serde_json::json!({"bits": [bit]})));
    let module = Value::from_iter([("netnames", Value::from_iter(nets))]);

    let mut clocks = Clocks::read(log, &module).unwrap();
    assert_eq!(clocks.goals(&module), [(1, 25.0), (3, 45.0)].into());
    assert_eq!(clocks.sdc(), "create_clock -period 40 [get_nets {clk$TRELLIS_IO_IN}]\n");
    clocks.default_mhz = Some(12.0);
    assert_eq!(clocks.goals(&module), [(1, 25.0), (3, 45.0), (4, 12.0)].into());

    let lost = Clocks::read(&log.replace("'clk'", "'alias'"), &module).err().unwrap();
    assert!(lost.to_string().contains("the clock alias"), "{lost}");
}
