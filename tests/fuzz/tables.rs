//! The table reader, and that what it reads survives saving.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    zelva_fuzz::run("load_names 'a.csv'", file);
    zelva_fuzz::run("t = load 'a.csv'\nt\ndescribe t\nsave t, 'a.csv'\ncheck load('a.csv') == t", file);
});
