//! Text as editors store it, so that a file is written back the way it came.

use std::borrow::Cow;

const MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    pub fn encode(self, text: String) -> Vec<u8> {
        let units = || MARK.encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf8WithMark => format!("{MARK}{text}").into_bytes(),
            Self::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text without its byte-order mark. `None` unless encoding it again would give the same bytes.
pub fn decode(bytes: &[u8]) -> Option<(Cow<'_, str>, Encoding)> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok(),
        _ => None,
    };
    Some(match bytes {
        [0xff, 0xfe, rest @ ..] => (utf16(rest, u16::from_le_bytes)?, Encoding::Utf16Little),
        [0xfe, 0xff, rest @ ..] => (utf16(rest, u16::from_be_bytes)?, Encoding::Utf16Big),
        [0xef, 0xbb, 0xbf, rest @ ..] => (str::from_utf8(rest).ok()?.into(), Encoding::Utf8WithMark),
        _ => (str::from_utf8(bytes).ok()?.into(), Encoding::Utf8),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_comes_back_with_its_encoding() {
        for encoding in [Encoding::Utf8, Encoding::Utf8WithMark, Encoding::Utf16Little, Encoding::Utf16Big] {
            assert_eq!(decode(&encoding.encode("épée 剣 🗡".to_owned())), Some(("épée 剣 🗡".into(), encoding)));
        }
        assert_eq!(decode(b"\xe9p\xe9e"), None);
        assert_eq!(decode(b"\xff\xfea"), None);
    }
}
