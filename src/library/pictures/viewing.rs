//! Getting, showing and comparing pictures.

use std::rc::Rc;

use super::Studio;
use crate::common::Message;
use crate::domain::picture::{Mismatch, Motion, Picture, Strictness, compare};
use crate::runtime::{FromValue, Value, Vm, builtins};

/// A page rather than the bare SVG, which many systems would open in an editor.
fn web_page(svg: &str) -> String {
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Zelva</title>\n\
        <style>body{{margin:0;height:100vh;display:grid;place-items:center;background:#e8eaed}}\
        svg{{width:96vw;height:94vh}}</style>\n{svg}"
    )
}

/// About 100,000 lines. Looking for the cause takes a dozen more comparisons.
const MOST_BYTES_EXPLAINED: u64 = 3 << 20;

/// Should a check of a submission now fail, it names the likely cause and shows both pictures.
fn explain_mismatch(vm: &mut Vm, pictures: [&Picture; 2], strictness: Strictness, found: Message) {
    let (is_in_checks, is_lesson) = (vm.is_in_checks(), vm.checks.is_lesson);
    let is_small = pictures.iter().all(|picture| picture.bytes() <= MOST_BYTES_EXPLAINED);
    let (watch, studio) = (vm.watch().clone(), vm.state::<Studio>());
    let Some(shelf) = studio.comparison().filter(|_| is_in_checks && is_small).cloned() else {
        return vm.explain_false(move || found);
    };
    // Checks may name the two in either order.
    let drawn = [studio.drawing_of_submission(), studio.drawing_for_checks()];
    let is_drawn =
        |picture: &Picture| picture.is_blank() || drawn.iter().flatten().any(|it| **it == *picture);
    let [yours, wanted] = match pictures {
        [a, b] if is_drawn(b) && !is_drawn(a) => [b.clone(), a.clone()],
        [a, b] => [a.clone(), b.clone()],
    };
    vm.explain_false(move || {
        let mismatch = Mismatch { yours: &yours, wanted: &wanted, strictness, watch: &watch };
        let Ok((cause, comparison)) = mismatch.explained() else { return found };
        shelf.get_or_init(|| Rc::new(comparison));
        // A student's feedback is also read as plain text, where only coordinates can point.
        if is_lesson { cause } else { Message::joined([cause, found], "\n") }
    });
}

builtins!(
    /// The picture that the turtles have drawn so far. Later commands do not change it.
    ///
    /// ```zelva
    /// circle 50
    /// ring = drawing()
    /// clear
    /// save ring, "ring.png"
    /// ```
    pub fn drawing(vm: &mut Vm) -> Result<Value> {
        Ok(vm.state::<Studio>().drawing().into())
    }

    /// Shows a picture in the terminal, or in your web browser.
    ///
    /// - picture: what to show; left out, the drawing so far with its turtles
    /// - browser: whether to open it in the browser
    /// - animate: whether it draws itself there
    ///
    /// ```zelva
    /// circle 50
    /// show
    /// ```
    /// ```output
    /// a picture of 436 × 436 pixels
    /// ```
    fn show(
        vm: &mut Vm,
        picture: Option<&Value>,
        #[default(false)] browser: bool,
        #[default(false)] animate: bool,
    ) -> Result<()> {
        let value = picture.cloned().unwrap_or_else(|| vm.state::<Studio>().scene().into());
        if !vm.platform().shows_outside(browser, animate)? {
            return vm.show(&value);
        }
        let picture = <&Picture>::from_value(&value).ok_or_else(|| {
            wrong_kind!(
                "Only a picture can be shown in the browser, but this is {found}.",
                found = &value
            )
        })?;
        let motion = if animate { Motion::Drawing { seconds: None } } else { Motion::Still };
        let page = web_page(&picture.to_svg(motion, vm.watch())?);
        vm.outside(msg!("A function inside `odds` cannot show pictures."))?
            .open_outside("picture.html", page.as_bytes())
    }

    /// Whether two pictures show the same, whatever the order, direction or splitting of their lines.
    ///
    /// When a `check` of it fails, it says what is missing from the first picture or extra in it.
    /// In the checks of a lesson or of homework, it shows both pictures and names the likely cause.
    ///
    /// - a: the picture to judge
    /// - b: the picture that it should be like
    /// - colors: whether colours must agree
    /// - widths: whether the widths of lines and the sizes of dots and text must agree
    /// - within: how far apart two points may be and still count as one; at most 0.01 if left out
    ///
    /// ```zelva
    /// forward 100
    /// one = drawing()
    /// clear
    /// back 30; back 70
    /// print same_picture(one, drawing())
    /// ```
    /// ```output
    /// true
    /// ```
    fn same_picture(
        vm: &mut Vm,
        a: &Picture,
        b: &Picture,
        #[default(true)] colors: bool,
        #[default(true)] widths: bool,
        within: Option<f64>,
    ) -> Result<bool> {
        if within.is_some_and(|within| within < 0.0) {
            return Err(problem!("A distance cannot be negative.").about("within"));
        }
        let strictness = Strictness { colors, widths, within };
        let found = compare(a, b, strictness, vm.watch())?;
        if found.is_empty() {
            return Ok(true);
        }
        explain_mismatch(vm, [a, b], strictness, Message::joined(found, "\n"));
        Ok(false)
    }
);
