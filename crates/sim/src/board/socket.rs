//! Joins a core in one Verilated design to the logic around it in another.
//!
//! A core's outputs depend on its registers alone, so passing them over after each rising edge
//! gives just what one design would.

use crate::{
    designs::Chess,
    memory::{FromMemory, ToMemory},
    port::Words,
};

/// A core's inputs, just before a rising edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct ToCore {
    pub reset: bool,
    pub request: Option<Words>,
    pub response_ready: bool,
    pub peek_ply: Option<u8>,
}

/// A core's outputs, just after a rising edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct FromCore {
    pub request_ready: bool,
    pub response: Option<Words>,
    pub progress: u64,
    pub peek_ready: bool,
    pub peek_move: u16,
}

/// What stands in a core's place.
pub trait Socket: Send {
    fn tick(&mut self, inputs: ToCore) -> FromCore;

    /// The same for a core with a memory port.
    fn tick_with_memory(&mut self, inputs: ToCore, _memory: FromMemory) -> (FromCore, ToMemory) {
        (self.tick(inputs), ToMemory::default())
    }
}

impl ToCore {
    /// Reads a `to_` port of `cm_board_bench`.
    pub(super) fn unpack([request @ .., flags]: [u32; 4]) -> Self {
        let flag = |bit: u32| flags >> bit & 1 != 0;
        Self {
            reset: flag(0),
            request: flag(1).then_some(request),
            response_ready: flag(2),
            peek_ply: flag(3).then_some((flags >> 4) as u8),
        }
    }
}

impl FromCore {
    /// The value of a `from_` port of `cm_board_bench`.
    pub(super) fn pack(self) -> [u32; 5] {
        let [head, low, high] = self.response.unwrap_or_default();
        let rest = u64::from(self.request_ready)
            | u64::from(self.response.is_some()) << 1
            | u64::from(self.peek_ready) << 2
            | u64::from(self.peek_move) << 3
            | self.progress << 18;
        [head, low, high, rest as u32, (rest >> 32) as u32]
    }
}

impl Socket for Chess {
    fn tick_with_memory(&mut self, inputs: ToCore, memory: FromMemory) -> (FromCore, ToMemory) {
        self.set_from_memory_i(memory);
        (self.tick(inputs), self.to_memory_o())
    }

    fn tick(&mut self, inputs: ToCore) -> FromCore {
        self.set_rst_i(inputs.reset);
        self.set_request_valid_i(inputs.request.is_some());
        self.set_request_i(inputs.request.unwrap_or_default());
        self.set_response_ready_i(inputs.response_ready);
        self.set_peek_valid_i(inputs.peek_ply.is_some());
        self.set_peek_ply_i(inputs.peek_ply.unwrap_or_default());
        for level in [false, true] {
            self.set_clk_i(level);
            self.eval();
        }
        FromCore {
            request_ready: self.request_ready_o(),
            response: self.response_valid_o().then(|| self.response_o()),
            progress: self.progress_o(),
            peek_ready: self.peek_ready_o(),
            peek_move: self.peek_move_o(),
        }
    }
}
