//! `odds` of generated programs against running them on every sequence of throws, and its memory limit.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::memory::Memory;
use crate::program::{Folder, zelva};

/// Source text in which `THROW` stands for a roll, and the most rolls that it can make.
type Code = (String, u32);

/// Keeps the brute force to some hundreds of runs.
const MOST_ROLLS: u32 = 7;

const PROGRAM: &str = "
function twice(x) { return x + THROW + x }
function onward(x) { return twice(x % 2) if x > 2 else twice(x) }
function bump(changing xs, at) { xs[at % 2] += THROW }
function game() {
    a = 0; b = 1; xs = [0, 0]
    BODY
    return RESULT
}
";

const BRUTE_FORCE: &str = "
function next_throw() {
    global used
    used += 1
    return tape[used - 1] if used <= length(tape) else 1
}
function try_all(throws, chance) {
    global tape; global used; global found
    tape = throws; used = 0
    result = game()
    if used <= length(throws) {
        found[result] = get(found, result, 0) + chance
    } else {
        try_all(throws + [1], chance * fraction(2, 3))
        try_all(throws + [2], chance * fraction(1, 3))
    }
}
tape = []; used = 0; found = {}
try_all([], 1)
";

/// Fills the places `$0`, `$1` and `$2` of one of `forms`. Beside each form stand its own rolls,
/// and how often it can run the code in it.
fn filled(
    forms: &'static [(&'static str, u32, u32)],
    parts: impl Strategy<Value = [Code; 3]>,
) -> impl Strategy<Value = Code> {
    (select(forms), parts).prop_map(|((form, mut rolls, times), parts)| {
        let mut text = String::new();
        for (at, piece) in form.split('$').enumerate() {
            let Some(part) = piece.get(..1).filter(|_| at > 0) else {
                text += piece;
                continue;
            };
            let (part, more) = &parts[part.parse::<usize>().unwrap()];
            text += &format!("{part}{}", &piece[1..]);
            rolls += more * times;
        }
        (text, rolls)
    })
}

fn expression() -> BoxedStrategy<Code> {
    let leaves =
        [("THROW", 1), ("THROW", 1), ("a", 0), ("b", 0), ("2", 0), ("xs[0]", 0), ("xs[1]", 0)];
    let leaf = select(leaves.to_vec()).prop_map(|(text, rolls)| (text.to_owned(), rolls));
    let forms = &[
        ("($0 + $1)", 0, 1),
        ("($0 * $1 % 5)", 0, 1),
        ("($0 if $1 > 1 else $2)", 0, 1),
        ("(1 if $0 < $1 <= $2 else 0)", 0, 1),
        ("(1 if $0 == 1 or $1 == 2 else 3)", 0, 1),
        ("[$0, $1][$2 % 2]", 0, 1),
        ("{x: $0, y: $1}.x", 0, 1),
        ("length(\"{$0}-{$1 * 5}\")", 0, 1),
        ("max($0, $1)", 0, 1),
        ("onward($0)", 1, 1),
        ("sum([$0 + n for n in 1..2])", 0, 2),
        ("sum(map([a, b], n => n * THROW))", 2, 1),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| filled(forms, [inner.clone(), inner.clone(), inner]))
        .boxed()
}

fn statement() -> impl Strategy<Value = Code> {
    let simple = &[
        ("a = $0", 0, 1),
        ("b += $0", 0, 1),
        ("a, b = b, $0", 0, 1),
        ("xs[$0 % 2] = $1", 0, 1),
        ("bump(xs, $0)", 1, 1),
        ("if $0 == 2 { return $1 }", 0, 1),
    ];
    let compound = &[
        ("$1\n$2", 0, 1),
        ("$1\n$2", 0, 1),
        ("if $0 > 1 { $1 } else { $2 }", 0, 1),
        ("repeat 2 { $1 }", 0, 2),
        ("for i in [3, 4] { if $0 == 1 { continue }; $1; a += i }", 0, 2),
        ("for i in 1..2 { $1; if $0 == i { break } }", 0, 2),
    ];
    filled(simple, [expression(), expression(), expression()]).prop_recursive(3, 6, 2, |inner| {
        filled(compound, (expression(), inner.clone(), inner).prop_map(Into::into))
    })
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn odds_match_every_sequence_of_throws(
        (body, _) in statement().prop_filter("a few rolls", |(_, rolls)| (2..=MOST_ROLLS).contains(rolls)),
        result in select(&["a", "b", "xs", "[a, b, xs]"][..]),
    ) {
        let program = PROGRAM.replace("BODY", &body).replace("RESULT", result);
        let mut memory = Memory::new();
        for script in [
            program.replace("THROW", "next_throw()") + BRUTE_FORCE,
            program.replace("THROW", "roll(die([1, 1, 2]))") + "check distribution(odds(game)) == found",
            program.replace("THROW", "random([1, 2, 1])") + "check distribution(odds(game)) == found",
        ] {
            let ran = memory.run("generated.zel", &script);
            prop_assert!(!ran.failed, "{script}\n{}", ran.messages);
        }
    }
}

#[test]
fn too_many_states_name_the_variable_that_varies_most() {
    let script = "function game() {
        total = 0
        history = []
        repeat 30 { history.push(roll(d6)); total += history[-1] }
        return [total, history]
    }
    odds game";
    zelva(&["--memory-limit", "20", "-e", script]).says(1, "The variable `history`");
}

/// Each holds checks of its own against a published value.
#[test]
fn the_examples_of_best_play_run() {
    let folder = Folder::with(&[]);
    for name in ["pig_strategy", "yahtzee", "noughts_and_crosses"] {
        folder.run(&["examples", name]).says(0, "");
        folder.run(&[&format!("{name}.zel")]).says(0, "");
    }
    assert!(folder.read("pig_strategy.svg").contains("when to hold"));
}
