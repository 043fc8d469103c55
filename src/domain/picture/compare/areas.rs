//! Comparing the filled areas of two pictures, by painting them and nothing else.

use super::{Comparison, Places, extra, missing};
use crate::common::{Message, Result};
use crate::domain::picture::{Bitmap, Color, Extent, Framing, Mark, Picture, Point, Raster, View};

/// Areas are compared on a grid with this many points along its longer side.
const GRID_SIDE: usize = 1024;

pub fn difference(
    first: &Picture,
    second: &Picture,
    comparison: &Comparison,
    unmatched: &mut [Places; 2],
) -> Result<Option<Message>> {
    let extents = [first, second]
        .into_iter()
        .flat_map(|picture| fills(picture).map(|fill| Extent::of_mark(picture, fill)));
    let Some(extent) = extents.reduce(Extent::join) else { return Ok(None) };
    let view = View::showing(Framing::Fitted, extent);
    // Edges may differ by one point of the grid, so a generous tolerance makes the grid coarser.
    let view = view.zoomed(
        view.zoom_to_fit(GRID_SIDE, GRID_SIDE).min((comparison.tolerance * view.scale).recip()),
    );
    let (one, other) = (paint(first, view, comparison)?, paint(second, view, comparison)?);

    let is_near = |bitmap: &Bitmap, color, x: usize, y: usize| {
        let around = |at: usize, size: usize| at.saturating_sub(1)..size.min(at + 2);
        around(y, view.height).any(|y| around(x, view.width).any(|x| bitmap.get(x, y) == color))
    };
    let unlike: Vec<_> = (one.colors().zip(other.colors()).enumerate())
        .filter(|(_, (a, b))| a != b)
        .map(|(index, colors)| (index % view.width, index / view.width, colors))
        .filter(|&(x, y, (a, b))| !is_near(&other, a, x, y) || !is_near(&one, b, x, y))
        .collect();
    // The thin tip of a shape may gain or lose a stray point to rounding.
    const STRAY_POINTS: usize = 8;
    if unlike.len() <= STRAY_POINTS {
        return Ok(None);
    }
    let middle_row = unlike[unlike.len() / 2].1;
    let in_row: Vec<_> = unlike.iter().filter(|point| point.1 == middle_row).collect();
    let &(x, y, (a, b)) = in_row[in_row.len() / 2];
    let place = view.point_at(Point::new(x as f64, y as f64));
    let place =
        if view.scale < 50.0 { Point::new(place.x.round(), place.y.round()) } else { place };
    for (places, _) in unmatched.iter_mut().zip([a, b]).filter(|(_, color)| color.alpha > 0) {
        places.points.push(place);
    }
    let named = |color: Color| match comparison.strictness.colors {
        true => noun!("the {color} fill around {point}", color, point = place),
        false => noun!("the fill around {point}", point = place),
    };
    Ok(Some(match (a.alpha, b.alpha) {
        (0, _) => missing(named(b)),
        (_, 0) => extra(named(a)),
        _ => msg!(
            "The fill around {point} is {color} in the first picture, but {other_color} in the \
             second.",
            point = place,
            color = a,
            other_color = b
        ),
    }))
}

fn fills(picture: &Picture) -> impl Iterator<Item = &Mark> {
    picture
        .marks()
        .iter()
        .filter(|mark| matches!(mark, Mark::Fill { outline, .. } if !outline.is_empty()))
}

fn paint(picture: &Picture, view: View, comparison: &Comparison) -> Result<Bitmap> {
    let mut raster = Raster::new(view, comparison.watch)?;
    raster.smooth = false;
    for fill in fills(picture) {
        let mut fill = fill.clone();
        if let Mark::Fill { color, .. } = &mut fill {
            *color = comparison.strictness.seen(*color);
        }
        raster.mark(picture, &fill)?;
    }
    raster.to_bitmap()
}
