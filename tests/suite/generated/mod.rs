//! Generated programs must do the same in the VM as in a plain evaluator that copies everything.

mod evaluator;
mod generator;
mod objects;

use crate::memory::Memory;
use evaluator::{State, Stop};
use generator::Generator;

#[test]
fn the_vm_agrees_with_the_reference_evaluator() {
    compare(false);
}

#[test]
fn it_agrees_on_methods_and_shared_records() {
    compare(true);
}

fn compare(has_objects: bool) {
    let seeds = std::env::var("ZELVA_PROGRAMS").map_or(400, |count| count.parse().unwrap());
    let (mut finished, mut failed) = (0, 0);
    for seed in 0..seeds {
        let (program, mut state) = (Generator::new(seed, has_objects).program(), State::default());
        let expected = (program.run)(&mut state);
        if let Err(Stop::TooBig) = expected {
            continue;
        }
        let ran = Memory::new().run("generated.zel", &program.source);
        let context = format!("seed {seed}\n{}\n{}", program.source, ran.messages);
        assert_eq!(ran.failed, expected.is_err(), "{context}");
        if ran.failed {
            failed += 1;
        } else {
            assert_eq!(ran.output, state.output, "{context}");
            finished += 1;
        }
    }
    assert!(finished > seeds / 3 && failed > seeds / 50, "{finished} finished, {failed} failed");
}
