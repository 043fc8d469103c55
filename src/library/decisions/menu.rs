//! Asking the person for one of some options.

use crate::common::spelling::skeleton;
use crate::common::wording::shortened;
use crate::common::{Result, Watch};
use crate::library::converting::read_number;
use crate::runtime::{Value, Vm};

pub struct Menu<'a> {
    options: &'a Value,
    /// As `print` writes them. A range has none.
    texts: Vec<String>,
    /// Not if a number could be taken for an option.
    is_numbered: bool,
}

impl<'a> Menu<'a> {
    pub fn new(options: &'a Value, watch: &Watch) -> Result<Self> {
        let listed = options.items().filter(|_| !matches!(options, Value::Range(_)));
        let texts = listed.into_iter().flatten().map(|option| option.to_text(watch));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let is_position =
            |text: &String| text.trim().parse().is_ok_and(|it| (1..=texts.len()).contains(&it));
        let is_numbered = !texts.is_empty() && !texts.iter().any(is_position);
        Ok(Self { options, texts, is_numbered })
    }

    /// Asks until the answer is an option, and gives its position; or else one of the `commands`.
    pub fn ask(
        &self,
        vm: &mut Vm,
        player: Option<i64>,
        commands: &[&'static str],
    ) -> Result<std::result::Result<u64, &'static str>> {
        const LONGEST_LINE: usize = 60;
        let label = |(text, number): (&String, usize)| match self.is_numbered {
            true => format!("{number}) {}", shortened(text, LONGEST_LINE)),
            false => shortened(text, LONGEST_LINE),
        };
        let labels: Vec<String> = self.texts.iter().zip(1..).map(label).collect();
        let mut options = if labels.is_empty() { self.options.brief() } else { labels.join(", ") };
        if options.chars().count() > LONGEST_LINE && self.is_numbered {
            vm.print(&(labels.join("\n") + "\n"))?;
            options = format!("1..{}", labels.len());
        }
        let prompt = match player {
            Some(player) => msg!("Player {player}, choose from {options}:", player, options),
            None => msg!("Choose from {options}:", options),
        };
        loop {
            vm.watch().check()?;
            let Some(typed) = vm.read_line(&(prompt.for_output() + " "))? else {
                return commands.last().map(|&last| Err(last)).ok_or_else(|| {
                    problem!("The game waits for a decision, but the input has ended.")
                        .hint(msg!("To let the computer decide, use `solve`."))
                });
            };
            if let Some(position) = self.find(typed.trim()) {
                return Ok(Ok(position));
            }
            if let Some(command) = commands.iter().find(|it| it.eq_ignore_ascii_case(typed.trim()))
            {
                return Ok(Err(command));
            }
            let plea = match self.is_numbered {
                true => msg!("Please type one of the options, or its number."),
                false => msg!("Please type one of the options."),
            };
            vm.print(&(plea.for_output() + "\n"))?;
        }
    }

    fn find(&self, typed: &str) -> Option<u64> {
        let number = read_number(typed).and_then(Result::ok);
        if let Value::Range(range) = self.options {
            let (start, step) = (range.start.as_written()?, range.step.as_written()?);
            let position = ((number.as_ref()?.as_written()? - start) / step).round();
            let position = u64::try_from(position).ok().filter(|&it| it < range.clamped_count())?;
            return (Some(range.item(position)) == number).then_some(position);
        }
        // Case, accents, spaces and brackets may be left out, if only one option then fits.
        let words = |text: &str| -> Vec<String> {
            let parts = text.split(|it: char| it.is_whitespace() || ",[]{}\"".contains(it));
            let is_word = |part: &str| part.chars().all(char::is_alphabetic);
            let plain = |part: &str| if is_word(part) { skeleton(part) } else { part.to_owned() };
            parts.filter(|part| !part.is_empty()).map(plain).collect()
        };
        let (all, wanted) = (|| (0..).zip(&self.texts), words(typed));
        let by_number = typed.parse::<u64>().ok().filter(|_| self.is_numbered);
        let loosely = || {
            let mut fitting = all().filter(|it| !wanted.is_empty() && words(it.1) == wanted);
            fitting.next().filter(|first| fitting.all(|other| other.1 == first.1)).map(|it| it.0)
        };
        (all().find(|it| it.1 == typed).map(|it| it.0))
            .or_else(|| by_number?.checked_sub(1).filter(|&it| it < self.texts.len() as u64))
            .or_else(|| all().map(|it| it.0).find(|&it| Some(self.options.item(it)) == number))
            .or_else(loosely)
    }
}
