//! The commands that say how a turtle draws, and those that draw without moving it.

use super::studio::{Who, adjust, command, on_canvas};
use super::turtle::Size;
use crate::common::wording::with_thousands;
use crate::common::{Noun, Problem};
use crate::domain::picture::{Anchor, Bounds, Color, Framing, Point, TextStyle};
use crate::runtime::{FromValue, Value, builtins};

/// Of a view. An image of such sides takes 400 MB.
const LONGEST_SIDE: f64 = 10_000.0;

impl FromValue<'_> for Anchor {
    const WANTED: Noun = noun!(r#""left", "center" or "right""#);

    fn from_value(value: &Value) -> Option<Self> {
        match value.as_text()? {
            "left" => Some(Self::Start),
            "center" | "centre" => Some(Self::Middle),
            "right" => Some(Self::End),
            _ => None,
        }
    }
}

/// A dot's size, which beginners often leave out before its colour.
struct Diameter(f64);

impl FromValue<'_> for Diameter {
    const WANTED: Noun = Size::WANTED;
    const TAKES_NUMBERS: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        Size::from_value(value).map(|size| Self(size.0))
    }

    fn objection(value: &Value) -> Option<Problem> {
        let misplaced = |_| {
            let color = value.brief();
            problem!("The size of a dot comes before its colour.")
                .hint(msg!("Write `dot 10, {color}` or `dot color: {color}`.", color))
        };
        Color::from_value(value).map(misplaced).or_else(|| Size::objection(value))
    }
}

builtins!(
    /// Lifts the pen, so that the turtle moves without drawing.
    ///
    /// - turtle: which turtle; leave it out for the default one
    ///
    /// ```zelva
    /// repeat 5 { pen_down; forward 10; pen_up; forward 10 }
    /// ```
    fn pen_up(vm: &mut Vm, turtle: Who) -> Result<()> {
        adjust(vm, turtle, |turtle| turtle.is_pen_down = false)
    }

    /// Lowers the pen, so that the turtle draws as it moves.
    ///
    /// - turtle: which turtle; leave it out for the default one
    ///
    /// ```zelva
    /// pen_up; forward 50
    /// pen_down; circle 20
    /// ```
    fn pen_down(vm: &mut Vm, turtle: Who) -> Result<()> {
        adjust(vm, turtle, |turtle| turtle.is_pen_down = true)
    }

    /// Sets the colour of the pen.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - color: a name such as "red", a code such as "#ff8800", or the result of `rgb` or `hsl`
    ///
    /// ```zelva
    /// color "tomato"
    /// circle 50
    /// ```
    fn color(vm: &mut Vm, turtle: Who, color: Color) -> Result<()> {
        adjust(vm, turtle, |turtle| turtle.pen.color = color)
    }

    /// Sets the width of the pen.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - width: in the same steps that the turtle walks; it starts at 1
    ///
    /// ```zelva
    /// width 8
    /// forward 100
    /// ```
    fn width(vm: &mut Vm, turtle: Who, width: Size) -> Result<()> {
        adjust(vm, turtle, |turtle| turtle.pen.width = width.0)
    }

    /// Starts a shape that `end_fill` will colour in.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - color: the colour of the inside; left out, that of the pen
    ///
    /// ```zelva
    /// begin_fill "gold"
    /// repeat 3 { forward 100; left 120 }
    /// end_fill
    /// ```
    fn begin_fill(vm: &mut Vm, turtle: Who, color: Option<Color>) -> Result<()> {
        command(vm, turtle, |turtle, canvas| {
            turtle.begin_fill(color.unwrap_or(turtle.pen.color), canvas);
            Ok(())
        })
    }

    /// Colours in the shape that the turtle has gone around since `begin_fill`.
    ///
    /// The fill covers what was drawn before, but not its own outline. A part that the outline
    /// goes around twice stays empty.
    ///
    /// - turtle: which turtle; leave it out for the default one
    ///
    /// ```zelva
    /// begin_fill "skyblue"
    /// circle 50
    /// end_fill
    /// ```
    fn end_fill(vm: &mut Vm, turtle: Who) -> Result<()> {
        command(vm, turtle, |turtle, canvas| turtle.end_fill(canvas))
    }

    /// Draws a round dot where the turtle stands.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - size: its diameter; left out, a little more than the pen's width
    /// - color: its colour; left out, that of the pen
    ///
    /// ```zelva
    /// dot 20, "red"
    /// ```
    fn dot(vm: &mut Vm, turtle: Who, size: Option<Diameter>, color: Option<Color>) -> Result<()> {
        command(vm, turtle, |turtle, canvas| {
            let size = size.map_or(turtle.usual_dot_size(), |size| size.0);
            canvas.edit().dot(turtle.position(), size, color.unwrap_or(turtle.pen.color));
            Ok(())
        })
    }

    /// Writes into the picture where the turtle stands, in the colour of its pen.
    ///
    /// - turtle: which turtle; leave it out for the default one
    /// - text: what to write; any value will do
    /// - size: the height of the letters
    /// - align: which end of the text is at the turtle: "left", "center" or "right"
    ///
    /// ```zelva
    /// write "Ahoj, želvo!", size: 24
    /// ```
    fn write(
        vm: &mut Vm,
        turtle: Who,
        text: &Value,
        #[default(14)] size: Size,
        #[default("left")] align: Anchor,
    ) -> Result<()> {
        let text = vm.printed(text)?;
        command(vm, turtle, |turtle, canvas| {
            let style = TextStyle::new(size.0).colored(turtle.pen.color).anchored(align);
            canvas.edit().text_on_baseline(turtle.position(), &text, style);
            Ok(())
        })
    }

    /// Sets the colour of the paper, behind everything that is drawn.
    ///
    /// - turtle: makes no difference, as all turtles share one paper
    /// - color: any colour; "transparent" leaves the paper out of SVG and PNG files
    ///
    /// ```zelva
    /// background "midnightblue"
    /// color "white"
    /// circle 50
    /// ```
    fn background(vm: &mut Vm, turtle: Who, color: Color) -> Result<()> {
        let _ = turtle;
        on_canvas(vm, |canvas| canvas.set_background(color))
    }

    /// Gives the drawing a fixed frame around (0, 0), in which a step is a pixel.
    ///
    /// What lies outside is cut off, in saved pictures too. Without `view`, the frame follows the drawing.
    ///
    /// - turtle: makes no difference, as all turtles share one paper
    /// - width: how many steps fit from left to right
    /// - height: how many fit from bottom to top
    ///
    /// ```zelva
    /// view 400, 300
    /// forward 1000
    /// print drawing()
    /// ```
    /// ```output
    /// a picture of 400 × 300 pixels
    /// ```
    fn view(vm: &mut Vm, turtle: Who, width: f64, height: f64) -> Result<()> {
        let _ = turtle;
        for (name, side) in [("width", width), ("height", height)] {
            if !(1.0..=LONGEST_SIDE).contains(&side) {
                let most = with_thousands(LONGEST_SIDE as u64);
                return Err(problem!("Each side of the view must be from 1 to {most}.", most)
                    .hint(msg!("`view 400, 300` shows x from -200 to 200, and y from -150 to 150."))
                    .about(name));
            }
        }
        let corner = Point::new(width, height) * 0.5;
        let frame = Framing::Fixed(Bounds::between(corner * -1.0, corner));
        on_canvas(vm, |canvas| canvas.edit().set_framing(frame))
    }

    /// Wipes the whole drawing. The turtles stay where they are, and so do the background and the view.
    ///
    /// - turtle: makes no difference, as all turtles share one paper
    ///
    /// ```zelva
    /// forward 100
    /// clear
    /// print position()
    /// ```
    /// ```output
    /// [100, 0]
    /// ```
    fn clear(vm: &mut Vm, turtle: Who) -> Result<()> {
        let _ = turtle;
        on_canvas(vm, |canvas| canvas.clear())
    }
);
