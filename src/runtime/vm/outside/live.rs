//! Keys, clicks and time: what a program that runs live gets from outside.

use super::{Answer, Request};
use crate::common::Result;
use crate::runtime::Vm;

/// A game may go on when its keys have run out. After so many more looks it would never end.
const MOST_LOOKS_IN_VAIN: usize = 10_000;

/// What `output_of` feeds to `next_key`.
pub(super) struct GivenKeys {
    keys: Vec<Option<String>>,
    looks: usize,
}

impl GivenKeys {
    pub fn new(keys: Vec<Option<String>>) -> Self {
        Self { keys, looks: 0 }
    }

    fn next(&mut self) -> Result<Option<String>> {
        self.looks += 1;
        if self.looks > self.keys.len() + MOST_LOOKS_IN_VAIN {
            return Err(problem!(
                "The keys that `output_of` was given have run out, but the program keeps looking for more."
            )
            .hint(msg!("End the list with a key that makes the program stop."))
            .in_a_lesson(msg!("Your program goes on after the key that should end it.")));
        }
        Ok(self.keys.get_mut(self.looks - 1).and_then(Option::take))
    }
}

impl Vm {
    pub fn next_key(&mut self) -> Result<Option<String>> {
        self.refuse_in_odds(msg!("A function inside `odds` cannot read keys."))?;
        if let Some(captured) = &mut self.captured {
            return captured.keys.as_mut().map_or(Ok(None), GivenKeys::next);
        }
        Ok(if let Answer::Key(key) = self.ask_host(Request::Key)? { key } else { None })
    }

    pub fn next_click(&mut self) -> Result<Option<[f64; 2]>> {
        self.refuse_in_odds(msg!("A function inside `odds` cannot read clicks."))?;
        if self.captured.is_some() {
            return Ok(None);
        }
        Ok(if let Answer::Click(place) = self.ask_host(Request::Click)? { place } else { None })
    }

    /// Whether what the program does now is meant for a person to see.
    pub fn is_on_show(&self) -> bool {
        !self.is_exploring() && self.captured.is_none()
    }

    /// Whether `wait` takes no time: in `odds`, and in a game whose keys are given.
    pub fn skips_waits(&self) -> bool {
        self.is_exploring() || self.captured.as_ref().is_some_and(|it| it.keys.is_some())
    }
}
