//! `cellmate-pack SETTINGS ELF UF2` checks the first two, and writes the third.

mod uf2;

use std::{env, fs, process::ExitCode};

use cellmate_sensor::Setting;
use object::{
    LittleEndian as Le,
    elf::{FileHeader32, PT_LOAD},
    read::elf::{FileHeader, ProgramHeader},
};

const FLASH: u32 = 0x1000_0000;
const RAM: u32 = 0x2000_0000;
const FLASH_LIMIT: usize = 256 << 10;
const RAM_LIMIT: u32 = 64 << 10;
/// The vector table follows the flash's loader, and starts with the top of the stack.
const VECTORS: usize = 0x100;

fn check_settings(text: &str) -> Result<(), String> {
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        line.parse::<Setting>().map_err(|error| format!("line {number}: {error}"))?;
    }
    Ok(())
}

/// The flash's contents, if the program is within its limits.
fn flash_image(file: &[u8]) -> Result<Vec<u8>, String> {
    let headers = FileHeader32::<Le>::parse(file)
        .and_then(|header| header.program_headers(header.endian()?, file))
        .map_err(|error| format!("this is not a 32-bit little-endian ELF file: {error}"))?;
    let segments = || headers.iter().filter(|segment| segment.p_type(Le) == PT_LOAD);
    let mut image = Vec::new();
    for segment in segments().filter(|segment| segment.p_filesz(Le) > 0) {
        let bytes = segment.data(Le, file).map_err(|()| "the ELF file is cut short")?;
        let start = segment.p_paddr(Le).wrapping_sub(FLASH) as usize;
        let end = start + bytes.len();
        if end > FLASH_LIMIT {
            return Err(format!("the image does not fit {FLASH_LIMIT} bytes of flash"));
        }
        image.resize(end.max(image.len()), 0);
        image[start..end].copy_from_slice(bytes);
    }
    let stack_top =
        image.get(VECTORS..).and_then(<[u8]>::first_chunk).ok_or("it has no vectors")?;
    let stack = u32::from_le_bytes(*stack_top).wrapping_sub(RAM);
    let ends = segments().filter_map(|part| {
        Some(part.p_vaddr(Le).checked_sub(RAM)?.saturating_add(part.p_memsz(Le)))
    });
    let ram = ends.fold(stack, u32::max);
    if ram > RAM_LIMIT {
        return Err(format!("it needs {ram} bytes of RAM, and the limit is {RAM_LIMIT}"));
    }
    println!("flash: {} of {FLASH_LIMIT} bytes", image.len());
    println!("RAM:   {ram} of {RAM_LIMIT} bytes, with {stack} kept for the stack");
    Ok(image)
}

fn run() -> Result<(), String> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [settings, elf, uf2] = &arguments[..] else {
        return Err("usage: cellmate-pack SETTINGS ELF UF2".into());
    };
    let read = |path: &str| fs::read(path).map_err(|error| format!("{path}: {error}"));
    check_settings(&String::from_utf8_lossy(&read(settings)?))
        .map_err(|cause| format!("{settings}: {cause}"))?;
    let image = flash_image(&read(elf)?).map_err(|cause| format!("{elf}: {cause}"))?;
    fs::write(uf2, uf2::pack(FLASH, &image)).map_err(|error| format!("{uf2}: {error}"))
}

fn main() -> ExitCode {
    run()
        .inspect_err(|cause| eprintln!("error: {cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file with `code` bytes in flash, and `zeros` bytes of variables above a stack of 48 KB.
    fn program(code: u32, zeros: u32) -> Vec<u8> {
        let top = RAM + (48 << 10);
        let mut words = vec![0x464c_457f, 0x01_0101, 0, 0, 0, 0, 0, 52, 0, 0, 32 << 16, 2, 0];
        words.extend([1, 116, FLASH, FLASH, code, code, 0, 0, 1, 0, top, top, 0, zeros, 0, 0]);
        words.extend(vec![top; code as usize / 4]);
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    #[test]
    fn both_limits_are_kept() {
        assert_eq!(flash_image(&program(256 << 10, 16 << 10)).unwrap().len(), FLASH_LIMIT);
        assert!(flash_image(&program((256 << 10) + 4, 0)).unwrap_err().contains("flash"));
        assert!(
            flash_image(&program(512, (16 << 10) + 1)).unwrap_err().contains("65537 bytes of RAM")
        );
        assert!(flash_image(&program(512, 0)[..200]).unwrap_err().contains("ELF"));
    }

    #[test]
    fn a_bad_setting_is_refused_with_its_line() {
        assert_eq!(check_settings("order grb\r\n\r\nwiring rows\r\n"), Ok(()));
        let refusal = check_settings("order grb\n\nwiring zigzag\n").unwrap_err();
        assert_eq!(refusal, "line 3: expected wiring serpentine or rows");
    }
}
