//! A game at the keyboard, against a perfect opponent.

mod menu;
mod view;

use menu::Menu;

use super::explain::named;
use super::{Foreign, Game, Position, Solver};
use crate::common::{Message, Noun, Result};

const COMMANDS: Message = msg!("You can also type hint, undo or quit.");

pub trait Console {
    fn say(&mut self, line: &str) -> Result<()>;

    /// The line typed, or `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;

    fn tell(&mut self, message: Message) -> Result<()> {
        self.say(&message.for_output())
    }
}

enum Choice<V> {
    Move(Position<V>),
    Undo,
    Quit,
}

pub fn play<V: Foreign>(
    solver: &mut Solver<V>,
    console: &mut dyn Console,
    game: &Game<V>,
    start: Position<V>,
    user_starts: bool,
) -> Result<()> {
    // A game that cannot be solved fails before anybody has thought about a move.
    solver.wins(game, &start)?;
    console.tell(game.description())?;
    console.tell(COMMANDS)?;
    let (mut position, mut users_turn) = (start, user_starts);
    let mut earlier = Vec::new();
    loop {
        if !users_turn {
            let Some(reply) = solver.best_move(game, &position)? else { break };
            if matches!(position, Position::Garden(_)) {
                // Each cut renumbers the branches.
                console.say(&format!("\n{}", view::shown(&position, &[])))?;
            }
            console.tell(menu::move_in_words(game, &position, &reply).as_made)?;
            (position, users_turn) = (reply, true);
        }
        let menu = Menu::new(game, &position, solver.moves(game, &position)?);
        console.say(&format!("\n{}", view::shown(&position, menu.moves())))?;
        if menu.moves().is_empty() {
            break;
        }
        match choose(solver, console, &menu, !earlier.is_empty())? {
            Choice::Move(chosen) => {
                earlier.push(std::mem::replace(&mut position, chosen));
                users_turn = false;
            }
            Choice::Undo => position = earlier.pop().unwrap_or(position),
            Choice::Quit => return console.tell(msg!("The game is left unfinished.")),
        }
    }
    console.tell(match (users_turn, game.is_misere()) {
        (true, true) => msg!("You have no move, so you win. Well played!"),
        (true, false) => msg!("You have no move, so I win."),
        (false, true) => msg!("I have no move, so I win."),
        (false, false) => msg!("I have no move, so you win. Well played!"),
    })
}

/// Asks until the user types a legal move, or a command that ends the turn.
fn choose<V: Foreign>(
    solver: &mut Solver<V>,
    console: &mut dyn Console,
    menu: &Menu<V>,
    can_undo: bool,
) -> Result<Choice<V>> {
    console.tell(menu.listing())?;
    let prompt = menu.prompt().for_output() + " ";
    loop {
        solver.watch.check()?;
        let Some(typed) = console.ask(&prompt)? else { return Ok(Choice::Quit) };
        let answer = match (typed.trim().to_lowercase().as_str(), menu.find(typed.trim())) {
            ("quit", _) | ("exit" | "q", None) => return Ok(Choice::Quit),
            ("undo", _) if can_undo => return Ok(Choice::Undo),
            ("undo", _) => msg!("You have not moved yet, so there is nothing to undo."),
            ("hint", _) => hint(solver, menu)?,
            (_, Some(chosen)) => return Ok(Choice::Move(chosen)),
            ("" | "help" | "?", None) => Message::joined([menu.listing(), COMMANDS], "\n"),
            (_, None) => Message::joined([menu.refusal(typed.trim()), COMMANDS], "\n"),
        };
        console.tell(answer)?;
    }
}

fn hint<V: Foreign>(solver: &mut Solver<V>, menu: &Menu<V>) -> Result<Message> {
    let (game, from) = (menu.game, menu.from);
    let wins = solver.wins(game, from)?;
    Ok(match solver.best_move(game, from)? {
        Some(best) if wins => menu::move_in_words(game, from, &best).as_hint,
        _ => msg!(
            "No move wins from here: I can win from {targets}.",
            targets = Noun::all_of(named(menu.moves()))
        ),
    })
}
