//! Tests that need what only the crate itself can reach, such as the list of built-ins.
//!
//! `ZELVA_ONLY=dice` narrows them to the topics, built-ins or pages with that word in their name.

mod copying;
mod declarations;
mod every_kind;
mod examples;
mod languages;
mod pausing;
mod platform;

fn is_chosen(name: &str) -> bool {
    std::env::var("ZELVA_ONLY").map_or(true, |word| name.contains(&word))
}

#[track_caller]
fn assert_no_faults(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n"));
}
