//! Bytes to text, in the encodings that people really save.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};

/// The text of a file, without its BOM.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = evident_encoding(bytes).unwrap_or_else(|| guess_encoding(bytes));
    encoding.decode(bytes).0.into_owned()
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

/// UTF-8, or else the likeliest encoding with one byte to a letter.
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // The statistics of letter pairs mistake a few Czech words for French or Danish.
    const WORDS_FOR_STATISTICS: usize = 12;
    const MOST_WORDS: usize = 5_000;

    let has_accents = |word: &&[u8]| !word.is_ascii();
    let is_damaged = |word: &&[u8]| std::str::from_utf8(word).is_err();
    if !is_damaged(&bytes) {
        return UTF_8;
    }
    let is_break = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphabetic();
    let mut words: Vec<&[u8]> =
        bytes.split(is_break).filter(has_accents).take(MOST_WORDS).collect();
    words.sort_unstable();
    words.dedup();
    if 2 * words.iter().copied().filter(is_damaged).count() < words.len() {
        return UTF_8;
    }

    let sample = words.join(&b' ');
    let reading = |encoding: &'static Encoding| encoding.decode_without_bom_handling(&sample).0;
    let fits = |encoding, letters| is_written_in(&reading(encoding), letters);
    let local = [
        (WINDOWS_1250, CZECH),
        (WINDOWS_1250, SLOVAK),
        (ISO_8859_2, CZECH),
        (ISO_8859_2, SLOVAK),
        (WINDOWS_1252, ""),
    ]
    .into_iter()
    .find_map(|(encoding, letters)| fits(encoding, letters).then_some(encoding));
    let likeliest = by_statistics(&sample);
    let is_rival = likeliest == WINDOWS_1252 || (likeliest == ISO_8859_2 && fits(likeliest, CZECH));
    match local {
        Some(local) if !is_rival || words.len() < WORDS_FOR_STATISTICS => local,
        Some(local) if reading(local) == reading(likeliest) => local,
        _ if [WINDOWS_1250, ISO_8859_2, WINDOWS_1252].contains(&likeliest) => likeliest,
        // Other alphabets leave few plain letters among the accented ones.
        _ if likeliest.is_single_byte() && has_few_plain_letters(&sample) => likeliest,
        _ => WINDOWS_1250,
    }
}

const CZECH: &str = "áčďéěíňóřšťúůýžäöü";
/// Without the rare `ŕ` and `ĺ`, whose bytes are the common `à` and `å` in western text.
const SLOVAK: &str = "áäčďéíľňóôšťúýžöü";

fn is_written_in(text: &str, letters: &str) -> bool {
    const PUNCTUATION: &str = "\u{a0}„“”‚‘’–—…°§€×·´";
    text.split(' ').all(|word| {
        let is_lone_symbol = word.chars().count() == 1 && "©®«»±µ£".contains(word);
        let is_known = |c: char| c.is_ascii() || letters.contains(c) || PUNCTUATION.contains(c);
        is_lone_symbol || word.to_lowercase().chars().all(is_known)
    })
}

fn by_statistics(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    detector.guess(None, Utf8Detection::Deny)
}

fn has_few_plain_letters(sample: &[u8]) -> bool {
    4 * sample.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < sample.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_survive(encoding: &'static Encoding, texts: &[&str]) {
        for text in texts {
            let (bytes, _, lost_letters) = encoding.encode(text);
            assert!(!lost_letters, "{text} does not fit {}", encoding.name());
            assert_eq!(decode(&bytes), *text, "in {}", encoding.name());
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
