//! The chess core's memory port.

/// The gateware's `to_memory_t`, lowest word first.
pub type ToMemory = [u32; 3];

/// Its `from_memory_t`.
pub type FromMemory = [u32; 3];

/// What stands behind the port.
pub trait Memory {
    /// Runs one cycle, and returns what the core sees in it.
    fn cycle(&mut self, request: ToMemory) -> FromMemory;
}

/// No memory.
impl Memory for () {
    #[inline]
    fn cycle(&mut self, _request: ToMemory) -> FromMemory {
        FromMemory::default()
    }
}
