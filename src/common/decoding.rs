//! Bytes to text, in the encodings that people really save.

/// The text of a file, without its BOM.
pub fn decode(bytes: &[u8]) -> String {
    let fallback = if std::str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        encoding_rs::WINDOWS_1250
    };
    fallback.decode(bytes).0.into_owned()
}
