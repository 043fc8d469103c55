//! Kinds of characters, and their codes.

use unicode_normalization::char::is_combining_mark;

use crate::runtime::{Value, builtins};

builtins!(
    /// The number that stands for a character in Unicode. `character` goes the other way.
    ///
    /// - character: text of one character
    ///
    /// ```zelva
    /// print code("A"), code("a"), code("ž")
    /// ```
    /// ```output
    /// 65 97 382
    /// ```
    #[with(is(OfOneCell))]
    fn code(_: &mut Vm, character: &str) -> Result<u32> {
        character.parse::<char>().map(u32::from).map_err(|_| {
            let (text, length) = (Value::from(character).brief(), character.chars().count());
            problem!("`code` needs exactly one character, but {text} has {length}.", text, length)
                .about("character")
        })
    }

    /// The character that a number stands for in Unicode. `code` goes the other way.
    ///
    /// - code: a whole number
    ///
    /// ```zelva
    /// print character(code("A") + 2)
    /// ```
    /// ```output
    /// C
    /// ```
    #[with(is(OfOneCell))]
    fn character(_: &mut Vm, code: i64) -> Result<char> {
        let character = u32::try_from(code).ok().and_then(char::from_u32);
        character.ok_or_else(|| problem!("No character has the code {code}.", code).about("code"))
    }

    /// Whether a text is a letter of any alphabet, or several letters and nothing else.
    ///
    /// - text: a character or a longer text
    ///
    /// ```zelva
    /// print is_letter("ž"), is_letter("7"), is_letter("two words")
    /// ```
    /// ```output
    /// true false false
    /// ```
    #[with(is(OfOneCell))]
    fn is_letter(_: &mut Vm, text: &str) -> Result<bool> {
        let is_part = |part: char| part.is_alphabetic() || is_combining_mark(part);
        Ok(text.starts_with(char::is_alphabetic) && text.chars().all(is_part))
    }

    /// Whether a text is one of the digits 0 to 9, or several digits and nothing else.
    ///
    /// - text: a character or a longer text
    ///
    /// ```zelva
    /// print is_digit("7"), is_digit("2024"), is_digit("-1")
    /// ```
    /// ```output
    /// true true false
    /// ```
    #[with(is(OfOneCell))]
    fn is_digit(_: &mut Vm, text: &str) -> Result<bool> {
        Ok(!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Whether a text has a capital letter and no small one.
    ///
    /// - text: a character or a longer text
    ///
    /// ```zelva
    /// print is_upper("Ž"), is_upper("R2D2"), is_upper("Eva")
    /// ```
    /// ```output
    /// true true false
    /// ```
    #[with(is(OfOneCell))]
    fn is_upper(_: &mut Vm, text: &str) -> Result<bool> {
        Ok(text.contains(char::is_uppercase) && !text.contains(char::is_lowercase))
    }

    /// Whether a text has a small letter and no capital one.
    ///
    /// - text: a character or a longer text
    ///
    /// ```zelva
    /// print is_lower("ž"), is_lower("7"), is_lower("Eva")
    /// ```
    /// ```output
    /// true false false
    /// ```
    #[with(is(OfOneCell))]
    fn is_lower(_: &mut Vm, text: &str) -> Result<bool> {
        Ok(text.contains(char::is_lowercase) && !text.contains(char::is_uppercase))
    }
);
