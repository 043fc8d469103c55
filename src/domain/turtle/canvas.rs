//! The sheet that all turtles draw on.

use std::rc::Rc;

use crate::domain::picture::{Color, Framing, Picture};

pub struct Canvas {
    /// Shared with the values that `drawing()` gave, and copied only if one is still in use.
    picture: Rc<Picture>,
    /// How many times the sheet was wiped. A fill begun on an earlier sheet is void.
    sheet: u64,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { picture: Rc::new(Picture::new(Framing::Fitted)), sheet: 0 }
    }
}

impl Canvas {
    pub fn picture(&self) -> &Rc<Picture> {
        &self.picture
    }

    #[inline]
    pub fn edit(&mut self) -> &mut Picture {
        Rc::make_mut(&mut self.picture)
    }

    pub fn set_background(&mut self, color: Color) {
        self.edit().background = color;
    }

    /// Wipes the marks and keeps the background and the frame.
    pub fn clear(&mut self) {
        let background = self.picture.background;
        self.picture = Rc::new(Picture::new(self.picture.framing()));
        self.set_background(background);
        self.sheet += 1;
    }

    pub fn sheet(&self) -> u64 {
        self.sheet
    }
}
