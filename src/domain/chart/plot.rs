//! Drawing the data of each kind of chart.

use super::Chart;
use super::axis::{Axis, Spread};
use super::bins::Bins;
use super::frame::{Frame, tick_stride};
use crate::common::wording::decimal_text;
use crate::common::{Result, Watch};
use crate::domain::picture::{Pen, Picture, Point, Style};

/// An axis is cut into at most so many parts.
const KEY_PARTS: f64 = 12.0;
const VALUE_PARTS: f64 = 7.0;
/// A line through no more points shows each as a dot.
const MOST_DOTTED: usize = 30;
/// Up to so many bars get a tick each, or lie sideways to make room for their names.
const MOST_TICKED: f64 = 25.0;
const MOST_SIDEWAYS: usize = 60;
/// The share of the room between two keys that their bars take.
const BAR_WIDTH: f64 = 0.78;

pub fn points(chart: &Chart, are_joined: bool, watch: &Watch) -> Result<Picture> {
    let (xs, ys) = (
        Spread::of(chart.points().map(|point| point.x)),
        Spread::of(chart.points().map(|point| point.y)),
    );
    let keys = match () {
        _ if !chart.names.is_empty() => Axis::of_names(chart.names.iter()),
        _ if are_joined => Axis::tight(xs, KEY_PARTS),
        _ => Axis::tight(xs.grown(xs.span() * 0.03), KEY_PARTS),
    };
    // An axis that starts just above zero would only mislead.
    let ys = if ys.low > 0.0 && ys.low < ys.high / 3.0 { ys.including(0.0) } else { ys };
    let mut frame =
        Frame::upright(chart, keys, Axis::rounded(ys, VALUE_PARTS, chart.shows_chances));
    let (dot_size, dot_alpha) = match chart.points().count() {
        0..=200 => (8.0, 220),
        201..=3000 => (5.0, 170),
        _ => (3.0, 120),
    };
    for (series, points) in chart.series.values().enumerate() {
        watch.check()?;
        let color = chart.color_of(series);
        let places: Vec<_> = points.iter().map(|&point| frame.place(point)).collect();
        if !are_joined {
            places
                .iter()
                .for_each(|&place| frame.picture.dot(place, dot_size, color.with_alpha(dot_alpha)));
            continue;
        }
        frame
            .picture
            .polyline(&places, Pen::new(color, if places.len() > 500 { 1.2 } else { 2.2 }));
        if places.len() <= MOST_DOTTED {
            places.iter().for_each(|&place| frame.picture.dot(place, 6.5, color));
        }
    }
    Ok(frame.finish())
}

pub fn bars(mut chart: Chart, watch: &Watch) -> Result<Picture> {
    let (keys, spacing) = bar_keys(&mut chart);
    let heights = Spread::of(chart.points().map(|point| point.y)).including(0.0);
    let values = Axis::rounded(heights, VALUE_PARTS, chart.shows_chances);
    let mut frame = if (1..=MOST_SIDEWAYS).contains(&chart.names.len()) && tick_stride(&keys) > 1 {
        Frame::sideways(&chart, keys, values)
    } else {
        Frame::upright(&chart, keys, values)
    };
    let width = spacing * BAR_WIDTH / chart.series.len() as f64;
    for (series, points) in chart.series.values().enumerate() {
        for point in points {
            watch.check()?;
            let left = point.x - spacing * BAR_WIDTH / 2.0 + series as f64 * width;
            bar(&mut frame, left, left + width, point.y, Style::filled(chart.color_of(series)));
        }
    }
    Ok(frame.finish())
}

/// The axis under the bars, and the distance along it from one bar to the next.
fn bar_keys(chart: &mut Chart) -> (Axis, f64) {
    if chart.names.is_empty() {
        let mut xs: Vec<_> = chart.points().map(|point| point.x).collect();
        xs.sort_by(f64::total_cmp);
        xs.dedup();
        let spread = Spread::of(xs.iter().copied());
        let spacing = xs.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(1.0);
        let places = spread.span() / spacing + 1.0;
        // Keys such as 1, 10 and 1000 would make slivers on a true scale, so they count as names.
        if xs.len() > 1 && places <= (4.0 * xs.len() as f64).max(MOST_TICKED) {
            let parts =
                if places <= MOST_TICKED && spread.is_whole { places + 1.0 } else { KEY_PARTS };
            return (Axis::tight(spread.grown(spacing * 0.6), parts), spacing);
        }
        chart.names.extend(xs.iter().map(|&x| decimal_text(x)));
        chart.turn_numbers_into_names();
    }
    (Axis::of_names(chart.names.iter()), 1.0)
}

pub fn histogram(chart: Chart, wanted_bins: Option<usize>, watch: &Watch) -> Result<Picture> {
    if !chart.names.is_empty() {
        return Err(problem!(
            "A histogram sorts numbers into bins, but these values are not all numbers."
        )
        .hint(msg!("To count other values, use `bar_chart(tally(values))`.")));
    }
    let xs = Spread::of(chart.points().map(|point| point.x));
    let bins = Bins::new(xs, chart.points().count(), wanted_bins)?;
    watch.reserve(
        noun!("this chart"),
        chart.series.len() as u64 * bins.count as u64,
        size_of::<f64>(),
    )?;
    let totals_of = |points: &Vec<Point>| {
        let mut totals = vec![0.0; bins.count];
        points.iter().for_each(|point| totals[bins.index_of(point.x)] += point.y);
        totals
    };
    let totals: Vec<_> = chart.series.values().map(totals_of).collect();

    let has_single_bins = xs.is_whole && bins.width == 1.0 && bins.count as f64 <= MOST_TICKED;
    let edges = Spread { low: bins.start, high: bins.edge(bins.count), ..xs };
    let keys = Axis::tight(edges, if has_single_bins { MOST_TICKED } else { KEY_PARTS });
    let heights = Spread::of(totals.iter().flatten().copied()).including(0.0);
    let mut frame =
        Frame::upright(&chart, keys, Axis::rounded(heights, VALUE_PARTS, chart.shows_chances));
    let gap = if bins.count <= 100 { bins.width * bins.count as f64 / 1000.0 } else { 0.0 };
    let alpha = if totals.len() > 1 { 150 } else { u8::MAX };
    for (series, totals) in totals.iter().enumerate() {
        watch.check()?;
        let style = Style::filled(chart.color_of(series).with_alpha(alpha));
        for (index, &total) in totals.iter().enumerate() {
            bar(&mut frame, bins.edge(index) + gap, bins.edge(index + 1) - gap, total, style);
        }
    }
    Ok(frame.finish())
}

fn bar(frame: &mut Frame, left: f64, right: f64, height: f64, style: Style) {
    if height != 0.0 {
        let (corner, opposite) =
            (frame.place(Point::new(left, 0.0)), frame.place(Point::new(right, height)));
        frame.picture.rectangle(corner, opposite, style);
    }
}
