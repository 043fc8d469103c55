//! Saving pictures, in the format that the file's name asks for.

use std::path::Path;

use super::Studio;
use crate::common::{Message, Result};
use crate::domain::picture::{Motion, Picture, frames_to_gif};
use crate::runtime::{FromValue, SaveOptions, Value, Vm};

/// A GIF cannot hold a frame for longer, and nobody would watch one.
const LONGEST_SECONDS: f64 = 600.0;

pub fn save_picture(
    vm: &mut Vm,
    picture: &Picture,
    path: &Path,
    options: SaveOptions,
) -> Result<()> {
    check(vm, options)?;
    let is_animated = options.animate || options.seconds.is_some();
    let motion =
        if is_animated { Motion::Drawing { seconds: options.seconds } } else { Motion::Still };
    let bytes = match ending(path).as_str() {
        "svg" => picture.to_svg(motion, vm.watch())?.into_bytes(),
        "gif" => picture.to_gif(motion, vm.watch())?,
        "png" if is_animated => {
            return Err(problem!("A PNG file cannot move.").hint(renamed(path, "gif")));
        }
        "png" => picture.to_png(vm.watch())?,
        _ => {
            let suited = if picture.as_bitmap().is_some() { "png" } else { "svg" };
            return Err(problem!("The name of a picture's file must end in .svg, .png or .gif.")
                .hint(renamed(path, suited)));
        }
    };
    write(vm, &bytes, path, picture)?;
    if picture.is_blank() {
        vm.note_that(msg!(
            "Nothing is drawn yet, so \"{path}\" is an empty picture.",
            path = path.display()
        ));
    }
    Ok(())
}

/// Saves a list of pictures as the frames of a GIF. `None` if the value is no such list.
pub fn save_frames(
    vm: &mut Vm,
    value: &Value,
    path: &Path,
    options: SaveOptions,
) -> Option<Result<()>> {
    let Value::List(list) = value else { return None };
    let is_film =
        list.first().map_or(ending(path) == "gif", |first| <&Picture>::from_value(first).is_some());
    is_film.then(|| {
        check(vm, options)?;
        if ending(path) != "gif" {
            return Err(problem!("A list of pictures can be saved only as the frames of a GIF.")
                .hint(renamed(path, "gif")));
        }
        let frame = |item| {
            <&Picture>::from_value(item).ok_or_else(|| {
                wrong_kind!("Every frame of a GIF is a picture, but this is {found}.", found = item)
            })
        };
        let frames = list.iter().map(frame).collect::<Result<Vec<_>>>()?;
        let bytes = frames_to_gif(&frames, options.seconds, vm.watch())?;
        write(vm, &bytes, path, frames[0])
    })
}

fn check(vm: &Vm, options: SaveOptions) -> Result<()> {
    vm.refuse_in_odds(msg!("A function inside `odds` cannot save files."))?;
    if options.excel {
        return Err(problem!("`excel:` is for tables, and this is a picture.").about("excel"));
    }
    if options.seconds.is_some_and(|seconds| seconds <= 0.0 || seconds > LONGEST_SECONDS) {
        return Err(problem!(
            "An animation takes more than 0 and at most {count} second."
                | "An animation takes more than 0 and at most {count} seconds.",
            count = LONGEST_SECONDS
        )
        .about("seconds"));
    }
    Ok(())
}

fn write(vm: &mut Vm, bytes: &[u8], path: &Path, picture: &Picture) -> Result<()> {
    vm.write_file(path, |file| file.write_all(bytes))?;
    vm.state::<Studio>().was_saved |= picture.is_by_turtles();
    Ok(())
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn renamed(path: &Path, ending: &str) -> Message {
    msg!("Save it as \"{path}\".", path = path.with_extension(ending).display())
}
