//! A script runs the same however it was saved, and wherever it was pasted from.

use unicode_normalization::UnicodeNormalization;

use crate::memory::Memory;

const CLEAN: &str = "\
# Příliš žluťoučký kůň úpěl ďábelské ódy
počet = 10 - 3
počet -= 1
if počet > -1 {
    print \"želv: {počet}\", 'šťáva'
}
else { print 0 }
[počet, 1e-1]
    | print
";

const OUTPUT: &str = "želv: 6 šťáva\n[6, 0.1]\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn forms(script: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = script.replace('\n', "\r\n");
    let with_bom = format!("\u{feff}{windows}");
    let curled = |open: &str, close: &str| script.replacen('"', open, 1).replacen('"', close, 1);
    let slide = curled("„", "“").replace('-', "–").replace(" = ", "\u{a0}=\u{a0}");
    let cp1250 = |text: &str| encoding_rs::WINDOWS_1250.encode(text).0.into_owned();
    let decomposed = script.replacen("počet", &"počet".nfd().collect::<String>(), 2);
    vec![
        ("clean", script.into()),
        ("no last line end", script.trim_end().into()),
        ("CRLF", windows.clone().into()),
        ("CR", script.replace('\n', "\r").into()),
        ("BOM", with_bom.clone().into()),
        ("UTF-16 LE", utf16(&with_bom, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&with_bom, u16::to_be_bytes)),
        ("UTF-16 without a BOM", utf16(&windows, u16::to_le_bytes)),
        ("Windows-1250", cp1250(&windows)),
        ("#!", script.replacen("# ", "#!/usr/bin/env zelva ", 1).into()),
        ("tabs", script.replace("    ", "\t").into()),
        (
            "no-break spaces",
            script.replace("    ", "\u{a0}\u{202f}").replace("if ", "if\u{a0}").into(),
        ),
        ("minus signs", script.replace('-', "−").into()),
        ("English quotes", curled("“", "”").replacen('\'', "‘", 1).replacen('\'', "’", 1).into()),
        ("a Czech slide", slide.clone().into()),
        ("a Czech slide in Windows-1250", cp1250(&slide)),
        ("decomposed accents", decomposed.into()),
    ]
}

fn run(bytes: Vec<u8>) -> crate::memory::World {
    let mut memory = Memory::new();
    memory.world().files.insert("saved.zel".into(), bytes);
    memory.run("main.zel", "use \"saved.zel\"")
}

#[test]
fn every_form_prints_the_same() {
    for (form, bytes) in forms(CLEAN) {
        let ran = run(bytes);
        assert_eq!((&*ran.output, &*ran.messages), (OUTPUT, ""), "{form}");
    }
}

#[test]
fn every_form_blames_the_same_place() {
    for (form, bytes) in forms(&format!("{CLEAN}print počet, 2x\n")) {
        let messages = run(bytes).messages;
        assert!(messages.contains("saved.zel:10:14\n"), "{form}: {messages}");
    }
}
