//! The macros that write messages. `tests/languages` collects their English.

macro_rules! words {
    (@template $is_noun:literal, $text:literal, $plural:expr $(, $name:ident)*) => {
        &$crate::common::words::Template {
            is_noun: $is_noun,
            text: $text,
            plural: $plural,
            names: &[$(stringify!($name)),*],
        }
    };
    // Never run: it has the compiler match placeholders with arguments.
    (@check $($text:expr),+; $($name:ident),*) => {
        let _ = || drop(format!(concat!($($text),+), $($name = 0),*));
    };
    (@value $name:ident) => { words!(@value $name = $name) };
    (@value $name:ident = $value:expr) => {{
        use $crate::common::words::Argument as _;
        $value.to_words()
    }};
    (@filled $template:expr; $($value:expr),+) => {
        $crate::common::words::Made::Filled($template, vec![$($value),+]).into()
    };
    ($is_noun:literal, $text:literal $(,)?) => {{
        words!(@check $text;);
        $crate::common::words::Words::Fixed(words!(@template $is_noun, $text, None))
    }};
    ($is_noun:literal, $text:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        words!(@check $text; $($name),+);
        words!(@filled words!(@template $is_noun, $text, None $(, $name)+);
            $(words!(@value $name $(= $value)?)),+)
    }};
    ($is_noun:literal, $text:literal | $plural:literal, $count:ident $(= $number:expr)?
        $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        words!(@check $text, $plural, "{", stringify!($count), "}"; $count $(, $name)*);
        words!(@filled words!(@template $is_noun, $text, Some($plural), $count $(, $name)*);
            words!(@value $count $(= $number)?) $(, words!(@value $name $(= $value)?))*)
    }};
}

/// Makes a [`Message`](super::Message). Without arguments it is a constant.
macro_rules! msg {
    ($($words:tt)*) => { $crate::common::Message(words!(false, $($words)*)) };
}

/// Makes a [`Noun`](super::Noun).
macro_rules! noun {
    ($($words:tt)*) => { $crate::common::Noun(words!(true, $($words)*)) };
}

/// Makes a [`Problem`](crate::common::Problem) that says a message.
macro_rules! problem {
    ($($words:tt)*) => { $crate::common::Problem::new(msg!($($words)*)) };
}

/// Returns such a problem.
macro_rules! bail {
    ($($words:tt)*) => { return Err(problem!($($words)*)) };
}
