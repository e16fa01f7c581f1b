//! The Verilated designs, one type for each `designs/FOLDER/NAME.f`.
//!
//! A type has `set_PORT` for each input, `PORT` for each output, and `eval`. Ports wider than 64
//! bits are arrays of words, lowest first.

// This is the simulator's boundary: the designs are C++ objects.
#![allow(unsafe_code)]

use std::{
    ffi::{CString, c_char, c_int, c_void},
    io,
    path::Path,
};

thread_local! {
    static SEED: std::cell::Cell<u16> = const { std::cell::Cell::new(0) };
}

/// The designs that `make` creates start with random bits in every register and memory that has no
/// initial value, and not with zeros, if their `.f` file says `--x-initial unique`. Seed 0 gives zeros.
pub fn scrambled<T>(seed: u16, make: impl FnOnce() -> T) -> T {
    let before = SEED.replace(seed);
    let made = make();
    SEED.set(before);
    made
}

macro_rules! input {
    ($setter:ident, $index:literal, $value:ty, $clean:expr) => {
        #[inline]
        pub fn $setter(&mut self, value: $value) {
            let clean = $clean;
            // SAFETY: the port has this type's layout and lives as long as the instance.
            unsafe { self.ports[$index].cast::<$value>().write(clean(value)) }
        }
    };
}

macro_rules! output {
    ($getter:ident, $index:literal, $value:ty) => {
        #[inline]
        pub fn $getter(&self) -> $value {
            // SAFETY: as for inputs; Verilator keeps a one-bit port at 0 or 1.
            unsafe { self.ports[$index].cast::<$value>().read() }
        }
    };
}

macro_rules! design {
    ($type:ident, $name:literal, $ports:literal, { $($accessors:tt)* }) => {
        #[doc = concat!("The design in `", $name, ".f`.")]
        pub struct $type {
            instance: *mut c_void,
            ports: [*mut c_void; $ports],
        }

        const _: () = {
            unsafe extern "C" {
                #[link_name = concat!($name, "_new")]
                fn new(ports: *mut *mut c_void, seed: c_int) -> *mut c_void;
                #[link_name = concat!($name, "_eval")]
                fn eval(instance: *mut c_void);
                #[link_name = concat!($name, "_trace")]
                fn trace(instance: *mut c_void, path: *const c_char) -> bool;
                #[link_name = concat!($name, "_delete")]
                fn delete(instance: *mut c_void);
            }

            // SAFETY: an instance has a context of its own and shares nothing.
            unsafe impl Send for $type {}

            impl Default for $type {
                fn default() -> Self {
                    let mut ports = [std::ptr::null_mut(); $ports];
                    // SAFETY: the glue writes one address for each port.
                    let instance = unsafe { new(ports.as_mut_ptr(), SEED.get().into()) };
                    Self { instance, ports }
                }
            }

            impl Drop for $type {
                fn drop(&mut self) {
                    // SAFETY: the instance came from `new` and is not used again.
                    unsafe { delete(self.instance) }
                }
            }

            impl $type {
                /// Settles the design after its inputs changed.
                #[inline]
                pub fn eval(&mut self) {
                    // SAFETY: the instance is alive and borrowed uniquely.
                    unsafe { eval(self.instance) }
                }

                /// Writes a VCD waveform from here on, with one time step for each `eval`.
                pub fn trace_to(&mut self, path: &Path) -> io::Result<()> {
                    let path = waveform_path(path)?;
                    // SAFETY: the instance is alive, and the string outlives the call.
                    let opened = unsafe { trace(self.instance, path.as_ptr()) };
                    opened.then_some(()).ok_or_else(io::Error::last_os_error)
                }

                $($accessors)*
            }
        };
    };
}

fn waveform_path(path: &Path) -> io::Result<CString> {
    if !cfg!(feature = "trace") {
        return Err(io::Error::other("this build has no waveforms: build with `--features trace`"));
    }
    Ok(CString::new(path.as_os_str().as_encoded_bytes())?)
}

include!(concat!(env!("OUT_DIR"), "/designs.rs"));
