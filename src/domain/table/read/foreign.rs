//! Telling what a file is when it is not a table.

use crate::common::{Message, Noun, Result};
use crate::domain::table::looks::is_number;

const BYTES_EXAMINED: usize = 2048;
const LINES_EXAMINED: usize = 200;

pub const SAVE_AS_CSV: Message =
    msg!("Open it in Excel or LibreOffice, choose Save As with the type CSV, and load that file.");
const UNPACK: Message = msg!("Unpack it, and load the CSV file that is inside.");
const FIND_CSV: Message = msg!("Look for the same data in the format CSV, and load that file.");
const COPY_OUT: Message =
    msg!("If it shows a table, copy that into a spreadsheet and save it with the type CSV.");
const DOWNLOAD: Message = msg!(
    "Open the page in a browser and use its link to download the CSV file itself (on GitHub, Raw)."
);

/// Fails if the first bytes belong to a binary format.
pub fn check_bytes(start: &[u8], name: &str) -> Result<()> {
    let holds = |text: &str| memchr::memmem::find(start, text.as_bytes()).is_some();
    let found = match start {
        [b'P', b'K', 3, 4, ..] if holds("word/") => (noun!("a Word document"), COPY_OUT),
        [b'P', b'K', 3, 4, ..] if holds("xl/workbook.bin") => {
            (noun!("a binary Excel workbook (.xlsb)"), SAVE_AS_CSV)
        }
        [b'P', b'K', 3 | 5, 4 | 6, ..] => (noun!("a ZIP archive"), UNPACK),
        [0x1f, 0x8b, ..] => (noun!("a compressed file (gzip)"), UNPACK),
        [b'7', b'z', 0xbc, 0xaf, ..]
        | [b'R', b'a', b'r', b'!', 0x1a, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => (noun!("a compressed archive"), UNPACK),
        [b'%', b'P', b'D', b'F', b'-', ..] => (noun!("a PDF document"), COPY_OUT),
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', _, b'a', ..] => {
            (noun!("a picture"), msg!("Use `load_image` for pictures."))
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            (noun!("text in the rare encoding UTF-32"), SAVE_AS_CSV)
        }
        _ if start.starts_with(b"SQLite format 3\0") => (noun!("an SQLite database"), FIND_CSV),
        _ if start.starts_with(b"PAR1\x15") => (noun!("a Parquet file"), FIND_CSV),
        _ => return Ok(()),
    };
    refuse(name, found)
}

/// Fails if the start of the text is markup, or not text at all.
pub fn check_text(start: &[u8], name: &str) -> Result<()> {
    let start = start[..start.len().min(BYTES_EXAMINED)].trim_ascii().to_ascii_lowercase();
    let text = String::from_utf8_lossy(&start);
    let holds_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let mut signs = text.chars().filter(|sign| !sign.is_whitespace());
    let found = match (signs.next(), signs.next()) {
        _ if is_binary(&start) => (noun!("binary data"), FIND_CSV),
        (Some('<'), _) if text.contains("<workbook") => {
            (noun!("an Excel workbook in XML"), SAVE_AS_CSV)
        }
        (Some('<'), _)
            if holds_any(&["<!doctype html", "<html", "<head", "<body", "<table", "<div"]) =>
        {
            (noun!("a web page (HTML)"), DOWNLOAD)
        }
        (Some('<'), _)
            if text.contains("<?xml")
                || (holds_any(&["</", "/>"])
                    && text.lines().next().is_some_and(|line| line.trim_end().ends_with('>'))) =>
        {
            (noun!("an XML document"), FIND_CSV)
        }
        (Some('{' | '['), Some('"' | '{' | '[' | '}' | ']')) => (noun!("JSON data"), FIND_CSV),
        _ if text.starts_with("{\\rtf") => (noun!("a formatted document (RTF)"), COPY_OUT),
        _ if text.starts_with("version https://git-lfs") => {
            (noun!("only a Git LFS pointer to a file"), DOWNLOAD)
        }
        _ => return Ok(()),
    };
    refuse(name, found)
}

/// Fails if the text has no separators, and is sentences or columns lined up with spaces.
pub fn check_layout(start: &[u8], name: &str) -> Result<()> {
    let is_separator = |pair: &[u8]| {
        b"\t;|\"".contains(&pair[0]) || (pair[0] == b',' && !pair[1].is_ascii_whitespace())
    };
    let text = String::from_utf8_lossy(start);
    let all = || {
        text.split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
    };
    let lines: Vec<&str> = all().take(LINES_EXAMINED).collect();
    let Some(first) = lines.first() else { return Ok(()) };
    if lines.iter().any(|line| line.as_bytes().windows(2).any(is_separator)) {
        return Ok(());
    }
    let is_sentence = |line: &&str| {
        let words = |clause: &str| {
            clause.split(' ').filter(|word| word.contains(char::is_alphabetic)).count()
        };
        line.split(',')
            .any(|clause| words(clause) >= if line.ends_with(['.', '!', '?']) { 4 } else { 7 })
    };
    let opens_prose = is_sentence(first) || first.ends_with([',', '.', '!']);
    if opens_prose && 2 * lines.iter().copied().filter(is_sentence).count() >= lines.len() {
        let advice = msg!(
            "Use `read_text` or `read_lines` for it. If it is a table after all, give `header: 1`."
        );
        return refuse(name, (noun!("plain text in sentences"), advice));
    }
    let words = |line: &str| line.split_whitespace().count();
    let is_lined_up = |line: &&str| !line.contains(", ") && words(line) == words(first);
    let has_numbers = |line: &&str| {
        !is_number(line) && line.split_whitespace().filter(|word| is_number(word)).count() >= 2
    };
    if lines.len() > 1
        && lines.iter().all(is_lined_up)
        && lines[1..].iter().all(has_numbers)
        && !first.contains(['.', ':'])
    {
        let advice = msg!(
            "If one space stands between cells, give `separator: \" \"`. Otherwise import it into \
             a spreadsheet, and save it with the type CSV."
        );
        return refuse(name, (noun!("text in columns with spaces between them"), advice));
    }
    Ok(())
}

fn is_binary(start: &[u8]) -> bool {
    // Exports pad cells with zeros, and a stray control character or two is no proof.
    // The byte 2 may stand in for a quote.
    let zeros = start.iter().filter(|&&byte| byte == 0).count();
    let controls =
        start.iter().filter(|byte| matches!(byte, 1 | 3..=8 | 14..=25 | 28..=31)).count();
    3 * zeros > start.len() || (controls > 2 && 50 * controls > start.len())
}

fn refuse(name: &str, (format, advice): (Noun, Message)) -> Result<()> {
    Err(problem!("`{file}` is {format}, not a CSV table.", file = name, format).hint(advice))
}
