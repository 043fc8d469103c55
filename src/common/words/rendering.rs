//! The one place where a message becomes text.
//!
//! A noun has the context `noun`, and its translation may list
//! other forms after the first: `seznam | gen: seznamu`. A sentence asks for one with
//! `{found.gen}`. A noun that lacks the form passes the request on to the nouns inside it.

use std::borrow::Cow;

use super::{Language, Made, Template, Words};

impl Language {
    pub(super) fn render(&self, words: &Words) -> String {
        self.in_form(words, "", false)
    }

    fn in_form(&self, words: &Words, form: &str, opens: bool) -> String {
        match words {
            Words::Fixed(template) => self.fill(template, &[], form, opens),
            Words::Made(made) => match &**made {
                Made::Filled(template, arguments) => self.fill(template, arguments, form, opens),
                Made::Verbatim(text) => text.clone(),
                Made::Joined(parts, between) => {
                    let part = |(at, part)| self.in_form(part, form, opens && at == 0);
                    Vec::from_iter(parts.iter().enumerate().map(part)).join(between)
                }
            },
        }
    }

    /// `opens` tells a noun that it is the first thing in its sentence.
    fn fill(&self, template: &Template, arguments: &[Words], form: &str, opens: bool) -> String {
        let translated = self.pattern(template, arguments);
        let (mut rest, passed_on) =
            if template.is_noun { declined(&translated, form) } else { (&*translated, "") };
        let mut text = String::new();
        if let Some(first) = rest.chars().next().filter(|first| opens && first.is_lowercase()) {
            text.extend(first.to_uppercase());
            rest = &rest[first.len_utf8()..];
        }
        while let Some(at) = rest.find(['{', '}']) {
            text.push_str(&rest[..at]);
            let (brace, after) = rest[at..].split_at(1);
            let placeholder = after.split_once('}').and_then(|(inside, after)| {
                let (name, form) = inside.split_once('.').unwrap_or((inside, passed_on));
                let position = template.names.iter().position(|known| *known == name)?;
                (brace == "{").then_some((&arguments[position], form, after))
            });
            if let Some((argument, form, after)) = placeholder {
                let opens = text.is_empty() && (opens || !template.is_noun);
                text.push_str(&self.in_form(argument, form, opens));
                rest = after;
            } else {
                text.push_str(brace);
                rest = after.strip_prefix(brace).unwrap_or(after);
            }
        }
        text + rest
    }

    fn pattern(&self, template: &Template, arguments: &[Words]) -> Cow<'static, str> {
        let (text, context) = (template.text, template.is_noun.then_some("noun"));
        let count = || count_of(&Self::ENGLISH.render(&arguments[0]));
        let plural = template.plural.map(|plural| (count(), plural));
        self.translation(context, text, plural)
    }
}

/// The text of a noun in some form, and the form that is left for the nouns inside it to take.
fn declined<'a>(forms: &'a str, form: &'a str) -> (&'a str, &'a str) {
    let found = forms.split(" | ").skip(1).find_map(|it| it.strip_prefix(form)?.strip_prefix(": "));
    found.map_or((forms.split(" | ").next().unwrap_or(forms), form), |text| (text, ""))
}

/// The number that a plural rule is asked about. Rules look only at the last digits of a large
/// number, and know no fractions.
fn count_of(number: &str) -> u64 {
    const MANY: u64 = 1_000_000;
    let next = |count: u64, digit: char| {
        let count = count * 10 + u64::from(digit.to_digit(10)?);
        Some(if count < MANY { count } else { MANY + count % MANY })
    };
    number.chars().filter(|&sign| sign != ',').try_fold(0, next).unwrap_or(MANY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Noun;

    const CZECH: &str = r#"
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\n"

msgid "{count} turn"
msgid_plural "{count} turns"
msgstr[0] "{count} tah"
msgstr[1] "{count} tahy"
msgstr[2] "{count} tahů"

msgid "{what} cannot be drawn."
msgstr "Nelze nakreslit {what.acc}."

msgctxt "noun"
msgid "a table"
msgstr "tabulka | gen: tabulky | acc: tabulku"

msgctxt "noun"
msgid "{others} and {last}"
msgstr "{others} a {last}"
"#;

    #[test]
    fn a_language_has_its_own_plurals_and_cases() {
        let czech = Language::from_po("cs", CZECH.into()).unwrap();
        let turns = |count: &str| czech.render(&msg!("{count} turn" | "{count} turns", count).0);
        assert_eq!(
            ["1", "2", "5", "1,000,001"].map(turns).join(", "),
            "1 tah, 2 tahy, 5 tahů, 1,000,001 tahů"
        );
        let what = Noun::all_of([noun!("a table"), Noun::verbatim("`x`")]);
        let sentence = msg!("{what} cannot be drawn.", what).0;
        assert_eq!(czech.render(&sentence), "Nelze nakreslit tabulku a `x`.");
        assert_eq!(Language::default().render(&sentence), "A table and `x` cannot be drawn.");
    }

    #[test]
    fn an_argument_is_never_read_as_a_template_or_capitalised() {
        let sentence = msg!("{name} needs {{{other}}}.", name = "čap {other}", other = "}}");
        assert_eq!(sentence.for_person(), "čap {other} needs {}}}.");
    }
}
