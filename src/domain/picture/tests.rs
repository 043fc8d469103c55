//! Pictures as they come out in files.

use super::*;
use crate::common::{Stop, Watch};

const RED: Color = Color::hex(0xff0000);
const PEN: Pen = Pen::new(Color::BLACK, 2.0);

fn color_at(picture: &Picture, x: f64, y: f64) -> Color {
    let view = View::of(picture);
    let pixel = view.place(Point::new(x, y));
    picture.render(view, &Watch::default()).unwrap().get(pixel.x as usize, pixel.y as usize)
}

fn svg_of(picture: &Picture, motion: Motion) -> String {
    picture.to_svg(motion, &Watch::default()).unwrap()
}

/// A five-pointed star, each of whose sides is drawn in `pieces` parts.
fn star(pieces: u32) -> Picture {
    let tip = |number: u32| Point::towards(f64::from(90 + 144 * number)) * 50.0;
    let corners: Vec<_> = (0..5 * pieces)
        .map(|at| {
            let side = Segment { from: tip(at / pieces), to: tip(at / pieces + 1), sweep: 0.0 };
            side.point_at(f64::from(at % pieces) / f64::from(pieces))
        })
        .collect();
    let mut picture = Picture::new(Framing::TrueSize);
    picture.polygon(&corners, Style::filled(RED));
    picture
}

#[test]
fn a_later_fill_covers_an_earlier_outline_but_not_its_own() {
    let mut picture = Picture::new(Framing::TrueSize);
    picture.line((-50.0, 0.0), (50.0, 0.0), PEN);
    picture.circle((0.0, 0.0), 20.0, Style::filled(RED).with_edge(Pen::new(Color::BLACK, 6.0)));
    assert_eq!(color_at(&picture, 0.0, 0.0), RED);
    assert_eq!(color_at(&picture, 0.0, 19.0), Color::BLACK);
    assert_eq!(color_at(&picture, 40.0, 0.0), Color::BLACK);
}

#[test]
fn short_and_long_outlines_are_filled_alike_by_the_even_odd_rule() {
    let [short, long] = [star(1), star(200)].map(|star| {
        assert_eq!(color_at(&star, 0.0, 0.0), Color::WHITE);
        assert_eq!(color_at(&star, 0.0, 30.0), RED);
        star.render(View::of(&star), &Watch::default()).unwrap()
    });
    assert!(short.colors().zip(long.colors()).all(|(a, b)| a.green.abs_diff(b.green) < 80));
}

#[test]
fn joined_lines_and_arcs_become_one_short_path() {
    let mut picture = Picture::new(Framing::Fixed(Bounds::between((0.0, 0.0), (100.0, 100.0))));
    picture.polyline(&[(10.0, 10.0).into(), (60.0, 10.0).into(), (60.0, 30.5).into()], PEN);
    picture.stroke(Point::new(60.0, 30.5), Step { to: Point::new(50.0, 40.5), sweep: 90.0 }, PEN);
    let svg = svg_of(&picture, Motion::Still);
    assert!(svg.contains(r#"d="M10 90l50 0 0-20.5a10 10 0 0 0-10-10""#), "{svg}");
}

#[test]
fn text_stays_text_in_svg_and_is_inked_in_png() {
    let mut picture = Picture::new(Framing::TrueSize);
    picture.title = Some("</title>\u{1}".into());
    picture.text((0.0, 0.0), "<b>a & ž</b>\u{7}", TextStyle::new(30.0).colored(RED));
    let svg = svg_of(&picture, Motion::Still);
    assert!(
        svg.contains("&lt;b&gt;a &amp; ž&lt;/b&gt; <") && svg.contains("&lt;/title&gt; <"),
        "{svg}"
    );
    let watch = Watch::default();
    let png = Bitmap::decode(&picture.to_png(&watch).unwrap(), &watch).unwrap();
    assert!(png.colors().filter(|&color| color == RED).count() > 1000);
}

#[test]
fn an_animated_svg_draws_in_order_and_fills_last() {
    let mut picture = Picture::new(Framing::TrueSize);
    let place = picture.begin_fill();
    let corners = [(0.0, 0.0), (80.0, 0.0), (80.0, 100.0)].map(Point::from);
    picture.line(corners[0], corners[1], PEN);
    picture.line(corners[1], corners[2], Pen::new(RED, 2.0));
    picture.end_fill(place, &corners.map(Step::straight), RED);
    let svg = svg_of(&picture, Motion::Drawing { seconds: Some(10.0) });
    let delays: Vec<_> = svg.split("animation-delay:").skip(1).map(|rest| &rest[..4]).collect();
    assert_eq!(delays, ["10.0", "1.00", "5.00"]);
    assert!(!svg.contains("script"));
}

#[test]
fn a_blank_picture_can_be_saved() {
    let picture = Picture::new(Framing::Fitted);
    assert!(svg_of(&picture, Motion::Drawing { seconds: None }).ends_with("</svg>\n"));
    assert_eq!(color_at(&picture, 0.0, 0.0), Color::WHITE);
}

#[test]
fn writing_can_be_stopped() {
    let watch = Watch::default();
    watch.raise(Stop::Interrupted);
    assert!(star(1).to_svg(Motion::Still, &watch).is_err());
    assert!(star(1).to_png(&watch).is_err());
}
