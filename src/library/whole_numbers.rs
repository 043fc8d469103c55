//! Divisors, primes and counting.

use std::f64::consts::LN_2;

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::common::{Result, Watch};
use crate::domain::arithmetic::{self, MOST_PRIME_DIGITS, binomial, logarithm, rising_product};
use crate::runtime::value::number::{check_bits, check_fraction_bits};
use crate::runtime::{Rest, Value, builtins};

builtins!(
    /// The greatest common divisor: the biggest number that divides them all.
    ///
    /// - values: whole numbers, or one list of them
    ///
    /// ```zelva
    /// print gcd(12, 18), gcd([20, 30, 45])
    /// ```
    /// ```output
    /// 6 5
    /// ```
    #[with(is(Calculates))]
    fn gcd(vm: &mut Vm, values: Rest) -> Result<UBig> {
        wholes("gcd", values, vm.watch())?
            .try_fold(UBig::ZERO, |a, b| common_divisor(&a, &b?.unsigned_abs()))
    }

    /// The least common multiple: the smallest number that they all divide.
    ///
    /// - values: whole numbers, or one list of them
    ///
    /// ```zelva
    /// print lcm(4, 6), lcm(1..10)
    /// ```
    /// ```output
    /// 12 2520
    /// ```
    #[with(is(Calculates))]
    fn lcm(vm: &mut Vm, values: Rest) -> Result<UBig> {
        wholes("lcm", values, vm.watch())?.try_fold(UBig::ONE, |a, b| {
            let b = b?.unsigned_abs();
            let multiple = &b / common_divisor(&a, &b)?.max(UBig::ONE) * a;
            check_bits(multiple.bit_len() as f64).map(|()| multiple)
        })
    }

    /// The product of the numbers from 1 to `n`: the number of ways to put `n` things in order.
    ///
    /// - n: a whole number, 0 or more
    ///
    /// ```zelva
    /// print factorial(5), factorial(25)
    /// ```
    /// ```output
    /// 120 15511210043330985984000000
    /// ```
    #[with(is(OfOneCell))]
    fn factorial(vm: &mut Vm, n: u64) -> Result<UBig> {
        check_bits(libm::lgamma(n as f64 + 1.0) / LN_2)?;
        rising_product(&UBig::ZERO, 1..n + 1, vm.watch())
    }

    /// The number of ways to pick `k` things out of `n`, in any order: the binomial coefficient.
    ///
    /// - n: how many there are
    /// - k: how many are picked; below 0 or above `n` there is no way, which gives 0
    ///
    /// ```zelva
    /// print choose(5, 2), choose(49, 6)
    /// ```
    /// ```output
    /// 10 13983816
    /// ```
    #[with(is(OfOneCell))]
    pub fn choose(vm: &mut Vm, n: UBig, k: IBig) -> Result<UBig> {
        let Some(k) = UBig::try_from(k).ok().filter(|k| *k <= n) else { return Ok(UBig::ZERO) };
        let k = u64::try_from((&n - &k).min(k)).unwrap_or(u64::MAX);
        if k > 1 {
            check_bits(binomial_bits(&n, k as f64))?;
        }
        binomial(&n, k, vm.watch())
    }

    /// Adds whole numbers in binary without carrying: the nim sum.
    ///
    /// Given `true` and `false`, it tells whether an odd number of them are true.
    ///
    /// - values: whole numbers or booleans, or one list of them
    ///
    /// ```zelva
    /// print xor(5, 3), xor([1, 2, 3]), xor(true, false)
    /// ```
    /// ```output
    /// 6 0 true
    /// ```
    #[with(is(Calculates))]
    fn xor(vm: &mut Vm, values: Rest) -> Result<Value> {
        if let [Value::Whole(a), Value::Whole(b)] = values.0 {
            return Ok((a ^ b).into());
        }
        let booleans =
            each_value("xor", Rest(values.0))?.try_fold(None, |odd: Option<bool>, value| {
                if let Value::Boolean(next) = value {
                    Some(Some(odd.unwrap_or(false) != next))
                } else {
                    None
                }
            });
        match booleans.flatten() {
            Some(odd) => Ok(odd.into()),
            None => wholes("xor", values, vm.watch())?
                .try_fold(IBig::ZERO, |a, b| Ok(a ^ b?))
                .map(Value::from),
        }
    }

    /// Whether a number is a prime: above 1, and divisible only by 1 and itself.
    ///
    /// - n: a whole number of up to 24 digits
    ///
    /// ```zelva
    /// print filter(1..20, is_prime)
    /// ```
    /// ```output
    /// [2, 3, 5, 7, 11, 13, 17, 19]
    /// ```
    #[with(is(OfOneCell))]
    fn is_prime(_: &mut Vm, n: IBig) -> Result<bool> {
        arithmetic::is_prime(&n.try_into().unwrap_or_default()).ok_or_else(|| {
            problem!(
                "`is_prime` can only be sure about numbers of up to {count} digit."
                    | "`is_prime` can only be sure about numbers of up to {count} digits.",
                count = MOST_PRIME_DIGITS
            )
            .about("n")
        })
    }
);

/// The arguments, or the items of the only one.
fn each_value<'a>(name: &str, values: Rest<'a>) -> Result<impl Iterator<Item = Value> + use<'a>> {
    let (arguments, items) = match values.0 {
        [] => bail!("`{name}` needs some numbers, as in `{name}(12, 18)`.", name),
        [only @ (Value::List(_) | Value::Range(_) | Value::Set(_))] => (&[][..], only.items()),
        several => (several, None),
    };
    Ok(arguments.iter().cloned().chain(items.into_iter().flatten()))
}

fn wholes(name: &str, values: Rest, watch: &Watch) -> Result<impl Iterator<Item = Result<IBig>>> {
    Ok(each_value(name, values)?.map(move |value| {
        watch.check()?;
        value.as_whole().ok_or_else(|| {
            no_number!("`{name}` needs whole numbers, but this is {found}.", found = &value, name)
        })
    }))
}

fn common_divisor(a: &UBig, b: &UBig) -> Result<UBig> {
    if a.is_zero() || b.is_zero() {
        return Ok(a + b);
    }
    // It is the work of reducing a fraction, and no more can it be interrupted.
    if check_fraction_bits(a.bit_len().min(b.bit_len()) as f64).is_err() {
        bail!("To find a common divisor, one of the two numbers must have at most 200,000 digits.");
    }
    Ok(a.gcd(b))
}

/// About how many bits `choose(n, k)` has, for `k` from 1 to half of `n`.
fn binomial_bits(n: &UBig, k: f64) -> f64 {
    let ln_factorial = |n: f64| libm::lgamma(n + 1.0);
    // Past this, the difference of two factorials is lost in their rounding.
    let falling = match n.to_f64().value() {
        n @ ..1e13 => ln_factorial(n) - ln_factorial(n - k),
        _ => k * logarithm(n, &UBig::ONE),
    };
    (falling - ln_factorial(k)) / LN_2
}
