//! Pictures of games: positions marked 0 and 1, with the winning moves picked out.

mod arrows;
mod board;
mod strip;
mod trees;

use dashu_int::UBig;

use super::explain::Verdict;
use super::{Foreign, Game, Position, Rules, Solver};
use crate::common::wording::shortened;
use crate::common::{Message, Result};
use crate::domain::picture::{Anchor, Color, Framing, Pen, Picture, Point, Style, TextStyle};

// Blue and orange differ for nearly every kind of colour blindness.
const LOST: Color = Color::hex(0x1f6fb2);
const WON: Color = Color::hex(0xeef1f4);
const WINNING: Color = Color::hex(0xe8710a);
const FAINT: Color = Color::hex(0xb4bcc6);
const MUTED: Color = Color::hex(0x57606a);

const START_PEN: Pen = Pen::new(Color::INK, 3.0);
const WINNING_PEN: Pen = Pen::new(WINNING, 3.0);
const FAINT_PEN: Pen = Pen::new(FAINT, 1.0);

/// A picture being made. The diagram hangs from the origin, down and to the right.
struct Sketch<'s, 'a, V: Foreign> {
    solver: &'s mut Solver<'a, V>,
    game: &'s Game<V>,
    start: &'s Position<V>,
    winning: Vec<Position<V>>,
    picture: Picture,
}

impl<V: Foreign> Solver<'_, V> {
    pub fn draw(&mut self, game: &Game<V>, start: &Position<V>) -> Result<Picture> {
        let verdict = self.verdict(game, start)?;
        let winning = self.winning_moves(game, start)?.positions;
        let picture = Picture::new(Framing::TrueSize);
        let mut sketch = Sketch { solver: self, game, start, winning, picture };
        let remark = match (game.rules(), start) {
            (_, Position::Heap(heap)) => sketch.heap_strip(heap)?,
            (_, Position::Square(square)) => sketch.board(square)?,
            (_, Position::Garden(garden)) => sketch.trees(garden)?,
            (Rules::Graph(graph), _) => sketch
                .diagram(&graph.nodes().cloned().map(Position::Foreign).collect::<Vec<_>>())?,
            _ => sketch.diagram(std::slice::from_ref(start))?,
        };
        sketch.heading(&verdict, remark);
        Ok(sketch.picture)
    }
}

/// A sentence on how to read a diagram, if it needs one.
type Remark = Option<Message>;

impl<V: Foreign> Sketch<'_, '_, V> {
    fn wins(&mut self, position: &Position<V>) -> Result<bool> {
        self.solver.watch.check()?;
        self.solver.wins(self.game, position)
    }

    /// The frame of the start and of its winning moves.
    fn frame_of(&self, position: &Position<V>) -> Option<Pen> {
        match position {
            _ if position == self.start => Some(START_PEN),
            _ => self.winning.contains(position).then_some(WINNING_PEN),
        }
    }

    fn tile(&mut self, centre: Point, side: f64, wins: bool) {
        self.square(centre, side, Style::filled(fill(wins)).with_edge(FAINT_PEN));
        self.digit(centre, side, wins);
    }

    fn square(&mut self, centre: Point, side: f64, style: Style) {
        let half = Point::new(side / 2.0, side / 2.0);
        self.picture.rectangle(centre - half, centre + half, style);
    }

    fn digit(&mut self, centre: Point, side: f64, wins: bool) {
        let (digit, color) = if wins { ("1", MUTED) } else { ("0", Color::WHITE) };
        self.picture.text(centre, digit, TextStyle::new(side * 0.55).colored(color));
    }

    /// The game's name, the verdict and the key, above the diagram.
    fn heading(&mut self, verdict: &Verdict<V>, remark: Remark) {
        const MOST_CHARACTERS: usize = 110;
        const KEY_SIDE: f64 = 18.0;
        let plain = TextStyle::new(14.0).anchored(Anchor::Start);
        let (mut x, mut y) = (KEY_SIDE / 2.0, 30.0);
        let frames = [None, None, Some(START_PEN), Some(WINNING_PEN)];
        let meanings =
            [msg!("the player to move loses"), msg!("wins"), msg!("start"), msg!("winning move")];
        for (index, (frame, meaning)) in frames.into_iter().zip(meanings).enumerate() {
            match frame {
                Some(START_PEN) if matches!(self.start, Position::Garden(_)) => continue,
                Some(pen) => self.square(Point::new(x, y), KEY_SIDE - 3.0, Style::outlined(pen)),
                None => self.tile(Point::new(x, y), KEY_SIDE, index == 1),
            }
            let meaning = meaning.for_output();
            self.picture.text((x + KEY_SIDE, y), &meaning, plain.colored(MUTED));
            x += plain.width_of(&meaning) + 2.5 * KEY_SIDE;
        }
        y += 6.0;
        // Long positions get a line each.
        let one_line = verdict.in_words(' ').for_output();
        let space = if one_line.chars().count() > MOST_CHARACTERS { '\n' } else { ' ' };
        let broken = verdict.in_words(space).for_output();
        let remark = remark.map(|remark| remark.for_output());
        for line in remark.as_deref().into_iter().chain(broken.lines().rev()) {
            y += 22.0;
            self.picture.text((0.0, y), &shortened(line, MOST_CHARACTERS), plain);
        }
        let name = shortened(&self.game.to_string(), MOST_CHARACTERS / 2);
        self.picture.text((0.0, y + 28.0), &name, TextStyle::new(20.0).anchored(Anchor::Start));
        self.picture.title = Some(format!("{name}. {one_line}"));
    }
}

fn fill(wins: bool) -> Color {
    if wins { WON } else { LOST }
}

fn label_style() -> TextStyle {
    TextStyle::new(11.0).colored(MUTED)
}

/// Whether a heap, row or column is written in full, rather than counted from the start.
fn is_short(number: &UBig) -> bool {
    *number < UBig::from(100_000u32)
}

/// `number` itself if the start is short, and otherwise its distance from `start`.
fn number_label(number: &UBig, start: &UBig) -> String {
    match number {
        _ if is_short(start) => number.to_string(),
        _ if number < start => format!("−{}", start - number),
        _ if number == start => msg!("start").for_output(),
        _ => format!("+{}", number - start),
    }
}
