//! The parser, its repairs, the warnings and the compiler.
#![no_main]

libfuzzer_sys::fuzz_target!(|script: &str| {
    // The whole script is compiled before its first line ends the run.
    zelva_fuzz::run(&format!("1 / 0\n{script}"), b"");
});
