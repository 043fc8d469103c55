use super::*;
use crate::compile::tests::Silent;
use crate::session::{Mode, Script};

fn session() -> Session {
    let text = r#"
        želva = turtle()
        record Robot(energy, name = "Karel")
        game = {robots: [Robot(5)], "a b": 1, round: 2}
        people = table([{"JMÉNO": "Eva", "Country Name": "CZ", year: 1990}])
        shared record Pile(cards = []) { function deal(self, hands = 1) { } }
        pile = Pile()
        function zigzag(steps, size = 10) { forward size }
    "#;
    let mut session = Session::new(Box::new(Silent));
    session.run(Script { name: "", path: None, text }, Mode::Repl).unwrap();
    session
}

fn files(folder: &str) -> Vec<String> {
    let names: &[&str] = match folder {
        "." => &[".hidden", "data/", "jmena.csv"],
        "data/" => &["a.csv", "b.csv"],
        _ => &[],
    };
    names.iter().map(|name| name.to_string()).collect()
}

/// Asserts what the line becomes with each choice.
fn assert_completes(cases: &[(&str, &[&str])]) {
    let session = session();
    for (before, expected) in cases {
        let Completions { start, choices } = complete(&session, before, &files);
        let lines: Vec<_> = choices.iter().map(|it| format!("{}{it}", &before[..start])).collect();
        assert_eq!(lines, *expected, "after {before}");
    }
}

#[test]
fn methods_complete_with_fields() {
    let open = "record A(size) {\n function grow(self) {\n self.";
    assert_completes(&[
        ("pile.", &["pile.cards", "pile.deal"]),
        ("pile.deal(2, han", &["pile.deal(2, hands: "]),
        (open, &[&format!("{open}grow"), &format!("{open}size")]),
    ]);
}

#[test]
fn names_complete_even_without_their_accents() {
    assert_completes(&[
        ("forw", &["forward"]),
        ("x = zigz", &["x = zigzag"]),
        ("zelv", &["želva"]),
        ("whil", &["while"]),
        ("function f(velocity) {\n  print velo", &["function f(velocity) {\n  print velocity"]),
        ("print \"Hi {peop", &["print \"Hi {people"]),
        ("help turtles", &["help turtles"]),
        ("# forw", &[]),
        ("x = 12", &[]),
        ("x = ", &[]),
    ]);
}

#[test]
fn only_the_names_in_scope_are_offered() {
    assert_completes(&[
        ("function f(velocity) { }\nprint velo", &[]),
        ("velocity = 1\nprint velo", &["velocity = 1\nprint velocity"]),
        ("map([], velocity => velo", &["map([], velocity => velocity"]),
        ("function f(game) {\n  game.robots", &[]),
    ]);
    assert_eq!(usage_hint(&session(), "function hop(far) { }\nhop(").unwrap(), "hop(far)");
}

#[test]
fn fields_follow_a_dot() {
    assert_completes(&[
        ("game.ro", &["game.robots", "game.round"]),
        ("game.forw", &[]),
        ("game.robots[0].", &["game.robots[0].energy", "game.robots[0].name"]),
        ("game[\"a", &["game[\"a b"]),
        ("želva.forw", &["želva.forward"]),
        ("želva.zigz", &["želva.zigzag"]),
    ]);
}

#[test]
fn columns_complete_inside_a_query() {
    assert_completes(&[
        ("people | whe", &["people | where"]),
        ("people | where ye", &["people | where year"]),
        ("people\n  | where jm", &["people\n  | where JMÉNO"]),
        ("people | select year, Coun", &["people | select year, `Country Name`"]),
        ("people | select `Country N", &["people | select `Country Name`"]),
        ("people | sort year desc", &["people | sort year descending"]),
        ("people | where year > $gam", &["people | where year > $game"]),
        ("column(people, \"ye", &["column(people, \"year"]),
    ]);
}

#[test]
fn named_arguments_complete_once() {
    assert_completes(&[
        ("circle 50, ex", &["circle 50, extent: "]),
        ("x = sorted([1, f(2)], desc", &["x = sorted([1, f(2)], descending: "]),
        ("zigzag 3, ", &["zigzag 3, size: "]),
        ("zigzag 3, size: 1, ", &[]),
        ("turtle(headi", &["turtle(heading: "]),
    ]);
}

#[test]
fn paths_complete_inside_quotes() {
    assert_completes(&[
        ("load \"", &["load \"data/", "load \"jmena.csv"]),
        ("load 'data/b", &["load 'data/b.csv"]),
        ("load „jm", &["load „jmena.csv"]),
    ]);
}

#[test]
fn the_hint_is_for_the_innermost_call() {
    let session = session();
    let usage = |before| {
        let hint = usage_hint(&session, before)?;
        Some(hint.rsplit("| ").next()?.split(['(', ' ']).next()?.to_owned())
    };
    for (before, name) in [
        ("forward", "forward"),
        ("forward -1", "forward"),
        ("forward sqrt(2", "sqrt"),
        ("forward sqrt(2) + (1", "forward"),
        ("repeat 4 { forward 1; right ", "right"),
        ("print roll ", "roll"),
        ("goto 1,\n 2", "goto"),
        ("people | top 3 by ye", "top"),
    ] {
        assert_eq!(usage(before).as_deref(), Some(name), "{before}");
    }
    for before in ["", "sum = 1", "forward 1; x", "sqrt(2) + 1", "game", "forward 1\nx"] {
        assert_eq!(usage(before), None, "{before}");
    }
    assert_eq!(usage_hint(&session, "zigzag(").unwrap(), "zigzag(steps, size = 10)");
}

#[test]
fn any_start_of_any_text_is_safe() {
    let (session, text) = (session(), "}].želva[0].\"{„a“ `č $ | ((\"é{x.\\\n\tgame['é']..[ 'ž/");
    for (from, _) in text.char_indices() {
        for (to, _) in text[from..].char_indices() {
            let before = &text[from..from + to];
            assert!(before.is_char_boundary(complete(&session, before, &files).start), "{before}");
            usage_hint(&session, before);
        }
    }
}
