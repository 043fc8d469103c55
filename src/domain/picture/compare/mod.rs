//! Comparing what two pictures show, whatever the order, direction or splitting of their strokes.

mod areas;
mod cause;
mod index;
mod placing;
mod side_by_side;
mod strokes;
#[cfg(test)]
mod tests;

use super::{Bitmap, Bounds, Color, Extent, Mark, Pen, Picture, Point, Segment, rounded_text};
use crate::common::wording::{shortened, with_thousands};
use crate::common::{Message, Noun, Result, Watch};
pub use cause::Mismatch;
use index::Index;

/// So many differences of each kind are spelt out; the rest are counted.
const MOST_DESCRIBED: usize = 4;
/// So many are marked in a picture, which is black with them long before.
const MOST_MARKED: usize = 50_000;

/// What counts as a difference.
#[derive(Debug, Clone, Copy)]
pub struct Strictness {
    pub colors: bool,
    pub widths: bool,
    /// How far apart two points may lie and still be the same. Left out, it suits the pictures.
    pub within: Option<f64>,
}

impl Strictness {
    fn seen(self, color: Color) -> Color {
        if self.colors { color } else { Color::BLACK }
    }
}

/// Sentences that say what one picture has and the other lacks. The same pictures give none.
pub fn compare(
    first: &Picture,
    second: &Picture,
    strictness: Strictness,
    watch: &Watch,
) -> Result<Vec<Message>> {
    Ok(match (first.as_bitmap(), second.as_bitmap()) {
        (Some(first), Some(second)) => pixel_difference(first, second).into_iter().collect(),
        (None, None) => difference(first, second, strictness, watch)?.sentences,
        _ => vec![msg!("One picture is a drawing, and the other is an image made of pixels.")],
    })
}

#[derive(Default)]
struct Difference {
    sentences: Vec<Message>,
    /// What only the first drawing has, and what only the second has.
    unmatched: [Places; 2],
}

#[derive(Default)]
struct Places {
    lines: Vec<(Segment, Pen)>,
    /// Of dots, labels and fills.
    points: Vec<Point>,
}

impl Places {
    fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.points.is_empty()
    }
}

fn difference(
    first: &Picture,
    second: &Picture,
    strictness: Strictness,
    watch: &Watch,
) -> Result<Difference> {
    let extent = Extent::of(first).join(Extent::of(second));
    // Enough to forgive 141.42 for a diagonal, yet far less than a screen could show.
    let side = extent.inked.longer_side();
    let tolerance = strictness.within.unwrap_or((side * 1e-4).min(0.01)).max(side * 1e-10);
    let comparison = Comparison { strictness, tolerance, watch };

    let Difference { mut sentences, mut unmatched } = Difference::default();
    if strictness.colors && first.background != second.background {
        sentences.push(msg!(
            "The background is {color} in the first picture, but {other_color} in the second.",
            color = first.background,
            other_color = second.background
        ));
    }
    let sides = [(first, second, extra as fn(_) -> _), (second, first, missing)];
    for ((one, other, told), places) in sides.into_iter().zip(&mut unmatched) {
        let mut found = Findings::default();
        strokes::find_unmatched(one, other, &comparison, &mut found)?;
        find_unmatched_spots(one, other, &comparison, &mut found)?;
        let more = (found.further > 0)
            .then(|| noun!("{count} more" | "{count} more", count = with_thousands(found.further)));
        sentences.extend(found.described.into_iter().chain(more).map(told));
        *places = found.places;
    }
    sentences.extend(areas::difference(first, second, &comparison, &mut unmatched)?);
    Ok(Difference { sentences, unmatched })
}

fn extra(thing: Noun) -> Message {
    msg!("Extra in the first picture: {thing}.", thing)
}

fn missing(thing: Noun) -> Message {
    msg!("Missing from the first picture: {thing}.", thing)
}

struct Comparison<'a> {
    strictness: Strictness,
    tolerance: f64,
    watch: &'a Watch,
}

#[derive(Default)]
struct Findings {
    described: Vec<Noun>,
    further: usize,
    places: Places,
}

impl Findings {
    fn add(&mut self, description: impl FnOnce() -> Noun) {
        if self.described.len() < MOST_DESCRIBED {
            self.described.push(description());
        } else {
            self.further += 1;
        }
    }
}

/// A dot, which has no text, or a label.
struct Spot<'a> {
    at: Point,
    text: Option<&'a str>,
    color: Color,
    size: f64,
}

fn spots(picture: &Picture) -> impl Iterator<Item = Spot<'_>> {
    picture.marks().iter().filter_map(|mark| match mark {
        &Mark::Dot { color, centre, diameter } => {
            Some(Spot { at: centre, text: None, color, size: diameter })
        }
        Mark::Label(label) => Some(Spot {
            at: label.at,
            text: Some(&label.text),
            color: label.style.color,
            size: label.style.size,
        }),
        _ => None,
    })
}

fn find_unmatched_spots(
    one: &Picture,
    other: &Picture,
    comparison: &Comparison,
    found: &mut Findings,
) -> Result<()> {
    let &Comparison { strictness, tolerance, watch } = comparison;
    let others = Index::new(spots(other).collect(), |spot| Bounds::at(spot.at), watch)?;
    for spot in spots(one) {
        watch.check()?;
        let is_matched = others.any_near(Bounds::at(spot.at).grown(tolerance), &mut |other| {
            spot.text == other.text
                && spot.at.distance(other.at) <= tolerance
                && strictness.seen(spot.color) == strictness.seen(other.color)
                && (!strictness.widths || (spot.size - other.size).abs() <= tolerance)
        });
        if !is_matched {
            if found.places.points.len() < MOST_MARKED {
                found.places.points.push(spot.at);
            }
            found.add(|| {
                let (point, color, size) = (spot.at, spot.color, rounded_text(spot.size));
                match spot.text.map(|text| shortened(text, 40)) {
                    None => noun!("a dot at {point} ({color}, size {size})", point, color, size),
                    Some(text) => noun!(
                        "the text \"{text}\" at {point} ({color}, size {size})",
                        text,
                        point,
                        color,
                        size
                    ),
                }
            });
        }
    }
    Ok(())
}

fn pixel_difference(first: &Bitmap, second: &Bitmap) -> Option<Message> {
    let size = |bitmap: &Bitmap| format!("{} × {}", bitmap.width(), bitmap.height());
    if size(first) != size(second) {
        return Some(msg!(
            "The first image has {size} pixels, but the second has {other_size}.",
            size = size(first),
            other_size = size(second)
        ));
    }
    let pairs = first.colors().zip(second.colors()).map(|(one, other)| (one.rgb(), other.rgb()));
    let mut unlike = pairs.enumerate().filter(|(_, (one, other))| one != other);
    let (index, (one, other)) = unlike.next()?;
    let count = with_thousands(1 + unlike.count());
    let all =
        msg!("The images differ in {count} pixel." | "The images differ in {count} pixels.", count);
    Some(all.then(msg!(
        "Pixel [{row}][{column}] is {color} in the first, but {other_color} in the second.",
        row = index / first.width(),
        column = index % first.width(),
        color = format!("{one:?}"),
        other_color = format!("{other:?}")
    )))
}
