//! Writing a picture as SVG, still or drawing itself.

use std::fmt::Write;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use svg::node::element::{Circle, Element, Image, Path, Rectangle, Title};
use svg::node::{Blob, Node, Text};

use super::path_data::PathData;
use super::timeline::Timeline;
use super::{
    Anchor, Bitmap, Color, Label, Mark, Motion, Pen, Picture, Point, Step, TextStyle, View,
    segments,
};
use crate::common::wording::{decimal_text, to_places};
use crate::common::{Result, Watch};

/// Long strokes are cut into elements of about this size, as XML readers refuse huge attributes.
const STEPS_IN_ELEMENT: usize = 4096;
const BYTES_IN_ELEMENT: usize = 1 << 15;
/// Marks that take less time than a screen shows appear in groups, which spares the browser.
const MOMENT_SECONDS: f64 = 0.04;
const FONTS: &str = "Noto Sans, Segoe UI, Helvetica, Arial, sans-serif";
/// Dashes and hiding are only in the key frames, so a viewer that cannot animate shows the end.
const ANIMATIONS: &str = "<style>\
    .zelva-draw{animation:zelva-draw linear backwards}\
    .zelva-appear{animation:zelva-appear 1ms backwards}\
    @keyframes zelva-draw{from{stroke-dasharray:1 2;stroke-dashoffset:1;visibility:hidden}\
    to{stroke-dasharray:1 2}}\
    @keyframes zelva-appear{from{visibility:hidden}}\
    </style>\n";

impl Picture {
    pub fn to_svg(&self, motion: Motion, watch: &Watch) -> Result<String> {
        let view = View::of(self);
        let mut writer = Writer {
            view: &view,
            watch,
            body: String::new(),
            path: PathData::new(&view, decimals_for(self, &view)),
            path_pen: None,
            moment: None,
        };
        writer.ground(self)?;
        // A page that stretches the outer element would show what lies beside the frame.
        if self.is_cut() {
            let View { width, height, .. } = view;
            let _ = writeln!(writer.body, r#"<svg width="{width}" height="{height}">"#);
        }
        match motion {
            Motion::Still => self.marks().iter().try_for_each(|mark| writer.mark(self, mark))?,
            Motion::Drawing { seconds } => {
                writer.animation(self, &Timeline::of(self, &view, seconds))?
            }
        }
        writer.end_moment();
        if self.is_cut() {
            writer.body.push_str("</svg>\n");
        }
        writer.body.pop();
        let document = svg::Document::new()
            .set("width", view.width)
            .set("height", view.height)
            .set("viewBox", (0, 0, view.width, view.height))
            .set("fill", "none")
            .set("fill-rule", "evenodd")
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .set("font-family", FONTS);
        watch.reserve(noun!("this SVG file"), writer.body.len() as u64, 1)?;
        let mut file = String::with_capacity(writer.body.len() + 512);
        let _ = writeln!(file, "{}", document.add(Blob::new(writer.body)));
        Ok(file)
    }
}

/// Enough decimals to keep the shape of a typical stroke when the viewer zooms in on it.
fn decimals_for(picture: &Picture, view: &View) -> u32 {
    let (mut count, mut length) = (0.0, 0.0);
    for mark in picture.marks() {
        if let Mark::Stroke { outline, .. } | Mark::Fill { outline, .. } = mark {
            for segment in segments(picture.outline(outline)) {
                count += 1.0;
                length += segment.from.distance(segment.to) * view.scale;
            }
        }
    }
    2 + u32::from(length < 0.5 * count) + u32::from(length < 0.05 * count)
}

struct Writer<'a> {
    view: &'a View,
    watch: &'a Watch,
    body: String,
    /// Strokes of one pen that wait to be written as one element.
    path: PathData<'a>,
    path_pen: Option<Pen>,
    /// The number of the moment whose group is open.
    moment: Option<u64>,
}

impl Writer<'_> {
    fn ground(&mut self, picture: &Picture) -> Result<()> {
        if let Some(title) = &picture.title {
            self.put(Title::new(Label::new(Point::default(), title, TextStyle::new(1.0)).text));
        }
        if picture.background.alpha > 0 {
            let paper = Rectangle::new().set("width", "100%").set("height", "100%");
            self.put(painted(paper, "fill", picture.background));
        }
        picture.as_bitmap().map_or(Ok(()), |bitmap| self.bitmap(bitmap))
    }

    fn bitmap(&mut self, bitmap: &Bitmap) -> Result<()> {
        let png = STANDARD.encode(bitmap.to_png(self.watch)?);
        let image = Image::new().set("width", self.view.width).set("height", self.view.height);
        let image =
            image.set("style", "image-rendering:pixelated").set("preserveAspectRatio", "none");
        // Every viewer knows `xlink:href`, and older Inkscape knows no other.
        let image = image.set("xmlns:xlink", "http://www.w3.org/1999/xlink");
        self.put(image.set("xlink:href", format!("data:image/png;base64,{png}")));
        Ok(())
    }

    fn animation(&mut self, picture: &Picture, timeline: &Timeline) -> Result<()> {
        self.body.push_str(ANIMATIONS);
        for (index, mark) in picture.marks().iter().enumerate() {
            let span = timeline.span(index, mark);
            match mark {
                Mark::Stroke { pen, outline } if span.end - span.start > MOMENT_SECONDS => {
                    self.growing_stroke(picture.outline(outline), *pen, span)?;
                }
                _ => {
                    self.begin_moment((span.end / MOMENT_SECONDS) as u64);
                    self.mark(picture, mark)?;
                }
            }
        }
        Ok(())
    }

    fn growing_stroke(&mut self, outline: &[Step], pen: Pen, span: Range<f64>) -> Result<()> {
        self.end_moment();
        let length = |steps| segments(steps).map(|segment| segment.length()).sum::<f64>();
        let pace = (span.end - span.start) / length(outline);
        let mut start = span.start;
        for piece in pieces(outline, STEPS_IN_ELEMENT) {
            self.check()?;
            let seconds = length(piece) * pace;
            self.path.add(piece);
            let timing = format!("animation-delay:{start:.3}s;animation-duration:{seconds:.3}s");
            let path = self.take_stroke(pen).set("class", "zelva-draw").set("pathLength", 1);
            self.put(path.set("style", timing));
            start += seconds;
        }
        Ok(())
    }

    fn begin_moment(&mut self, moment: u64) {
        if self.moment != Some(moment) {
            self.end_moment();
            self.moment = Some(moment);
            let delay = moment as f64 * MOMENT_SECONDS;
            let _ = writeln!(
                self.body,
                r#"<g class="zelva-appear" style="animation-delay:{delay:.2}s">"#
            );
        }
    }

    fn end_moment(&mut self) {
        self.end_stroke();
        if self.moment.take().is_some() {
            self.body.push_str("</g>\n");
        }
    }

    fn mark(&mut self, picture: &Picture, mark: &Mark) -> Result<()> {
        self.check()?;
        if !matches!(mark, Mark::Stroke { pen, .. } if self.path_pen == Some(*pen)) {
            self.end_stroke();
        }
        match mark {
            Mark::Stroke { pen, outline } => self.stroke(picture.outline(outline), *pen)?,
            Mark::Fill { outline, .. } if outline.is_empty() => {}
            Mark::Fill { color, outline, .. } => {
                self.path.add(picture.outline(outline));
                let path = Path::new().set("d", self.path.take());
                self.put(painted(path, "fill", *color));
            }
            Mark::Dot { color, centre, diameter } => {
                let Point { x, y } = self.view.place(*centre);
                let radius = self.view.dot_radius(*diameter);
                let dot =
                    Circle::new().set("cx", short(x)).set("cy", short(y)).set("r", short(radius));
                self.put(painted(dot, "fill", *color));
            }
            Mark::Label(label) => self.label(label),
        }
        Ok(())
    }

    fn stroke(&mut self, outline: &[Step], pen: Pen) -> Result<()> {
        for piece in pieces(outline, STEPS_IN_ELEMENT) {
            self.check()?;
            self.path.add(piece);
            self.path_pen = Some(pen);
            // See-through strokes darken where they cross only if they are separate elements.
            if self.path.len() > BYTES_IN_ELEMENT || !pen.color.is_opaque() {
                self.end_stroke();
            }
        }
        Ok(())
    }

    fn end_stroke(&mut self) {
        if let Some(pen) = self.path_pen.take() {
            let path = self.take_stroke(pen);
            self.put(path);
        }
    }

    fn take_stroke(&mut self, pen: Pen) -> Path {
        let width = short(self.view.thickness(pen.width));
        painted(
            Path::new().set("d", self.path.take()).set("stroke-width", width),
            "stroke",
            pen.color,
        )
    }

    fn label(&mut self, label: &Label) {
        let Point { x, y } = self.view.place(label.at);
        // The crate's own text element would put line breaks around the words.
        let mut text = Element::new("text");
        text.append(Text::new(label.text.as_str()));
        text.assign("x", short(x));
        text.assign("y", short(y));
        text.assign("font-size", short(label.style.size * self.view.scale));
        match label.style.anchor {
            Anchor::Start => {}
            Anchor::Middle => text.assign("text-anchor", "middle"),
            Anchor::End => text.assign("text-anchor", "end"),
        }
        if label.text.split(' ').any(str::is_empty) {
            text.assign("xml:space", "preserve");
        }
        self.put(painted(text, "fill", label.style.color));
    }

    fn put(&mut self, element: impl Node) {
        let _ = writeln!(self.body, "{element}");
    }

    fn check(&self) -> Result<()> {
        self.watch.check()?;
        if self.body.capacity() - self.body.len() < 4 * BYTES_IN_ELEMENT {
            self.watch.reserve(noun!("this SVG file"), self.body.len() as u64, 1)?;
        }
        Ok(())
    }
}

/// An outline cut into runs of at most `most` segments, each starting where the last ended.
fn pieces(outline: &[Step], most: usize) -> impl Iterator<Item = &[Step]> {
    let starts = (0..outline.len().saturating_sub(1)).step_by(most);
    starts.map(move |start| &outline[start..outline.len().min(start + most + 1)])
}

fn painted<Shape: Node>(mut element: Shape, part: &str, color: Color) -> Shape {
    element.assign(part, color.code());
    if !color.is_opaque() {
        element.assign(format!("{part}-opacity"), short(f64::from(color.alpha) / 255.0));
    }
    element
}

fn short(number: f64) -> String {
    decimal_text(to_places(number, 2))
}
