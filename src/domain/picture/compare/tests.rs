use super::*;
use crate::common::Random;
use crate::domain::picture::{Framing, Pen, Segment, Step, Style, TextStyle};

const PEN: Pen = Pen::new(Color::BLACK, 1.0);
const RED: Color = Color::hex(0xff0000);
const STRICT: Strictness = Strictness { colors: true, widths: true, within: None };

fn drawn(draw: impl FnOnce(&mut Picture)) -> Picture {
    let mut picture = Picture::new(Framing::Fitted);
    draw(&mut picture);
    picture
}

fn compared(first: &Picture, second: &Picture, strictness: Strictness) -> Vec<String> {
    let found = compare(first, second, strictness, &Watch::default()).unwrap();
    found.iter().map(Message::for_person).collect()
}

fn of_segments(segments: &[Segment]) -> Picture {
    drawn(|picture| {
        for &Segment { from, to, sweep } in segments {
            picture.stroke(from, Step { to, sweep }, PEN);
        }
    })
}

#[test]
fn splitting_reversing_and_shuffling_change_nothing_but_a_lost_piece_is_noticed() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let mut number = |limit: f64| (random.decimal() * 2.0 - 1.0) * limit;
        let whole: Vec<_> = (0..20)
            .map(|index| Segment {
                from: Point::new(number(100.0), number(100.0)),
                to: Point::new(number(100.0), number(100.0)),
                sweep: if index % 2 == 0 { 0.0 } else { number(90.0) },
            })
            .collect();
        let mut pieces: Vec<_> = (whole.iter())
            .flat_map(|segment| {
                let cut = 0.5 + number(0.4);
                [segment.part(cut, 0.0), segment.part(cut, 1.0)]
            })
            .collect();
        random.shuffle(&mut pieces);
        assert_eq!(compared(&of_segments(&whole), &of_segments(&pieces), STRICT), [""; 0]);
        assert_eq!(compared(&of_segments(&whole), &of_segments(&pieces[1..]), STRICT).len(), 1);
    }
}

#[test]
fn says_what_is_extra_and_what_is_missing() {
    let pupil = drawn(|picture| {
        picture.line((0.0, 0.0), (60.0, 0.0), PEN);
        picture.circle((0.0, 50.0), 50.0, Style::outlined(Pen::new(RED, 2.0)));
    });
    let teacher = drawn(|picture| {
        picture.polyline(&[(0.0, 0.0), (80.0, 0.0), (100.0, 0.0)].map(Point::from), PEN);
        picture.dot((1.0, 2.0), 5.0, RED);
    });
    assert_eq!(
        compared(&pupil, &teacher, STRICT),
        [
            "Extra in the first picture: a circle of radius 50 around (0, 50) (red, width 2).",
            "Missing from the first picture: a line from (60, 0) to (100, 0) (black, width 1).",
            "Missing from the first picture: a dot at (1, 2) (red, size 5).",
        ]
    );
}

#[test]
fn colours_widths_and_small_errors_count_unless_excused() {
    let line = |length: f64, pen| drawn(|picture| picture.line((0.0, 0.0), (length, 0.0), pen));
    let cases = [
        (line(100.0, Pen::new(RED, 1.0)), Strictness { colors: false, ..STRICT }),
        (line(100.0, Pen::new(Color::BLACK, 3.0)), Strictness { widths: false, ..STRICT }),
        (line(100.1, PEN), Strictness { within: Some(0.2), ..STRICT }),
    ];
    for (other, lenient) in cases {
        assert!(!compared(&line(100.0, PEN), &other, STRICT).is_empty());
        assert!(compared(&line(100.0, PEN), &other, lenient).is_empty());
    }
}

#[test]
fn fills_are_compared_by_the_area_they_cover() {
    let [a, b, c, d] = [(0.0, 0.0), (100.0, 0.0), (100.0, 20.0), (0.0, 20.0)].map(Point::from);
    let filled = |shapes: &[&[Point]]| {
        drawn(|picture| shapes.iter().for_each(|shape| picture.polygon(shape, Style::filled(RED))))
    };
    let whole = filled(&[&[a, b, c, d]]);
    assert!(compared(&whole, &filled(&[&[c, b, a], &[a, c, d]]), STRICT).is_empty());
    assert!(
        compared(&filled(&[&[a, b, c]]), &whole, STRICT)[0]
            .starts_with("Missing from the first picture: the red fill")
    );
}

#[test]
fn labels_and_pixels_are_compared() {
    let label = |text| {
        drawn(|picture| picture.text_on_baseline(Point::default(), text, TextStyle::new(9.0)))
    };
    assert!(compared(&label("a"), &label("a"), STRICT).is_empty());
    assert!(compared(&label("a"), &label("b"), STRICT)[1].contains("the text \"b\" at (0, 0)"));

    let white = Bitmap::new(3, 2, Color::WHITE, &Watch::default()).unwrap();
    let mut spotted = white.clone();
    spotted.set(2, 1, RED);
    assert_eq!(
        compared(&white.into(), &spotted.into(), STRICT),
        [
            "The images differ in 1 pixel. Pixel [1][2] is [255, 255, 255] in the first, but [255, 0, 0] in the second."
        ]
    );
}
