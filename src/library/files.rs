//! Reading text files, and saving anything.

use std::path::Path;

use super::tables::loading::tell;
use super::text::{join, lines, replace};
use crate::common::Result;
use crate::common::decoding::{Charset, Guess, evident_encoding};
use crate::runtime::{SaveOptions, Value, Vm, builtins};

builtins!(
    /// The whole of a text file. Every line ends in `"\n"`. A note tells if the encoding was guessed.
    ///
    /// - file: its name; it is looked for in the current folder, then beside the script
    /// - encoding: such as "utf-8", "windows-1250" or "cp852"
    ///
    /// ```zelva
    /// save "Slow and steady", "motto.txt"
    /// print read_text("motto.txt")
    /// ```
    /// ```output
    /// Slow and steady
    /// ```
    fn read_text(vm: &mut Vm, file: &str, encoding: Option<&str>) -> Result<String> {
        let text = decoded(vm, file, encoding)?;
        if !text.contains('\r') {
            return Ok(text);
        }
        let text = replace(vm, &text, "\r\n", "\n")?;
        replace(vm, &text, "\r", "\n")
    }

    /// A list of the lines of a text file, without their line breaks.
    ///
    /// - file: its name; it is looked for in the current folder, then beside the script
    /// - encoding: such as "utf-8", "windows-1250" or "cp852"
    ///
    /// ```zelva
    /// save ["milk", "bread"], "shopping.txt"
    /// print read_lines("shopping.txt")
    /// ```
    /// ```output
    /// ["milk", "bread"]
    /// ```
    fn read_lines(vm: &mut Vm, file: &str, encoding: Option<&str>) -> Result<Vec<Value>> {
        let text = decoded(vm, file, encoding)?;
        lines(vm, &text)
    }

    /// Whether there is a file of this name. A folder is no file.
    ///
    /// - file: its name; it is looked for in the current folder, then beside the script
    ///
    /// ```zelva
    /// save "12", "score.txt"
    /// print file_exists("score.txt"), file_exists("treasure.txt")
    /// ```
    /// ```output
    /// true false
    /// ```
    fn file_exists(vm: &mut Vm, file: &str) -> Result<bool> {
        vm.has_file(file).map_err(|problem| problem.about("file"))
    }

    /// Writes text, a table or a picture to a file. With only a file name, it saves the drawing.
    ///
    /// A file of that name is replaced, but if saving fails the old one stays whole.
    ///
    /// - value: text, a list of lines, a table, a picture, or a list of pictures for a GIF
    /// - file: its name; for a picture the ending picks the format: `.svg`, `.png` or `.gif`
    /// - animate: `true` makes an SVG or a GIF that draws itself
    /// - excel: `true` writes a table with semicolons and decimal commas, for a Czech or Slovak Excel
    /// - seconds: how long an animation takes
    /// - append: `true` adds text or lines to the end of the file, and keeps what is in it
    ///
    /// ```zelva
    /// repeat 4 { forward 100; right 90 }
    /// save "square.svg"
    /// save "Four sides", "notes.txt"
    /// save " and four corners", "notes.txt", append: true
    /// print read_text("notes.txt")
    /// ```
    /// ```output
    /// Four sides and four corners
    /// ```
    fn save(
        vm: &mut Vm,
        value: &Value,
        file: Option<&Value>,
        #[default(false)] animate: bool,
        #[default(false)] excel: bool,
        seconds: Option<f64>,
        #[default(false)] append: bool,
    ) -> Result<()> {
        vm.refuse_in_odds(msg!("A function inside `odds` cannot save files."))?;
        let options = SaveOptions { animate, excel, seconds, append };
        match (value.as_text(), file.map(Value::as_text)) {
            (Some(name), None) => {
                if !animate && seconds.is_none() {
                    super::pictures::audience::announce_still(vm);
                }
                let drawing = super::pictures::drawing(vm)?;
                save_as(vm, &drawing, Path::new(name), options)
            }
            (None, None) => Err(problem!("`save` also needs the name of a file.")
                .hint(msg!("It is used like this: save value, \"name\""))),
            (Some(first), Some(second))
                if is_file_name(first) && !second.is_some_and(has_ending) =>
            {
                Err(problem!("`save` takes what to save first, and then the name of the file.")
                    .hint(msg!("Put {value} last.", value = value.brief())))
            }
            (_, Some(Some(name))) => save_as(vm, value, Path::new(name), options),
            (_, Some(None)) => Err(wrong_kind!(
                "The name of a file is text, but this is {found}.",
                found = file.unwrap_or(value)
            )
            .about("file")),
        }
    }
);

fn decoded(vm: &mut Vm, file: &str, encoding: Option<&str>) -> Result<String> {
    let named = encoding.map(Charset::named).transpose()?;
    let bytes = vm.read_file(file).map_err(|problem| problem.about("file"))?;
    // A letter of an old encoding takes up to three bytes in UTF-8.
    vm.watch().reserve(noun!("the text of this file"), bytes.len() as u64, 3)?;
    let (text, note) = match named.or(evident_encoding(&bytes).map(Charset::Standard)) {
        Some(charset) => {
            let (text, has_errors) = charset.decode(&bytes);
            let note = msg!(
                "Some letters do not fit the encoding, and became `�`; give another `encoding:`."
            );
            (text, has_errors.then_some(note))
        }
        None => {
            let guess = Guess::of([&*bytes].into_iter());
            (guess.decode(&bytes).into_owned(), guess.note)
        }
    };
    if text.contains('\0') {
        return Err(problem!("\"{file}\" is not a plain text file.", file).about("file"));
    }
    tell(vm, file, Vec::from_iter(note));
    Ok(text)
}

fn has_ending(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|ending| {
        ending.to_string_lossy().chars().all(char::is_alphanumeric) && !ending.is_empty()
    })
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

fn is_file_name(text: &str) -> bool {
    !text.contains(char::is_whitespace)
        && ends_in(Path::new(text), &["txt", "csv", "svg", "png", "gif"])
}

fn save_as(vm: &mut Vm, value: &Value, path: &Path, options: SaveOptions) -> Result<()> {
    let cannot = || {
        wrong_kind!(
            "`save` writes text, a list of lines, a table or a picture, but this is {found}.",
            found = value
        )
        .hint(msg!("`text(…)` turns any value into text."))
        .about("value")
    };
    let text = match (value, value.items()) {
        _ if options.append
            && (matches!(value, Value::Object(_)) || ends_in(path, &["png", "gif"])) =>
        {
            return Err(problem!(
                "Only text or a list of lines can be added to the end of a text file."
            )
            .hint(msg!("A table or a picture is saved whole."))
            .about("append"));
        }
        (Value::Object(object), _) => {
            return object.save(vm, path, options).unwrap_or_else(|| Err(cannot()));
        }
        (Value::List(items), _) if items.iter().any(|item| item.kind() == "picture") => {
            return (!options.append)
                .then(|| super::pictures::save_frames(vm, value, path, options))
                .flatten()
                .unwrap_or_else(|| Err(cannot()));
        }
        (Value::List(items), _)
            if ends_in(path, &["csv"])
                && items.iter().any(|item| matches!(item, Value::Map(_) | Value::List(_))) =>
        {
            return Err(problem!("A CSV file is saved from a table, but this is a list.")
                .hint(msg!("`table(…)` makes a table from a list of maps."))
                .about("value"));
        }
        (Value::Text(_), _) => value.clone(),
        (Value::List(_) | Value::Range(_) | Value::Set(_), Some(items)) => {
            let end = if items.remaining() == 0 { "" } else { "\n" };
            (join(vm, items, &"\n".into())? + end).into()
        }
        _ => return Err(cannot()),
    };
    if ends_in(path, &["png", "gif"]) {
        return Err(wrong_kind!(
            "Only a picture can be saved as PNG or GIF, but this is {found}.",
            found = value
        )
        .about("value"));
    }
    if options.animate || options.seconds.is_some() {
        let option = if options.animate { "animate" } else { "seconds" };
        return Err(wrong_kind!(
            "`{option}` is for saving a picture, but this is {found}.",
            found = value,
            option
        )
        .about(option));
    }
    if options.excel {
        return Err(wrong_kind!(
            "`excel` is for saving a table, but this is {found}.",
            found = value
        )
        .about("excel"));
    }
    let text = text.as_text().unwrap_or_default();
    match options.append {
        true => vm.append_file(path, text),
        false => vm.write_file(path, |out| out.write_all(text.as_bytes())),
    }
}
