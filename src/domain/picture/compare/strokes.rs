//! Finding the stretches of line in one picture that no line of another picture runs along.

use std::ops::Range;

use super::index::Index;
use super::{Comparison, Findings, MOST_MARKED};
use crate::common::{Noun, Result};
use crate::domain::picture::{Bounds, Mark, Pen, Picture, Segment, rounded_text, segments};

pub fn find_unmatched(
    one: &Picture,
    other: &Picture,
    comparison: &Comparison,
    found: &mut Findings,
) -> Result<()> {
    let &Comparison { tolerance, watch, .. } = comparison;
    watch.reserve(
        noun!("this comparison"),
        lines(other).count() as u64,
        size_of::<(Segment, Pen)>(),
    )?;
    let others = Index::new(lines(other).collect(), |(segment, _)| segment.bounds(), watch)?;
    let mut run: Option<Run> = None;
    for (segment, pen) in lines(one) {
        watch.check()?;
        for gap in gaps(segment, pen, &others, comparison) {
            let piece = segment.part(gap.start, gap.end);
            if found.places.lines.len() < MOST_MARKED {
                found.places.lines.push((piece, pen));
            }
            if !run.as_mut().is_some_and(|run| run.extend(piece, pen, tolerance))
                && let Some(ended) =
                    run.replace(Run { first: piece, last: piece, sweep: piece.sweep, pen })
            {
                found.add(|| ended.describe());
            }
        }
    }
    if let Some(ended) = run {
        found.add(|| ended.describe());
    }
    Ok(())
}

pub fn lines(picture: &Picture) -> impl Iterator<Item = (Segment, Pen)> {
    let strokes = picture.marks().iter().filter_map(|mark| match mark {
        Mark::Stroke { pen, outline } if pen.color.alpha > 0 => {
            Some((*pen, picture.outline(outline)))
        }
        _ => None,
    });
    strokes.flat_map(|(pen, outline)| segments(outline).map(move |segment| (segment, pen)))
}

/// The shares of the way along `segment` that nothing in `others` covers.
fn gaps(
    segment: Segment,
    pen: Pen,
    others: &Index<(Segment, Pen)>,
    comparison: &Comparison,
) -> Vec<Range<f64>> {
    let &Comparison { strictness, tolerance, .. } = comparison;
    let slack = tolerance / segment.length();
    let place = segment.bounds().grown(tolerance);
    let mut covered = Vec::new();
    let is_all_covered = others.any_near(place, &mut |&(other, other_pen)| {
        let is_alike = strictness.seen(pen.color) == strictness.seen(other_pen.color)
            && (!strictness.widths || (pen.width - other_pen.width).abs() <= pen.width * 1e-6);
        let Some(shared) =
            is_alike.then(|| shared_stretch(segment, other, place, tolerance)).flatten()
        else {
            return false;
        };
        covered.push(shared.start - slack..shared.end + slack);
        shared.start <= slack && shared.end >= 1.0 - slack
    });
    let mut gaps = Vec::new();
    if !is_all_covered {
        covered.sort_by(|a, b| a.start.total_cmp(&b.start));
        let mut reached = 0.0;
        for stretch in covered.iter().chain([&(1.0..1.0)]) {
            if stretch.start > reached {
                // The slack is given back, so that a message names the true ends.
                gaps.push((reached - slack).max(0.0)..(stretch.start + slack).min(1.0));
            }
            reached = stretch.end.max(reached);
        }
    }
    gaps
}

/// The shares of the way along `segment` between which `other` runs along it.
fn shared_stretch(
    segment: Segment,
    other: Segment,
    place: Bounds,
    tolerance: f64,
) -> Option<Range<f64>> {
    if !other.bounds().meets(place) {
        return None;
    }
    let (one_end, other_end) = (segment.nearest_share(other.from), segment.nearest_share(other.to));
    [one_end, other_end, one_end.midpoint(other_end)]
        .iter()
        .all(|&share| other.distance_to(segment.point_at(share)) <= tolerance)
        .then_some(one_end.min(other_end)..one_end.max(other_end))
}

/// Pieces that make up one straight line or one arc.
struct Run {
    first: Segment,
    last: Segment,
    sweep: f64,
    pen: Pen,
}

impl Run {
    fn extend(&mut self, piece: Segment, pen: Pen, tolerance: f64) -> bool {
        let goes_on = match (self.first.is_straight(), piece.is_straight()) {
            (true, true) => {
                Segment { to: piece.to, ..self.first }.distance_to(piece.from) <= tolerance
            }
            (false, false) => {
                self.first.centre().distance(piece.centre()) <= tolerance
                    && self.sweep * piece.sweep > 0.0
            }
            _ => false,
        };
        let is_next = goes_on && pen == self.pen && self.last.to.distance(piece.from) <= tolerance;
        if is_next {
            self.last = piece;
            self.sweep += piece.sweep;
        }
        is_next
    }

    fn describe(&self) -> Noun {
        let (from, to) = (self.first.from, self.last.to);
        let (color, width) = (self.pen.color, rounded_text(self.pen.width));
        if self.first.is_straight() {
            return noun!(
                "a line from {from} to {to} ({color}, width {width})",
                from,
                to,
                color,
                width
            );
        }
        let (radius, centre) = (rounded_text(self.first.radius()), self.first.centre());
        match self.sweep.abs() > 359.999 {
            true => noun!(
                "a circle of radius {radius} around {centre} ({color}, width {width})",
                radius,
                centre,
                color,
                width
            ),
            false => noun!(
                "an arc of radius {radius} from {from} to {to} ({color}, width {width})",
                radius,
                from,
                to,
                color,
                width
            ),
        }
    }
}
