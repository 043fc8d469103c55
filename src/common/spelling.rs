//! Finding the word that was meant.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub fn without_accents(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.nfd().filter(|&letter| !is_combining_mark(letter)).nfc() {
        match plain_letters(letter) {
            Some(letters) => plain.push_str(letters),
            None => plain.push(letter),
        }
    }
    plain
}

/// The English letters for one that Unicode does not split into a letter and an accent.
pub fn plain_letters(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ł' => "l",
        'Ł' => "L",
        'đ' => "d",
        'Đ' => "D",
        'ø' => "o",
        'Ø' => "O",
        'ı' => "i",
        'ß' => "ss",
        'æ' => "ae",
        'Æ' => "AE",
        'œ' => "oe",
        'Œ' => "OE",
        _ => return None,
    })
}

/// The letters and digits of a word, in lower case and without accents.
pub fn skeleton(text: &str) -> String {
    text.nfd()
        .filter(|&letter| letter.is_alphanumeric() && !is_combining_mark(letter))
        .flat_map(char::to_lowercase)
        .collect()
}

/// The candidate that `typed` most probably misspells. The first of equally near ones wins.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 80;
    let wanted = skeleton(typed);
    let letters = wanted.chars().count();
    if letters > LONGEST_WORD {
        return None;
    }
    let allowed = match letters {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    candidates
        .into_iter()
        .filter(|&candidate| candidate != typed && candidate.len() <= 4 * LONGEST_WORD)
        .map(|candidate| (strsim::osa_distance(&wanted, &skeleton(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A hint that offers the [`closest`] candidate.
pub fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<super::Message> {
    closest(typed, candidates).map(|meant| msg!("Did you mean `{meant}`?", meant))
}
