//! Everything that Zelva says can be translated. `docs/translating.md` tells how.

mod pieces;
mod prose;
mod source;
mod template;
mod translations;

use pieces::pieces;

#[track_caller]
fn assert_no_faults(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{} faults:\n\n{}\n", faults.len(), faults.join("\n"));
}
