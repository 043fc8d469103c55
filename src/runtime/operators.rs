//! What the operators mean for every kind of value.

use std::rc::Rc;

use super::value::{List, Value, number};
use super::{Vm, faults};
use crate::common::notation::{Comparison, Operator};
use crate::common::{Result, Watch};

impl Vm {
    pub fn operate(&mut self, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
        if let Some(result) = number::calculate(operator, left, right) {
            return result;
        }
        for side in [left, right] {
            if let Value::Object(object) = side
                && let Some(result) = object.operate(self, operator, left, right)
            {
                return result;
            }
        }
        operate_plain(operator, left, right, self.watch())
    }

    /// `target = target operator right`. Text and lists that nothing else holds grow in place.
    pub fn update(&mut self, operator: Operator, target: &mut Value, right: &Value) -> Result<()> {
        if operator == Operator::Add && can_join(target, right) {
            return append_to(target, right, self.watch());
        }
        self.operate(operator, target, right).map(|result| *target = result)
    }

    pub fn negate(&mut self, value: &Value) -> Result<Value> {
        let of_object = if let Value::Object(object) = value { object.negate(self) } else { None };
        of_object.unwrap_or_else(|| {
            number::negate(value).ok_or_else(|| {
                no_number!("A minus sign goes before a number, but this is {found}.", found = value)
            })
        })
    }

    pub fn not(&mut self, value: &Value) -> Result<Value> {
        match value {
            Value::Boolean(boolean) => Ok(Value::Boolean(!boolean)),
            Value::Object(object) => {
                object.not(self).unwrap_or_else(|| Err(faults::not_a_condition(value)))
            }
            _ => Err(faults::not_a_condition(value)),
        }
    }

    /// A whole chain of comparisons. It gives dice if any operand is dice.
    pub fn compare(&mut self, operands: &[Value], comparisons: &[Comparison]) -> Result<Value> {
        if let Some(Value::Object(dice)) = operands.iter().find(|operand| operand.is_unrolled())
            && let Some(result) = dice.compare(self, operands, comparisons)
        {
            return result;
        }
        for (pair, comparison) in operands.windows(2).zip(comparisons) {
            if !holds(*comparison, &pair[0], &pair[1])? {
                return Ok(false.into());
            }
        }
        Ok(true.into())
    }
}

/// An operator between values that are not objects.
pub fn operate_plain(
    operator: Operator,
    left: &Value,
    right: &Value,
    watch: &Watch,
) -> Result<Value> {
    if let Some(result) = number::calculate(operator, left, right) {
        return result;
    }
    match (operator, left, right) {
        (Operator::Add, Value::Text(a), Value::Text(b)) => {
            watch.reserve(noun!("this text"), a.len() as u64 + b.len() as u64, 1)?;
            Ok(Value::Text(Rc::new(a.joined(b))))
        }
        (Operator::Add, ..) if left.is_list() && right.is_list() => {
            let mut joined = List::new(to_list(left, watch)?);
            append(&mut joined, right, watch)?;
            Ok(Value::List(Rc::new(joined)))
        }
        (Operator::Multiply, sequence, times) | (Operator::Multiply, times, sequence)
            if times.is_number() && (sequence.is_list() || sequence.as_text().is_some()) =>
        {
            repeat(sequence, times, watch)
        }
        _ => Err(faults::bad_operands(operator, left, right)),
    }
}

/// One comparison between values that are not dice.
pub fn holds(comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
    Ok(match comparison {
        Comparison::Equal => left.equals(right)?,
        Comparison::NotEqual => !left.equals(right)?,
        Comparison::Less => left.order(right)?.is_lt(),
        Comparison::LessOrEqual => left.order(right)?.is_le(),
        Comparison::Greater => left.order(right)?.is_gt(),
        Comparison::GreaterOrEqual => left.order(right)?.is_ge(),
        Comparison::In => right.contains(left)?,
        Comparison::NotIn => !right.contains(left)?,
    })
}

pub fn can_join(left: &Value, right: &Value) -> bool {
    matches!(
        (left, right),
        (Value::Text(_), Value::Text(_)) | (Value::List(_), Value::List(_) | Value::Range(_))
    )
}

/// For two values that [`can_join`]. If it fails, nothing has changed.
pub fn append_to(target: &mut Value, more: &Value, watch: &Watch) -> Result<()> {
    match (&mut *target, more) {
        (Value::Text(text), Value::Text(more)) if Rc::strong_count(text) == 1 => {
            watch.reserve(
                noun!("this text"),
                growth(text.len(), text.capacity(), more.len()),
                1,
            )?;
            Rc::make_mut(text).append(more);
        }
        (Value::List(list), _) => append(List::own(list), more, watch)?,
        _ => *target = operate_plain(Operator::Add, target, more, watch)?,
    }
    Ok(())
}

fn to_list(sequence: &Value, watch: &Watch) -> Result<Vec<Value>> {
    sequence.items().map_or(Ok(Vec::new()), |items| items.into_vec(watch))
}

fn append(list: &mut List, more: &Value, watch: &Watch) -> Result<()> {
    match more {
        Value::List(more) => {
            let added = growth(list.len(), list.capacity(), more.len());
            watch.reserve(noun!("this list"), added, size_of::<Value>())?;
            list.extend_from_slice(more);
        }
        _ => list.extend_from_slice(&to_list(more, watch)?),
    }
    Ok(())
}

/// How many places a list or a text must allocate to take `more`. A full one doubles.
fn growth(length: usize, capacity: usize, more: usize) -> u64 {
    if more <= capacity - length { 0 } else { more.max(capacity) as u64 }
}

fn repeat(sequence: &Value, times: &Value, watch: &Watch) -> Result<Value> {
    let Some(whole) = times.as_whole() else {
        bail!(
            "A {kind} can only be repeated a whole number of times, not {times} times.",
            kind = sequence.noun(),
            times = times.brief()
        );
    };
    let times = if sequence.length() == Some(0) {
        0
    } else {
        u64::try_from(whole.max(0.into())).unwrap_or(u64::MAX)
    };
    if let Some(text) = sequence.as_text() {
        watch.reserve(noun!("this text"), times, text.len())?;
        return Ok(text.repeat(times as usize).into());
    }
    let once = to_list(sequence, watch)?;
    watch.reserve(noun!("this list"), times, size_of_val(&once[..]))?;
    if let [item] = &once[..] {
        return Ok(Value::List(Rc::new(List::new(vec![item.clone(); times as usize]))));
    }
    let mut all = Vec::with_capacity(once.len() * times as usize);
    (0..times).for_each(|_| all.extend_from_slice(&once));
    Ok(Value::List(Rc::new(List::new(all))))
}
