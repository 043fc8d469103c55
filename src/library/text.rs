//! Changing, splitting and joining text, and looking for patterns in it.

mod bad_pattern;
mod pattern;

use self::pattern::{Pattern, Sought};
use crate::common::{Result, Watch, spelling};
use crate::runtime::{Items, Value, Vm, builtins};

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
    /// - separator: the text or the `regex` at which to cut; `""` cuts between all characters, and without it you get the `words`
    ///
    /// ```zelva
    /// print split("red,green,,blue", ",")
    /// ```
    /// ```output
    /// ["red", "green", "", "blue"]
    /// ```
    #[with(is(Calculates))]
    fn split(vm: &mut Vm, text: &str, separator: Option<Sought>) -> Result<Vec<Value>> {
        match separator {
            None => words(vm, text),
            Some(Sought::Text("")) => list_of(text.matches(|_| true), vm.watch()),
            Some(Sought::Text(separator)) => list_of(text.split(separator), vm.watch()),
            Some(Sought::Pattern(pattern)) => list_of(pattern.regex().split(text), vm.watch()),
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
    #[with(is(Calculates))]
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
    #[with(is(Calculates))]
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
        let watch = &vm.watch().clone();
        watch.reserve(noun!("this text"), xs.remaining(), separator.len().max(1))?;
        let mut joined = String::new();
        for (index, item) in xs.enumerate() {
            append(&mut joined, if index == 0 { "" } else { separator }, watch)?;
            match item.as_text() {
                Some(text) => append(&mut joined, text, watch)?,
                None => append(&mut joined, &vm.source_of(&item)?, watch)?,
            }
        }
        Ok(joined)
    }

    /// The text with every occurrence of one piece swapped for another.
    ///
    /// - text: any text
    /// - old: the piece to look for, or a `regex`
    /// - new: what to put in its place; after a `regex`, `$1` is its first group, `$0` the whole match and `$$` a dollar sign
    ///
    /// ```zelva
    /// print replace("banana", "a", "o")
    /// print replace("Jan Novák", regex('(\w+) (\w+)'), "$2, $1")
    /// ```
    /// ```output
    /// bonono
    /// Novák, Jan
    /// ```
    #[with(named("replace"), is(OfOneCell), is(NewVersion))]
    fn replace_any(vm: &mut Vm, text: &str, old: Sought, new: &str) -> Result<String> {
        match old {
            Sought::Text("") => {
                Err(problem!("`replace` needs something to look for, but this text is empty.")
                    .about("old"))
            }
            Sought::Text(old) => replace(vm, text, old, new),
            Sought::Pattern(pattern) => pattern.replace(text, new, vm.watch()),
        }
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

    /// Makes a pattern, or regular expression, for `matches`, `find_all`, `contains`, `replace` and `split`.
    ///
    /// `\d` is a digit, `\w` a letter, digit or `_`, `\s` a space, `.` any character, and `[abc]` one
    /// of three. After any of them, `+` means once or more, `*` any number of times, `?` perhaps, and
    /// `{3}` three times. `a|b` is one or the other, and round brackets make a group. `^` is the
    /// start, `$` the end, and `(?i)` ignores capitals. A backslash makes a sign plain, as in `\.`.
    ///
    /// - text: the pattern, best in single quotes, which leave `\` and `{` alone
    ///
    /// ```zelva
    /// print contains("R2-D2", regex('\d')), split("a, b;c", regex('[,;] ?'))
    /// ```
    /// ```output
    /// true ["a", "b", "c"]
    /// ```
    #[with(is(OfOneCell))]
    fn regex(vm: &mut Vm, text: &str) -> Result<Pattern> {
        // Each class, such as `\w`, is first spelt out as hundreds of ranges.
        vm.watch().reserve(
            noun!("this pattern"),
            text.matches(['\\', '[']).count() as u64,
            16 << 10,
        )?;
        Pattern::new(text).map_err(|error| bad_pattern::explain(vm, text, &error))
    }

    /// Whether the whole of a text fits a pattern. `contains` asks whether some part does.
    ///
    /// - text: any text
    /// - pattern: made by `regex`
    ///
    /// ```zelva
    /// postcode = regex('\d{3} ?\d{2}')
    /// print matches("602 00", postcode), matches("602 00 Brno", postcode)
    /// ```
    /// ```output
    /// true false
    /// ```
    #[with(is(OfOneCell))]
    fn matches(_: &mut Vm, text: &str, pattern: &Pattern) -> Result<bool> {
        pattern.matches_whole(text)
    }

    /// A list of the pieces of a text that fit a pattern. They do not overlap.
    ///
    /// If the pattern has groups, each match is the list of its groups, with `nothing` for one that took no part.
    ///
    /// - text: any text
    /// - pattern: made by `regex`
    ///
    /// ```zelva
    /// print find_all("12 koní a 3 psi", regex('\d+'))
    /// print find_all("a=1, b=22", regex('(\w)=(\d+)'))
    /// ```
    /// ```output
    /// ["12", "3"]
    /// [["a", "1"], ["b", "22"]]
    /// ```
    fn find_all(vm: &mut Vm, text: &str, pattern: &Pattern) -> Result<Vec<Value>> {
        list_of(pattern.regex().captures_iter(text).map(|it| pattern::value_of(&it)), vm.watch())
    }
);

pub fn replace(vm: &mut Vm, text: &str, old: &str, new: &str) -> Result<String> {
    let mut replaced = String::new();
    for (index, kept) in text.split(old).enumerate() {
        append(&mut replaced, if index == 0 { "" } else { new }, vm.watch())?;
        append(&mut replaced, kept, vm.watch())?;
    }
    Ok(replaced)
}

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

fn list_of(pieces: impl Iterator<Item = impl Into<Value>>, watch: &Watch) -> Result<Vec<Value>> {
    let mut list = Vec::new();
    for piece in pieces {
        watch.check()?;
        super::changing::grow(&mut list, watch)?;
        list.push(piece.into());
    }
    Ok(list)
}
