//! The checks on quotes that the `csv` crate leaves out.

use memchr::{memchr, memchr2, memrchr2};

/// Stands in for a quote that starts a cell without enclosing it, as in `"Big" Joe`, which the
/// `csv` crate would drop.
pub const STRAY_QUOTE: u8 = 0x02;

pub struct Scan {
    pub has_breaks_in_cells: bool,
    pub unclosed: Option<Unclosed>,
}

#[derive(Clone, Copy)]
pub struct Unclosed {
    pub quote: usize,
    /// Where its row starts.
    pub row: usize,
    /// Otherwise, later lines may still close it.
    pub is_certain: bool,
}

/// Looks for an unclosed quote in whole lines, and mends harmless faults in place.
pub fn scan(bytes: &mut [u8], separator: u8) -> Scan {
    let is_edge = |byte: u8| byte == separator || byte == b'\n' || byte == b'\r';
    let is_space = |byte: &&u8| matches!(**byte, b' ' | b'\t') && **byte != separator;
    let (mut at, mut row, mut has_breaks_in_cells) = (0, 0, false);
    while let Some(gap) = memchr(b'"', &bytes[at..]) {
        let quote = at + gap;
        row = memrchr2(b'\n', b'\r', &bytes[at..quote]).map_or(row, |end| at + end + 1);
        at = quote + 1;
        let cell = quote - bytes[..quote].iter().rev().take_while(is_space).count();
        if cell > 0 && !is_edge(bytes[cell - 1]) {
            continue;
        }
        let unclosed = |is_certain| Some(Unclosed { quote, row, is_certain });
        let Some(close) = closing_quote(bytes, at) else {
            return Scan { has_breaks_in_cells, unclosed: unclosed(false) };
        };
        let inside = &bytes[at..close];
        if bytes[close + 1..]
            .iter()
            .find(|byte| !is_space(byte))
            .is_none_or(|&next| is_edge(next) || next < b' ')
        {
            has_breaks_in_cells |= memchr2(b'\n', b'\r', inside).is_some();
            // The `csv` crate sees a quote only at the very start of a cell.
            bytes.swap(cell, quote);
        } else if inside.iter().copied().any(is_edge) {
            return Scan { has_breaks_in_cells, unclosed: unclosed(true) };
        } else if cell == quote {
            bytes[quote] = STRAY_QUOTE;
        }
        at = close + 1;
    }
    Scan { has_breaks_in_cells, unclosed: None }
}

fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// A copy in which no quote is left open, for guessing. A title may well hold such a quote.
pub fn mended(bytes: &[u8], separator: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let mut at = 0;
    while let Some(open) = scan(&mut bytes[at..], separator).unclosed {
        at += open.quote;
        bytes[at] = STRAY_QUOTE;
    }
    bytes
}
