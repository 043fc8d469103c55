//! The person against best play. The game goes along its graph, and each stretch of the function
//! is run again for what it prints.

use super::Solved;
use super::exploring::Question;
use super::following::{Position, result};
use super::menu::Menu;
use super::object::readable;
use crate::common::{Message, Result};
use crate::domain::decisions::{END, Edge, NEVER};
use crate::library::dice::throwing::roll;
use crate::runtime::{Paused, Snapshot, Value, Vm};

fn tell(vm: &mut Vm, message: Message) -> Result<()> {
    vm.print(&(message.for_output() + "\n"))
}

impl Solved {
    /// The person is player 1 if `first`, and the only player in any case.
    pub fn play(&self, vm: &mut Vm, first: bool) -> Result<()> {
        let decides = |wanted: i64| {
            let mut questions = self.game.decisions().map(|node| self.game.question(node));
            questions.any(|it| matches!(it, Question::Choice { player, .. } if *player == wanted))
        };
        let person = (decides(1) && decides(2)).then_some(if first { 1 } else { 2 });
        if let Some(player) = person {
            tell(vm, msg!("You are player {player}.", player))?;
        }
        tell(vm, msg!("You can also type hint or quit."))?;
        // After a pause the game is played again in silence, so its dice must fall as they did.
        vm.resumable(|vm, throws: &mut Vec<usize>| {
            let (mut at, mut thrown) = (Position::default(), 0);
            self.advance(vm, &mut at, None)?;
            while at.0 != END && at.0 != NEVER {
                let answer = match self.game.question(at.0) {
                    Question::Throw(dice, _) => {
                        if thrown == throws.len() {
                            throws.push(self.position_of(at.0, &roll(vm, dice)?));
                        }
                        thrown += 1;
                        throws[thrown - 1]
                    }
                    Question::Choice { options, player, .. }
                        if person.is_some_and(|it| it != *player) =>
                    {
                        let choice = self.solution.choice(at.0).unwrap_or(0);
                        let option = options.item(choice as u64).to_text(vm.watch())?;
                        tell(vm, msg!("I choose {option}.", option))?;
                        choice
                    }
                    Question::Choice { options, .. } => match self.ask(vm, &at, options)? {
                        Some(choice) => choice,
                        None => return tell(vm, msg!("The game is left unfinished.")),
                    },
                };
                self.advance(vm, &mut at, Some(answer))?;
            }
            let ending = match at.0 {
                END => msg!(
                    "The game is over, and its result is {result}.",
                    result = result(at).brief()
                ),
                _ => msg!("From here the game would go on for ever."),
            };
            tell(vm, ending)
        })
    }

    /// `None` if the person quits.
    fn ask(&self, vm: &mut Vm, at: &Position, options: &Value) -> Result<Option<usize>> {
        let menu = Menu::new(options, vm.watch())?;
        loop {
            match menu.ask(vm, None, &["hint", "quit"])? {
                Ok(choice) => return Ok(Some(choice as usize)),
                Err("hint") => self.hint(vm, at, options)?,
                Err(_) => return Ok(None),
            }
        }
    }

    fn hint(&self, vm: &mut Vm, (node, sum): &Position, options: &Value) -> Result<()> {
        tell(vm, msg!("The mean result of each option, with best play after it:"))?;
        let edges = self.game.graph.edges(*node);
        for (position, &edge) in edges.iter().enumerate() {
            vm.watch().check()?;
            let option = options.item(position as u64).to_text(vm.watch())?;
            let worth = match (self.worth(edge), sum) {
                (Value::Nothing, _) => None,
                (worth, Some(sum)) => {
                    Some(crate::domain::dice::Face::plus(sum, &worth, vm.watch())?)
                }
                (worth, None) => Some(worth),
            };
            let line = match worth.as_ref().map(readable) {
                Some(value) if self.solution.choice(*node) == Some(position) => {
                    msg!("{option}: {value} (my choice)", option, value)
                }
                Some(value) => Message::verbatim(format!("{option}: {value}")),
                None => msg!("{option}: the game may never end", option),
            };
            vm.print(&format!("  {}\n", line.for_output()))?;
        }
        Ok(())
    }

    /// Starts the game, or gives it the answer at a position, and prints what the function does.
    fn advance(&self, vm: &mut Vm, at: &mut Position, answer: Option<usize>) -> Result<()> {
        let (game, mut answers) = (&self.game, Vec::new());
        let edge: Edge = answer.map_or(game.graph.start, |answer| game.graph.edges(at.0)[answer]);
        let (mut from, mut reached) = <(Snapshot, Snapshot)>::default();
        let mut said = String::new();
        if let Some(answer) = answer {
            game.packer.unpack(game.key(at.0, &mut answers), &mut from);
            // A call of a built-in is run from its start each time.
            said = vm.overhear(|vm| vm.resume(&from, &answers, &mut reached))?.1;
            answers.push(game.question(at.0).answer(answer));
        }
        let (paused, text) = vm.overhear(|vm| match answer {
            Some(_) => vm.resume(&from, &answers, &mut reached),
            None => vm.start(&self.function, &mut reached),
        })?;
        let is_as_solved = match (paused, edge.to) {
            (Paused::Finished(result), END) => result == game.payoffs[edge.payoff as usize],
            (Paused::GoingRound, NEVER) => return self.take(at, edge, vm.watch()),
            (Paused::Finished(_) | Paused::GoingRound, _) | (_, END | NEVER) => false,
            (Paused::InSameCall(_), to) => game.is_within_call(to),
            (_, to) => game.packer.fits(game.key(to, &mut answers), &reached),
        };
        if !is_as_solved {
            return Err(problem!("This game has changed since it was solved.").hint(msg!(
                "A variable or a function that it uses is different now, so `solve` it again."
            )));
        }
        vm.print(text.strip_prefix(&said).unwrap_or(&text))?;
        self.take(at, edge, vm.watch())
    }
}
