use std::rc::Rc;

use super::*;
use crate::domain::picture::Mark;

const RED: Color = Color::hex(0xff0000);

fn state(turtle: &Turtle) -> [f64; 3] {
    [tidied(turtle.position().x), tidied(turtle.position().y), turtle.heading()]
}

#[test]
fn a_triangle_ends_where_it_began_as_one_stroke() {
    let (mut turtle, mut canvas) = (Turtle::default(), Canvas::default());
    for _ in 0..3 {
        turtle.forward(100.0, &mut canvas).unwrap();
        turtle.turn_left(120.0);
    }
    turtle.turn_to(Point::default());
    assert_eq!(state(&turtle), [0.0, 0.0, 0.0]);
    assert_eq!(canvas.picture().marks(), [Mark::Stroke { pen: turtle.pen, outline: 0..4 }]);
}

#[test]
fn arcs_follow_the_signs_of_radius_and_extent() {
    for (radius, extent, expected) in [
        (10.0, 90.0, [10.0, 10.0, 90.0]),
        (-10.0, 90.0, [10.0, -10.0, 270.0]),
        (10.0, -90.0, [-10.0, 10.0, 270.0]),
        (-10.0, -90.0, [-10.0, -10.0, 90.0]),
        (0.0, 45.0, [0.0, 0.0, 45.0]),
        (10.0, 3780.0, [0.0, 20.0, 180.0]),
    ] {
        let mut turtle = Turtle::default();
        turtle.circle(radius, extent, &mut Canvas::default()).unwrap();
        assert_eq!(state(&turtle), expected, "circle {radius}, {extent}");
    }
}

#[test]
fn the_heading_never_reaches_360() {
    let mut turtle = Turtle::default();
    turtle.turn_left(-1e-13);
    assert_eq!(turtle.heading(), 0.0);
}

#[test]
fn a_fill_lies_under_its_outline_whose_colours_are_kept() {
    let (mut turtle, mut canvas) = (Turtle::default(), Canvas::default());
    turtle.begin_fill(Color::WHITE, &mut canvas);
    turtle.go_to(Point::new(10.0, 0.0), &mut canvas).unwrap();
    turtle.pen.color = RED;
    turtle.go_to(Point::new(0.0, 10.0), &mut canvas).unwrap();
    turtle.end_fill(&mut canvas).unwrap();
    let [Mark::Fill { .. }, Mark::Stroke { pen: first, .. }, Mark::Stroke { pen: second, .. }] =
        canvas.picture().marks()
    else {
        panic!("{:?}", canvas.picture());
    };
    assert_eq!([first.color, second.color], [Color::BLACK, RED]);
    assert!(turtle.end_fill(&mut canvas).is_err());
}

#[test]
fn clearing_voids_an_open_fill_and_spares_earlier_copies() {
    let (mut turtle, mut canvas) = (Turtle::default(), Canvas::default());
    turtle.begin_fill(RED, &mut canvas);
    turtle.circle(5.0, 360.0, &mut canvas).unwrap();
    let copy = Rc::clone(canvas.picture());
    canvas.clear();
    turtle.end_fill(&mut canvas).unwrap();
    assert!(canvas.picture().is_blank() && !copy.is_blank());
}

#[test]
fn the_world_has_an_edge_and_a_refused_move_changes_nothing() {
    let (mut turtle, mut canvas) = (Turtle::default(), Canvas::default());
    turtle.forward(FARTHEST, &mut canvas).unwrap();
    assert!(turtle.forward(1.0, &mut canvas).is_err());
    assert!(turtle.circle(f64::MAX, 90.0, &mut canvas).is_err());
    assert_eq!(state(&turtle), [FARTHEST, 0.0, 0.0]);
}
