//! The picture that a lesson asks for, which is whatever its solution draws.

use std::rc::Rc;

use super::{CHECKS, Lesson, SOLUTION};
use crate::common::{Diagnostic, Result};
use crate::domain::picture::Picture;
use crate::library::showing::{LastPicture, Leaves, Purpose, Shown};
use crate::runtime::{Platform, Value};
use crate::session::{Mode, Script, Session};

/// Keeps the picture that was shown last, and drops all else.
struct Easel(LastPicture);

impl Platform for Easel {
    fn print(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn report(&mut self, _: &Diagnostic) {}

    fn show(&mut self, value: &Value, _: &str) -> Result<()> {
        if let Shown::Picture(picture) = Shown::of(value) {
            self.0.set(Some(picture.clone()));
        }
        Ok(())
    }
}

impl Lesson {
    pub fn wanted_picture(&self) -> Option<Rc<Picture>> {
        self.text_of(CHECKS).filter(|checks| checks.contains("same_picture"))?;
        let shown = LastPicture::default();
        let mut session = Session::new(Box::new(Easel(shown.clone())));
        session
            .run(Script { name: SOLUTION, path: None, text: &self.solution()? }, Mode::Script)
            .ok()?;
        match Leaves::of(&mut session.vm, shown.take(), Purpose::Viewing, true) {
            Leaves::Picture(left) => Some(left.picture),
            _ => None,
        }
    }
}

#[test]
fn the_lessons_that_draw_have_a_picture() {
    let lessons = super::built_in();
    let drawing = lessons.iter().filter(|it| it.wanted_picture().is_some()).map(|it| &it.name[..2]);
    assert_eq!(Vec::from_iter(drawing).join(" "), "04 05 06 08 14 28 29 37 42 43");
}
