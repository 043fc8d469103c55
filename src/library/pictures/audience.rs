//! Telling a host of each command, so that it can show the turtles at work.

#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

use std::rc::Rc;

use super::Studio;
use super::studio::ask;
use super::turtle::SharedTurtle;
use crate::common::{Result, Span};
use crate::domain::turtle::{Canvas, Marker, Turtle};
use crate::runtime::{Leading, Vm};

/// Only the web page watches, and other builds pay nothing for it.
const MAY_BE_WATCHED: bool = cfg!(target_arch = "wasm32");

pub trait Audience {
    /// Whether it wants the host to have a turn before the next command.
    fn is_behind(&self) -> bool;

    fn sees(&self, deed: Deed);

    /// The next file is a still of the drawing.
    fn sees_saving(&self);
}

/// The VM's state that holds the audience.
#[derive(Default)]
pub struct Seat(pub Option<Rc<dyn Audience>>);

/// What a command has left behind.
pub struct Deed<'a> {
    pub canvas: &'a Canvas,
    pub code: Span,
    /// Whether the checks of a lesson have taken over the canvas.
    pub is_in_checks: bool,
    pub actor: Option<Actor<'a>>,
}

pub struct Actor<'a> {
    /// None for the default one.
    pub turtle: Option<&'a SharedTurtle>,
    pub marker: Marker,
    pub gait: Gait,
}

/// What the place and the heading that a turtle ends with do not tell of her way.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Plain,
    /// By so many degrees to the left.
    Turning(f64),
    Leap,
}

#[inline]
fn audience(vm: &mut Vm) -> Option<Rc<dyn Audience>> {
    if MAY_BE_WATCHED { vm.state::<Seat>().0.clone() } else { None }
}

/// Carries out a command before the audience. It may pause first, and is then given again.
#[inline]
pub(super) fn perform(
    vm: &mut Vm,
    actor: Option<(Option<&SharedTurtle>, Gait)>,
    act: impl FnOnce(&mut Vm) -> Result<()>,
) -> Result<()> {
    let Some(audience) = audience(vm) else { return act(vm) };
    if audience.is_behind() {
        vm.offer_turn()?;
    }
    act(vm)?;
    let actor = actor.map(|(turtle, gait)| Actor {
        turtle,
        marker: ask(vm, Leading(turtle), Turtle::marker),
        gait,
    });
    let (code, studio) = (vm.span(), vm.state::<Studio>());
    let is_in_checks = studio.comparison().is_some();
    audience.sees(Deed { canvas: &studio.canvas, code, is_in_checks, actor });
    Ok(())
}

pub fn announce_still(vm: &mut Vm) {
    if let Some(audience) = audience(vm) {
        audience.sees_saving();
    }
}
