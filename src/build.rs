//! Cargo runs this before it builds the crate.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    // A new file there is a new language.
    println!("cargo::rerun-if-changed=src/locales/po");
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        // A program that can be loaded at any address must first patch some 30,000 pointers in its
        // tables, which takes much of the time of a short script.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With its own unwinder, it has one library fewer to load.
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive"
        );
    }
}
