//! Talking to the user.

use super::converting::{read_number, read_with_comma};
use super::showing::Lull;
use super::text::append;
use crate::domain::turtle::tidied;
use crate::runtime::faults::doubts;
use crate::runtime::{Request, Rest, Value, builtins};

/// What follows `--` on the command line. The host sets it with `Vm::state`.
#[derive(Default)]
pub struct ScriptArguments(pub Vec<String>);

builtins!(
    /// Writes values on one line. Text is written without its quotes.
    ///
    /// - values: what to write
    /// - separator: what goes between the values
    /// - end: what goes after the last one
    ///
    /// ```zelva
    /// print "Two and two make", 2 + 2
    /// ```
    /// ```output
    /// Two and two make 4
    /// ```
    #[with(is(BlindToOrder))]
    fn print(
        vm: &mut Vm,
        values: Rest,
        #[default(" ")] separator: &str,
        #[default("\n")] end: &str,
    ) -> Result<()> {
        let mut line = String::new();
        for (index, value) in values.0.iter().enumerate() {
            append(&mut line, if index == 0 { "" } else { separator }, vm.watch())?;
            append(&mut line, &vm.printed(value)?, vm.watch())?;
        }
        line.push_str(end);
        vm.overheard().into_iter().for_each(|heard| heard.push_str(&line));
        vm.print(&line)?;
        vm.mention_printed(values.0)
    }

    /// Asks a question, and gives the line that is typed as text.
    ///
    /// - question: what to write first; a space is added if it ends without one
    ///
    /// ```zelva,no_run
    /// name = ask "What is your name?"
    /// print "Hello, {name}!"
    /// ```
    #[with(is(HasEffects), is(Maker), is(Waits))]
    fn ask(vm: &mut Vm, #[default("")] question: &str) -> Result<String> {
        let needs_space = question.ends_with(|last: char| !last.is_whitespace());
        let prompt = format!("{question}{}", if needs_space { " " } else { "" });
        Lull::End.announce(vm)?;
        let Some(answer) = vm.read_line(&prompt)? else {
            bail!("The program asked a question, but the input has ended, so no answer can come.");
        };
        let mut words = answer.split([' ', ',', ';']).filter(|word| !word.is_empty()).peekable();
        let is_number = |word| matches!(read_number(word), Some(Ok(_)));
        doubts::settle(vm, words.peek().is_some() && words.all(is_number));
        Ok(answer)
    }

    /// Asks a question until the answer is a number, and gives that number.
    ///
    /// Both `2.5` and `2,5` are understood.
    ///
    /// - question: what to write first; a space is added if it ends without one
    ///
    /// ```zelva,no_run
    /// age = ask_number "How old are you?"
    /// print "Next year you will be {age + 1}."
    /// ```
    #[with(is(HasEffects), is(Maker), is(Waits))]
    fn ask_number(vm: &mut Vm, #[default("")] question: &str) -> Result<Value> {
        loop {
            vm.watch().check()?;
            let answer = ask(vm, question)?;
            match read_number(&answer).or_else(|| read_with_comma(&answer)) {
                Some(Ok(number)) => return Ok(number),
                _ => {
                    let plea = msg!("Please type a number, such as 12 or 2.5.");
                    vm.print(&(plea.for_output() + "\n"))?;
                }
            }
        }
    }

    /// The time in seconds since some fixed moment. Subtract two readings to time something.
    ///
    /// ```zelva
    /// start = clock()
    /// total = sum([n^2 for n in 1..1000])
    /// print clock() - start < 60
    /// ```
    /// ```output
    /// true
    /// ```
    #[with(is(Maker))]
    fn clock(vm: &mut Vm) -> Result<f64> {
        Ok(vm.outside(msg!("A function inside `odds` cannot read the clock."))?.clock())
    }

    /// Does nothing for a while.
    ///
    /// - seconds: how long; it can be a part of a second
    ///
    /// ```zelva
    /// for n in 3..1 by -1 { print n; wait 0.1 }
    /// ```
    /// ```output
    /// 3
    /// 2
    /// 1
    /// ```
    #[with(is(Waits))]
    fn wait(vm: &mut Vm, seconds: f64) -> Result<()> {
        /// A century, which every system's timers can hold.
        const LONGEST: f64 = 3e9;
        if seconds < 0.0 {
            bail!("`wait` cannot go back in time: it needs 0 seconds or more.");
        }
        if !vm.skips_waits() {
            let seconds = seconds.min(LONGEST);
            Lull::Wait(seconds).announce(vm)?;
            vm.ask_host(Request::Time { seconds })?;
        }
        Ok(())
    }

    /// The oldest key that was pressed and not yet read, or `nothing`. It never waits.
    ///
    /// A letter, a digit or a sign comes as it was typed: `"a"`, `"A"`, `"7"`, `"?"`. The other keys
    /// are `"left"`, `"right"`, `"up"`, `"down"`, `"space"`, `"enter"`, `"escape"`, `"backspace"`,
    /// `"delete"` and `"tab"`.
    ///
    /// ```zelva
    /// repeat 5 {
    ///     if next_key() == "left" { left 90 }
    ///     forward 10
    ///     wait 0.1
    /// }
    /// ```
    #[with(is(HasEffects), is(Maker), is(Waits))]
    fn next_key(vm: &mut Vm) -> Result<Option<String>> {
        Lull::Key.announce(vm)?;
        vm.next_key()
    }

    /// The place `[x, y]` of the oldest unread click on the drawing, or `nothing`. It never waits.
    ///
    /// Only the web page has clicks. In a terminal it always gives `nothing`.
    ///
    /// ```zelva
    /// repeat 5 {
    ///     place = next_click()
    ///     if place != nothing { goto place }
    ///     wait 0.1
    /// }
    /// ```
    #[with(is(HasEffects), is(Maker), is(Waits))]
    fn next_click(vm: &mut Vm) -> Result<Option<Vec<Value>>> {
        Ok(vm.next_click()?.map(|place| place.map(|part| tidied(part).into()).into()))
    }

    /// Wipes the text from the terminal. With `wait`, it makes simple animations.
    ///
    /// ```zelva
    /// clear_screen
    /// print "A clean start"
    /// ```
    /// ```output
    /// A clean start
    /// ```
    fn clear_screen(vm: &mut Vm) -> Result<()> {
        if vm.is_exploring() { Ok(()) } else { vm.platform().clear_screen() }
    }

    /// Chooses the language of the words that Zelva puts into your program's output, as in `race` and `explain`.
    ///
    /// - code: `"cs"` for Czech, `"sk"` for Slovak or `"en"` for English
    ///
    /// ```zelva
    /// language "cs"
    /// print d2
    /// ```
    /// ```output
    /// hodnota  zlomek  pravděp.    aspoň
    ///       1     1/2    50.00%  100.00%  ██████████████████████████████
    ///       2     1/2    50.00%   50.00%  ██████████████████████████████
    /// průměr 3/2 (1.5), odchylka 0.5
    /// ```
    fn language(vm: &mut Vm, code: &str) -> Result<()> {
        vm.refuse_in_odds(msg!("A function inside `odds` cannot choose a language."))?;
        let Some(language) = crate::common::Language::named(code) else {
            let problem =
                problem!("Zelva does not speak {code}.", code = Value::from(code).brief());
            let hint = msg!("Give a language's code, such as `\"cs\"`, `\"sk\"` or `\"en\"`.");
            return Err(problem.hint(hint).about("code"));
        };
        vm.speak(language);
        Ok(())
    }

    /// The words after `--` in `zelva run script.zel -- one two`, as a list of texts.
    ///
    /// ```zelva
    /// print "Hello,", get(arguments, 0, "world")
    /// ```
    /// ```output
    /// Hello, world
    /// ```
    #[with(named("arguments"), constant)]
    fn script_arguments(vm: &mut Vm) -> Result<Vec<String>> {
        Ok(vm.state::<ScriptArguments>().0.clone())
    }
);
