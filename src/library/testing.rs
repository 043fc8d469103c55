//! Failing on purpose, and conditions that suit a `check`.

use unicode_width::UnicodeWidthStr;

use crate::common::notation::Operator;
use crate::common::wording::visible;
use crate::common::{Message, Problem, Result, deeper};
use crate::runtime::value::number::{exact_f64, order};
use crate::runtime::{Callback, Given, Number, Value, Vm, builtins};

builtins!(
    /// Stops the program with an error of your own.
    ///
    /// - why: the message
    ///
    /// ```zelva
    /// function half(n) {
    ///     if n % 2 == 1 { fail "{n} is odd." }
    ///     return n // 2
    /// }
    /// print half(8), fails(() => half(7))
    /// ```
    /// ```output
    /// 4 true
    /// ```
    #[with(is(HasEffects), is(Placeholder))]
    fn fail(vm: &mut Vm, why: Given) -> Result<()> {
        vm.checks.worded = Some(vm.span());
        let Given(Some(why)) = why else { bail!("The program failed here.") };
        Err(Problem::new(Message::verbatim(why.to_text(vm.watch())?)))
    }

    /// Stops the program if a condition is false, and shows the values in it. `check` would go on.
    ///
    /// - condition: what must be true here
    /// - why: your own words, which come first in the error
    ///
    /// ```zelva
    /// function root(n) {
    ///     assert n >= 0, "n must not be negative"
    ///     return sqrt(n)
    /// }
    /// print root(9), fails(() => root(-1))
    /// ```
    /// ```output
    /// 3 true
    /// ```
    #[with(is(HasEffects))]
    fn assert(vm: &mut Vm, condition: bool, why: Given) -> Result<()> {
        if condition { Ok(()) } else { Err(Problem::new(vm.headline(why.0, true)?)) }
    }

    /// Calls a function, and tells whether that ended in an error. The program goes on either way.
    ///
    /// - f: a function that takes no arguments, such as `() => 1 / 0`
    ///
    /// ```zelva
    /// print fails(() => number("twelve")), fails(() => number("12"))
    /// ```
    /// ```output
    /// true false
    /// ```
    #[with(is(HasEffects))]
    fn fails(vm: &mut Vm, f: Callback) -> Result<bool> {
        if super::collections::arguments_needed(f) > 0 {
            return Err(problem!(
                "`fails` calls its function with no arguments, but this one needs some."
            )
            .hint(msg!("Put the whole call after `() =>`, as in `fails(() => sqrt(-1))`."))
            .about("f"));
        }
        match vm.resumable(|vm, ()| vm.call(f.0, &[])) {
            Ok(result) => {
                vm.explain_false(move || {
                    msg!("The function gave {result}, and no error.", result = result.brief())
                });
                Ok(false)
            }
            // A submission earns nothing by failing because it is not written.
            Err(problem)
                if (problem.is_unwritten || problem.unknown_name.is_some())
                    && vm.is_in_checks() =>
            {
                Err(problem)
            }
            Err(problem) if problem.is_mistake() => Ok(true),
            Err(stop) => Err(stop),
        }
    }

    /// Whether two numbers are nearly equal. Decimals are rounded, so `==` is often too strict.
    ///
    /// - a: a number, or a list or map of numbers
    /// - b: another of the same shape
    /// - within: the greatest difference that is allowed
    ///
    /// ```zelva
    /// print 0.1 + 0.2 == 0.3, near(0.1 + 0.2, 0.3), near(pi, 3.14, within: 0.01)
    /// ```
    /// ```output
    /// false true true
    /// ```
    fn near(vm: &mut Vm, a: &Value, b: &Value, #[default(1e-9)] within: Number) -> Result<bool> {
        if super::numbers::is_negative(within) {
            return Err(
                problem!("`within` is a distance, so it cannot be below 0.").about("within")
            );
        }
        are_near(vm, a, b, within.0)
    }

    /// Whether two texts look the same when printed.
    ///
    /// Spaces at the ends of lines do not count, and nor do empty lines at the end. In a `check`
    /// that fails, the first difference is marked.
    ///
    /// - a: a text, such as what `output_of` gives
    /// - b: another
    ///
    /// ```zelva
    /// print same_text("# # \n\n", "# #"), same_text(" # #", "# #")
    /// ```
    /// ```output
    /// true false
    /// ```
    fn same_text(vm: &mut Vm, a: &str, b: &str) -> Result<bool> {
        let [mut a, mut b] = [a, b].map(|text| text.trim_end().lines().map(str::trim_end));
        for line in 1.. {
            vm.watch().check()?;
            match (a.next(), b.next()) {
                (None, None) => break,
                (a, b) if a == b => {}
                (a, b) => {
                    let difference = difference(line, a, b);
                    vm.explain_false(|| difference);
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
);

/// Two lines, one above the other, with a mark under the first letter that differs.
fn difference(line: usize, a: Option<&str>, b: Option<&str>) -> Message {
    /// So many letters are shown before and after the difference.
    const AROUND: usize = 28;
    let (first, second) = (a.unwrap_or_default(), b.unwrap_or_default());
    let same = first.chars().zip(second.chars()).take_while(|(a, b)| a == b).count();
    let skipped = same.saturating_sub(AROUND);
    let shown = |text: &str, most: usize| {
        let part = String::from_iter(text.chars().skip(skipped).take(most));
        format!("{}{}", if skipped > 0 { "…" } else { "" }, visible(&part).replace('\t', "\\t"))
    };
    let before = " ".repeat(shown(first, same - skipped).width());
    let [first, second] = [first, second].map(|text| {
        let is_cut = text.chars().nth(skipped + 2 * AROUND).is_some();
        shown(text, 2 * AROUND) + if is_cut { "…" } else { "" }
    });
    match (a, b) {
        (None, _) => msg!(
            "The first text has no line {line}. In the second it is \"{text}\".",
            line,
            text = second
        ),
        (_, None) => msg!(
            "The second text has no line {line}. In the first it is \"{text}\".",
            line,
            text = first
        ),
        _ => {
            let lines = Message::verbatim(format!("\"{first}\"\n\"{second}\"\n {before}^"));
            Message::joined([msg!("The texts first differ in line {line}:", line), lines], "\n")
        }
    }
}

fn are_near(vm: &mut Vm, a: &Value, b: &Value, within: &Value) -> Result<bool> {
    vm.watch().check()?;
    let pairs: Option<Box<dyn Iterator<Item = (Value, Value)>>> = match (a, b) {
        _ if a.is_number() && b.is_number() => return numbers_are_near(vm, a, b, within),
        (Value::Map(a), Value::Map(b)) => {
            let pairs =
                a.iter().filter_map(|(key, value)| Some((value.clone(), b.get(key)?.clone())));
            let same_keys = a.len() == b.len() && a.keys().all(|key| b.contains(key));
            same_keys.then(|| Box::new(pairs) as _)
        }
        _ if a.is_list() && b.is_list() => {
            let pairs = a.items().into_iter().flatten().zip(b.items().into_iter().flatten());
            (a.length() == b.length()).then(|| Box::new(pairs) as _)
        }
        _ => {
            let a_fits = a.is_number() || a.is_list() || matches!(a, Value::Map(_));
            return Err(no_number!(
                "`near` compares two numbers, or two lists or maps of numbers, but this is {found}.",
                found = if a_fits { b } else { a }
            ));
        }
    };
    let Some(pairs) = pairs else {
        vm.explain_false(|| msg!("They differ in their length or in their keys."));
        return Ok(false);
    };
    for (a, b) in pairs {
        if !deeper(|| are_near(vm, &a, &b, within))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn numbers_are_near(vm: &mut Vm, a: &Value, b: &Value, within: &Value) -> Result<bool> {
    if let (Some(a), Some(b), Some(within)) = (exact_f64(a), exact_f64(b), exact_f64(within))
        && (a - b).abs() <= within
    {
        return Ok(true);
    }
    // As they are written, 1.1 is within 0.1 of 1; their rounded difference is not.
    let [exact_a, exact_b, allowed] = [a, b, within].map(|number| Value::from(number.as_written()));
    let difference = vm.operate(Operator::Subtract, &exact_a, &exact_b)?;
    let gap = super::numbers::abs(vm, &difference)?;
    if order(&gap, &allowed).is_some_and(|order| order.is_le()) {
        return Ok(true);
    }
    let [a, b, within] = [a, b, within].map(Value::clone);
    vm.explain_false(move || {
        let gap = gap.as_f64().and_then(|gap| Value::decimal(gap).ok()).unwrap_or(gap);
        let [a, b, gap, within] = [a, b, gap, within].map(|number| number.brief());
        msg!("{a} and {b} are {gap} apart, which is more than {within}.", a, b, gap, within)
    });
    Ok(false)
}
