//! Finding the damage in an `.xls` file on which calamine would panic. The page cannot catch that.

use std::iter::successors;

const FIRST_RECORD: usize = 0x0809;
const SHEET: usize = 0x0085;
const SHARED_TEXTS: usize = 0x00fc;
const CONTINUATION: usize = 0x003c;
const RUN_OF_NUMBERS: usize = 0x00bd;
const MERGED_CELLS: usize = 0x00e5;

/// `None` if the file is damaged.
pub fn check(file: &[u8]) -> Option<()> {
    streams(file)?.iter().try_for_each(|stream| check_records(stream))
}

/// The little-endian number of `length` bytes.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(at..)?.get(..length)?;
    Some(digits.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

fn links(bytes: &[u8]) -> Vec<usize> {
    bytes.chunks(4).filter_map(|link| number(link, 0, 4)).collect()
}

/// The pieces of `bytes` that `links` lead through.
fn chain(bytes: &[u8], size: usize, links: &[usize], first: usize) -> Vec<u8> {
    let places = successors(Some(first), |&place| links.get(place).copied());
    let pieces = places.map_while(|place| bytes.chunks(size).nth(place));
    pieces.take(bytes.len().div_ceil(size)).collect::<Vec<_>>().concat()
}

/// The file is a small file system. These are its files that hold a workbook.
fn streams(file: &[u8]) -> Option<Vec<Vec<u8>>> {
    const SMALL_BELOW: usize = 4096;
    /// Only a workbook that is embedded in another adds one.
    const MOST_STREAMS: usize = 16;
    let size = 1 << number(file, 30, 2).filter(|power| [9, 12].contains(power))?;
    let sectors = file.get(size..)?;
    let (sector, most) = (|place| sectors.chunks(size).nth(place), sectors.len() / size);
    let mut index = links(file.get(76..512)?);
    let mut next = number(file, 68, 4)?;
    while let Some(more) = sector(next).filter(|_| index.len() < most) {
        index.extend(links(more));
        next = index.pop()?;
    }
    let table: Vec<usize> =
        index.into_iter().filter_map(sector).take(most).flat_map(links).collect();
    let large = |first| chain(sectors, size, &table, first);
    let (folder, small_table) = (large(number(file, 48, 4)?), links(&large(number(file, 60, 4)?)));
    let small_sectors = large(number(&folder, 116, 4)?);
    let is_workbook = |entry: &&[u8]| {
        let name: Vec<u8> = entry.iter().step_by(2).map(u8::to_ascii_lowercase).collect();
        name.starts_with(b"workbook\0") || name.starts_with(b"book\0")
    };
    let stream = |entry: &[u8]| {
        let (first, length) = (number(entry, 116, 4)?, number(entry, 120, 4)?);
        let mut stream = if length < SMALL_BELOW {
            chain(&small_sectors, 64, &small_table, first)
        } else {
            large(first)
        };
        stream.truncate(length);
        Some(stream)
    };
    folder.chunks_exact(128).filter(is_workbook).take(MOST_STREAMS).map(stream).collect()
}

fn check_records(stream: &[u8]) -> Option<()> {
    let (mut records, mut at) = (Vec::new(), 0);
    while let Some((kind, length)) = number(stream, at, 2).zip(number(stream, at + 2, 2))
        && let Some(data) = stream.get(at + 4..at + 4 + length)
    {
        records.push((at, kind, data));
        at += 4 + length;
    }
    for (place, &(_, kind, data)) in records.iter().enumerate() {
        let is_sound = match kind {
            SHEET => {
                let start = records.binary_search_by_key(&number(data, 0, 4)?, |record| record.0);
                records[start.ok()?].1 == FIRST_RECORD
            }
            MERGED_CELLS => data.len() >= 2 + 8 * number(data, 0, 2)?,
            RUN_OF_NUMBERS => {
                let span = number(data, data.len().checked_sub(2)?, 2)?
                    .checked_sub(number(data, 2, 2)?)?;
                data.len() == 12 + 6 * span
            }
            SHARED_TEXTS => {
                let more =
                    records[place + 1..].iter().take_while(|record| record.1 == CONTINUATION);
                check_texts(data.get(8..)?, more.map(|record| record.2)).is_some()
            }
            _ => true,
        };
        is_sound.then_some(())?;
    }
    Some(())
}

/// Each text has a head, its letters and a tail. Only the last two can run on into `more`.
fn check_texts<'a>(mut data: &'a [u8], mut more: impl Iterator<Item = &'a [u8]>) -> Option<()> {
    loop {
        while data.is_empty() {
            let Some(next) = more.next() else { return Some(()) };
            data = next;
        }
        let (mut letters, mut flags) = (number(data, 0, 2)?, number(data, 2, 1)?);
        let (styles, extras) = (2 * (flags >> 3 & 1), 4 * (flags >> 2 & 1));
        let mut tail =
            (4 * number(data, 3, styles)?).checked_add(number(data, 3 + styles, extras)?)?;
        data = &data[3 + styles + extras..];
        loop {
            let size = 1 + (flags & 1);
            let here = letters.min(data.len() / size);
            (letters, data) = (letters - here, &data[here * size..]);
            if letters == 0 {
                break;
            }
            let (&first, rest) = more.next()?.split_first()?;
            (flags, data) = (first.into(), rest);
        }
        while tail > data.len() {
            (tail, data) = (tail - data.len(), more.next()?);
        }
        data = &data[tail..];
    }
}
