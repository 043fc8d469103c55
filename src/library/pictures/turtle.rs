//! Turtles as values: making one, and asking where it is.

use std::cell::RefCell;
use std::rc::Rc;

use super::audience::Gait;
use super::studio::{Who, ask, changing_studio, moving};
use crate::common::{Noun, Problem, Result};
use crate::domain::picture::{Color, Pen, Point, rounded_text};
use crate::domain::turtle::{FARTHEST, Turtle, tidied, within_reach};
use crate::runtime::{FromValue, Key, Leading, Object, Value, Wanted, builtins};

/// The one kind of value that several names can share.
#[derive(Clone)]
pub struct SharedTurtle(pub Rc<RefCell<Turtle>>);

impl Wanted for SharedTurtle {
    const WANTED: Noun = noun!("a turtle");
}

impl Object for SharedTurtle {
    fn kind(&self) -> &'static str {
        "turtle"
    }

    fn noun(&self) -> Noun {
        noun!("turtle")
    }

    fn brief(&self) -> String {
        let turtle = self.0.borrow();
        let (color, point, degrees) =
            (turtle.pen.color, turtle.position(), rounded_text(turtle.heading()));
        msg!("{color} turtle at {point}, heading {degrees}", color, point, degrees).for_output()
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object::<Self>().is_some_and(|other| Rc::ptr_eq(&self.0, &other.0))
    }

    fn field(&self, name: &str) -> Option<Result<Value>> {
        let turtle = self.0.borrow();
        Some(Ok(match name {
            "x" => tidied(turtle.position().x).into(),
            "y" => tidied(turtle.position().y).into(),
            "color" => turtle.pen.color.to_string().into(),
            "width" => turtle.pen.width.into(),
            _ => return None,
        }))
    }

    fn field_names(&self) -> Vec<String> {
        ["x", "y", "color", "width"].map(String::from).into()
    }

    fn set(&mut self, path: &[Key], _: Value) -> Result<()> {
        let (Key::Field(name) | Key::Index(name)) = &path[0];
        let example = match name.as_text() {
            Some("color") => "color \"red\"",
            Some("width") => "width 3",
            Some("heading") => "face 90",
            _ => "goto 10, 20",
        };
        Err(problem!("A turtle is changed by commands, not with `=`.")
            .hint(msg!("For a turtle called `tom`, write `tom.{example}`.", example)))
    }
}

impl FromValue<'_> for Point {
    const WANTED: Noun = noun!("a turtle or a point such as [10, 20]");

    fn from_value(value: &Value) -> Option<Self> {
        if let Some(turtle) = value.as_object::<SharedTurtle>() {
            return Some(turtle.0.borrow().position());
        }
        let coordinate = |index| f64::from_value(&value.item(index));
        (value.is_list() && value.length() == Some(2))
            .then(|| Some(Self::new(coordinate(0)?, coordinate(1)?)))?
    }
}

/// The width of a pen, or the size of a dot or of letters.
#[derive(Clone, Copy)]
pub struct Size(pub f64);

impl FromValue<'_> for Size {
    const WANTED: Noun = noun!("a number above 0");
    const TAKES_NUMBERS: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        value.as_f64().filter(|&size| size > 0.0 && size <= FARTHEST).map(Self)
    }

    fn objection(value: &Value) -> Option<Problem> {
        (value.as_f64()? > FARTHEST).then(|| {
            problem!("A size can be at most {largest}.", largest = format!("{:e}", FARTHEST))
        })
    }
}

builtins!(
    /// Makes a new turtle. Give it commands with a dot: `tom.forward 10`.
    ///
    /// - x: how far to the right of the middle it starts
    /// - y: how far above the middle it starts
    /// - heading: where it faces, in degrees: 0 is right and 90 is up
    /// - color: the colour of its pen
    /// - width: the width of its pen
    ///
    /// ```zelva
    /// tom = turtle(x: 50, heading: 90, color: "red")
    /// tom.forward 30
    /// print tom.x, tom.y
    /// ```
    /// ```output
    /// 50 30
    /// ```
    #[with(is(Maker))]
    fn turtle(
        vm: &mut Vm,
        #[default(0)] x: f64,
        #[default(0)] y: f64,
        #[default(0)] heading: f64,
        #[default("black")] color: Color,
        #[default(1)] width: Size,
    ) -> Result<SharedTurtle> {
        let mut turtle = Turtle::default();
        turtle.jump(Point::new(x, y))?;
        turtle.face(heading);
        turtle.pen = Pen::new(color, width.0);
        let turtle = changing_studio(vm)?.adopt(turtle);
        moving(vm, Leading(Some(&turtle)), Gait::Leap, |_, _| Ok(()))?;
        Ok(turtle)
    }

    /// Where the turtle is, as `[x, y]`.
    ///
    /// - turtle: which turtle; leave it out for the default one
    ///
    /// ```zelva
    /// forward 100
    /// print position()
    /// ```
    /// ```output
    /// [100, 0]
    /// ```
    #[with(is(Maker))]
    fn position(vm: &mut Vm, turtle: Who) -> Result<Vec<f64>> {
        let Point { x, y } = ask(vm, turtle, Turtle::position);
        Ok(vec![tidied(x), tidied(y)])
    }

    /// Where the turtle faces, in degrees from 0 to 360: 0 is right and 90 is up.
    ///
    /// - turtle: which turtle; leave it out for the default one
    ///
    /// ```zelva
    /// right 90
    /// print heading()
    /// ```
    /// ```output
    /// 270
    /// ```
    #[with(is(Maker))]
    fn heading(vm: &mut Vm, turtle: Who) -> Result<f64> {
        Ok(ask(vm, turtle, Turtle::heading))
    }

    /// How far the turtle is from another turtle or from a point.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - other: a turtle, or a point `[x, y]`
    ///
    /// ```zelva
    /// print distance([3, 4])
    /// ```
    /// ```output
    /// 5
    /// ```
    fn distance(vm: &mut Vm, turtle: Who, other: Point) -> Result<f64> {
        Ok(tidied(ask(vm, turtle, Turtle::position).distance(within_reach(other)?)))
    }
);
