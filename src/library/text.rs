//! Changing, splitting and joining text.

use crate::common::{Result, Watch, spelling};
use crate::runtime::{Items, Value, builtins};

builtins!(
    /// The text in capital letters.
    ///
    /// - text: any text
    ///
    /// ```zelva
    /// print upper("želva")
    /// ```
    /// ```output
    /// ŽELVA
    /// ```
    #[with(is(OfOneCell), is(NewVersion))]
    fn upper(vm: &mut Vm, text: &str) -> Result<String> {
        converted(text, str::to_uppercase, vm.watch())
    }

    /// The text in small letters.
    ///
    /// - text: any text
    ///
    /// ```zelva
    /// print lower("ŽELVA")
    /// ```
    /// ```output
    /// želva
    /// ```
    #[with(is(OfOneCell), is(NewVersion))]
    fn lower(vm: &mut Vm, text: &str) -> Result<String> {
        converted(text, str::to_lowercase, vm.watch())
    }

    /// The text with its accents taken off.
    ///
    /// - text: any text
    ///
    /// ```zelva
    /// print without_accents("Žluťoučký kůň")
    /// ```
    /// ```output
    /// Zlutoucky kun
    /// ```
    #[with(is(OfOneCell))]
    fn without_accents(vm: &mut Vm, text: &str) -> Result<String> {
        converted(text, spelling::without_accents, vm.watch())
    }

    /// The text without the spaces, tabs and line breaks at its two ends.
    ///
    /// - text: any text
    ///
    /// ```zelva
    /// trim("  two words ")
    /// ```
    /// ```output
    /// "two words"
    /// ```
    #[with(is(OfOneCell), is(NewVersion))]
    fn trim(vm: &mut Vm, text: &str) -> Result<Value> {
        vm.watch().reserve(noun!("this text"), text.len() as u64, 1)?;
        Ok(text.trim().into())
    }

    /// Cuts text into a list of pieces.
    ///
    /// - text: any text
    /// - separator: where to cut; `""` cuts between all characters, and without it you get the `words`
    ///
    /// ```zelva
    /// print split("red,green,,blue", ",")
    /// ```
    /// ```output
    /// ["red", "green", "", "blue"]
    /// ```
    fn split(vm: &mut Vm, text: &str, separator: Option<&str>) -> Result<Vec<Value>> {
        match separator {
            None => words(vm, text),
            Some("") => list_of(text.matches(|_| true), vm.watch()),
            Some(separator) => list_of(text.split(separator), vm.watch()),
        }
    }

    /// A list of the pieces between spaces, tabs and line breaks. Punctuation stays with its word.
    ///
    /// - text: any text
    ///
    /// ```zelva
    /// print words("Slow and   steady!")
    /// ```
    /// ```output
    /// ["Slow", "and", "steady!"]
    /// ```
    fn words(vm: &mut Vm, text: &str) -> Result<Vec<Value>> {
        list_of(text.split_whitespace(), vm.watch())
    }

    /// A list of the lines of a text, without their line breaks.
    ///
    /// - text: any text
    ///
    /// ```zelva
    /// print lines("one\ntwo\n")
    /// ```
    /// ```output
    /// ["one", "two"]
    /// ```
    pub fn lines(vm: &mut Vm, text: &str) -> Result<Vec<Value>> {
        let lines = text.split_terminator('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
        list_of(lines.flat_map(|line| line.split('\r')), vm.watch())
    }

    /// Joins items into one text, each as `print` would write it.
    ///
    /// - xs: a list or any other collection
    /// - separator: what goes between the items
    ///
    /// ```zelva
    /// print join(["a", "b", "c"]), join(1..3, " + ")
    /// ```
    /// ```output
    /// abc 1 + 2 + 3
    /// ```
    pub fn join(vm: &mut Vm, xs: Items, #[default("")] separator: &Value) -> Result<String> {
        let Some(separator) = separator.as_text() else {
            let swapped = (xs.source().as_text().is_some() && separator.is_list()).then(|| {
                msg!(
                    "The list comes first: `xs.join({separator})`.",
                    separator = xs.source().brief()
                )
            });
            return Err(wrong_kind!(
                "`join` needs text as `separator`, but this is {found}.",
                found = separator
            )
            .maybe_hint(swapped)
            .about("separator"));
        };
        let watch = vm.watch();
        watch.reserve(noun!("this text"), xs.remaining(), separator.len().max(1))?;
        let mut joined = String::new();
        for (index, item) in xs.enumerate() {
            append(&mut joined, if index == 0 { "" } else { separator }, watch)?;
            match item.as_text() {
                Some(text) => append(&mut joined, text, watch)?,
                None => append(&mut joined, &item.to_source(watch)?, watch)?,
            }
        }
        Ok(joined)
    }

    /// The text with every occurrence of one piece swapped for another.
    ///
    /// - text: any text
    /// - old: the piece to look for
    /// - new: what to put in its place
    ///
    /// ```zelva
    /// print replace("banana", "a", "o")
    /// ```
    /// ```output
    /// bonono
    /// ```
    #[with(is(OfOneCell), is(NewVersion))]
    pub fn replace(vm: &mut Vm, text: &str, old: &str, new: &str) -> Result<String> {
        if old.is_empty() {
            return Err(problem!("`replace` needs something to look for, but this text is empty.")
                .about("old"));
        }
        let mut replaced = String::new();
        for (index, kept) in text.split(old).enumerate() {
            append(&mut replaced, if index == 0 { "" } else { new }, vm.watch())?;
            append(&mut replaced, kept, vm.watch())?;
        }
        Ok(replaced)
    }

    /// Whether a text begins with a given piece.
    ///
    /// - text: any text
    /// - start: the piece; capitals and accents matter
    ///
    /// ```zelva
    /// print "turtle".starts_with("tur")
    /// ```
    /// ```output
    /// true
    /// ```
    #[with(is(OfOneCell))]
    fn starts_with(_: &mut Vm, text: &str, start: &str) -> Result<bool> {
        Ok(text.starts_with(start))
    }

    /// Whether a text ends with a given piece.
    ///
    /// - text: any text
    /// - end: the piece; capitals and accents matter
    ///
    /// ```zelva
    /// print "Nováková".ends_with("ová")
    /// ```
    /// ```output
    /// true
    /// ```
    #[with(is(OfOneCell))]
    fn ends_with(_: &mut Vm, text: &str, end: &str) -> Result<bool> {
        Ok(text.ends_with(end))
    }
);

/// Adds to a text, if the run may go on and there is memory for it.
pub fn append(text: &mut String, more: &str, watch: &Watch) -> Result<()> {
    watch.check()?;
    if more.len() > text.capacity() - text.len() {
        watch.reserve(noun!("this text"), text.len().max(more.len()) as u64, 1)?;
    }
    text.push_str(more);
    Ok(())
}

/// Converts a piece at a time, so that it can be stopped. Pieces end at a space where there is one.
fn converted(mut text: &str, convert: fn(&str) -> String, watch: &Watch) -> Result<String> {
    const PIECE: usize = 1 << 16;
    let mut result = String::new();
    while text.len() > PIECE {
        let most = text.floor_char_boundary(PIECE);
        let (piece, rest) = text.split_at(text[..most].rfind(' ').map_or(most, |space| space + 1));
        append(&mut result, &convert(piece), watch)?;
        text = rest;
    }
    Ok(if result.is_empty() { convert(text) } else { result + &convert(text) })
}

fn list_of<'a>(pieces: impl Iterator<Item = &'a str>, watch: &Watch) -> Result<Vec<Value>> {
    let mut list = Vec::new();
    for piece in pieces {
        watch.check()?;
        super::changing::grow(&mut list, watch)?;
        list.push(piece.into());
    }
    Ok(list)
}
