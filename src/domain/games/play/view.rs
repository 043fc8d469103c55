//! Positions drawn in plain text.

use dashu_int::UBig;

use crate::domain::games::position::clamped;
use crate::domain::games::{Foreign, Garden, Position, Square};

// What fits a terminal of 80 columns, or one screen. A larger position is only named.
const MOST_STONES: u64 = 60;
const MOST_COLUMNS: u64 = 25;
const MOST_LINES: usize = 40;

/// The position's name, and a drawing if it is small. On a board, `moves` are marked.
pub fn shown<V: Foreign>(position: &Position<V>, moves: &[Position<V>]) -> String {
    let mut lines = vec![msg!("Position: {position}", position = position.brief()).for_output()];
    let drawing = match position {
        Position::Heap(_) | Position::Heaps(_) => heaps(position.numbers()),
        Position::Square(square) => board(square, moves),
        Position::Garden(garden) => outline(garden),
        Position::Foreign(_) | Position::Pair(_) => Vec::new(),
    };
    if drawing.len() <= MOST_LINES {
        lines.extend(drawing.iter().map(|line| format!("  {line}").trim_end().to_owned()));
    }
    lines.join("\n")
}

fn heaps(heaps: &[UBig]) -> Vec<String> {
    let stones = |heap: &UBig| {
        let size = Some(clamped(heap)).filter(|&size| size <= MOST_STONES)?;
        let stones: String = (0..size).map(|at| if at % 5 == 0 { " o" } else { "o" }).collect();
        Some(format!("{size:>2} {stones}"))
    };
    heaps.iter().map(stones).collect::<Option<_>>().unwrap_or_default()
}

fn board<V: Foreign>(piece: &Square, moves: &[Position<V>]) -> Vec<String> {
    let small = |square: &[UBig]| [clamped(&square[0]), clamped(&square[1])];
    let piece = small(piece);
    let reached: Vec<_> = moves.iter().map(|position| small(position.numbers())).collect();
    let [rows, columns] = [0, 1].map(|n| reached.iter().fold(piece[n], |most, at| most.max(at[n])));
    if rows >= MOST_LINES as u64 || columns >= MOST_COLUMNS {
        return Vec::new();
    }
    let mark = |square| match square {
        _ if square == piece => "  @",
        _ if reached.contains(&square) => "  *",
        _ => "  .",
    };
    let head: String = (0..=columns).map(|column| format!("{column:>3}")).collect();
    let line = |row| {
        format!("{row:>2}{}", (0..=columns).map(|column| mark([row, column])).collect::<String>())
    };
    [format!("  {head}")].into_iter().chain((0..=rows).map(line)).collect()
}

/// The garden on its side, with its branches numbered from 1.
fn outline(garden: &Garden) -> Vec<String> {
    let depths = garden.depths();
    if depths.is_empty() || depths.len() >= MOST_LINES {
        return Vec::new();
    }
    let mut lines = vec![msg!("ground").for_output()];
    let mut margins: Vec<&str> = Vec::new();
    for (branch, &depth) in depths.iter().enumerate() {
        let is_last = depths.get(garden.end_of(branch)) != Some(&depth);
        margins.truncate(depth as usize);
        let fork = if is_last { "└─" } else { "├─" };
        lines.push(format!("{}{fork} {}", margins.concat(), branch + 1));
        margins.push(if is_last { "   " } else { "│  " });
    }
    lines
}
