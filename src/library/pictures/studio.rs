//! The canvas of a program, and the turtles that draw on it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::SharedPicture;
use super::turtle::SharedTurtle;
use crate::common::Result;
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
        SharedPicture { picture: Rc::clone(self.canvas.picture()), turtles: Vec::new() }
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
    vm.refuse_in_odds("draw")?;
    if vm.state::<Studio>().canvas.picture().is_nearly_full() {
        let bytes = vm.state::<Studio>().canvas.picture().bytes();
        vm.watch().reserve("This drawing", bytes, 1)?;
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
    let Studio { canvas, default_turtle, .. } = changing_studio(vm)?;
    match who.0 {
        Some(turtle) => act(&mut turtle.0.borrow_mut(), canvas),
        None => act(default_turtle.get_or_insert_default(), canvas),
    }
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
    match (who.0, &vm.state::<Studio>().default_turtle) {
        (Some(turtle), _) => question(&turtle.0.borrow()),
        (None, Some(turtle)) => question(turtle),
        (None, None) => question(&Turtle::default()),
    }
}
