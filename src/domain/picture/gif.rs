//! Writing GIF files: one picture, a picture that draws itself, or a list of frames.

use std::ops::Range;

use super::bitmap::unwritable;
use super::timeline::Timeline;
use super::{
    Bitmap, Color, Extent, Mark, Motion, Palette, Picture, Raster, Segment, View, segments,
};
use crate::common::{Result, Watch};

/// Times are in hundredths of a second. Browsers slow down frames shorter than two.
const SHORTEST_DELAY: u16 = 2;
const DRAWING_DELAY: u16 = 5;
const LIST_DELAY: u16 = 10;
/// How long the finished drawing stays before it starts again.
const FINAL_DELAY: u16 = 250;
/// A longer animation gets longer frames rather than more, which bounds the time to write it.
const MOST_DRAWING_FRAMES: f64 = 200.0;

impl Picture {
    pub fn to_gif(&self, motion: Motion, watch: &Watch) -> Result<Vec<u8>> {
        match motion {
            Motion::Drawing { seconds } if !self.marks().is_empty() => {
                self.drawing_gif(seconds, watch)
            }
            _ => frames_to_gif(&[self], None, watch),
        }
    }

    fn drawing_gif(&self, seconds: Option<f64>, watch: &Watch) -> Result<Vec<u8>> {
        let view = View::of(self);
        let timeline = Timeline::of(self, &view, seconds);
        let hundredths = timeline.seconds() * 100.0;
        let frames =
            (hundredths / f64::from(DRAWING_DELAY)).ceil().clamp(1.0, MOST_DRAWING_FRAMES) as u32;
        let mut film = Film::new(view.width, view.height, watch)?;
        let mut raster = Raster::new(view, watch)?;
        raster.ground(self)?;
        let mut shown = f64::NEG_INFINITY;
        for frame in 1..frames {
            let now = timeline.seconds() * f64::from(frame) / f64::from(frames);
            self.paint_during(&mut raster, &timeline, shown..now)?;
            film.add(&raster.to_bitmap()?, delay(hundredths / f64::from(frames)))?;
            shown = now;
        }
        film.add(&self.render(view, watch)?, FINAL_DELAY)?;
        film.finish()
    }

    /// Adds what is drawn during `time` to a raster that shows everything before it.
    fn paint_during(
        &self,
        raster: &mut Raster,
        timeline: &Timeline,
        mut time: Range<f64>,
    ) -> Result<()> {
        let spans = || {
            self.marks().iter().enumerate().map(|(index, mark)| (mark, timeline.span(index, mark)))
        };
        // A fill goes under lines that are there already, so everything is painted again.
        if spans().any(|(mark, span)| matches!(mark, Mark::Fill { .. }) && time.contains(&span.end))
        {
            raster.ground(self)?;
            time.start = f64::NEG_INFINITY;
        }
        for (mark, span) in
            spans().filter(|(_, span)| span.end >= time.start && span.start < time.end)
        {
            match mark {
                Mark::Stroke { pen, outline } if !span.is_empty() => {
                    let outline = self.outline(outline);
                    let length: f64 = segments(outline).map(Segment::length).sum();
                    let reached =
                        |second: f64| (second - span.start) / (span.end - span.start) * length;
                    raster.stroke(
                        stretch(segments(outline), reached(time.start)..reached(time.end)),
                        *pen,
                    )?;
                }
                _ => raster.mark(self, mark)?,
            }
        }
        Ok(())
    }
}

/// The part of a line that lies between two distances from its start.
fn stretch(
    segments: impl Iterator<Item = Segment>,
    wanted: Range<f64>,
) -> impl Iterator<Item = Segment> {
    let Range { start, end } = wanted;
    let measured = segments.scan(0.0, |travelled, segment| {
        let before = *travelled;
        *travelled += segment.length();
        Some((segment, before, *travelled))
    });
    measured
        .take_while(move |&(_, before, _)| before < end)
        .filter(move |&(_, before, after)| after > start && after > before)
        .map(move |(segment, before, after)| {
            let share = |distance: f64| ((distance - before) / (after - before)).clamp(0.0, 1.0);
            segment.part(share(start), share(end))
        })
}

/// A film of the pictures, `seconds` long. Drawings share one view, so that it does not jump.
pub fn frames_to_gif(frames: &[&Picture], seconds: Option<f64>, watch: &Watch) -> Result<Vec<u8>> {
    let Some(extent) = frames.iter().map(|frame| Extent::of(frame)).reduce(Extent::join) else {
        bail!("A GIF needs at least one picture, but this list is empty.");
    };
    let view_of = |frame: &Picture| View::showing(frame.framing(), extent);
    let longest = |side: fn(View) -> usize| {
        frames.iter().map(|frame| side(view_of(frame))).max().unwrap_or(1)
    };
    let mut film = Film::new(longest(|view| view.width), longest(|view| view.height), watch)?;
    let delay = seconds.map_or(LIST_DELAY, |seconds| delay(seconds * 100.0 / frames.len() as f64));
    for (done, frame) in frames.iter().enumerate() {
        watch.progress(msg!("Making the GIF"), done as u64, Some(frames.len() as u64))?;
        match frame.as_bitmap() {
            Some(bitmap) => film.add(bitmap, delay)?,
            None => film.add(&frame.render(view_of(frame), watch)?, delay)?,
        }
    }
    film.finish()
}

fn delay(hundredths: f64) -> u16 {
    (hundredths.round() as u16).max(SHORTEST_DELAY)
}

/// A GIF in the making. Each frame holds only the pixels that changed.
struct Film<'a> {
    encoder: gif::Encoder<Vec<u8>>,
    watch: &'a Watch,
    /// Starts out transparent, so that every pixel of the first frame counts as changed.
    screen: Bitmap,
}

impl<'a> Film<'a> {
    fn new(width: usize, height: usize, watch: &'a Watch) -> Result<Self> {
        let screen = Bitmap::new(width, height, Color::WHITE.with_alpha(0), watch)?;
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(unwritable)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(unwritable)?;
        Ok(Self { encoder, watch, screen })
    }

    fn add(&mut self, bitmap: &Bitmap, delay: u16) -> Result<()> {
        let changes = self.show(bitmap)?;
        let span = |of: fn(&Change) -> u16| {
            let (first, last) = (changes.iter().map(of).min(), changes.iter().map(of).max());
            first.zip(last).map_or((0, 1), |(first, last)| (first, last - first + 1))
        };
        let ((left, width), (top, height)) = (span(|change| change.x), span(|change| change.y));
        let area = usize::from(width) * usize::from(height);
        let has_holes = changes.len() < area;
        let palette =
            Palette::of(changes.iter().map(|change| change.color), 256 - usize::from(has_holes));
        let mut colors: Vec<u8> = palette.colors().iter().flat_map(|color| color.rgb()).collect();
        let hole = has_holes.then_some(palette.colors().len() as u8);
        colors.extend(hole.iter().flat_map(|_| Color::WHITE.rgb()));

        let mut indices = vec![hole.unwrap_or_default(); area];
        for Change { x, y, color } in changes {
            indices[usize::from(y - top) * usize::from(width) + usize::from(x - left)] =
                palette.index(color);
        }
        let frame = gif::Frame::from_palette_pixels(width, height, indices, colors, hole);
        let frame = gif::Frame { left, top, delay, dispose: gif::DisposalMethod::Keep, ..frame };
        self.encoder.write_frame(&frame).map_err(unwritable)
    }

    /// Puts the bitmap on the screen, with white wherever it is too small or see-through.
    fn show(&mut self, bitmap: &Bitmap) -> Result<Vec<Change>> {
        let (width, height) = (self.screen.width(), self.screen.height());
        self.watch.reserve(
            noun!("this GIF"),
            width as u64 * height as u64,
            2 * size_of::<Change>(),
        )?;
        let mut changes = Vec::new();
        for y in 0..height {
            self.watch.check()?;
            for x in 0..width {
                let is_inside = x < bitmap.width() && y < bitmap.height();
                let color = if is_inside { bitmap.get(x, y).on_white() } else { Color::WHITE };
                if color != self.screen.get(x, y) {
                    self.screen.set(x, y, color);
                    changes.push(Change { x: x as u16, y: y as u16, color });
                }
            }
        }
        Ok(changes)
    }

    fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(unwritable)
    }
}

struct Change {
    x: u16,
    y: u16,
    color: Color,
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;

    use super::*;
    use crate::domain::picture::{Framing, Pen, Point, Style};

    fn decoded_frames(file: Vec<u8>) -> Vec<image::RgbaImage> {
        let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(file)).unwrap();
        decoder.into_frames().map(|frame| frame.unwrap().into_buffer()).collect()
    }

    #[test]
    fn up_to_256_colours_stay_exact_and_more_stay_near() {
        let watch = Watch::default();
        for (side, allowed_error) in [(16, 0), (60, 16)] {
            let bitmap = Bitmap::painted(side, side, &watch, |x, y| {
                Color::opaque([x as u8 * 3, y as u8 * 3, 9])
            })
            .unwrap();
            let file = Picture::from(bitmap.clone()).to_gif(Motion::Still, &watch).unwrap();
            let read = Bitmap::decode(&file, &watch).unwrap();
            let errors = read
                .colors()
                .zip(bitmap.colors())
                .map(|(a, b)| a.red.abs_diff(b.red).max(a.green.abs_diff(b.green)));
            assert!(errors.max().unwrap() <= allowed_error);
        }
    }

    #[test]
    fn a_line_grows_from_frame_to_frame() {
        let mut picture = Picture::new(Framing::TrueSize);
        picture.line((0.0, 0.0), (100.0, 0.0), Pen::new(Color::BLACK, 2.0));
        let file =
            picture.to_gif(Motion::Drawing { seconds: Some(0.2) }, &Watch::default()).unwrap();
        let inked =
            |frame: &image::RgbaImage| frame.pixels().filter(|pixel| pixel[0] < 128).count() / 10;
        assert_eq!(decoded_frames(file).iter().map(inked).collect::<Vec<_>>(), [5, 10, 15, 20]);
    }

    #[test]
    fn frames_share_a_view_and_may_repeat() {
        let [left, right] = [0.0, 50.0].map(|x| {
            let mut picture = Picture::new(Framing::TrueSize);
            picture.circle(Point::new(x, 0.0), 5.0, Style::filled(Color::BLACK));
            picture
        });
        let frames = decoded_frames(
            frames_to_gif(&[&left, &left, &right], None, &Watch::default()).unwrap(),
        );
        let reds: Vec<_> =
            frames.iter().map(|frame| [frame[(21, 21)][0], frame[(71, 21)][0]]).collect();
        assert_eq!(reds, [[0, 255], [0, 255], [255, 0]]);
    }
}
