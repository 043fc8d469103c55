//! Trigonometry, in degrees. The values that are exact at school are exact here.

use crate::common::Result;
use crate::common::notation::Operator;
use crate::runtime::value::number::exact_f64;
use crate::runtime::{Number, Value, Vm, builtins};

builtins!(
    /// The sine of an angle.
    ///
    /// - angle: in degrees
    ///
    /// ```zelva
    /// print sin(30), sin(90), sin(180)
    /// ```
    /// ```output
    /// 0.5 1 0
    /// ```
    #[with(is(OfOneCell))]
    fn sin(vm: &mut Vm, angle: Number) -> Result<f64> {
        Ok(sine_and_cosine(within_a_turn(vm, angle)?).0)
    }

    /// The cosine of an angle.
    ///
    /// - angle: in degrees
    ///
    /// ```zelva
    /// print cos(60), cos(90), cos(180)
    /// ```
    /// ```output
    /// 0.5 0 -1
    /// ```
    #[with(is(OfOneCell))]
    fn cos(vm: &mut Vm, angle: Number) -> Result<f64> {
        Ok(sine_and_cosine(within_a_turn(vm, angle)?).1)
    }

    /// The tangent of an angle. A right angle has none.
    ///
    /// - angle: in degrees
    ///
    /// ```zelva
    /// print tan(45)
    /// ```
    /// ```output
    /// 1
    /// ```
    #[with(is(OfOneCell))]
    fn tan(vm: &mut Vm, angle: Number) -> Result<Value> {
        let (sine, cosine) = sine_and_cosine(within_a_turn(vm, angle)?);
        if cosine == 0.0 {
            let problem =
                problem!("An angle of {angle} degrees has no tangent.", angle = angle.0.brief());
            return Err(problem.about("angle"));
        }
        Value::decimal(sine / cosine)
    }

    /// The angle, from -90 to 90 degrees, that has this sine.
    ///
    /// - x: a number from -1 to 1
    ///
    /// ```zelva
    /// print asin(0.5)
    /// ```
    /// ```output
    /// 30
    /// ```
    #[with(is(OfOneCell))]
    fn asin(_: &mut Vm, x: f64) -> Result<f64> {
        if x.abs() > 1.0 {
            let x = Value::Decimal(x).brief();
            let problem =
                problem!("A sine lies between -1 and 1, so no angle has the sine {x}.", x);
            return Err(problem.about("x"));
        }
        Ok(in_degrees(libm::asin(x), |sine, _| sine == x))
    }

    /// The angle, from 0 to 180 degrees, that has this cosine.
    ///
    /// - x: a number from -1 to 1
    ///
    /// ```zelva
    /// print acos(0.5)
    /// ```
    /// ```output
    /// 60
    /// ```
    #[with(is(OfOneCell))]
    fn acos(_: &mut Vm, x: f64) -> Result<f64> {
        if x.abs() > 1.0 {
            let x = Value::Decimal(x).brief();
            let problem =
                problem!("A cosine lies between -1 and 1, so no angle has the cosine {x}.", x);
            return Err(problem.about("x"));
        }
        Ok(in_degrees(libm::acos(x), |_, cosine| cosine == x))
    }

    /// The angle, from -90 to 90 degrees, that has this tangent.
    ///
    /// - x: a number
    ///
    /// ```zelva
    /// print atan(1)
    /// ```
    /// ```output
    /// 45
    /// ```
    #[with(is(OfOneCell))]
    fn atan(_: &mut Vm, x: f64) -> Result<f64> {
        Ok(in_degrees(libm::atan(x), |sine, cosine| sine / cosine == x))
    }

    /// The direction from (0, 0) to a point, from -180 to 180 degrees. Note that `y` comes first.
    ///
    /// - y: how far up the point is
    /// - x: how far to the right it is
    ///
    /// ```zelva
    /// print atan2(1, -1)
    /// ```
    /// ```output
    /// 135
    /// ```
    #[with(is(OfOneCell))]
    fn atan2(_: &mut Vm, y: f64, x: f64) -> Result<f64> {
        // Adding zero removes the sign of a zero, which no program can see.
        Ok(libm::atan2(y + 0.0, x + 0.0).to_degrees())
    }
);

#[inline]
fn within_a_turn(vm: &mut Vm, angle: Number) -> Result<f64> {
    Ok(match exact_f64(angle.0) {
        Some(degrees) if degrees.abs() < 360.0 => degrees,
        Some(degrees) => libm::fmod(degrees, 360.0),
        None => vm.operate(Operator::Remainder, angle.0, &360.into())?.as_f64().unwrap_or_default(),
    })
}

fn sine_and_cosine(degrees: f64) -> (f64, f64) {
    use std::f64::consts::FRAC_1_SQRT_2;
    let quarters = libm::round(degrees / 90.0);
    let rest = degrees - 90.0 * quarters;
    let (sine, cosine) = match rest.abs() {
        30.0 => (0.5f64.copysign(rest), libm::sqrt(0.75)),
        45.0 => (FRAC_1_SQRT_2.copysign(rest), FRAC_1_SQRT_2),
        _ => libm::sincos(rest.to_radians()),
    };
    match (quarters as i32).rem_euclid(4) {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

/// Prefers a whole number of degrees whose sine and cosine fit.
fn in_degrees(radians: f64, fits: impl Fn(f64, f64) -> bool) -> f64 {
    let whole = libm::round(radians.to_degrees());
    let (sine, cosine) = sine_and_cosine(whole);
    if fits(sine, cosine) { whole } else { radians.to_degrees() }
}
