//! One picture of two: the learner's on the left and the wanted one on the right, at one scale.

use super::Places;
use super::placing::Placing;
use crate::common::Message;
use crate::domain::picture::{
    Anchor, Bitmap, Bounds, Color, Extent, Framing, Pen, Picture, Point, Style, TextStyle,
};

/// The side of the square that each picture gets, and the room around it.
const SIDE: f64 = 260.0;
const MARGIN: f64 = 40.0;
/// For what is wrong in hers, and for what she lacks. Colour-blind eyes tell them apart too.
const MARKS: [Color; 2] = [Color::hex(0xd5_3e00), Color::hex(0x00_72b2)];
const AGREED: Color = Color::hex(0x8c_959f);
/// Still thicker than a thin line in a terminal's characters.
const THICK: f64 = 16.0;
/// A larger image is shown by a sample of its pixels.
const MOST_CELLS: usize = 32;

/// What differs is thick, so that it stands out even where there are no colours.
pub fn drawings(pictures: [&Picture; 2], unmatched: &[Places; 2], keeps_colors: bool) -> Picture {
    let extent = Extent::of(pictures[0]).join(Extent::of(pictures[1]));
    let mut both = page(match unmatched.iter().all(|places| places.points.is_empty()) {
        true => msg!("The thick lines differ."),
        false => msg!("What differs is thick, or has a ring."),
    });
    for (side, Places { lines, points }) in unmatched.iter().enumerate() {
        let placing = fitting(extent.inked, side);
        let color_or = |pen: Pen, other| if keeps_colors { pen.color } else { other };
        placing.copy(pictures[side], &mut both, |pen| Pen::new(color_or(pen, AGREED), 1.5));
        // Many thick lines would run into one blot.
        let length: f64 = lines.iter().map(|(line, _)| line.length() * placing.scale).sum();
        let width = (SIDE * SIDE / 5.0 / length).clamp(2.5, THICK);
        for &(line, pen) in lines {
            placing.stroke(&mut both, line, Pen::new(color_or(pen, MARKS[side]), width));
        }
        for &point in points {
            both.circle(placing.point(point), 14.0, Style::outlined(Pen::new(MARKS[side], 4.0)));
        }
    }
    both
}

pub fn images(yours: &Bitmap, wanted: &Bitmap) -> Picture {
    let (width, height) = (yours.width().max(wanted.width()), yours.height().max(wanted.height()));
    let step = width.max(height).div_ceil(MOST_CELLS).max(1);
    let corner = |x: usize, y: usize| Point::new(x as f64, -(y as f64));
    let pixel = |image: &Bitmap, x, y| {
        (x < image.width() && y < image.height()).then(|| Color::opaque(image.get(x, y).rgb()))
    };
    let mut both = page(msg!("What differs has a dot."));
    for (side, image) in [yours, wanted].into_iter().enumerate() {
        let placing = fitting(Bounds::between(corner(0, 0), corner(width, height)), side);
        let at = |x, y| placing.point(corner(x, y));
        for y in (0..height).step_by(step) {
            for x in (0..width).step_by(step) {
                let Some(color) = pixel(image, x, y) else { continue };
                let cell = Bounds::between(at(x, y), at(x + step, y + step));
                both.rectangle(cell.low, cell.high, Style::filled(color));
                let mut block = (y..y + step).flat_map(|y| (x..x + step).map(move |x| (x, y)));
                if block.any(|(x, y)| pixel(yours, x, y) != pixel(wanted, x, y)) {
                    both.dot(cell.centre(), cell.longer_side() * 0.6, Color::WHITE);
                    both.dot(cell.centre(), cell.longer_side() * 0.45, MARKS[side]);
                }
            }
        }
        let edge = Style::outlined(Pen::new(AGREED, 1.0));
        both.rectangle(at(0, 0), at(image.width(), image.height()), edge);
    }
    both
}

fn middle(side: usize) -> Point {
    Point::new((side as f64 * 2.0 - 1.0) * (SIDE / 2.0 + MARGIN), 0.0)
}

fn fitting(bounds: Bounds, side: usize) -> Placing {
    let scale = Some(SIDE / bounds.longer_side()).filter(|it| it.is_normal()).unwrap_or(1.0);
    Placing { scale, shift: middle(side) - bounds.centre() * scale, ..Placing::SAME }
}

fn page(legend: Message) -> Picture {
    let (edge, text_at) =
        (Point::new(SIDE + 2.0 * MARGIN, SIDE / 2.0 + 1.5 * MARGIN), SIDE / 2.0 + MARGIN);
    let mut page = Picture::new(Framing::Fixed(Bounds::between(edge * -1.0, edge)));
    page.title = Some(msg!("Your picture beside the wanted one").for_person());
    let style = TextStyle::new(20.0).anchored(Anchor::Middle);
    for (side, caption) in [msg!("Yours"), msg!("Wanted")].iter().enumerate() {
        page.text((middle(side).x, text_at), &caption.for_person(), style);
    }
    page.text((0.0, -text_at), &legend.for_person(), TextStyle { size: 16.0, ..style });
    page
}
