//! The canvas of a program, and the turtles that draw on it.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use super::SharedPicture;
use super::audience::{Gait, perform};
use super::turtle::SharedTurtle;
use crate::common::Result;
use crate::domain::picture::Picture;
use crate::domain::turtle::{Canvas, Marker, Turtle};
use crate::runtime::{Leading, Vm};

/// The turtle that a command is given to, or none for the default one.
pub type Who<'a> = Leading<&'a SharedTurtle>;

#[derive(Default)]
pub struct Studio {
    pub(super) canvas: Canvas,
    /// Made by its first command, so that it is not shown to those who use only their own.
    default_turtle: Option<Turtle>,
    other_turtles: Vec<Weak<RefCell<Turtle>>>,
    changes: u64,
    pub(super) was_saved: bool,
    grading: Option<Grading>,
}

/// While checks run, they and the submission take turns at one canvas.
#[derive(Default)]
struct Grading {
    /// The canvas still shows what the submission's top level drew.
    is_left_over: bool,
    by_top_level: Option<Rc<Picture>>,
    submission_drew_last: bool,
    /// The canvas as the submission last left it.
    by_submission: Option<Rc<Picture>>,
    /// Of the first check that failed for a picture: that picture beside the wanted one.
    comparison: Rc<OnceCell<Rc<Picture>>>,
}

impl Studio {
    /// A number that grows whenever the drawing or a turtle may have changed.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Whether something is drawn, and the program never saved a drawing.
    pub fn has_unsaved_drawing(&self) -> bool {
        !self.was_saved && !self.canvas.picture().is_blank()
    }

    /// The drawing so far. Nothing is copied.
    pub fn drawing(&self) -> SharedPicture {
        Rc::clone(self.canvas.picture()).into()
    }

    /// The same, with the turtles that are still in use marked on it.
    pub fn scene(&self) -> SharedPicture {
        let others = self
            .other_turtles
            .iter()
            .filter_map(Weak::upgrade)
            .map(|turtle| turtle.borrow().marker());
        let mut turtles: Vec<Marker> =
            self.default_turtle.iter().map(Turtle::marker).chain(others).collect();
        if turtles.is_empty() && self.canvas.picture().is_blank() {
            turtles.push(Turtle::default().marker());
        }
        SharedPicture { turtles, ..self.drawing() }
    }

    /// Checks can look at what is drawn, but the next command starts on an empty canvas, so that
    /// a demonstration at the top level of a submission spoils nothing.
    pub fn begin_checks(&mut self) {
        self.grading = Some(Grading {
            is_left_over: true,
            by_top_level: self.unless_blank(),
            ..Grading::default()
        });
    }

    fn unless_blank(&self) -> Option<Rc<Picture>> {
        Some(self.canvas.picture()).filter(|picture| !picture.is_blank()).cloned()
    }

    /// What the submission drew as a script, or else for the checks.
    pub fn drawing_of_submission(&self) -> Option<Rc<Picture>> {
        let Some(grading) = &self.grading else { return self.unless_blank() };
        grading.by_top_level.clone().or_else(|| self.drawing_for_checks())
    }

    /// What the submission's functions drew when the checks called them.
    pub fn drawing_for_checks(&self) -> Option<Rc<Picture>> {
        let grading = self.grading.as_ref()?;
        let latest = self.unless_blank().filter(|_| grading.submission_drew_last);
        latest.or_else(|| grading.by_submission.clone())
    }

    /// Where a failed check leaves its comparison, once checks have begun.
    pub fn comparison(&self) -> Option<&Rc<OnceCell<Rc<Picture>>>> {
        self.grading.as_ref().map(|grading| &grading.comparison)
    }

    #[cold]
    fn take_turn(&mut self, is_submission: bool) {
        let kept = if is_submission { None } else { self.drawing_for_checks() };
        let Some(grading) = &mut self.grading else { return };
        if std::mem::take(&mut grading.is_left_over) {
            (self.canvas, self.default_turtle) = Default::default();
        }
        grading.submission_drew_last = is_submission;
        if kept.is_some() {
            grading.by_submission = kept;
        }
    }

    pub(super) fn adopt(&mut self, turtle: Turtle) -> SharedTurtle {
        if self.other_turtles.len() == self.other_turtles.capacity() {
            self.other_turtles.retain(|turtle| turtle.strong_count() > 0);
            self.other_turtles.reserve(self.other_turtles.len());
        }
        let turtle = Rc::new(RefCell::new(turtle));
        self.other_turtles.push(Rc::downgrade(&turtle));
        SharedTurtle(turtle)
    }
}

/// The studio, for a change that `odds` could not undo.
#[inline]
pub fn changing_studio(vm: &mut Vm) -> Result<&mut Studio> {
    vm.refuse_in_odds(msg!("A function inside `odds` cannot draw."))?;
    if vm.tested.submission.is_some() {
        let is_submission = vm.is_in_submission();
        vm.state::<Studio>().take_turn(is_submission);
    }
    if vm.state::<Studio>().canvas.picture().is_nearly_full() {
        let bytes = vm.state::<Studio>().canvas.picture().bytes();
        vm.watch().reserve(noun!("this drawing"), bytes, 1)?;
    }
    let studio = vm.state::<Studio>();
    studio.changes += 1;
    Ok(studio)
}

#[inline]
pub fn command(
    vm: &mut Vm,
    who: Who,
    act: impl FnOnce(&mut Turtle, &mut Canvas) -> Result<()>,
) -> Result<()> {
    moving(vm, who, Gait::Plain, act)
}

#[inline]
pub fn moving(
    vm: &mut Vm,
    who: Who,
    gait: Gait,
    act: impl FnOnce(&mut Turtle, &mut Canvas) -> Result<()>,
) -> Result<()> {
    perform(vm, Some((who.0, gait)), |vm| {
        let Studio { canvas, default_turtle, .. } = changing_studio(vm)?;
        match who.0 {
            Some(turtle) => act(&mut turtle.0.borrow_mut(), canvas),
            None => act(default_turtle.get_or_insert_default(), canvas),
        }
    })
}

/// A command to the paper, which involves no turtle.
pub fn on_canvas(vm: &mut Vm, change: impl FnOnce(&mut Canvas)) -> Result<()> {
    perform(vm, None, |vm| changing_studio(vm).map(|studio| change(&mut studio.canvas)))
}

/// A command that draws nothing and cannot fail.
#[inline]
pub fn adjust(vm: &mut Vm, who: Who, change: impl FnOnce(&mut Turtle)) -> Result<()> {
    command(vm, who, |turtle, _| {
        change(turtle);
        Ok(())
    })
}

pub fn ask<T>(vm: &mut Vm, who: Who, question: impl FnOnce(&Turtle) -> T) -> T {
    if vm.is_in_submission()
        && vm.state::<Studio>().grading.as_ref().is_some_and(|it| it.is_left_over)
    {
        vm.state::<Studio>().take_turn(true);
    }
    match (who.0, &vm.state::<Studio>().default_turtle) {
        (Some(turtle), _) => question(&turtle.0.borrow()),
        (None, Some(turtle)) => question(turtle),
        (None, None) => question(&Turtle::default()),
    }
}
