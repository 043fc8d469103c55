//! Bytes to text, in the encodings that people really save.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};

use super::wording::shortened;
use super::{Message, Result};

/// The text of a script, without its BOM: Unicode, or else Windows-1250.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = || {
        let is_utf_8 = is_valid(bytes) || is_mostly_utf_8(&accented_words([bytes]));
        if is_utf_8 { UTF_8 } else { WINDOWS_1250 }
    };
    evident_encoding(bytes).unwrap_or_else(unmarked).decode(bytes).0.into_owned()
}

/// Whether no one encoding fits all of a script, so that [`decode`] spoils some letters.
pub fn is_mixed(bytes: &[u8]) -> bool {
    match evident_encoding(bytes) {
        Some(encoding) => encoding.decode(bytes).2,
        None => !is_valid(bytes) && bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()),
    }
}

/// The encoding that the start of a file gives away, by a BOM or by the zeros of UTF-16.
pub fn evident_encoding(start: &[u8]) -> Option<&'static Encoding> {
    const PAIRS_EXAMINED: usize = 512;
    if let Some((encoding, _)) = Encoding::for_bom(start) {
        return Some(encoding);
    }
    let pairs = || start.chunks_exact(2).take(PAIRS_EXAMINED);
    let mostly_ascii_at = |side: usize| {
        let is_ascii = |byte| matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~');
        2 * pairs().filter(|pair| is_ascii(pair[side]) && pair[1 - side] == 0).count()
            > pairs().len()
    };
    [UTF_16LE, UTF_16BE]
        .into_iter()
        .zip(0..)
        .find(|pair| mostly_ascii_at(pair.1))
        .map(|pair| pair.0)
}

/// An encoding that the user names. The web's standard has none of those from DOS.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Charset {
    Standard(&'static Encoding),
    Cp852,
}

impl Charset {
    /// However the name is punctuated.
    pub fn named(name: &str) -> Result<Self> {
        let plain = name.to_lowercase().replace([' ', '_'], "-");
        let code_page = format!("cp{}", plain.trim_start_matches(|c: char| !c.is_ascii_digit()));
        let dos = (code_page == "cp852").then_some(Self::Cp852);
        [plain.clone(), plain.replace('-', ""), plain.replace("utf", "utf-"), code_page]
            .iter()
            .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self::Standard)
            .or(dos)
            .ok_or_else(|| {
                problem!("There is no encoding `{name}`.", name).about("encoding").hint(msg!(
                    "The usual ones are \"utf-8\", \"utf-16\", \"windows-1250\", \"iso-8859-2\", \
                     \"cp852\" and \"windows-1252\"."
                ))
            })
    }

    /// The text, and whether some bytes did not fit. A BOM overrules the encoding.
    pub fn decode(self, bytes: &[u8]) -> (String, bool) {
        let standard = match self {
            Self::Standard(encoding) => encoding,
            Self::Cp852 if Encoding::for_bom(bytes).is_some() => UTF_8,
            Self::Cp852 => return (from_cp852(bytes), false),
        };
        let (text, _, has_errors) = standard.decode(bytes);
        (text.into_owned(), has_errors)
    }
}

pub fn from_cp852(bytes: &[u8]) -> String {
    oem_cp::decode_string_complete_table(bytes, &oem_cp::code_table::DECODING_TABLE_CP852)
}

/// How to read data that does not name its encoding.
pub struct Guess {
    usual: &'static Encoding,
    /// For words that are not valid in the usual encoding.
    spare: &'static Encoding,
    /// There is one unless all is UTF-8.
    pub note: Option<Message>,
}

impl Guess {
    pub fn of<'a>(pieces: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        const LONGEST_SAMPLE: usize = 30;
        let others = pieces.clone().filter(|piece| !piece.is_ascii() && !is_valid(piece));
        let others = Vec::from_iter(words(others).filter(|word| !is_valid(word)).take(MOST_WORDS));
        // A word shows more than a lone sign does.
        let sample = others.iter().find(|word| word.len() > 2).or(others.first());
        let Some(sample) = sample else { return Self { usual: UTF_8, spare: UTF_8, note: None } };
        let spare = likeliest(&others);
        let word = shortened(&spare.decode_without_bom_handling(sample).0, LONGEST_SAMPLE);
        let encoding = spare.name();
        if is_mostly_utf_8(&accented_words(pieces)) {
            let note = msg!(
                "Some words are not in UTF-8 like the rest, and were read as {encoding}, such as \
                 `{word}`; `encoding:` gives one encoding for the whole file.",
                encoding,
                word
            );
            return Self { usual: UTF_8, spare, note: Some(note) };
        }
        let note = msg!(
            "Read it as {encoding}; if `{word}` looks wrong, give another `encoding:`.",
            encoding,
            word
        );
        Self { usual: spare, spare, note: Some(note) }
    }

    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let usual = |bytes| self.usual.decode_without_bom_handling_and_without_replacement(bytes);
        let word =
            |word| usual(word).unwrap_or_else(|| self.spare.decode_without_bom_handling(word).0);
        usual(bytes).unwrap_or_else(|| {
            bytes.split_inclusive(ends_word).map(word).collect::<String>().into()
        })
    }
}

/// Enough for the statistics of letters, which are slow.
const MOST_WORDS: usize = 5_000;

fn is_valid(bytes: &[u8]) -> bool {
    std::str::from_utf8(bytes).is_ok()
}

fn ends_word(byte: &u8) -> bool {
    *byte < b'@' || *byte == b'|'
}

fn words<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = &'a [u8]> {
    pieces.flat_map(|piece| piece.split(ends_word)).filter(|word| !word.is_ascii())
}

fn accented_words<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<&'a [u8]> {
    words(pieces.into_iter()).take(MOST_WORDS).collect()
}

fn is_mostly_utf_8(words: &[&[u8]]) -> bool {
    2 * words.iter().filter(|word| is_valid(word)).count() > words.len()
}

fn likeliest(words: &[&[u8]]) -> &'static Encoding {
    // A word or two are too few for statistics. Even with the hint `cz` they turn `ľ` into `ž`.
    const CZECH: &str = "áčďéěíňóřšťúůýžäöü";
    const SLOVAK: &str = "áäčďéíľňóôšťúýžöü";
    const FOR_FEW_WORDS: [(&Encoding, &str); 5] = [
        (WINDOWS_1250, CZECH),
        (WINDOWS_1250, SLOVAK),
        (ISO_8859_2, CZECH),
        (ISO_8859_2, SLOVAK),
        (WINDOWS_1252, "£©®«»±µ²³"),
    ];
    // A lone `©` would pass for the `Š` of ISO-8859-2.
    let words = Vec::from_iter(words.iter().copied().filter(|&word| word != b"\xa9"));
    let sample = [&words.join(&b' ')[..], b" "].concat();
    let fits = |(encoding, letters): &(&'static Encoding, &str)| {
        let text = encoding.decode_without_bom_handling(&sample).0.to_lowercase();
        text.chars().all(|c| c.is_ascii() || letters.contains(c) || "\u{a0}„“”’–…°§€×".contains(c))
    };
    if BTreeSet::from_iter(words).len() <= 2
        && let Some((encoding, _)) = FOR_FEW_WORDS.into_iter().find(fits)
    {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_survive(encoding: &'static Encoding, texts: &[&str]) {
        for text in texts {
            let (bytes, _, lost_letters) = encoding.encode(text);
            assert!(!lost_letters, "{text} does not fit {}", encoding.name());
            let guess = Guess::of([&*bytes].into_iter());
            assert_eq!(guess.decode(&bytes), *text, "in {}", encoding.name());
            assert!(guess.note.is_some(), "{text}");
        }
    }

    const PANGRAM: &str = "Příliš žluťoučký kůň úpěl ďábelské ódy";

    #[test]
    fn short_czech_and_slovak_text_is_windows_1250() {
        let words = ["č", "počet = 3", "dopředu", "Plzeň", "kůň", "ELIŠKA", "věk", "„Ahoj“"];
        assert_survive(WINDOWS_1250, &words);
        assert_survive(WINDOWS_1250, &[PANGRAM, "veľký kôň", "Ľubomír", "© Český úřad, 20 °C"]);
    }

    #[test]
    fn other_central_european_text_is_told_apart() {
        assert_survive(
            ISO_8859_2,
            &[PANGRAM, "Eliška", "Šárka", "Růžena", "Žofie", "Košice, Ľubica"],
        );
        assert_survive(WINDOWS_1250, &["Łódź, Kraków, Gdańsk, Częstochowa"]);
    }

    #[test]
    fn western_text_is_windows_1252() {
        let texts = ["Où est la crème à café ?", "España, Málaga, A Coruña", "São Paulo", "Größe"];
        assert_survive(WINDOWS_1252, &texts);
        assert_survive(WINDOWS_1252, &["Tromsø, Ålesund, Bærum", "price £5", "Côte d’Ivoire"]);
    }

    #[test]
    fn a_script_is_never_guessed_at() {
        assert_eq!(decode(b"Troms\xf8 cr\xe8me S\xe3o"), "Tromsř crčme Săo");
    }

    #[test]
    fn data_of_mixed_encodings_keeps_all_its_letters() {
        let bytes = ["žluťoučký kůň, ".as_bytes(), b"Plze\xf2"].concat();
        assert_eq!(Guess::of([&*bytes].into_iter()).decode(&bytes), "žluťoučký kůň, Plzeň");
        assert!(is_mixed(&bytes) && !is_mixed(b"Plze\xf2") && !is_mixed("kůň".as_bytes()));
    }

    #[test]
    fn utf_16_needs_no_bom() {
        for text in ["\u{feff}želva 1", "želva 1"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert_eq!([decode(&little), decode(&big)], ["želva 1", "želva 1"]);
        }
    }

    #[test]
    fn one_damaged_letter_does_not_spoil_utf_8() {
        assert_eq!(decode(b"\xef\xbb\xbfa"), "a");
        assert_eq!(
            decode(&["žluťoučký kůň ".as_bytes(), b"\xc5"].concat()),
            "žluťoučký kůň \u{fffd}"
        );
    }
}
