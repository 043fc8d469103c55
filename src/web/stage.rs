//! The turtles' work as records for the page's stage. `page/src/stage/records.ts` explains each.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use wasm_bindgen::prelude::wasm_bindgen;

use super::host;
use super::protocol::Event;
use super::protocol::Op;
use super::showing::Program;
use crate::common::Span;
use crate::domain::picture::{Anchor, Color, Framing, Mark, Pen, Picture, Point, Step};
use crate::domain::turtle::{Marker, Turtle};
use crate::library::pictures::SharedPicture;
use crate::library::pictures::audience::{Actor, Audience, Deed, Gait};

#[wasm_bindgen(js_namespace = zelvaStage)]
extern "C" {
    fn record(op: u8, x: f64, y: f64, z: f64, code: f64);
    #[wasm_bindgen(js_name = recordText)]
    fn record_text(text: &str);
    #[wasm_bindgen(js_name = isBehind)]
    fn is_stage_behind() -> bool;
}

const CODE_BASE: f64 = (1 << 26) as f64;
const DEFAULT_TURTLE: usize = 0;

/// What the page has been told, so that it gets only what is new.
#[derive(Default)]
pub struct Stage {
    program: Rc<OnceCell<Program>>,
    /// While a lesson runs, what its checks draw stays unseen.
    pub hides_checks: bool,
    /// Whether the canvas has changed unseen.
    is_stale: bool,
    sheet: Sheet,
    paper: Option<(Color, Framing)>,
    /// The address of the canvas's picture.
    picture: usize,
    /// By their addresses, which the weak references keep from being used again.
    turtles: BTreeMap<usize, (Weak<RefCell<Turtle>>, Marker)>,
    mover: Option<(usize, Color)>,
    code: f64,
    codes: BTreeMap<(u32, u32), f64>,
}

#[derive(Default)]
struct Sheet {
    number: u64,
    bytes: u64,
    marks: usize,
    /// Where the outline of the last mark ended. A stroke may grow.
    steps: usize,
    open_fills: Vec<usize>,
    pen: Option<Pen>,
    end: Option<Point>,
}

impl Audience for RefCell<Stage> {
    fn is_behind(&self) -> bool {
        is_stage_behind()
    }

    fn sees(&self, Deed { canvas, code, is_in_checks, actor }: Deed) {
        let stage = &mut *self.borrow_mut();
        if is_in_checks && stage.hides_checks {
            stage.is_stale = true;
            return;
        }
        stage.code = stage.number_of(code);
        let is_stale = std::mem::take(&mut stage.is_stale);
        let is_shorter = canvas.picture().bytes() < stage.sheet.bytes;
        if is_stale || is_shorter || canvas.sheet() != stage.sheet.number {
            stage.wipe(canvas.sheet());
        }
        match actor {
            Some(actor) if is_stale => {
                stage.act(Actor { gait: Gait::Leap, ..actor }, canvas.picture())
            }
            Some(actor) => stage.act(actor, canvas.picture()),
            None => drop(stage.catch_up(canvas.picture(), Op::Line)),
        }
    }

    fn sees_saving(&self) {
        host::send(Event::SavingDrawing);
    }
}

impl Stage {
    pub fn of(program: Rc<OnceCell<Program>>) -> Self {
        Self { program, ..Self::default() }
    }

    /// Tells whether the picture is the turtles' own, which then needs no showing elsewhere.
    pub fn shows(&mut self, shown: &SharedPicture) -> bool {
        if let (Some(&marker), None) = (shown.turtles.first(), self.mover) {
            self.act(Actor { turtle: None, marker, gait: Gait::Leap }, &shown.picture);
        }
        let is_canvas = !self.is_stale && Rc::as_ptr(&shown.picture).addr() == self.picture;
        is_canvas || !shown.turtles.is_empty()
    }

    /// For what a learner's functions drew for the checks, if the program itself drew nothing.
    pub fn fill_if_empty(&mut self, picture: &Picture) {
        if self.is_stale && self.sheet.marks == 0 {
            self.code = 0.0;
            self.catch_up(picture, Op::Line);
        }
    }

    /// Takes off the turtles that the program has let go of.
    pub fn sweep(&mut self) {
        self.turtles.retain(|&id, (turtle, _)| {
            let is_alive = id == DEFAULT_TURTLE || turtle.strong_count() > 0;
            if !is_alive {
                record(Op::Gone as u8, id as f64, 0.0, 0.0, 0.0);
                self.mover.take_if(|mover| mover.0 == id);
            }
            is_alive
        });
    }

    fn number_of(&mut self, code: Span) -> f64 {
        let Some(program) = self.program.get().filter(|it| it.source == code.source) else {
            return 0.0;
        };
        *self.codes.entry((code.start, code.end)).or_insert_with(|| {
            program.range_of(code).map_or(0.0, |it| it.from as f64 * CODE_BASE + it.to as f64)
        })
    }

    fn put(&self, op: Op, at: impl Into<Point>, z: f64) {
        let Point { x, y } = at.into();
        record(op as u8, x, y, z, self.code);
    }

    fn wipe(&mut self, number: u64) {
        self.sheet = Sheet { number, ..Sheet::default() };
        self.put(Op::Wipe, Point::default(), 0.0);
    }

    fn act(&mut self, Actor { turtle, marker, gait }: Actor, picture: &Picture) {
        let id = turtle.map_or(DEFAULT_TURTLE, |turtle| Rc::as_ptr(&turtle.0).addr());
        if self.mover.replace((id, marker.color)) != Some((id, marker.color)) {
            self.put(Op::Turtle, (id as f64, number(marker.color)), 0.0);
        }
        let (_, told) = self.turtles.entry(id).or_insert_with(|| {
            let weak = turtle.map_or(Weak::new(), |turtle| Rc::downgrade(&turtle.0));
            (weak, Turtle::default().marker())
        });
        let before = std::mem::replace(told, marker);
        let has_moved = marker.position != before.position;
        let turn = if let Gait::Turning(degrees) = gait { degrees } else { 0.0 };
        let walks = gait != Gait::Leap && (has_moved || turn != 0.0);
        let has_drawn = self.catch_up(picture, if walks { Op::Draw } else { Op::Line });
        if gait == Gait::Leap {
            return self.put(Op::Jump, marker.position, marker.heading);
        }
        if has_moved && !has_drawn {
            self.put(Op::Walk, marker.position, turn % 360.0);
        }
        let on_the_spot = match gait {
            Gait::Turning(_) if has_moved || has_drawn => 0.0,
            Gait::Turning(degrees) => degrees,
            _ if marker.heading == before.heading => return,
            _ => (marker.heading - before.heading + 540.0) % 360.0 - 180.0,
        };
        self.put(Op::Turn, (marker.heading, on_the_spot), 0.0);
    }

    /// Sends what is new in the picture, and tells whether there was any. Lines become `line`.
    fn catch_up(&mut self, picture: &Picture, line: Op) -> bool {
        self.picture = std::ptr::from_ref(picture).addr();
        let paper = (picture.background, picture.framing());
        if self.paper.replace(paper) != Some(paper) {
            let size = if let Framing::Fixed(it) = paper.1 { it.size() } else { Point::default() };
            self.put(Op::Paper, (number(paper.0), size.x), size.y);
        }
        if std::mem::replace(&mut self.sheet.bytes, picture.bytes()) == picture.bytes() {
            return false;
        }
        let (marks, known) = (picture.marks(), (self.sheet.marks, self.sheet.steps));
        if let Some(Mark::Stroke { pen, outline }) = marks[..known.0].last()
            && outline.end > known.1
        {
            self.stroke(*pen, picture.outline(&(known.1 - 1..outline.end)), line);
            self.sheet.steps = outline.end;
        }
        for place in known.0..marks.len() {
            self.add(picture, place, line);
        }
        self.sheet.marks = marks.len();
        if known == (self.sheet.marks, self.sheet.steps) {
            // Then the picture has grown by the outline of a fill.
            let open = &mut self.sheet.open_fills;
            let is_ended = |&at: &usize| matches!(&marks[at], Mark::Fill { outline, .. } if !outline.is_empty());
            if let Some(place) = open.iter().rposition(is_ended).map(|at| open.remove(at)) {
                self.end_fill(picture, place);
            }
        }
        true
    }

    fn add(&mut self, picture: &Picture, place: usize, line: Op) {
        match &picture.marks()[place] {
            Mark::Stroke { pen, outline } => {
                self.stroke(*pen, picture.outline(outline), line);
                self.sheet.steps = outline.end;
            }
            Mark::Fill { .. } => {
                // The page paints again from here when the fill ends, and then knows no pen.
                (self.sheet.pen, self.sheet.end) = (None, None);
                self.put(Op::BeginFill, (place as f64, 0.0), 0.0);
                self.end_fill(picture, place);
            }
            &Mark::Dot { color, centre, diameter } => {
                self.take_pen(Pen { color, width: self.sheet.pen.map_or(1.0, |pen| pen.width) });
                self.put(Op::Dot, centre, diameter);
            }
            Mark::Label(label) => {
                let width = match label.style.anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                self.take_pen(Pen { color: label.style.color, width });
                record_text(&label.text);
                self.put(Op::Text, label.at, label.style.size);
            }
        }
    }

    /// Or keeps it in mind, if it is still open.
    fn end_fill(&mut self, picture: &Picture, place: usize) {
        let Mark::Fill { color, outline, .. } = &picture.marks()[place] else { return };
        if outline.is_empty() {
            return self.sheet.open_fills.push(place);
        }
        self.sheet.end = None;
        self.outline(picture.outline(outline), Op::Corner);
        self.put(Op::EndFill, (place as f64, outline.len() as f64), number(*color));
        self.sheet.end = None;
    }

    fn stroke(&mut self, pen: Pen, steps: &[Step], line: Op) {
        self.take_pen(pen);
        self.outline(steps, line);
    }

    fn outline(&mut self, steps: &[Step], op: Op) {
        let [first, rest @ ..] = steps else { return };
        if self.sheet.end != Some(first.to) {
            self.put(Op::Start, first.to, 0.0);
        }
        rest.iter().for_each(|step| self.put(op, step.to, step.sweep));
        self.sheet.end = steps.last().map(|step| step.to);
    }

    fn take_pen(&mut self, pen: Pen) {
        if self.sheet.pen.replace(pen) != Some(pen) {
            self.put(Op::Pen, (number(pen.color), pen.width), 0.0);
        }
    }
}

fn number(Color { red, green, blue, alpha }: Color) -> f64 {
    u32::from_be_bytes([red, green, blue, alpha]).into()
}
