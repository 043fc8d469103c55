//! Lines without blended edges, for the preview of a huge drawing: a few steps for each pixel.

use tiny_skia::{ColorU8, Pixmap, PremultipliedColorU8};

use super::{Color, Point};

/// Paints a line between two places in pixels. Its ends are square.
pub fn line(pixmap: &mut Pixmap, ends: [Point; 2], thickness: f64, color: Color) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    // A steep line is painted as a flat one, on paper whose axes are swapped.
    let is_steep = (ends[1].y - ends[0].y).abs() > (ends[1].x - ends[0].x).abs();
    let [a, b] = ends.map(|end| if is_steep { Point::new(end.y, end.x) } else { end });
    let (from, to) = if a.x <= b.x { (a, b) } else { (b, a) };
    let (sizes, strides) =
        if is_steep { ([height, width], [width, 1]) } else { ([width, height], [1, width]) };
    let slope = if from.x < to.x { (to.y - from.y) / (to.x - from.x) } else { 0.0 };
    let span = (thickness * (1.0 + slope * slope).sqrt() + 0.5).max(1.0) as i64;
    let cap = (thickness - 1.0).max(0.0) / 2.0;
    let [red, green, blue, alpha] = color.rgba();
    let ink = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    let pixels = pixmap.pixels_mut();
    for along in (from.x - cap) as usize..((to.x + cap + 1.0) as usize).min(sizes[0]) {
        let middle = from.y + slope * ((along as f64 + 0.5).max(from.x).min(to.x) - from.x);
        // Casting rounds towards zero, so it is done on the side of the span that is positive.
        let end = (middle + (span + 1) as f64 / 2.0) as i64;
        for across in (end - span).max(0)..end.min(sizes[1] as i64) {
            let pixel = &mut pixels[along * strides[0] + across as usize * strides[1]];
            *pixel = if alpha == u8::MAX { ink } else { over(ink, *pixel) };
        }
    }
}

fn over(ink: PremultipliedColorU8, paper: PremultipliedColorU8) -> PremultipliedColorU8 {
    let through = u16::from(u8::MAX - ink.alpha());
    let mixed = |part: fn(PremultipliedColorU8) -> u8| {
        part(ink) + (u16::from(part(paper)) * through / 255) as u8
    };
    type Pixel = PremultipliedColorU8;
    let [red, green, blue, alpha] =
        [Pixel::red, Pixel::green, Pixel::blue, Pixel::alpha].map(mixed);
    Pixel::from_rgba(red, green, blue, alpha).unwrap_or(ink)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_covers_the_pixels_on_its_way_and_is_cut_at_the_edges() {
        let painted = |from: (f64, f64), to: (f64, f64), thickness| {
            let mut pixmap = Pixmap::new(4, 3).unwrap();
            line(&mut pixmap, [from.into(), to.into()], thickness, Color::BLACK);
            let signs = pixmap.pixels().iter().map(|it| if it.alpha() > 0 { '#' } else { '.' });
            Vec::from_iter(signs).chunks(4).map(String::from_iter).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(painted((2.5, 2.5), (0.5, 0.5), 0.8), "#... .#.. ..#.");
        assert_eq!(painted((1.5, -1e12), (1.5, 1e12), 1.0), ".#.. .#.. .#..");
        assert_eq!(painted((-9.0, 1.0), (9.0, 1.0), 2.0), "#### #### ....");
        assert_eq!(painted((-9.0, -0.5), (9.0, -0.5), 1.0), ".... .... ....");
    }
}
