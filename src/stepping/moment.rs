//! One step of a run: where it was, and the calls and values that it had.

use std::rc::Rc;

use super::kept::{Copier, Kept, Numbers, Sort};
use crate::common::{Problem, Span};
use crate::runtime::{Spot, Value, Vm};

/// Of a deep recursion, only the innermost calls are kept.
const MOST_CALLS: usize = 30;
/// The shared records that are nearest to the variables of the innermost call.
const MOST_RECORDS: usize = 60;
const MOST_LIKELY_KEYS: usize = 20;
/// What a moment or a call costs beside its values.
const OWN_PARTS: usize = 3;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A line is about to run.
    Line,
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    Return(&'a Value),
    Failure(&'a Problem),
    End,
}

#[derive(PartialEq)]
pub enum Happening {
    Line,
    Return(Kept),
    Failure,
    End,
}

pub struct Moment {
    pub number: u64,
    pub happening: Happening,
    pub span: Span,
    pub depth: usize,
    /// The innermost first, and the top level last.
    pub calls: Vec<Call>,
    /// The fields of the shared records, by their numbers.
    pub records: Vec<(u32, Kept)>,
    pub(super) calls_left_out: usize,
    /// A record with a higher number had not been seen yet.
    pub(super) records_known: u32,
    pub(super) parts: usize,
}

pub struct Call {
    /// It tells this call from the others of the run.
    pub number: u64,
    /// `None` for the top level.
    pub function: Option<Rc<str>>,
    /// Its statement that is under way.
    pub span: Option<Span>,
    pub variables: Vec<(Rc<str>, Kept)>,
}

impl Moment {
    pub fn has_failed(&self) -> bool {
        self.happening == Happening::Failure
    }

    /// The part of one of its values under a position, a key or the name of a field.
    pub fn part<'a>(&'a self, whole: &'a Kept, key: &Value) -> Option<&'a Kept> {
        match whole {
            Kept::Arrow(number, _) => {
                self.part(&self.records.iter().find(|it| it.0 == *number)?.1, key)
            }
            Kept::Group(group) => group.get(&match (&group.sort, key) {
                (Sort::Record(_), _) => Kept::Written(key.as_text()?.into()),
                (Sort::List, &Value::Whole(at @ ..0)) => {
                    Kept::Plain((at + group.length as i64).into())
                }
                _ => Kept::Plain(key.clone()),
            }),
            _ => None,
        }
    }

    pub(super) fn line(&self) -> Option<Span> {
        (self.happening == Happening::Line).then_some(self.span)
    }
}

/// Follows the calls in progress, which the VM cannot list where a built-in has made one.
#[derive(Default)]
pub struct Recorder {
    /// Each with its number, the top level first.
    calls: Vec<(Spot, u64)>,
    calls_begun: u64,
    /// Whether a lesson's checks have begun. Their lines and variables are never shown.
    is_checking: bool,
    numbers: Numbers,
}

impl Recorder {
    /// Notes where the run is, and tells whether that may be shown.
    pub fn follow(&mut self, vm: &Vm, is_new_call: bool) -> bool {
        let spot = vm.spot();
        let depth = spot.depth - usize::from(is_new_call);
        while self.calls.pop_if(|(call, _)| call.depth > depth).is_some() {}
        if vm.tested.submission.is_some() && !vm.is_in_submission() {
            self.is_checking = true;
            return false;
        }
        match self.calls.last_mut() {
            Some((call, _)) if call.depth == spot.depth => *call = spot,
            _ => {
                self.calls_begun += 1;
                self.calls.push((spot, self.calls_begun));
            }
        }
        true
    }

    pub fn moment(&mut self, vm: &Vm, event: Event, number: u64) -> Moment {
        let calls_left_out = self.calls.len().saturating_sub(MOST_CALLS + 1);
        let spots = self.calls.iter().skip(1).rev().take(MOST_CALLS).chain(self.calls.first());
        let is_key = |value: &&Value| match value {
            Value::Text(text) => text.len() < 100,
            _ => matches!(value, Value::Whole(_)),
        };
        let values = spots.clone().flat_map(|&(spot, _)| vm.variables_at(spot)).map(|it| it.1);
        let likely = values.filter(is_key).take(MOST_LIKELY_KEYS).collect();
        let mut copier =
            Copier { numbers: &mut self.numbers, likely, met: Vec::new(), parts: OWN_PARTS };
        let (happening, span) = match event {
            Event::Line => (Happening::Line, None),
            Event::Return(value) => (Happening::Return(copier.value(value)), None),
            Event::Failure(problem) => (Happening::Failure, problem.span),
            Event::End => (Happening::End, None),
        };
        let is_at_top = !self.is_checking && happening != Happening::End;
        let calls = Vec::from_iter(spots.map(|&(spot, number)| {
            copier.parts += OWN_PARTS;
            let variables =
                vm.variables_at(spot).map(|(name, it)| (name.clone(), copier.value(it)));
            Call {
                number,
                function: vm.function_at(spot).map(|it| it.name.clone().unwrap_or("=>".into())),
                span: (is_at_top || spot.depth > 0).then_some(spot.span),
                variables: variables.collect(),
            }
        }));
        let (mut records, mut next) = (Vec::<(u32, Kept)>::new(), 0);
        while let Some((number, record)) = copier.met.get(next).cloned()
            && records.len() < MOST_RECORDS
        {
            next += 1;
            if records.iter().all(|(known, _)| *known != number) {
                records.push((number, copier.fields(&record)));
            }
        }
        let (parts, records_known) = (copier.parts, self.numbers.given);
        let (span, depth) = (span.unwrap_or(vm.span()), vm.depth());
        Moment {
            number,
            happening,
            span,
            depth,
            calls,
            records,
            calls_left_out,
            records_known,
            parts,
        }
    }
}
