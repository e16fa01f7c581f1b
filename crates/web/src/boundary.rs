//! What JavaScript calls: it writes a call's JSON at `message`, and reads the reply from there.

// This is the foreign boundary: the functions keep their names, and the heap is C's.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Worker;

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Gives the message this length, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn cellmate_message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the message with its reply, and returns the length of that.
#[unsafe(no_mangle)]
extern "C" fn cellmate_call() -> usize {
    #[cfg(target_family = "wasm")]
    runtime::report_panics();
    MESSAGE.with_borrow_mut(|message| {
        *message = WORKER.with_borrow_mut(|worker| worker.call(message)).to_string().into();
        message.len()
    })
}

/// The address of the console's last frame, in a canvas's format.
#[unsafe(no_mangle)]
extern "C" fn cellmate_picture() -> *const u32 {
    WORKER.with_borrow_mut(|worker| worker.picture().as_ptr())
}

#[cfg(target_family = "wasm")]
mod runtime {
    use std::{
        alloc::{GlobalAlloc, Layout},
        panic,
        sync::Once,
    };

    // Emscripten's C library has these.
    unsafe extern "C" {
        fn memalign(alignment: usize, size: usize) -> *mut u8;
        fn free(block: *mut u8);
        fn write(file: i32, bytes: *const u8, length: usize) -> isize;
    }

    /// Rust's own allocator and C's would each take the end of the memory to be theirs.
    struct CHeap;

    #[global_allocator]
    static HEAP: CHeap = CHeap;

    // SAFETY: `memalign` gives a fresh block of that size and alignment, or null.
    unsafe impl GlobalAlloc for CHeap {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: a layout's alignment is a power of two.
            unsafe { memalign(layout.align(), layout.size()) }
        }

        unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
            // SAFETY: the block came from `alloc`.
            unsafe { free(block) }
        }
    }

    /// On this target Rust's standard error leads nowhere, and C's leads to the page.
    pub fn report_panics() {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            panic::set_hook(Box::new(|panic| {
                let text = panic.to_string();
                // SAFETY: the text outlives the call.
                unsafe { write(2, text.as_ptr(), text.len()) };
            }));
        });
    }
}
