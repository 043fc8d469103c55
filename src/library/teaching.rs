//! Setting exercises and checking their answers.

use crate::common::Result;
use crate::common::notation::VERBS;
use crate::common::spelling::did_you_mean;
use crate::runtime::{Callback, Items, Rest, Value, builtins};

const LOOPS: [&str; 3] = ["for", "while", "repeat"];

/// What can be forbidden though it is no built-in.
fn word(name: &str) -> Option<&'static str> {
    VERBS.into_iter().chain(LOOPS).find(|&word| word == name)
}

builtins!(
    /// Stands for a part that is not written yet, and stops the program when it is reached.
    ///
    /// It can take the place of a statement or of a value.
    ///
    /// - what: what remains to be done
    ///
    /// ```zelva
    /// function area(width, height) {
    ///     return todo
    /// }
    /// print fails(() => area(2, 3))
    /// ```
    /// ```output
    /// true
    /// ```
    #[with(is(HasEffects), is(Placeholder))]
    fn todo(_: &mut Vm, what: Option<&str>) -> Result<()> {
        let problem = match what {
            Some(what) => problem!("This part is not written yet: {what}", what),
            None => problem!("This part is not written yet."),
        };
        Err(problem.hint(msg!("Replace `todo` with your own code.")).of_unwritten_code())
    }

    /// Calls a function, and gives what it printed as text. Nothing appears on the screen.
    ///
    /// The questions of `ask` and their answers are not part of the text.
    ///
    /// - f: a function that takes no arguments, such as `() => play(10)`
    /// - answers: the lines that are typed when it asks, in order
    /// - rolls: how its single dice fall, in order; left out, they fall by chance
    /// - keys: what each `next_key()` gives, in order, and after them `nothing`; `wait` then takes no time
    ///
    /// ```zelva
    /// function game() {
    ///     name = ask "Who plays?"
    ///     print "{name} rolls {roll(2d6)}"
    /// }
    /// output_of(game, answers: ["Eva"], rolls: [6, 5])
    /// ```
    /// ```output
    /// "Eva rolls 11\n"
    /// ```
    #[with(is(HasEffects))]
    fn output_of(
        vm: &mut Vm,
        f: Callback,
        answers: Option<Items>,
        rolls: Option<Items>,
        keys: Option<Items>,
    ) -> Result<String> {
        vm.refuse_in_odds(msg!("A function inside `odds` cannot use `output_of`."))?;
        if super::collections::arguments_needed(f) > 0 {
            return Err(problem!(
                "`output_of` calls its function with no arguments, but this one needs some."
            )
            .hint(msg!(
                "Put the whole call after `() =>`, as in `output_of(() => greet(\"Eva\"))`."
            ))
            .about("f"));
        }
        let watch = vm.watch().clone();
        let values = |items: Option<Items>, parameter: &'static str| match items {
            Some(items) if items.source().as_text().is_some() => Err(wrong_kind!(
                "`{parameter}` is a list, in square brackets, but this is {found}.",
                found = items.source(),
                parameter
            )
            .about(parameter)),
            items => items.map(|items| items.into_vec(&watch)).transpose(),
        };
        let answers = values(answers, "answers")?.unwrap_or_default();
        let answers = answers.iter().map(|answer| answer.to_text(&watch)).collect::<Result<_>>()?;
        let name = |key: &Value| match key {
            _ if key.is_nothing() => Ok(None),
            _ if key.as_text().is_some() || key.is_number() => key.to_text(&watch).map(Some),
            _ => Err(wrong_kind!(
                "A key is a text such as \"left\", or `nothing`, but this is {found}.",
                found = key
            )
            .about("keys")),
        };
        let keys = values(keys, "keys")?.map(|keys| keys.iter().map(name).collect()).transpose()?;
        vm.output_of(f.0, answers, keys, values(rolls, "rolls")?)
    }

    /// Makes it an error for the program under test to use these built-ins, query verbs or loops.
    ///
    /// That program is the submission under `zelva grade`, and otherwise the files brought in by
    /// `use`. A script that uses none forbids them to itself, except directly in a `check`.
    /// Inside a `task`, the rule ends with the task.
    ///
    /// `"sorted"` also forbids the verb `sort`, and `"for"` also a `for` inside square brackets.
    ///
    /// - names: built-ins, verbs, `"for"`, `"while"` or `"repeat"`, in quotes
    ///
    /// ```zelva
    /// forbid "sorted", "max"
    /// function largest(xs) { return max(xs) }
    /// print fails(() => largest([3, 8, 5]))
    /// ```
    /// ```output
    /// true
    /// ```
    fn forbid(vm: &mut Vm, names: Rest) -> Result<()> {
        vm.refuse_in_odds(msg!("A function inside `odds` cannot use `forbid`."))?;
        if names.0.is_empty() {
            bail!("`forbid` needs the names of built-ins, as in `forbid \"sorted\"`.");
        }
        for name in names.0 {
            let Value::Text(name) = name else {
                return Err(wrong_kind!(
                    "`forbid` takes names in quotes, as in `forbid \"sorted\"`, but this is {found}.",
                    found = name
                ));
            };
            let found = word(name).or(super::find(name).map(|builtin| builtin.name));
            let found = found.ok_or_else(|| {
                let all = super::all().map(|builtin| builtin.name).chain(VERBS).chain(LOOPS);
                problem!("There is no built-in called `{name}` to forbid.", name = &***name)
                    .maybe_hint(did_you_mean(name, all))
            })?;
            vm.forbid(found);
            if found == "sorted" {
                vm.forbid("sort");
            }
        }
        Ok(())
    }

    /// Stands before each loop and verb of a program that may be forbidden them.
    #[with(hidden)]
    fn announce(vm: &mut Vm, name: &str) -> Result<()> {
        word(name).map_or(Ok(()), |word| vm.check_bans(word))
    }

    /// For the checks of a lesson or of homework: lists the names that are the student's.
    ///
    /// Only these then come from the student's program, and they do even if a built-in has the
    /// same name. Every other built-in is Zelva's own.
    ///
    /// - names: functions, records and variables, each written out in quotes
    ///
    /// ```zelva,no_run
    /// submitted "gcd", "Stack"
    /// task "divisors" { check gcd(12, 8) == 4 }
    /// ```
    fn submitted(_: &mut Vm, names: Rest) -> Result<()> {
        // In grading they have taken effect before the checks start.
        match names.0.iter().find(|name| name.as_text().is_none()) {
            Some(found) => Err(wrong_kind!(
                "`submitted` takes names in quotes, as in `submitted \"game\"`, but this is {found}.",
                found = found
            )),
            None => Ok(()),
        }
    }

    /// For the checks of a lesson or of homework: what the program printed when it ran as a script.
    ///
    /// ```zelva,no_run
    /// check program_output() == "Hello!\n"
    /// ```
    fn program_output(vm: &mut Vm) -> Result<String> {
        let submission = vm.tested.submission.as_ref().ok_or_else(|| {
            problem!("`program_output` works only under `zelva grade` and `zelva learn`.")
                .hint(msg!("For what a function prints, there is `output_of`."))
        })?;
        Ok(submission.output.clone())
    }
);
