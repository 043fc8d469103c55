//! Faulty programs from `tests/messages`, each snapshot holding them beside their whole messages.
//!
//! After a change of wording, read the differences with `cargo insta review`.

use crate::memory::Memory;

fn transcript(cases: &str) -> String {
    let cases = cases.split("=== ").skip(1).map(|case| {
        let (title, program) = case.trim_end().split_once('\n').expect("a title and a program");
        let messages = Memory::new().run("case.zel", &format!("{program}\n")).messages;
        assert!(!messages.is_empty(), "no message for: {title}");
        format!("=== {title}\n{program}\n\n{messages}\n")
    });
    cases.collect()
}

macro_rules! kinds {
    ($($kind:ident),*) => {$(
        #[test]
        fn $kind() {
            let cases = include_str!(concat!("../messages/", stringify!($kind), ".txt"));
            insta::with_settings!({
                snapshot_path => "../messages",
                prepend_module_to_snapshot => false,
                omit_expression => true,
            }, { insta::assert_snapshot!(stringify!($kind), transcript(cases)) });
        }
    )*};
}

kinds!(brackets, quotes, habits, signs, names, running, warnings, patterns);
