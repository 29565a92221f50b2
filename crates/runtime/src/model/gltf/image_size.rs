//! An image's size from its header, so that a huge one is turned away before anything decodes it.

/// The width and height of a PNG, JPEG or WebP image; `None` for anything else.
pub fn image_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let big = |at: usize, length: usize| big_endian(bytes, at, length);
    let little = |at: usize, length: usize| Some(big(at, length)?.swap_bytes() >> (32 - 8 * length));
    if bytes.starts_with(b"\x89PNG") {
        return Some([big(16, 4)?, big(20, 4)?]);
    }
    if bytes.starts_with(b"\xFF\xD8") {
        return jpeg_size(bytes);
    }
    match bytes.get(8..16)? {
        b"WEBPVP8X" => Some([little(24, 3)? + 1, little(27, 3)? + 1]),
        b"WEBPVP8L" => little(21, 4).map(|bits| [(bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1]),
        b"WEBPVP8 " => Some([little(26, 2)? & 0x3FFF, little(28, 2)? & 0x3FFF]),
        _ => None,
    }
}

fn jpeg_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let mut at = 2;
    loop {
        match *bytes.get(at..at + 2)? {
            // The start of a frame, in any coding. The three gaps in the range are tables.
            [0xFF, 0xC0..=0xC3 | 0xC5..=0xC7 | 0xC9..=0xCB | 0xCD..=0xCF] => {
                return Some([big_endian(bytes, at + 7, 2)?, big_endian(bytes, at + 5, 2)?]);
            }
            [0xFF, 0xC0..=0xFE] => at += 2 + big_endian(bytes, at + 2, 2)? as usize,
            _ => at += 1,
        }
    }
}

fn big_endian(bytes: &[u8], at: usize, length: usize) -> Option<u32> {
    Some(bytes.get(at..at + length)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_gives_its_size() {
        let jpeg = b"\xFF\xD8\xFF\xE0\x00\x04\xFF\xC0\xFF\xC2\x00\x11\x08\x00\x02\x01\x00";
        let png = b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\x01\0\0\0\0\x02";
        let extended = b"RIFF\0\0\0\0WEBPVP8X\0\0\0\0\0\0\0\0\xFF\0\0\x01\0\0";
        let lossless = b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2F\xFF\x40\0\0";
        let lossy = b"RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9D\x01\x2A\0\x01\x02\0";
        for bytes in [&jpeg[..], png, extended, lossless, lossy] {
            assert_eq!(image_size(bytes), Some([256, 2]), "{bytes:?}");
            assert_eq!(image_size(&bytes[..bytes.len() - 1]), None);
        }
    }
}
