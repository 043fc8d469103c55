//! Functions that a program defines, as values.

use std::rc::Rc;

use super::Fields;
use crate::common::Noun;

#[derive(Clone)]
pub struct Closure {
    /// Its place in the program's list of functions.
    pub function: u32,
    pub signature: Rc<Signature>,
    /// The copies of variables that it took when it was made.
    pub captured: Fields,
}

#[derive(Debug, Default, PartialEq)]
pub struct Signature {
    /// `None` for a `=>` function.
    pub name: Option<Rc<str>>,
    pub parameters: Vec<Rc<str>>,
    /// For each parameter, the source text of its default.
    pub defaults: Vec<Option<Rc<str>>>,
    /// The positions of the `changing` parameters.
    pub changing: Vec<usize>,
    /// Whether it has a `return` with a value.
    pub gives_value: bool,
}

impl Signature {
    /// What messages call the function.
    pub fn title(&self) -> Noun {
        self.name
            .as_ref()
            .map_or_else(|| noun!("the `=>` function"), |name| Noun::verbatim(format!("`{name}`")))
    }

    pub fn usage(&self) -> String {
        let parameters = self.parameters.iter().zip(&self.defaults).enumerate().map(
            |(index, (name, default))| {
                let changing = if self.changing.contains(&index) { "changing " } else { "" };
                let default =
                    default.as_ref().map(|default| format!(" = {default}")).unwrap_or_default();
                format!("{changing}{name}{default}")
            },
        );
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        match &self.name {
            Some(name) => format!("{name}({parameters})"),
            None => format!("({parameters}) => …"),
        }
    }
}
