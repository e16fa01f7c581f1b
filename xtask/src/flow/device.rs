//! The FPGAs, and what the tools call their parts.

const M9K: &str = "xtask/src/flow/m9k.txt";

/// A family. `Part` tells its members apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Ecp5,
    Ice40,
    Artix7,
    Max10,
}

/// The columns of a size table.
#[derive(Clone, Copy)]
pub enum Resource {
    Luts,
    FlipFlops,
    BlockRams,
    Multipliers,
}

/// How nextpnr and the packer are run for a device.
pub struct Router {
    pub program: &'static str,
    pub pins_flag: &'static str,
    pub no_pins_flag: &'static str,
    pub layout_flag: &'static str,
    /// The program and its flags.
    pub packer: &'static [&'static str],
    pub bitstream_extension: &'static str,
    /// Rows of the report's utilisation, LUTs first.
    pub resources: &'static [&'static str],
    /// A plain flip-flop's cell, and its clock and data ports.
    pub flip_flop: [&'static str; 3],
}

const ECP5: Router = Router {
    program: "nextpnr-ecp5",
    pins_flag: "--lpf",
    no_pins_flag: "--lpf-allow-unconstrained",
    layout_flag: "--textcfg",
    packer: &["ecppack", "--compress"],
    bitstream_extension: "bit",
    resources: &["TRELLIS_COMB", "TRELLIS_FF", "DP16KD", "MULT18X18D"],
    flip_flop: ["TRELLIS_FF", "CLK", "DI"],
};

const ICE40: Router = Router {
    program: "nextpnr-ice40",
    pins_flag: "--pcf",
    no_pins_flag: "--pcf-allow-unconstrained",
    layout_flag: "--asc",
    packer: &["icepack"],
    bitstream_extension: "bin",
    resources: &["ICESTORM_LC", "ICESTORM_RAM", "ICESTORM_SPRAM", "ICESTORM_DSP"],
    flip_flop: ["SB_DFF", "C", "D"],
};

impl Device {
    /// `None` where only the vendor's tool can route.
    pub fn router(self) -> Option<&'static Router> {
        match self {
            Self::Ecp5 => Some(&ECP5),
            Self::Ice40 => Some(&ICE40),
            Self::Artix7 | Self::Max10 => None,
        }
    }

    /// Yosys's commands, from the design as read to this device's cells.
    pub fn synthesis(self, top: &str, flat: bool, plain_adder_bits: Option<u32>) -> String {
        let (command, flatten, keep) = match self {
            Self::Ecp5 => ("synth_ecp5 -nowidelut", "", "-noflatten"),
            Self::Ice40 => ("synth_ice40 -dsp", "", "-noflatten"),
            Self::Artix7 => ("synth_xilinx -family xc7 -noiopad", "-flatten", ""),
            Self::Max10 => ("synth_intel -family max10", "", "-noflatten"),
        };
        let whole = format!("{command} {} -top {top}", if flat { flatten } else { keep });
        let run = |labels: &str| format!("{whole} -run {labels}");
        let steps = match (self, plain_adder_bits) {
            // Yosys's own M9K has one read port, and ABC9 refuses the PLL's settings.
            (Self::Max10, _) => vec![
                run(":map_bram"),
                format!("memory_libmap -lib {M9K}"),
                run("map_ffram:map_luts"),
                "abc -lut 4\nclean".into(),
                run("map_cells:check"),
            ],
            // A carry chain takes cells to enter and to leave, and no logic around it merges into it.
            (_, Some(bits)) => vec![
                run(":map_gates"),
                format!("techmap t:$alu r:Y_WIDTH<={bits} %i"),
                run("map_gates:"),
            ],
            (_, None) => vec![whole],
        };
        steps.join("\n")
    }

    /// The files that `synthesis` reads.
    pub fn libraries(self) -> &'static [&'static str] {
        if self == Self::Max10 { &[M9K] } else { &[] }
    }
}

/// What one cell of Yosys's netlist takes. ECP5 cells count as nextpnr counts `TRELLIS_COMB`, and
/// Artix block RAMs in halves of 18 Kbit.
pub fn cost(cell: &str) -> Option<(Resource, u64)> {
    use Resource::{BlockRams, FlipFlops, Luts, Multipliers};
    Some(match cell {
        "CCU2C" | "RAM32X1D" | "RAM64X1D" => (Luts, 2),
        "TRELLIS_DPR16X4" => (Luts, 6),
        "RAM32M" | "RAM64M" | "RAM128X1D" | "RAM256X1S" => (Luts, 4),
        "SB_LUT4" | "fiftyfivenm_lcell_comb" | "INV" | "SRL16E" | "SRLC32E" => (Luts, 1),
        "DP16KD" | "PDPW16KD" | "SB_RAM40_4K" | "RAMB18E1" => (BlockRams, 1),
        "$__M9K_TWO_PORTS_" | "$__M9K_WIDE_" => (BlockRams, 1),
        "RAMB36E1" => (BlockRams, 2),
        "MULT18X18D" | "SB_MAC16" | "DSP48E1" | "fiftyfivenm_mac_mult" => (Multipliers, 1),
        "TRELLIS_FF" | "dffeas" | "FDRE" | "FDSE" | "FDCE" | "FDPE" => (FlipFlops, 1),
        _ if cell.starts_with("SB_DFF") => (FlipFlops, 1),
        _ if cell.starts_with("LUT") => (Luts, 1),
        _ => return None,
    })
}
