//! Filling a long outline, in time that grows only with its length and in steps that can be stopped.
//!
//! Each edge flips one bit in every row that it crosses. A point is inside where an odd number
//! of bits to its left are set, so edges need no sorting however often they cross.

use tiny_skia::{Mask, Rect};

use super::raster::FAR;
use super::{Bounds, Point, Step, View, segments};
use crate::common::{Result, Watch};

/// A pixel is sampled this many times each way, so that its bits fill one `u16`.
const SAMPLES: usize = 4;

/// The box around the outline, and how much of each pixel of the view lies inside it.
pub fn mask(
    outline: &[Step],
    view: &View,
    smooth: bool,
    watch: &Watch,
) -> Result<Option<(Rect, Mask)>> {
    let (width, height) = (view.width, view.height);
    watch.reserve(noun!("this picture"), width as u64 * height as u64, 3)?;
    let (Some(mut mask), Some(first)) = (Mask::new(width as u32, height as u32), outline.first())
    else {
        return Ok(None);
    };
    let mut flips = vec![0u16; width * height];
    let start = view.place(first.to);
    let (mut from, mut bounds) = (start, Bounds::at(start));
    for to in corners(outline, view).chain([start]) {
        watch.check()?;
        flip_along(from, to, &mut flips, width, height);
        (from, bounds) = (to, bounds.join(Bounds::at(to)));
    }
    let Bounds { low, high } = bounds.grown(1.0);
    let rows = mask.data_mut().chunks_exact_mut(width).zip(flips.chunks_exact(width));
    for (coverage, flips) in rows.take(high.y as usize + 1).skip(low.y as usize) {
        // Each group of four bits is one row of samples, from its lowest bit rightwards.
        let mut inside = 0u16;
        for (covered, &flip) in coverage.iter_mut().zip(flips) {
            let flip = flip ^ ((flip << 1) & 0xeeee);
            inside = flip ^ ((flip << 2) & 0xcccc) ^ (((inside >> 3) & 0x1111) * 0xf);
            let share = (inside.count_ones() * 255 / 16) as u8;
            *covered = if smooth { share } else { (share >> 7) * 255 };
        }
    }
    let [left, top, right, bottom] =
        [low.x, low.y, high.x, high.y].map(|edge| edge.clamp(-FAR, FAR) as f32);
    Ok(Rect::from_ltrb(left, top, right, bottom).map(|area| (area, mask)))
}

/// The outline as a polygon in pixels, with arcs cut so finely that they look round.
fn corners(outline: &[Step], view: &View) -> impl Iterator<Item = Point> {
    const MOST_PIECES: f64 = 1e4;
    segments(outline).flat_map(move |segment| {
        let pieces =
            if segment.is_straight() { 1.0 } else { (segment.length() * view.scale).sqrt().ceil() };
        let pieces = pieces.min(MOST_PIECES);
        (1..=pieces as u32)
            .map(move |piece| view.place(segment.point_at(f64::from(piece) / pieces)))
    })
}

fn flip_along(from: Point, to: Point, flips: &mut [u16], width: usize, height: usize) {
    let (from, to) = (from * SAMPLES as f64, to * SAMPLES as f64);
    let row_at = |y: f64| (y.round() as usize).min(height * SAMPLES);
    let slope = (to.x - from.x) / (to.y - from.y);
    for row in row_at(from.y.min(to.y))..row_at(from.y.max(to.y)) {
        let column = (from.x + (row as f64 + 0.5 - from.y) * slope).round() as usize;
        if column < width * SAMPLES {
            flips[row / SAMPLES * width + column / SAMPLES] ^=
                1 << (row % SAMPLES * SAMPLES + column % SAMPLES);
        }
    }
}
