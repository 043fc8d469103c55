//! What a picture holds: marks in the order they were made, each covering the earlier ones.

use std::ops::Range;

use super::{Bitmap, Bounds, Color, Label, Point, Step};

/// Lines have round ends and round corners.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
}

impl Pen {
    pub const fn new(color: Color, width: f64) -> Self {
        Self { color, width }
    }
}

/// Outlines are ranges of one list of steps, so that a stroke needs no allocation of its own.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Stroke {
        pen: Pen,
        outline: Range<usize>,
    },
    /// An even-odd fill. It lies where it was begun, but appears after `marks_before` marks.
    Fill {
        color: Color,
        outline: Range<usize>,
        marks_before: usize,
    },
    Dot {
        color: Color,
        centre: Point,
        diameter: f64,
    },
    Label(Box<Label>),
}

/// How a picture's units become pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Framing {
    /// The content is brought to a pleasant size, however large or small it is.
    Fitted,
    /// A unit is a pixel, and the view is put around the content.
    TrueSize,
    /// A unit is a pixel, and the view is exactly this box.
    Fixed(Bounds),
}

/// The place in the order of marks that a fill will take once its outline is known.
#[derive(Debug, Clone, Copy)]
pub struct FillPlace(usize);

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    pub background: Color,
    /// What the picture shows, for readers who cannot see it.
    pub title: Option<String>,
    framing: Framing,
    /// An image is made of these pixels, and a drawing of marks.
    bitmap: Option<Bitmap>,
    marks: Vec<Mark>,
    steps: Vec<Step>,
}

impl Picture {
    pub fn new(framing: Framing) -> Self {
        let (marks, steps) = (Vec::new(), Vec::new());
        Self { background: Color::WHITE, title: None, framing, bitmap: None, marks, steps }
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    pub fn set_framing(&mut self, framing: Framing) {
        self.framing = framing;
    }

    /// Whether it is a drawing whose marks may reach beyond its edges.
    pub fn is_cut(&self) -> bool {
        matches!(self.framing, Framing::Fixed(_)) && self.bitmap.is_none()
    }

    /// Whether the box lies wholly outside a fixed frame.
    pub fn hides(&self, bounds: Bounds) -> bool {
        matches!(self.framing, Framing::Fixed(frame) if !frame.grown(1.0).meets(bounds))
    }

    /// As opposed to a chart, a diagram or an image.
    pub fn is_by_turtles(&self) -> bool {
        self.framing == Framing::Fitted || self.is_cut()
    }

    /// The pixels of an image; a drawing has none.
    #[inline]
    pub fn as_bitmap(&self) -> Option<&Bitmap> {
        self.bitmap.as_ref()
    }

    #[inline]
    pub fn as_bitmap_mut(&mut self) -> Option<&mut Bitmap> {
        self.bitmap.as_mut()
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn outline(&self, range: &Range<usize>) -> &[Step] {
        &self.steps[range.clone()]
    }

    pub fn is_blank(&self) -> bool {
        let is_unfinished =
            |mark: &Mark| matches!(mark, Mark::Fill { outline, .. } if outline.is_empty());
        self.bitmap.is_none() && self.marks.iter().all(is_unfinished)
    }

    /// Whether a few more marks could make the picture ask for as much memory again as it has.
    #[inline]
    pub fn is_nearly_full(&self) -> bool {
        const FEW: usize = 32;
        const SMALL: usize = 1 << 12;
        let is_full = |length: usize, capacity: usize| length > SMALL && capacity - length < FEW;
        is_full(self.steps.len(), self.steps.capacity())
            || is_full(self.marks.len(), self.marks.capacity())
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.steps[..]) + size_of_val(&self.marks[..])) as u64
    }

    /// Draws one step. It lengthens the last stroke where it can.
    #[inline]
    pub fn stroke(&mut self, from: Point, step: Step, pen: Pen) {
        if self.steps.last().is_none_or(|last| last.to != from) {
            self.steps.push(Step::straight(from));
        }
        let next = self.steps.len();
        self.steps.push(step);
        match self.marks.last_mut() {
            Some(Mark::Stroke { pen: last, outline }) if *last == pen && outline.end == next => {
                outline.end += 1;
            }
            _ => self.marks.push(Mark::Stroke { pen, outline: next - 1..next + 1 }),
        }
    }

    /// Keeps a place for a fill: over all that is drawn so far, and under all that follows.
    pub fn begin_fill(&mut self) -> FillPlace {
        let place = self.marks.len();
        self.marks.push(Mark::Fill { color: Color::BLACK, outline: 0..0, marks_before: place });
        FillPlace(place)
    }

    pub fn end_fill(&mut self, place: FillPlace, outline: &[Step], color: Color) {
        let start = self.steps.len();
        self.steps.extend_from_slice(outline);
        let marks_before = self.marks.len();
        self.marks[place.0] = Mark::Fill { color, outline: start..self.steps.len(), marks_before };
    }

    pub fn dot(&mut self, centre: impl Into<Point>, diameter: f64, color: Color) {
        self.marks.push(Mark::Dot { color, centre: centre.into(), diameter });
    }

    pub(super) fn add_label(&mut self, label: Label) {
        if !label.text.trim().is_empty() {
            self.marks.push(Mark::Label(Box::new(label)));
        }
    }
}

impl From<Bitmap> for Picture {
    fn from(bitmap: Bitmap) -> Self {
        let frame = Bounds::between((0.0, 0.0), (bitmap.width() as f64, bitmap.height() as f64));
        let empty = Self::new(Framing::Fixed(frame));
        Self { bitmap: Some(bitmap), background: Color::WHITE.with_alpha(0), ..empty }
    }
}
