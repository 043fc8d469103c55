//! Advice for names that people bring from other languages.

use crate::common::Message;
use crate::common::spelling::skeleton;
pub use crate::library::help::glossaries::{CZECH_AND_SLOVAK, OTHER_LANGUAGES};

/// Pairs of a hint and the words that call for it, with spaces between them.
type Advice = [(Message, &'static str)];

pub fn advice_in(advice: &Advice, typed: &str) -> Option<Message> {
    let typed = skeleton(typed);
    advice.iter().find(|(_, words)| words.split(' ').any(|it| it == typed)).map(|it| it.0.clone())
}

/// For the names that have no built-in to stand for them.
pub const ADVICE: &Advice = &[
    (msg!("A range is written `1..10`, or `0..<10` to leave out its end."), "range xrange rozsah"),
    (msg!("`random(1..6)` gives a whole number from 1 to 6."), "randint"),
    (msg!("`random(0..<6)` gives a whole number from 0 to 5."), "randrange"),
    (msg!("`log` takes a base, as in `log(100, 10)`."), "log10 log2 lg"),
    (msg!("Work it out from `exp`: sinh is `(exp(x) - exp(-x)) / 2`."), "sinh cosh tanh"),
    (
        msg!(
            "`number(\"42\")` turns text into a number, and `floor(x)` rounds down to a whole one."
        ),
        "int integer trunc",
    ),
    (msg!("A power is written with `^`, as in `2^10`."), "pow power mocnina"),
    (msg!("`%` gives the remainder, as in `7 % 2`."), "mod modulo remainder fmod zbytek zvysok"),
    (
        msg!("`sin`, `cos` and `tan` work in degrees, so there is nothing to convert."),
        "radians degrees",
    ),
    (msg!("A function without a name is made with `=>`, as in `x => x + 1`."), "lambda"),
    (msg!("A record is made by calling its name, as in `Point(1, 2)`, without `new`."), "new"),
    (
        msg!("A map is written in braces: `{{name: \"Eva\"}}`, or `{{}}` for an empty one."),
        "dict object slovnik",
    ),
    (
        msg!("A list is written in square brackets: `[1, 2]`, or `[0] * 10` for ten zeros."),
        "tuple array vector pole",
    ),
    (msg!("`sorted(xs)` gives a sorted list. To keep it, write `xs = sorted(xs)`."), "sort"),
    (
        msg!("`reversed(xs)` gives the items backwards. To keep them, write `xs = reversed(xs)`."),
        "reverse",
    ),
    (msg!("`+` joins two lists or two texts, as in `xs += ys`."), "extend concat"),
    (
        msg!("`=` already copies: after `b = a`, a change to one never shows in the other."),
        "copy deepcopy clone",
    ),
    (msg!("Loop over a map with `for key, value in m {{ … }}`."), "items entries pairs"),
    (msg!("Ask with `in`, as in `3 in xs`."), "includes contains has haskey"),
    (msg!("A part is taken with a slice, as in `s[1..3]`."), "substring substr slice"),
    (msg!("Braces put values into text: `\"Hi {{name}}, {{x:.2}}\"`."), "format sprintf tofixed"),
    (msg!("Turtles go straight to a point with `goto x, y`."), "setx sety"),
    (
        msg!(
            "There is no window to set up, and drawing takes no time, so leave this out. The drawing \
         is saved when the script ends."
        ),
        "done mainloop exitonclick speed shape hideturtle showturtle ht st screen tracer update \
         bye",
    ),
    (
        msg!(
            "A script ends after its last line. `return` leaves a function, `break` leaves a loop, \
         and `fail \"why\"` stops with an error."
        ),
        "exit quit stop halt",
    ),
    (msg!("The script itself is the main program: its lines run from the top."), "main"),
    (
        msg!("Groups come after `per`: `t | summarize total = sum(points) per team`."),
        "groupby group",
    ),
    (
        msg!("Rows are put in order by `sort`: `t | sort points descending`."),
        "orderby order arrange sortvalues",
    ),
    (msg!("New columns come from `derive`: `t | derive double = 2 * points`."), "mutate"),
    (msg!("Tables are joined by `combine`: `people | combine towns on town`."), "merge"),
];

/// The same, for names that stand for values and are not called.
pub const VALUES: &Advice = &[
    (msg!("The number π is `pi`."), "π"),
    (msg!("Euler's number is `exp(1)`."), "e"),
    (
        msg!("There is no infinity. Start from the first item, or use `min` and `max`."),
        "inf infinity",
    ),
    (
        msg!(
            "A method gets its record as its first parameter: `record Circle(r) {{ function area(self) {{ … }} }}`. See `help methods`."
        ),
        "self this",
    ),
    (msg!("A turtle's place is `position()`, or `tom.x` and `tom.y`."), "xcor ycor"),
    (msg!("Count the rounds with `for i in 1..4 {{ … }}` in place of `repeat`."), "repcount"),
];

#[cfg(test)]
#[test]
fn every_translation_is_a_built_in() {
    let ours = [OTHER_LANGUAGES, CZECH_AND_SLOVAK].into_iter().flatten().map(|(ours, _)| *ours);
    let missing: Vec<_> = ours.filter(|name| crate::library::find(name).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
