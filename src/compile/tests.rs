use super::{Context, Mode, compile, lint};
use crate::common::{Diagnostic, Result};
use crate::runtime::{Platform, Vm};

pub struct Silent;

impl Platform for Silent {
    fn print(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn report(&mut self, _: &Diagnostic) {}
}

#[test]
fn a_suggestion_that_fits_is_a_fix() {
    let cases = [
        ("prnit 1", Some("print 1")),
        ("total = 1; print Total", Some("total = 1; print total")),
        ("function f(size) { return sise }", Some("function f(size) { return size }")),
        ("sqrtt(1, 2, 3)", None),
        ("whle(1)", None),
        ("print nowhere", None),
        ("forward 2,5", Some("forward 2.5")),
        ("x = 3; x =- 1; print x", Some("x = 3; x -= 1; print x")),
    ];
    for (text, mended) in cases {
        let mut vm = Vm::new(Box::new(Silent));
        let source = vm.sources.add("", None, text);
        let (errors, warnings) = lint(&mut vm, &Context::default(), &source);
        let fixed = [errors, warnings].concat()[0].fixes.first().map(|fix| {
            let mut text = text.to_owned();
            text.replace_range(fix.span.bytes(), &fix.text);
            text
        });
        assert_eq!(fixed.as_deref(), mended);
    }
}

#[test]
fn only_the_built_in_forbid_turns_shortcuts_off() {
    let cases = [
        ("# cheating is forbidden\nprint 'forbid'; forbidden = 1", false),
        ("function forbid(x) { }; forbid 1", false),
        ("function f() { forbid 'max' }", true),
        ("ban = forbid", true),
    ];
    for (text, expected) in cases {
        let (mut vm, mut context) = (Vm::new(Box::new(Silent)), Context::default());
        let source = vm.sources.add("", None, text);
        compile(&mut vm, &mut context, &source, Mode::Script).expect(text);
        assert_eq!(context.no_shortcuts, expected, "{text}");
    }
}
