//! UF2, the file that an RP2040's boot ROM takes by drag and drop.

const PAGE: usize = 256;
const BLOCK: usize = 512;
const START_MAGIC: [u32; 2] = [0x0a32_4655, 0x9e5d_5157];
const END_MAGIC: u32 = 0x0ab1_6f30;
const HAS_FAMILY: u32 = 0x2000;
const RP2040: u32 = 0xe48b_ff56;

pub fn pack(address: u32, image: &[u8]) -> Vec<u8> {
    let pages = image.len().div_ceil(PAGE) as u32;
    let mut file = Vec::new();
    for (index, page) in (0..).zip(image.chunks(PAGE)) {
        let end = file.len() + BLOCK;
        let header = [HAS_FAMILY, address + index * PAGE as u32, PAGE as u32, index, pages, RP2040];
        file.extend(START_MAGIC.into_iter().chain(header).flat_map(u32::to_le_bytes));
        file.extend(page);
        file.resize(end - 4, 0);
        file.extend(END_MAGIC.to_le_bytes());
    }
    file
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_page_gets_a_block() {
        let file = super::pack(0x1000_0000, &[7; 257]);
        let second = &file[512..];
        assert_eq!(second.len(), 512);
        assert_eq!(second[..16], *b"UF2\nWQ]\x9e\0\x20\0\0\0\x01\0\x10");
        assert_eq!(second[16..34], *b"\0\x01\0\0\x01\0\0\0\x02\0\0\0\x56\xff\x8b\xe4\x07\0");
        assert_eq!(second[508..], *b"0o\xb1\n");
    }
}
