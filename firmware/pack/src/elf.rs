//! The segments of a 32-bit little-endian ELF file.

const MAGIC: &[u8] = b"\x7fELF\x01\x01";
const LOAD: u32 = 1;

pub struct Segment<'a> {
    /// Where its bytes are stored, and where it lies when the program runs.
    pub stored_at: u32,
    pub runs_at: u32,
    pub bytes: &'a [u8],
    /// Its size when the program runs, with any zeros after the bytes.
    pub size: u32,
}

/// The segments to load, or `None` if this is not such a file.
pub fn segments(file: &[u8]) -> Option<Vec<Segment<'_>>> {
    file.starts_with(MAGIC).then_some(())?;
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let half = |at: usize| word(at).map(|word| usize::from(word as u16));
    let (table, entry_size, entries) = (word(28)? as usize, half(42)?, half(44)?);
    let mut segments = Vec::new();
    for entry in (0..entries).map(|index| table + index * entry_size) {
        let field = |index: usize| word(entry + 4 * index);
        if field(0)? == LOAD {
            let bytes = file.get(field(1)? as usize..)?.get(..field(4)? as usize)?;
            segments.push(Segment {
                runs_at: field(2)?,
                stored_at: field(3)?,
                bytes,
                size: field(5)?,
            });
        }
    }
    Some(segments)
}
