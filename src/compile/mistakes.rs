//! The mistakes that keep a script from starting. A run ends at the first, and the lint goes on.

use std::collections::HashSet;
use std::rc::Rc;

use crate::common::{Problem, Result, SourceId, Span};

#[derive(Default)]
pub struct Mistakes {
    pub goes_on: bool,
    pub found: Vec<Problem>,
    /// The code that could not be parsed.
    pub unread: Vec<Span>,
    /// A used file could not be read, and may have defined any name.
    pub lacks_a_file: bool,
    /// The names that were never made, each with the function that lacks it if it is a variable.
    pub missing: HashSet<(Rc<str>, Option<Span>)>,
    /// The lines that mean something else than they seem to, such as a sentence with no quotes.
    pub misread_lines: HashSet<(SourceId, usize)>,
}

impl Mistakes {
    pub fn note(&mut self, problem: Problem) -> Result<()> {
        if !self.goes_on || !problem.is_mistake() {
            return Err(problem);
        }
        self.found.push(problem);
        Ok(())
    }
}
