//! Drives the command port of any Verilated core.

use std::{io, path::Path};

use cellmate_link::{Core, Host, MESSAGE_BYTES, Request, Response};

use crate::memory::Memory;

/// How often a busy core looks for a waiting request.
const POLL_CYCLES: u64 = 256;

/// A message as a 96-bit port holds it.
pub type Words = [u32; 3];

/// The value of a 96-bit port that carries these bytes.
pub fn words(bytes: [u8; MESSAGE_BYTES]) -> Words {
    std::array::from_fn(|word| u32::from_le_bytes(std::array::from_fn(|i| bytes[4 * word + i])))
}

/// The bytes that a 96-bit port carries.
pub fn bytes(words: Words) -> [u8; MESSAGE_BYTES] {
    std::array::from_fn(|i| words[i / 4].to_le_bytes()[i % 4])
}

/// The pins of a core. [`command_port!`](crate::command_port) implements it for a design.
pub trait CommandPort: Default {
    fn set_reset(&mut self, reset: bool);
    fn offer(&mut self, request: Option<Request>);
    /// Runs one cycle. Returns whether the offered request was taken, and any response.
    fn cycle(&mut self) -> (bool, Option<Response>);
    fn trace(&mut self, path: &Path) -> io::Result<()>;

    /// Runs the memory's side of the coming cycle, if the core has a port for one.
    fn exchange(&mut self, _memory: &mut impl Memory) {}
}

/// Implements [`CommandPort`] for a design whose ports have the usual names, with any methods
/// that follow it.
#[macro_export]
macro_rules! command_port {
    ($design:ty $(, $more:item)*) => {
        impl $crate::port::CommandPort for $design {
            $($more)*

            fn set_reset(&mut self, reset: bool) {
                self.set_rst_i(reset);
                self.set_response_ready_i(true);
            }

            fn offer(&mut self, request: Option<cellmate_link::Request>) {
                self.set_request_valid_i(request.is_some());
                self.set_request_i($crate::port::words(request.unwrap_or_default().to_bytes()));
            }

            #[inline]
            fn cycle(&mut self) -> (bool, Option<cellmate_link::Response>) {
                self.set_clk_i(false);
                self.eval();
                let ready = self.request_ready_o();
                let response = self.response_valid_o().then(|| {
                    cellmate_link::Response::from_bytes($crate::port::bytes(self.response_o()))
                });
                self.set_clk_i(true);
                self.eval();
                (ready, response)
            }

            fn trace(&mut self, path: &std::path::Path) -> std::io::Result<()> {
                self.trace_to(path)
            }
        }
    };
}

/// A core's gateware and the memory behind it, clocked on demand.
pub struct Simulated<Design, Behind = ()> {
    design: Design,
    memory: Behind,
    cycles: u64,
}

impl<Design: CommandPort, Behind: Memory + Default> Default for Simulated<Design, Behind> {
    fn default() -> Self {
        Self::with_memory(Behind::default())
    }
}

impl<Design: CommandPort, Behind: Memory> Simulated<Design, Behind> {
    /// A core that has just been reset.
    pub fn with_memory(memory: Behind) -> Self {
        let mut design = Design::default();
        design.offer(None);
        design.set_reset(true);
        design.cycle();
        design.cycle();
        design.set_reset(false);
        Self { design, memory, cycles: 0 }
    }

    pub fn memory(&mut self) -> &mut Behind {
        &mut self.memory
    }

    /// The design, for its other pins.
    pub fn design(&mut self) -> &mut Design {
        &mut self.design
    }

    /// Cycles since the reset.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Writes a VCD waveform from here on. It needs the feature `trace`.
    pub fn trace_to(&mut self, path: &Path) -> io::Result<()> {
        self.design.trace(path)
    }

    /// Runs one cycle, as [`CommandPort::cycle`] does, and the memory's with it.
    #[inline]
    pub fn cycle(&mut self) -> (bool, Option<Response>) {
        self.design.exchange(&mut self.memory);
        self.cycles += 1;
        self.design.cycle()
    }

    /// Like [`Core::execute`], and shows the design to `watch` after every cycle.
    pub fn execute_watched(
        &mut self,
        request: Request,
        host: &mut dyn Host,
        mut watch: impl FnMut(&mut Design),
    ) {
        self.design.offer(Some(request));
        let mut taken = false;
        loop {
            let (ready, response) = self.cycle();
            watch(&mut self.design);
            if let Some(response) = response {
                host.respond(response);
                if response.last {
                    return self.design.offer(None);
                }
            }
            if ready && !taken {
                taken = true;
                self.design.offer(None);
            } else if taken && self.cycles.is_multiple_of(POLL_CYCLES) {
                self.design.offer(host.waiting());
            }
        }
    }
}

impl<Design: CommandPort, Behind: Memory> Core for Simulated<Design, Behind> {
    fn execute(&mut self, request: Request, host: &mut dyn Host) {
        self.execute_watched(request, host, |_| {});
    }
}
