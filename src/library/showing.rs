//! What a run shows. Every host asks here, and decides only how it looks.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::dice::Dice;
use super::pictures::{PixelRun, SharedPicture, Studio};
use super::tables::TableValue;
use crate::common::Result;
use crate::domain::picture::Picture;
use crate::runtime::{Value, Vm};

/// A value that is being shown, by the kinds for which a host may have something better than text.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(test, target_arch = "wasm32")), allow(dead_code))] // A terminal needs only some.
pub enum Shown<'a> {
    Picture(&'a SharedPicture),
    PixelRun(&'a PixelRun),
    Table(&'a TableValue),
    Dice(&'a Dice),
    Text,
}

impl<'a> Shown<'a> {
    pub fn of(value: &'a Value) -> Self {
        (value.as_object().map(Self::Picture))
            .or_else(|| value.as_object().map(Self::PixelRun))
            .or_else(|| value.as_object().map(Self::Table))
            .or_else(|| value.as_object().map(Self::Dice))
            .unwrap_or(Self::Text)
    }
}

/// The picture that a program showed last, until someone takes it.
pub type LastPicture = Rc<Cell<Option<SharedPicture>>>;

/// A moment at which a running program's drawing is worth a look.
#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
pub enum Lull {
    /// For so many seconds.
    Wait(f64),
    Key,
    /// Of the run, or until a question is answered.
    End,
}

/// A host that does not pause its runs, and yet shows the drawing as it grows.
pub trait Onlooker {
    fn look(&mut self, studio: &Studio, lull: Lull) -> Result<()>;
}

/// The host sets it with `Vm::state`.
#[derive(Default)]
pub struct Audience(pub Option<Rc<RefCell<dyn Onlooker>>>);

impl Lull {
    pub fn announce(self, vm: &mut Vm) -> Result<()> {
        let onlooker = vm.state::<Audience>().0.clone().filter(|_| vm.is_on_show());
        onlooker.map_or(Ok(()), |it| it.borrow_mut().look(vm.state::<Studio>(), self))
    }
}

/// What a host wants the picture of a run for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Saving,
    Viewing,
    /// Viewing after an entry in a REPL, where the turtles matter even if they have drawn nothing.
    Steering,
}

/// What a run leaves to be seen.
pub enum Leaves {
    Nothing,
    Picture(SharedPicture),
    /// The work of an endless loop. Whoever stopped it wants neither a long wait nor a full disk.
    TooMuch,
}

/// The picture for which a check failed, beside the wanted one. It has its own captions.
pub fn comparison(vm: &mut Vm) -> Option<Rc<Picture>> {
    vm.state::<Studio>().comparison()?.get().cloned()
}

impl Leaves {
    /// The [`comparison`], or else the turtles' drawing, which is the learner's if checks have
    /// drawn too. Failing that, the picture that was shown last, such as a chart.
    pub fn of(
        vm: &mut Vm,
        last_shown: Option<SharedPicture>,
        purpose: Purpose,
        went_well: bool,
    ) -> Self {
        if let Some(comparison) = comparison(vm).filter(|_| purpose == Purpose::Viewing) {
            return Self::Picture(comparison.into());
        }
        let studio = vm.state::<Studio>();
        let drawing = match purpose {
            Purpose::Steering => Some(studio.scene()),
            _ => studio.drawing_of_submission().map(SharedPicture::from),
        };
        // About a million lines, and about 100,000.
        let most_bytes = if purpose == Purpose::Saving { 32 << 20 } else { 3 << 20 };
        match drawing.or(last_shown) {
            None => Self::Nothing,
            Some(left) if !went_well && left.picture.bytes() > most_bytes => Self::TooMuch,
            Some(left) => Self::Picture(left),
        }
    }
}
