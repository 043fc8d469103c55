//! The commands that move and turn a turtle.

use super::audience::Gait;
use super::studio::{Who, adjust, command, moving};
use crate::common::{Noun, Result};
use crate::domain::picture::Point;
use crate::domain::turtle::within_reach;
use crate::runtime::{FromValue, Value, builtins};

/// What may stand first after `goto`.
#[derive(Clone, Copy)]
enum Place {
    Across(f64),
    Whole(Point),
}

impl FromValue<'_> for Place {
    const WANTED: Noun = noun!("a number");
    const TAKES_NUMBERS: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value)
            .map(Self::Across)
            .or_else(|| Point::from_value(value).map(Self::Whole))
    }
}

impl Place {
    fn with(self, y: Option<f64>) -> Result<Point> {
        match (self, y) {
            (Self::Across(x), Some(y)) => Ok(Point::new(x, y)),
            (Self::Whole(point), None) => Ok(point),
            (Self::Across(_), None) => {
                Err(problem!("A place needs two numbers, `x` and `y`, but only `x` is given.")
                    .hint(msg!("Give both, with a comma between them: `x, y`.")))
            }
            (Self::Whole(_), Some(_)) => {
                Err(problem!("The place is already given in full, so there is no use for `y`.")
                    .about("y"))
            }
        }
    }
}

builtins!(
    /// Moves the turtle ahead. It draws a line unless its pen is up.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - distance: how far
    ///
    /// ```zelva
    /// repeat 4 { forward 100; right 90 }
    /// ```
    #[with(alias(&["fd"]))]
    fn forward(vm: &mut Vm, turtle: Who, distance: f64) -> Result<()> {
        command(vm, turtle, |turtle, canvas| turtle.forward(distance, canvas))
    }

    /// Moves the turtle backwards, without turning it.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - distance: how far
    ///
    /// ```zelva
    /// back 30
    /// print position()
    /// ```
    /// ```output
    /// [-30, 0]
    /// ```
    #[with(alias(&["bk"]))]
    fn back(vm: &mut Vm, turtle: Who, distance: f64) -> Result<()> {
        forward(vm, turtle, -distance)
    }

    /// Turns the turtle to its left.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - angle: by how many degrees
    ///
    /// ```zelva
    /// repeat 3 { forward 100; left 120 }
    /// ```
    #[with(alias(&["lt"]))]
    fn left(vm: &mut Vm, turtle: Who, angle: f64) -> Result<()> {
        moving(vm, turtle, Gait::Turning(angle), |turtle, _| {
            turtle.turn_left(angle);
            Ok(())
        })
    }

    /// Turns the turtle to its right.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - angle: by how many degrees
    ///
    /// ```zelva
    /// repeat 5 { forward 100; right 144 }
    /// ```
    #[with(alias(&["rt"]))]
    fn right(vm: &mut Vm, turtle: Who, angle: f64) -> Result<()> {
        left(vm, turtle, -angle)
    }

    /// Moves the turtle straight to a place, without turning it. It draws unless its pen is up.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - x: how far to the right of the middle; or the whole point, as `[x, y]` or a turtle
    /// - y: how far above the middle
    ///
    /// ```zelva
    /// goto 30, 40
    /// print distance([0, 0])
    /// ```
    /// ```output
    /// 50
    /// ```
    fn goto(vm: &mut Vm, turtle: Who, x: Place, y: Option<f64>) -> Result<()> {
        command(vm, turtle, |turtle, canvas| turtle.go_to(x.with(y)?, canvas))
    }

    /// Puts the turtle in a place, and draws nothing on the way.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - x: how far to the right of the middle; or the whole point, as `[x, y]` or a turtle
    /// - y: how far above the middle
    ///
    /// ```zelva
    /// jump 0, -50
    /// circle 50
    /// ```
    fn jump(vm: &mut Vm, turtle: Who, x: Place, y: Option<f64>) -> Result<()> {
        moving(vm, turtle, Gait::Leap, |turtle, _| turtle.jump(x.with(y)?))
    }

    /// Turns the turtle to a heading, wherever it faced before.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - angle: in degrees: 0 is right, 90 up, 180 left and 270 down
    ///
    /// ```zelva
    /// face 90
    /// forward 10
    /// print position()
    /// ```
    /// ```output
    /// [0, 10]
    /// ```
    fn face(vm: &mut Vm, turtle: Who, angle: f64) -> Result<()> {
        adjust(vm, turtle, |turtle| turtle.face(angle))
    }

    /// Walks the turtle back to the middle, and faces it to the right.
    ///
    /// - turtle: which turtle; leave it out for the default one
    ///
    /// ```zelva
    /// forward 40; left 90; forward 30
    /// home
    /// print position(), heading()
    /// ```
    /// ```output
    /// [0, 0] 0
    /// ```
    fn home(vm: &mut Vm, turtle: Who) -> Result<()> {
        command(vm, turtle, |turtle, canvas| {
            turtle.face(0.0);
            turtle.go_to(Point::default(), canvas)
        })
    }

    /// Walks the turtle around a circle, or a part of one.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - radius: how far to the turtle's left the centre is; a negative one puts it on the right
    /// - extent: how many degrees of the circle to walk; a negative one goes backwards
    ///
    /// ```zelva
    /// circle 50, extent: 90
    /// print position(), heading()
    /// ```
    /// ```output
    /// [50, 50] 90
    /// ```
    fn circle(vm: &mut Vm, turtle: Who, radius: f64, #[default(360)] extent: f64) -> Result<()> {
        let gait = Gait::Turning(if radius < 0.0 { -extent } else { extent });
        moving(vm, turtle, gait, |turtle, canvas| turtle.circle(radius, extent, canvas))
    }

    /// Turns the turtle towards another turtle or a point. On the same spot, it does not turn.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - other: a turtle, or a point `[x, y]`
    ///
    /// ```zelva
    /// cat = turtle()
    /// mouse = turtle(x: 10, y: 10)
    /// cat.turn_to mouse
    /// print cat.heading
    /// ```
    /// ```output
    /// 45
    /// ```
    fn turn_to(vm: &mut Vm, turtle: Who, other: Point) -> Result<()> {
        let other = within_reach(other)?;
        adjust(vm, turtle, |turtle| turtle.turn_to(other))
    }

    /// Draws the line from the turtle to another turtle or a point. Neither of them moves.
    ///
    /// The line has the first turtle's colour and width, and is drawn even if its pen is up.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - other: a turtle, or a point `[x, y]`
    ///
    /// ```zelva
    /// for x in 0..100 by 10 { connect [x, 100] }
    /// ```
    fn connect(vm: &mut Vm, turtle: Who, other: Point) -> Result<()> {
        command(vm, turtle, |turtle, canvas| turtle.connect(other, canvas))
    }
);
