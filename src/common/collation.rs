//! The order of text: as in a dictionary, and the same on every machine.
//!
//! Letters decide first, with spaces before signs, signs before digits and digits before letters.
//! Ties go to the first accent that differs, then to the first small letter against a capital,
//! and last to the character codes, so that only equal texts compare as equal.

use std::cmp::Ordering;
use std::str::Chars;

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::spelling::plain_letters;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// No accent makes a letter of its own.
    Common,
    Czech,
    Slovak,
}

pub fn compare(a: &str, b: &str) -> Ordering {
    Alphabet::Common.compare(a, b)
}

impl Alphabet {
    pub fn compare(self, a: &str, b: &str) -> Ordering {
        let start = self.shared_start(a, b);
        let (a, b) = (&a[start..], &b[start..]);
        if let (Self::Common, Some(x @ ..0x80), Some(y @ ..0x80)) =
            (self, a.bytes().next(), b.bytes().next())
            && !x.eq_ignore_ascii_case(&y)
        {
            return rank(x.into()).cmp(&rank(y.into()));
        }
        let (mut left, mut right) = (self.letters(a), self.letters(b));
        let (mut accents, mut case) = (Ordering::Equal, Ordering::Equal);
        loop {
            match (left.next(), right.next()) {
                (Some(x), Some(y)) if x.rank == y.rank => {
                    accents = accents.then(x.accents.cmp(&y.accents));
                    case = case.then(x.is_capital.cmp(&y.is_capital));
                }
                (None, None) => return accents.then(case).then_with(|| a.cmp(b)),
                (x, y) => return x.map(|x| x.rank).cmp(&y.map(|y| y.rank)),
            }
        }
    }

    /// A number from the first letters. Where two texts' numbers differ, they give their order.
    pub fn rough_rank(self, text: &str) -> u128 {
        const BITS: u32 = 10;
        let mut packed = 0;
        for (place, letter) in (0..u128::BITS / BITS).rev().zip(self.letters(text)) {
            let (class, small) = (letter.rank >> 22, (letter.rank & 0x3F_FFFF).min(0xFF));
            packed |= u128::from(class << 8 | small) << (place * BITS);
            if small == 0xFF {
                break;
            }
        }
        packed
    }

    /// The bytes of the whole letters with which both texts start.
    fn shared_start(self, a: &str, b: &str) -> usize {
        let mut start = a.bytes().zip(b.bytes()).take_while(|(x, y)| x == y).count();
        let splits_letter =
            |text: &str, at| text.get(at..).is_none_or(|rest: &str| rest.starts_with(is_accent));
        while start > 0 && (splits_letter(a, start) || splits_letter(b, start)) {
            start -= 1;
        }
        start - usize::from(self != Self::Common && a[..start].ends_with(['c', 'C']))
    }

    fn letters(self, text: &str) -> Letters<'_> {
        Letters { alphabet: self, rest: text.chars(), second_half: None }
    }

    /// Whether that accent makes a new letter, which follows the plain one.
    fn has_letter(self, plain: char, accent: char) -> bool {
        const CARON: char = '\u{30c}';
        const DIAERESIS: char = '\u{308}';
        const CIRCUMFLEX: char = '\u{302}';
        match (plain.to_ascii_lowercase(), accent) {
            ('c' | 'r' | 's' | 'z', CARON) => self != Self::Common,
            ('a', DIAERESIS) | ('o', CIRCUMFLEX) => self == Self::Slovak,
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
struct Letter {
    rank: u32,
    accents: u32,
    is_capital: bool,
}

struct Letters<'a> {
    alphabet: Alphabet,
    rest: Chars<'a>,
    /// The second `s` of `ß`.
    second_half: Option<Letter>,
}

impl Iterator for Letters<'_> {
    type Item = Letter;

    fn next(&mut self) -> Option<Letter> {
        if let Some(letter) = self.second_half.take() {
            return Some(letter);
        }
        let written = self.rest.next()?;
        let mut plain = written;
        let (mut accents, mut is_own_letter) = (0u32, false);
        let mut add_accent = |plain: char, accent: char| {
            if self.alphabet.has_letter(plain, accent) {
                is_own_letter = true;
            } else {
                accents = accents.wrapping_mul(0x1000).wrapping_add(accent.into());
            }
        };
        if !written.is_ascii() {
            let mut parts = 0;
            decompose_canonical(written, |part| {
                match parts {
                    0 => plain = part,
                    _ if is_accent(part) => add_accent(plain, part),
                    // A Korean syllable, which is in order as it stands.
                    _ => plain = written,
                }
                parts += 1;
            });
        }
        while let Some(accent) = self.rest.clone().next().filter(|&next| is_accent(next)) {
            add_accent(plain, accent);
            self.rest.next();
        }
        let is_capital = plain.is_uppercase();
        if let Some(stand_ins) = plain_letters(plain) {
            let accents = accents.wrapping_add(0x1000);
            let mut halves =
                stand_ins.chars().map(|half| Letter { rank: rank(half), accents, is_capital });
            let first = halves.next();
            self.second_half = halves.next();
            return first;
        }
        if self.alphabet != Alphabet::Common
            && matches!(written, 'c' | 'C')
            && (accents, is_own_letter) == (0, false)
            && let Some(after) = self.rest.as_str().strip_prefix(['h', 'H'])
            && !after.starts_with(is_accent)
        {
            self.rest = after.chars();
            (plain, is_own_letter) = ('h', true);
        }
        Some(Letter { rank: rank(plain) + u32::from(is_own_letter), accents, is_capital })
    }
}

fn is_accent(character: char) -> bool {
    character >= '\u{300}' && is_combining_mark(character)
}

/// Always even, which leaves a place after each letter for a national one.
#[inline]
fn rank(character: char) -> u32 {
    let (class, small) = match character {
        'a'..='z' | 'A'..='Z' => (3, character.to_ascii_lowercase()),
        _ if character.is_whitespace() => (0, character),
        _ if character.is_alphabetic() => (3, character.to_lowercase().next().unwrap_or(character)),
        _ if character.is_numeric() => (2, character),
        _ => (1, character),
    };
    class << 22 | u32::from(small) << 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_in_order(alphabet: Alphabet, words: &str) {
        let words: Vec<&str> = words.split('/').collect();
        for (i, a) in words.iter().enumerate() {
            for (j, b) in words.iter().enumerate() {
                assert_eq!(alphabet.compare(a, b), i.cmp(&j), "{a:?} against {b:?}");
                assert!(i > j || alphabet.rough_rank(a) <= alphabet.rough_rank(b), "{a:?}, {b:?}");
            }
        }
    }

    #[test]
    fn letters_decide_before_accents_and_accents_before_case() {
        assert_in_order(Alphabet::Common, "/ /!/~/0/10/9/a/A/á/Á/a b/ab/aB/Ab/áb/ac/Čech/chata/cz");
        assert_in_order(Alphabet::Common, "e/é/ě/Lodz/Łódź/Lom/masse/maße/mast/u/ú/ů/z/α/я/가/각");
    }

    #[test]
    fn national_alphabets_have_letters_of_their_own() {
        let czech = "ä/az/c/ci/cz/č/ča/čh/ďa/db/h/hz/ch/Ch/cha/i/rz/ř/sz/š/zz/ž";
        assert_in_order(Alphabet::Czech, czech);
        assert_in_order(Alphabet::Czech, "ac/aci/ahz/ach/achz/ai");
        assert_in_order(Alphabet::Slovak, "á/az/ä/b/hz/ch/ľa/lb/ó/oz/ô/p");
    }

    #[test]
    fn an_accent_typed_separately_counts_the_same() {
        assert_in_order(Alphabet::Czech, "cz/c\u{30c}a/ča/c\u{30c}b/čc/d");
    }

    #[test]
    fn the_order_is_total() {
        let pieces = ["", "c", "C", "h", "č", "\u{30c}", "s", "ß", "ä", " "];
        let mut words: Vec<String> = (0..1000)
            .map(|n| [n % 10, n / 10 % 10, n / 100].map(|digit| pieces[digit]).concat())
            .step_by(3)
            .collect();
        for alphabet in [Alphabet::Common, Alphabet::Czech, Alphabet::Slovak] {
            words.sort_by(|a, b| alphabet.compare(a, b));
            words.dedup();
            assert_in_order(alphabet, &words.join("/"));
        }
    }
}
