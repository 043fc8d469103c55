//! Making and loading images, and reading and setting their pixels.

use super::colors::{Part, color_value};
use crate::common::{Message, Problem, Result};
use crate::domain::picture::{Bitmap, Color, Picture, View};
use crate::runtime::faults::{advice, bad_index};
use crate::runtime::value::access::position;
use crate::runtime::{FromValue, Key, Value, builtins};

pub fn row(bitmap: &Bitmap, y: usize) -> Value {
    (0..bitmap.width()).map(|x| color_value(bitmap.get(x, y))).collect()
}

#[inline]
pub fn pixel(bitmap: &Bitmap, y: &Value, x: &Value) -> Result<Value> {
    let y = row_at(bitmap, y)?;
    Ok(color_value(bitmap.get(column_at(bitmap, x)?, y)))
}

/// `image[y] = row`, `image[y][x] = color` or `image[y][x][part] = amount`.
#[inline]
pub fn set(bitmap: &mut Bitmap, path: &[Key], value: &Value) -> Result<()> {
    match path {
        [Key::Index(y), Key::Index(x)] => {
            let y = row_at(bitmap, y)?;
            bitmap.set(column_at(bitmap, x)?, y, pixel_color(value)?);
        }
        [Key::Index(y), Key::Index(x), Key::Index(part)] => {
            let (y, x) = (row_at(bitmap, y)?, column_at(bitmap, x)?);
            let color = bitmap.get(x, y);
            let part = part
                .as_i64()
                .and_then(|part| position(part, 3))
                .ok_or_else(|| bad_index(&color_value(color), part))?;
            let mut parts = color.rgb();
            parts[part] = pixel_part(value)?.0;
            bitmap.set(x, y, Color::opaque(parts));
        }
        [Key::Index(y)] => set_row(bitmap, row_at(bitmap, y)?, value)?,
        _ => {
            return Err(problem!("Only the pixels of an image can be changed.")
                .hint(msg!("Write `img[y][x] = [r, g, b]`.")));
        }
    }
    Ok(())
}

fn set_row(bitmap: &mut Bitmap, y: usize, row: &Value) -> Result<()> {
    let Some(items) =
        row.items().filter(|items| row.is_list() && items.remaining() == bitmap.width() as u64)
    else {
        return Err(problem!(
            "A row of this image is a list of {count} colour, but this is {found}."
                | "A row of this image is a list of {count} colours, but this is {found}.",
            count = bitmap.width(),
            found = row.described()
        )
        .maybe_hint(advice(row, false))
        .hint(msg!("To set one pixel, write `img[y][x] = [r, g, b]`.")));
    };
    let colors: Vec<Color> = items.map(|item| pixel_color(&item)).collect::<Result<_>>()?;
    colors.into_iter().enumerate().for_each(|(x, color)| bitmap.set(x, y, color));
    Ok(())
}

#[inline]
fn pixel_color(value: &Value) -> Result<Color> {
    let usual = || {
        wrong_kind!(
            "A pixel is {wanted}, but this is {found}.",
            found = value,
            wanted = Color::WANTED
        )
    };
    Color::from_value(value).ok_or_else(|| Color::objection(value).unwrap_or_else(usual))
}

#[inline]
fn pixel_part(value: &Value) -> Result<Part> {
    let usual = || {
        no_number!(
            "A part of a pixel is {wanted}, but this is {found}.",
            found = value,
            wanted = Part::WANTED
        )
    };
    Part::from_value(value).ok_or_else(|| Part::objection(value).unwrap_or_else(usual))
}

#[inline]
pub fn row_at(bitmap: &Bitmap, index: &Value) -> Result<usize> {
    let found = index.as_i64().and_then(|index| position(index, bitmap.height()));
    found.ok_or_else(|| {
        outside(index, bitmap.height(), |index, last| {
            msg!("There is no row {index} in this image: its rows are 0 to {last}.", index, last)
        })
    })
}

#[inline]
fn column_at(bitmap: &Bitmap, index: &Value) -> Result<usize> {
    let found = index.as_i64().and_then(|index| position(index, bitmap.width()));
    found.ok_or_else(|| {
        outside(index, bitmap.width(), |index, last| {
            msg!(
                "There is no column {index} in this image: its columns are 0 to {last}.",
                index,
                last
            )
        })
    })
}

#[cold]
fn outside(index: &Value, count: usize, told: fn(String, usize) -> Message) -> Problem {
    if index.as_whole().is_none() {
        return bad_index(&Value::Nothing, index);
    }
    Problem::new(told(index.brief(), count - 1)).hint(msg!(
        "A pixel is `img[y][x]`: first the row, counted from the top, and then the column."
    ))
}

builtins!(
    /// Makes an image of one colour. `img[y][x]` reads and sets its pixels as `[r, g, b]`.
    ///
    /// - width: how many pixels across
    /// - height: how many pixels down
    /// - color: the colour of every pixel
    ///
    /// ```zelva
    /// img = image(40, 30, color: "navy")
    /// img[0][5] = [255, 255, 0]
    /// print img[0][5], img[0][6], img.width
    /// ```
    /// ```output
    /// [255, 255, 0] [0, 0, 128] 40
    /// ```
    fn image(
        vm: &mut Vm,
        width: usize,
        height: usize,
        #[default("white")] color: Color,
    ) -> Result<Picture> {
        Ok(Bitmap::new(width, height, color, vm.watch())?.into())
    }

    /// Reads an image from a PNG, GIF, BMP or JPEG file.
    ///
    /// - file: the name of the file
    ///
    /// ```zelva
    /// save image(2, 2, color: "red"), "red.png"
    /// print load_image("red.png")[1][1]
    /// ```
    /// ```output
    /// [255, 0, 0]
    /// ```
    fn load_image(vm: &mut Vm, file: &str) -> Result<Picture> {
        let bytes = vm.read_file(file)?;
        Ok(Bitmap::decode(&bytes, vm.watch()).map_err(|problem| problem.about("file"))?.into())
    }

    /// Turns a drawing or a chart into an image, whose pixels can be read and set.
    ///
    /// - picture: any picture
    ///
    /// ```zelva
    /// dot 50, "red"
    /// img = to_image(drawing())
    /// print img[img.height // 2][img.width // 2]
    /// ```
    /// ```output
    /// [255, 0, 0]
    /// ```
    fn to_image(vm: &mut Vm, picture: &Picture) -> Result<Picture> {
        match picture.as_bitmap() {
            Some(_) => Ok(picture.clone()),
            None => Ok(picture.render(View::of(picture), vm.watch())?.into()),
        }
    }
);
