//! The image readers and the pixel runner. The last byte chooses the size of a cell.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((cell, image)) = input.split_last() {
        let script = format!("run = run_pixels 'a.png', cell: {}\nrun\nrun.steps\nrun.trace", cell % 32);
        zelva_fuzz::run(&script, image);
    }
});
