//! What a host sees of a paused run. The script tests show that pauses change no result.

use std::sync::Arc;

use super::platform::Bench;
use crate::common::{Cause, Result, Stop};
use crate::grading::Attempt;
use crate::runtime::{Answer, Observer, Request, Value, Vm};
use crate::session::Script;

fn pausing() -> Bench {
    let mut bench = Bench::new(Arc::default());
    bench.session.vm.pause_for_host(true);
    bench.session.vm.offer_turns(true);
    bench
}

#[test]
fn a_stop_during_a_pause_names_the_line_and_gives_back_what_was_lent() {
    for (stall, request) in [
        ("ask \"Who?\"", Request::Line { prompt: "Who? ".into() }),
        ("wait 2", Request::Time { seconds: 2.0 }),
        ("while true { }", Request::Turn),
    ] {
        let mut bench = pausing();
        let script = format!(
            "xs = [[1]]\nfunction f(changing x) {{ x.push 2\n{stall} }}\n\
             function g(n) {{ global xs; f xs[0] }}\nmap([[1]], ns => map(ns, g))"
        );
        assert_eq!(bench.attempt(&script).0.unwrap_err().cause, Cause::Paused);
        let vm = &mut bench.session.vm;
        assert_eq!(vm.request(), Some(&request));
        vm.watch().raise(Stop::Interrupted);
        let stop = vm.resume_with(Answer::Done).unwrap_err();
        vm.watch().reset();
        assert_eq!(bench.session.diagnostic(&stop).position().unwrap().0, 3, "{stall}");
        assert_eq!(stop.calls.len(), 3);
        assert_eq!(bench.run("print xs").output, "[[1, 2]]\n");
    }
}

#[test]
fn an_observer_can_ask_for_steps_and_keys() {
    struct Stepper;

    impl Observer for Stepper {
        fn statement(&mut self, vm: &mut Vm) -> Result<()> {
            vm.ask_host(Request::Step)?;
            assert_eq!(vm.ask_host(Request::Key)?, Answer::Key(Some("a".into())));
            let span = vm.span();
            let line = vm.sources.get(span.source).line_of(span.start);
            vm.state::<Vec<usize>>().push(line);
            Ok(())
        }
    }

    let mut bench = pausing();
    bench.session.vm.set_observer(Box::new(Stepper));
    let mut outcome = bench.attempt("function f(x) {\nreturn -x }\nxs = sorted(1..2, by: f)").0;
    let vm = &mut bench.session.vm;
    while vm.request().is_some() {
        outcome = vm.resume_with(Answer::Key(Some("a".into())));
    }
    outcome.unwrap();
    assert_eq!(*vm.state::<Vec<usize>>(), [3, 2, 2]);
    assert_eq!(bench.session.lookup("xs"), Some(&Value::from(vec![2, 1])));
}

#[test]
fn an_attempt_pauses_in_the_work_and_in_its_checks() {
    let script = |text| Script { name: "a", path: None, text };
    for (typed, passes) in [("5", true), ("6", false)] {
        let session = &mut pausing().session;
        let (work, checks) = (script("n = ask()"), script("wait 1; check n == \"5\""));
        let (mut attempt, _paused) = Attempt::start(session, work, checks);
        let _paused = attempt.resume(session, Answer::Line(Some(typed.into())));
        assert_eq!(session.vm.request(), Some(&Request::Time { seconds: 1.0 }));
        assert_eq!(attempt.resume(session, Answer::Done).is_ok(), passes);
    }
}
