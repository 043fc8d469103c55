//! Arithmetic around the edges of 64 bits, against another crate's big numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::memory::Memory;

/// Mostly numbers next to a power of two at which some representation ends.
fn whole() -> impl Strategy<Value = BigInt> {
    let edges =
        prop::sample::select(&[0u32, 26, 31, 32, 52, 53, 62, 63, 63, 63, 64, 126, 127, 128][..]);
    let near_edge = (edges, -2..=2, any::<bool>()).prop_map(|(bits, offset, is_negative)| {
        let size: BigInt = (BigInt::from(1) << bits) + offset;
        if is_negative { -size } else { size }
    });
    prop_oneof![4 => near_edge, 1 => any::<i64>().prop_map_into(), 1 => any::<i128>().prop_map_into()]
}

/// Each case gives expressions in `a` and `b`, with what they must equal.
fn holds_for_pairs(expectations: fn(&BigInt, &BigInt) -> Vec<(&'static str, String)>) {
    let config = Config { cases: 300, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&(whole(), whole()), |(a, b)| {
        let expectations = expectations(&a, &b);
        let lines = expectations.iter().map(|(code, _)| format!("print({code})\n"));
        let ran =
            Memory::new().run("case", &format!("a = {a}\nb = {b}\n{}", String::from_iter(lines)));
        prop_assert_eq!(ran.messages, "");
        prop_assert_eq!(ran.output.lines().count(), expectations.len());
        for ((code, expected), printed) in expectations.iter().zip(ran.output.lines()) {
            prop_assert_eq!(printed, expected, "{}", code);
        }
        Ok(())
    });
    outcome.unwrap();
}

macro_rules! expect {
    ($($code:literal => $value:expr,)*) => { vec![$(($code, $value.to_string())),*] };
}

#[test]
fn operators() {
    holds_for_pairs(|a, b| {
        let mut all = expect! {
            "a + b" => a + b,
            "a - b" => a - b,
            "a * b" => a * b,
            "-a" => -a,
            "a^3" => a.pow(3),
            "a + 1" => a + 1u8,
            "a - 1" => a - 1u8,
            "a * -1" => -a,
            "a // 2" => a.div_floor(&2.into()),
            "a // -1" => -a,
            "a % 8" => a.mod_floor(&8.into()),
            "a < b" => a < b,
            "a == b" => a == b,
            "a + b - b in {a}" => true,
            "length(a..b)" => (b - a + 1u8).max(BigInt::zero()),
        };
        if !b.is_zero() {
            all.extend(expect! {
                "a // b" => a.div_floor(b),
                "a % b" => a.mod_floor(b),
                "a * b / b" => a,
            });
        }
        all
    });
}

#[test]
fn built_ins() {
    holds_for_pairs(|a, b| {
        let nearest_decimal = BigRational::from_float(a.to_f64().unwrap()).unwrap().to_integer();
        let mut all = expect! {
            "abs(a)" => a.abs(),
            "min(a, b)" => a.min(b),
            "max([a, b])" => a.max(b),
            "sorted([a, b])[0]" => a.min(b),
            "sum([a, b, a])" => a + b + a,
            "gcd(a, b)" => a.gcd(b),
            "lcm(a, b)" => a.lcm(b),
            "xor(a, b)" => a ^ b,
            "sqrt(a * a)" => a.abs(),
            "number(text(a))" => a,
            "round(a, -1)" => BigRational::new(a.clone(), 10.into()).round() * BigInt::from(10),
            "floor(decimal(a))" => nearest_decimal,
            "a < decimal(a)" => *a < nearest_decimal,
            "decimal(a) in {a}" => *a == nearest_decimal,
        };
        if a.bits() <= 104 {
            all.extend(expect! { "floor(sqrt(abs(a)))" => a.abs().sqrt(), });
        }
        all
    });
}

#[test]
fn fractions() {
    holds_for_pairs(|a, b| {
        if b.is_zero() {
            return Vec::new();
        }
        let ratio = BigRational::new(a.clone(), b.clone());
        let quotient = BigRational::from_float(ratio.to_f64().unwrap()).unwrap();
        let mut all = expect! {
            "fraction(a, b)" => ratio,
            "fraction(a, b) + fraction(b, 3)" => &ratio + BigRational::new(b.clone(), 3.into()),
            "fraction(a, b) * a" => &ratio * a,
            "fraction(a, b) % 1" => &ratio - ratio.floor(),
            "floor(fraction(a, b))" => ratio.floor(),
            "ceil(fraction(a, b))" => ratio.ceil(),
            "round(fraction(a, b))" => ratio.round(),
        };
        if !ratio.is_integer() {
            // Scaling by a power of two is exact, so this shows every bit of the decimal.
            all.extend(
                expect! { "floor(a / b * 2^200)" => quotient * (BigInt::from(1) << 200u8), },
            );
        }
        all
    });
}
