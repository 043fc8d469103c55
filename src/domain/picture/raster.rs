//! Turning a picture into pixels.

use std::ops::Range;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::text::letter_shape;
use super::{
    Bitmap, Bounds, Color, Extent, Label, Mark, Pen, Picture, Point, Segment, Step, View, rough,
    segments,
};
use crate::common::{Result, Watch};

/// A PNG has two pixels for each of the SVG's, to be sharp on slides and dense screens,
/// as long as neither side passes [`SHARP_SIDE`].
const SHARPNESS: f64 = 2.0;
const SHARP_SIDE: usize = 4096;
/// Lines shorter than this many pixels are joined to the next, as nobody could see them.
const FINEST_DETAIL: f64 = 0.3;
/// The time to paint a path grows faster than its length, so long ones are painted in pieces.
const SEGMENTS_AT_ONCE: usize = 256;
/// The painter fails on shapes that reach many more pixels away, as they may in a fixed frame.
pub const FAR: f64 = 1e5;
/// How many lines of a rough stroke are remembered, so that a loop's later laps are skipped.
const MOST_REMEMBERED: usize = 1 << 14;

impl Picture {
    pub fn to_png(&self, watch: &Watch) -> Result<Vec<u8>> {
        if let Some(bitmap) = self.as_bitmap() {
            return bitmap.to_png(watch);
        }
        let view = View::of(self);
        let zoom = view.zoom_to_fit(SHARP_SIDE, SHARP_SIDE).min(SHARPNESS);
        self.render(view.zoomed(zoom), watch)?.to_png(watch)
    }

    pub fn render(&self, view: View, watch: &Watch) -> Result<Bitmap> {
        let mut raster = Raster::new(view, watch)?;
        raster.ground(self)?;
        self.marks().iter().try_for_each(|mark| raster.mark(self, mark))?;
        raster.to_bitmap()
    }
}

/// Pixels that marks are being painted on.
pub struct Raster<'a> {
    view: View,
    watch: &'a Watch,
    pixmap: Pixmap,
    /// Whether edges are blended with what lies beneath.
    pub smooth: bool,
    /// Whether speed matters more than round ends and exact edges.
    pub is_rough: bool,
}

impl<'a> Raster<'a> {
    pub fn new(view: View, watch: &'a Watch) -> Result<Self> {
        watch.reserve(noun!("this picture"), view.width as u64 * view.height as u64, 4)?;
        let pixmap = Pixmap::new(view.width as u32, view.height as u32)
            .ok_or_else(|| problem!("This picture is too big to be turned into pixels."))?;
        Ok(Self { view, watch, pixmap, smooth: true, is_rough: false })
    }

    /// Covers everything with the picture's background and bitmap.
    pub fn ground(&mut self, picture: &Picture) -> Result<()> {
        let [red, green, blue, alpha] = picture.background.rgba();
        self.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
        let Some(bitmap) = picture.as_bitmap() else { return Ok(()) };
        let View { width, height, .. } = self.view;
        for (y, row) in self.pixmap.pixels_mut().chunks_exact_mut(width).enumerate() {
            self.watch.check()?;
            for (x, pixel) in row.iter_mut().enumerate() {
                let [red, green, blue, alpha] = average(
                    bitmap,
                    covered(x, width, bitmap.width()),
                    covered(y, height, bitmap.height()),
                );
                *pixel = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            }
        }
        Ok(())
    }

    pub fn mark(&mut self, picture: &Picture, mark: &Mark) -> Result<()> {
        self.watch.check()?;
        if picture.is_cut() && picture.hides(Extent::of_mark(picture, mark).inked) {
            return Ok(());
        }
        match mark {
            Mark::Stroke { pen, outline } if self.is_rough => {
                self.rough_stroke(picture.outline(outline), *pen)?
            }
            Mark::Stroke { pen, outline } => {
                self.stroke(segments(picture.outline(outline)), *pen)?
            }
            Mark::Fill { color, outline, .. } => self.fill(picture.outline(outline), *color)?,
            Mark::Dot { color, centre, diameter } => self.dot(*centre, *diameter, *color)?,
            Mark::Label(label) => self.label(label)?,
        }
        Ok(())
    }

    /// Paints segments of which each starts where the last one ended.
    pub fn stroke(&mut self, segments: impl Iterator<Item = Segment>, pen: Pen) -> Result<()> {
        let width = self.view.thickness(pen.width).min(FAR) as f32;
        let stroke = Stroke {
            // Width 0 is a line of single pixels, which has no gaps even without blending.
            width: if self.smooth || width > 1.5 { width } else { 0.0 },
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let paint = self.paint(pen.color);
        let mut segments = segments.peekable();
        let view = self.view;
        let is_near = |it: &Segment| !is_far(&view, it.from) && !is_far(&view, it.to);
        while segments.peek().is_some() {
            self.watch.check()?;
            if let Some(far) = segments.next_if(|it| !is_near(it)) {
                self.far_stroke(far, pen, width.into())?;
            }
            let mut near = std::iter::from_fn(|| segments.next_if(is_near));
            if let Some(path) = self.trace(&mut near, SEGMENTS_AT_ONCE) {
                self.pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
        }
        Ok(())
    }

    /// Halves a segment until each part is either near or out of sight.
    fn far_stroke(&mut self, segment: Segment, pen: Pen, thickness: f64) -> Result<()> {
        let Bounds { low, high } = segment.bounds();
        let inked =
            Bounds::between(self.view.place(low), self.view.place(high)).grown(thickness / 2.0);
        if inked
            .meets(Bounds::between((0.0, 0.0), (self.view.width as f64, self.view.height as f64)))
        {
            self.stroke([segment.part(0.0, 0.5), segment.part(0.5, 1.0)].into_iter(), pen)?;
        }
        Ok(())
    }

    fn rough_stroke(&mut self, outline: &[Step], pen: Pen) -> Result<()> {
        let (view, mut painted) = (self.view, foldhash::HashSet::default());
        for segment in segments(outline) {
            self.watch.check()?;
            let [from, to] = [segment.from, segment.to].map(|end| view.place(end));
            let key = [from.x, from.y, to.x, to.y, segment.sweep].map(|it| (it * 2.0) as i32);
            if outline.len() > SEGMENTS_AT_ONCE {
                if painted.len() == MOST_REMEMBERED {
                    painted.clear();
                }
                if !painted.insert(key) {
                    continue;
                }
            }
            let pieces =
                if segment.is_straight() { 1 } else { from.distance(to).sqrt() as u8 / 2 + 1 };
            let mut from = from;
            let bends = (1..pieces).map(|it| segment.point_at(f64::from(it) / f64::from(pieces)));
            for to in bends.map(|bend| view.place(bend)).chain([to]) {
                rough::line(&mut self.pixmap, [from, to], view.thickness(pen.width), pen.color);
                from = to;
            }
        }
        Ok(())
    }

    fn dot(&mut self, centre: Point, diameter: f64, color: Color) -> Result<()> {
        /// In pixels. A smaller dot hardly differs from a square.
        const ROUND: f64 = 2.0;
        let place @ Point { x, y } = self.view.place(centre);
        let radius = self.view.dot_radius(diameter).max(if self.smooth { 0.0 } else { 0.75 });
        if self.is_rough && radius < ROUND {
            rough::line(&mut self.pixmap, [place; 2], radius, color);
        } else if radius > FAR {
            let start = centre + Point::new(diameter / 2.0, 0.0);
            let around = Step::around(centre, start, 360.0);
            self.fill(&Vec::from_iter([Step::straight(start)].into_iter().chain(around)), color)?;
        } else {
            self.fill_path(PathBuilder::from_circle(x as f32, y as f32, radius as f32), color);
        }
        Ok(())
    }

    pub fn to_bitmap(&self) -> Result<Bitmap> {
        let (pixels, width) = (self.pixmap.pixels(), self.view.width);
        Bitmap::painted(width, self.view.height, self.watch, |x, y| {
            let pixel = pixels[y * width + x].demultiply();
            Color::from_rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
        })
    }

    fn fill(&mut self, outline: &[Step], color: Color) -> Result<()> {
        if outline.len() <= SEGMENTS_AT_ONCE && !outline.iter().any(|it| is_far(&self.view, it.to))
        {
            self.fill_path(self.trace(&mut segments(outline), SEGMENTS_AT_ONCE), color);
        } else if let Some((area, mask)) =
            super::even_odd::mask(outline, &self.view, self.smooth, self.watch)?
        {
            let paint = self.paint(color);
            self.pixmap.fill_rect(area, &paint, Transform::identity(), Some(&mask));
        }
        Ok(())
    }

    fn fill_path(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = path {
            let paint = self.paint(color);
            self.pixmap.fill_path(&path, &paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    fn label(&mut self, label: &Label) -> Result<()> {
        let paint = self.paint(label.style.color);
        let size = (label.style.size * self.view.scale).min(FAR) as f32;
        for (letter, start) in label.letters() {
            self.watch.check()?;
            let Point { x, y } = self.view.place(start);
            let placing = Transform::from_row(size, 0.0, 0.0, -size, x as f32, y as f32);
            if let Some(shape) = letter_shape(letter).and_then(|shape| shape.transform(placing)) {
                self.pixmap.fill_path(
                    &shape,
                    &paint,
                    FillRule::Winding,
                    Transform::identity(),
                    None,
                );
            }
        }
        Ok(())
    }

    /// A path along the next segments, which stops once it has `most` visible ones.
    fn trace(&self, segments: &mut impl Iterator<Item = Segment>, most: usize) -> Option<Path> {
        let pixel = |point| {
            let Point { x, y } = self.view.place(point);
            (x as f32, y as f32)
        };
        let first = segments.next()?;
        let mut path = PathBuilder::new();
        let (mut traced, mut reached) = (first.from, first.from);
        let (x, y) = pixel(traced);
        path.move_to(x, y);
        for segment in std::iter::once(first).chain(segments) {
            reached = segment.to;
            if traced.distance(reached) * self.view.scale < FINEST_DETAIL {
                continue;
            }
            traced = reached;
            let (x, y) = pixel(reached);
            if segment.is_straight() {
                path.line_to(x, y);
            } else {
                let [(x1, y1), (x2, y2)] = segment.handles().map(pixel);
                path.cubic_to(x1, y1, x2, y2, x, y);
            }
            if path.len() > most {
                break;
            }
        }
        if traced != reached || path.len() == 1 {
            let (x, y) = pixel(reached);
            path.line_to(x, y);
        }
        path.finish()
    }

    fn paint(&self, color: Color) -> Paint<'static> {
        let mut paint = Paint { anti_alias: self.smooth, ..Paint::default() };
        paint.set_color_rgba8(color.red, color.green, color.blue, color.alpha);
        paint
    }
}

fn is_far(view: &View, point: Point) -> bool {
    let Point { x, y } = view.place(point);
    x.abs().max(y.abs()) > FAR
}

/// Which of `source` pixels lie under pixel `index` of `target` ones: always at least one.
fn covered(index: usize, target: usize, source: usize) -> Range<usize> {
    let edge = |index: usize| (index as u64 * source as u64 / target as u64) as usize;
    edge(index)..edge(index + 1).max(edge(index) + 1)
}

fn average(bitmap: &Bitmap, columns: Range<usize>, rows: Range<usize>) -> [u8; 4] {
    let count = columns.len() as u64 * rows.len() as u64;
    let mut sums = [0; 4];
    for y in rows {
        for x in columns.clone() {
            for (sum, part) in sums.iter_mut().zip(bitmap.get(x, y).rgba()) {
                *sum += u64::from(part);
            }
        }
    }
    sums.map(|sum| (sum / count) as u8)
}
