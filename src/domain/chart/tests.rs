use super::axis::{Axis, Spread};
use super::bins::Bins;
use super::*;
use crate::domain::picture::{Bounds, Extent, Mark};

const KINDS: [Kind; 4] = [Kind::Line, Kind::Scatter, Kind::Bar, Kind::Histogram { bins: None }];

fn spread(numbers: &[f64]) -> Spread {
    Spread::of(numbers.iter().copied())
}

fn ticks(numbers: &[f64]) -> String {
    let axis = Axis::rounded(spread(numbers), 5.0, false);
    axis.ticks.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
}

fn bar_sizes(picture: &Picture) -> Vec<Point> {
    let size = |steps: &[_]| {
        crate::domain::picture::segments(steps)
            .fold(Bounds::EMPTY, |all, side| all.join(side.bounds()))
            .size()
    };
    let bars = picture.marks().iter().filter_map(|mark| match mark {
        Mark::Fill { outline, .. } => Some(size(picture.outline(outline))),
        _ => None,
    });
    bars.collect()
}

#[test]
fn ticks_are_round_and_readable() {
    assert_eq!(ticks(&[3.0, 97.0]), "0 20 40 60 80 100");
    assert_eq!(ticks(&[-0.1, 0.3]), "−0.1 0 0.1 0.2 0.3");
    assert_eq!(ticks(&[1990.0, 1992.0]), "1990 1991 1992");
    assert_eq!(ticks(&[0.0, 14000.0]), "0 5,000 10,000 15,000");
    assert_eq!(ticks(&[0.0, 1.5e20]), "0 5e19 1.0e20 1.5e20");
    assert_eq!(ticks(&[7.0]), "6 7 8");
}

#[test]
fn bins_suit_the_values() {
    let bins = |numbers: &[f64], wanted| Bins::new(spread(numbers), 25, wanted);
    assert_eq!(bins(&[1.0, 6.0], None).unwrap(), Bins { start: 0.5, width: 1.0, count: 6 });
    assert_eq!(bins(&[3.0, 90.0], None).unwrap(), Bins { start: 0.0, width: 10.0, count: 10 });
    let tenths = bins(&[0.01, 1.0], None).unwrap();
    assert_eq!([0.29, 0.3, 1.0].map(|value| tenths.index_of(value)), [2, 3, 9]);
    assert!(
        bins(&[1.0], Some(1000)).is_ok()
            && bins(&[1.0], Some(1001)).is_err()
            && bins(&[1.0], Some(0)).is_err()
    );
}

#[test]
fn bars_add_up_equal_keys_and_lie_down_for_long_names() {
    for (name, is_sideways) in [("a", false), ("a name much too long to fit", true)] {
        let mut chart = Chart::default();
        for number in [0, 1, 2, 3, 4, 5, 0] {
            chart.add("", Key::Name(format!("{number}{name}")), 5.0).unwrap();
        }
        let sizes = bar_sizes(&chart.draw(Kind::Bar, &Watch::default()).unwrap());
        let length = |size: Point| if is_sideways { size.x } else { size.y };
        assert_eq!(sizes.len(), 6);
        assert!((length(sizes[0]) / length(sizes[1]) - 2.0).abs() < 1e-9);
    }
}

#[test]
fn awkward_numbers_stay_inside_the_chart() {
    let awkward =
        [0.0, -0.0, 1.0, 1.0 + 1e-15, -1e100, 1e100, 5e-324, 1e-99, 1e15, 1e15 + 1.0, 0.1, 1e18];
    for kind in KINDS {
        for (a, b) in awkward.iter().flat_map(|&a| awkward.map(|b| (a, b))) {
            let mut chart = Chart::default();
            chart.add("", Key::Number(a), b).unwrap();
            chart.add("", Key::Number(b), a).unwrap();
            let side =
                Extent::of(&chart.draw(kind, &Watch::default()).unwrap()).inked.longer_side();
            assert!((600.0..1000.0).contains(&side), "{kind:?} of {a} and {b}: {side}");
        }
    }
}

#[test]
fn nothing_or_too_much_is_refused() {
    assert!(Chart::default().draw(Kind::Line, &Watch::default()).is_err());
    assert!(Chart::default().add("", Key::Number(0.0), 1.1e100).is_err());
}
