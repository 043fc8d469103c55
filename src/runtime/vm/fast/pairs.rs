//! Two instructions in one handler, where the first makes a temporary number that the second uses.
//! The number is then never stored, and one dispatch is saved: `x * y + z`, `n % 2 == 0`, `xs[i] < p`.

use super::Op;
use super::arithmetic::Small;
use super::handlers::{self, Setting};
use super::machine::{Action, Context, Exit, Handler, Machine, jump_if, proceed};
use super::parts::element;
use crate::common::notation::Operator;
use crate::runtime::Value;
use crate::runtime::instruction::Instruction::{self, *};
use crate::runtime::instruction::{Address, Register, Test};

trait Maker {
    fn make(machine: &Machine) -> Option<Small>;
}

/// The handler for a pair, if there is one. All of their registers must lie in the window.
pub fn choose(
    first: Instruction,
    second: Instruction,
    first_temporary: Register,
) -> Option<Handler> {
    macro_rules! makers {
        ($m:ident, $to:ident, $($pattern:pat $(if $guard:expr)? => $make:expr,)*) => {
            #[allow(unused_variables)]
            match first {
                $($pattern if $to >= first_temporary $(&& $guard)? => {
                    struct This;
                    impl Maker for This {
                        #[inline(always)]
                        fn make($m: &Machine) -> Option<Small> {
                            let $pattern = $m.op.instruction else { return None };
                            $make
                        }
                    }
                    choose_user::<This>(second, $to)
                })*
                _ => None,
            }
        };
    }
    if let (Index { to, of, .. }, JumpIf { condition, .. }) = (first, second) {
        return (to == condition && to >= first_temporary && of < first_temporary)
            .then_some(jump_on_element as Handler);
    }
    makers! { m, to,
        Add { to, a, b } => m.result(Operator::Add, a, b),
        Subtract { to, a, b } => m.result(Operator::Subtract, a, b),
        Multiply { to, a, b } => m.result(Operator::Multiply, a, b),
        MultiplyWhole { to, a, b, .. } => m.small(a)?.apply(Operator::Multiply, Small::Whole(b.into())),
        RemainderWhole { to, a, b } if b & (b - 1) == 0 => Some(Small::Whole(m.whole(a)? & i64::from(b - 1))),
        RemainderWhole { to, a, b } => Small::Whole(m.whole(a)?).apply(Operator::Remainder, Small::Whole(b.into())),
        Index { to, of, key } if of < first_temporary => Small::of(element(m.get(of)?, m.get(key)?)?),
    }
}

fn choose_user<M: Maker>(second: Instruction, made: Register) -> Option<Handler> {
    macro_rules! users {
        ($m:ident, $x:ident, $($pattern:pat if $guard:expr => $action:expr,)*) => {
            #[allow(unused_variables)]
            match second {
                $($pattern if $guard => {
                    #[inline(always)]
                    fn act<M: Maker>($m: &mut Machine) -> Action {
                        let $pattern = $m.following.instruction else { return None };
                        match M::make($m)? {
                            $x @ Small::Whole(_) => $action,
                            $x @ Small::Decimal(_) => $action,
                        }
                    }
                    fn handler<M: Maker>(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
                        run_pair!(ops, registers, context, act::<M>)
                    }
                    Some(handler::<M>)
                })*
                _ => None,
            }
        };
    }
    users! { m, x,
        Add { to, a, b } if a == made => m.put_small(to, x.apply(Operator::Add, m.small(b)?)?),
        Add { to, a, b } if b == made => m.put_small(to, m.small(a)?.apply(Operator::Add, x)?),
        Subtract { to, a, b } if a == made => m.put_small(to, x.apply(Operator::Subtract, m.small(b)?)?),
        Multiply { to, a, b } if a == made => m.put_small(to, x.apply(Operator::Multiply, m.small(b)?)?),
        AddWhole { to, a, b, .. } if a == made => m.put_small(to, x.apply(Operator::Add, Small::Whole(b.into()))?),
        RemainderWhole { to, a, b } if a == made => m.put_small(to, x.apply(Operator::Remainder, Small::Whole(b.into()))?),
        JumpCompare { a, b, test, target } if a == made => jump_on_order(x, m.small(b)?, test, target),
        JumpCompareWhole { a, b, test, target } if a == made && test.orders == Test::EQUAL => jump_if(is_equal(x, b), target),
        JumpCompareWhole { a, b, test, target } if a == made && test.orders == Test::UNEQUAL => jump_if(!is_equal(x, b), target),
        JumpCompareWhole { a, b, test, target } if a == made => match x {
            Small::Whole(_) => jump_on_order(x, Small::Whole(b.into()), test, target),
            Small::Decimal(_) => jump_on_order(x, Small::Decimal(b.into()), test, target),
        },
    }
}

macro_rules! run_pair {
    ($ops:ident, $registers:ident, $context:ident, $act:expr) => {{
        let [op, following, _, ..] = $ops else { return one_by_one($ops, $registers, $context) };
        let Some(mut machine) = Machine::for_first_try($registers, $context, op, following) else {
            return one_by_one($ops, $registers, $context);
        };
        match $act(&mut machine) {
            None => one_by_one($ops, $registers, $context),
            action => proceed(action, &$ops[1..], $registers, $context, one_by_one),
        }
    }};
}

use run_pair;

#[inline(never)]
fn one_by_one(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    let Some(op) = ops.first() else { return Exit::end_of_lap(ops) };
    let alone = Setting {
        following: Leave,
        first_temporary: Register::MAX,
        in_window: true,
        has_shared: false,
    };
    handlers::choose(op.instruction, alone)(ops, registers, context)
}

#[inline(always)]
fn is_equal(a: Small, b: i32) -> bool {
    match a {
        Small::Whole(a) => a == i64::from(b),
        Small::Decimal(a) => a == f64::from(b),
    }
}

#[inline(always)]
fn jump_on_order(a: Small, b: Small, test: Test, target: Address) -> Action {
    let order = match (a, b) {
        (Small::Whole(a), Small::Whole(b)) => u8::from(a >= b) + u8::from(a > b),
        (Small::Decimal(a), Small::Decimal(b)) => u8::from(a >= b) + u8::from(a > b),
        _ => return None,
    };
    jump_if((test.orders >> order) & 1 == 1, target)
}

/// `if flags[i]`.
fn jump_on_element(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    #[inline(always)]
    fn act(m: &mut Machine) -> Action {
        let (Index { of, key, .. }, JumpIf { when, target, .. }) =
            (m.op.instruction, m.following.instruction)
        else {
            return None;
        };
        let Value::Boolean(boolean) = *element(m.get(of)?, m.get(key)?)? else { return None };
        jump_if(boolean == when, target)
    }
    run_pair!(ops, registers, context, act)
}
