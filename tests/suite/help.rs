//! What `help` answers.

use crate::memory::Memory;

#[track_caller]
fn assert_answers(code: &str, expected: &[&str]) {
    let ran = Memory::new().run("help", code);
    let answer = ran.output + &ran.messages;
    assert!(expected.iter().all(|part| answer.contains(part)), "{code}:\n{answer}");
}

#[test]
fn alone_it_lists_the_topics() {
    assert_answers("help", &["forward 100", "turtles", "dice", "games", "tables"]);
}

#[test]
fn a_built_in_has_its_usage_parameters_and_example() {
    for code in
        ["help forward", "help \"forward\"", "help fd", "help Forward", "f = forward; help f"]
    {
        assert_answers(code, &["forward(distance)\n", "  distance  ", "Example:", "`fd`"]);
    }
    assert_answers("help king", &["king\n", "Example:"]);
}

#[test]
fn a_word_can_be_both_a_topic_and_a_built_in() {
    for code in ["help dice", "help d6", "help 3d6"] {
        assert_answers(code, &["dice: ", "  explode  ", "\ndice("]);
    }
}

#[test]
fn keywords_verbs_and_signs_have_help() {
    assert_answers("help repeat", &["repeat TIMES"]);
    assert_answers(
        "help if # why\nhelp not; help function",
        &["if CONDITION", "not A", "function NAME"],
    );
    assert_answers("help \"else\"", &["if CONDITION"]);
    assert_answers("help true", &["true  false"]);
    assert_answers("help where", &["where CONDITION"]);
    assert_answers("help \"%\"", &["remainder"]);
}

#[test]
fn a_value_leads_to_its_kind() {
    assert_answers("xs = [1]; help xs", &["[ITEM, ITEM"]);
    assert_answers("g = nim; help g", &["games: "]);
}

#[test]
fn other_words_are_searched_for_or_corrected() {
    assert_answers("help \"square root\"", &["  sqrt  "]);
    assert_answers("help random number", &["\"random number\"", "  random  "]);
    assert_answers("help draw a circle", &["\"draw a circle\"", "  circle  "]);
    assert_answers("help average", &["  mean  "]);
    assert_answers("help forwrad", &["Did you mean `help forward`?"]);
    assert_answers("help dopředu", &["`forward`"]);
    assert_answers("help xyzzy", &["There is no help about \"xyzzy\".", "`help` alone"]);
}

#[test]
fn what_a_beginner_types_finds_the_right_entry_first() {
    let mut faults = Vec::new();
    for line in include_str!("searches.txt").lines().skip(1) {
        let (name, searches) = line.split_once(": ").unwrap();
        for typed in searches.split(", ") {
            let answer = Memory::new().run("help", &format!("help \"{typed}\"")).output;
            if !answer.lines().nth(2).is_some_and(|first| first.starts_with(&format!("  {name} ")))
            {
                faults.push(format!("{typed} should find {name}:\n{answer:.300}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
