//! Random programs. Each piece is made twice at once: as source, and as a closure that evaluates it.

use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::evaluator::{Outcome, Place, SHARED, State, Stop, Value, compare, operate};
use super::objects::{self, field_of};

/// Makes `late` a variable without giving it a value.
const LATE: &str = "if false { late = 0 }\n";

type Run<T> = Rc<dyn Fn(&mut State) -> Outcome<T>>;

pub struct Code<T> {
    pub source: String,
    pub run: Run<T>,
}

pub fn code<T>(source: String, run: impl Fn(&mut State) -> Outcome<T> + 'static) -> Code<T> {
    Code { source, run: Rc::new(run) }
}

impl<T> Code<T> {
    pub fn go(&self, state: &mut State) -> Outcome<T> {
        (self.run)(state)
    }
}

impl<T> std::fmt::Display for Code<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.source)
    }
}

pub struct Generator {
    random: Xoshiro256PlusPlus,
    functions: Vec<Run<()>>,
    has_objects: bool,
    /// The method of each of the two records, once they are made.
    pub methods: Option<[Run<()>; 2]>,
    pub in_method: bool,
    pub in_function: bool,
    pub in_loop: bool,
}

impl Generator {
    pub fn new(seed: u64, has_objects: bool) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            functions: Vec::new(),
            has_objects,
            methods: None,
            in_method: false,
            in_function: false,
            in_loop: false,
        }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn program(&mut self) -> Code<()> {
        let mut source = String::new();
        self.in_function = true;
        for number in 0..2 {
            let (body, run) = self.function_body();
            source += &format!("function f{number}(changing xs, a) {{\n{body}}}\n");
            self.functions.push(run);
            if self.has_objects && number == 0 {
                source += &self.records();
            }
        }
        self.in_function = false;
        let list = |numbers: [i128; 3]| Value::List(numbers.map(Value::Number).into());
        let grid = Value::List(vec![list([1, 2, 3]), list([4, 5, 6])]);
        let [a, b, total] = [3, -4, 0].map(Value::Number);
        let start = [
            ("a", a),
            ("b", b),
            ("total", total),
            ("xs", list([7, 8, 9])),
            ("ys", list([0, -1, 5])),
            ("grid", grid),
        ];
        start.iter().for_each(|(name, value)| source += &format!("{name} = {value}\n"));
        let (first, second, has_objects) = (self.block(2), self.block(2), self.has_objects);
        let (before, after) = if has_objects { (objects::START, objects::END) } else { ("", "") };
        code(
            format!(
                "{source}{before}{LATE}if true {{\n{first}{second}}}\nprint [a, b, total, xs, ys, grid]\n{after}"
            ),
            move |state| {
                state.globals.extend(start.clone());
                objects::start(state);
                first.go(state).and_then(|()| second.go(state))?;
                state.output += &format!(
                    "{}\n",
                    Value::List(
                        start.iter().map(|(name, _)| state.globals[name].clone()).collect()
                    )
                );
                if has_objects { objects::end(state) } else { Ok(()) }
            },
        )
    }

    pub fn function_body(&mut self) -> (String, Run<()>) {
        let (body, result, shared) = (self.block(1), self.number(2), SHARED.join(", "));
        let source = format!("global {shared}\nb = 2\n{LATE}{body}return {result}\n");
        let run = move |state: &mut State| {
            state.set(&Place("b", vec![]), Value::Number(2))?;
            body.go(state)?;
            Err(Stop::Return(result.go(state)?))
        };
        (source, Rc::new(run))
    }

    /// True once in so many times, in a program with objects.
    fn wants_object(&mut self, times: usize) -> bool {
        self.has_objects && self.below(times) == 0
    }

    pub fn block(&mut self, depth: usize) -> Code<()> {
        let statements: Vec<_> = (0..=self.below(3)).map(|_| self.statement(depth)).collect();
        code(statements.iter().map(|statement| format!("{statement}\n")).collect(), move |state| {
            statements.iter().try_for_each(|statement| statement.go(state))
        })
    }

    fn statement(&mut self, depth: usize) -> Code<()> {
        if self.wants_object(5) {
            return self.object_statement(depth);
        }
        let of_lists = self.below(3) == 0;
        let (place, value) = if of_lists {
            (self.list_place(1), self.list(2))
        } else {
            (self.number_place(), self.number(2))
        };
        match self.below(if depth == 0 { 7 } else { 11 }) {
            0 | 1 => code(format!("{place} = {value}"), move |state| {
                let (value, place) = (value.go(state)?, place.go(state)?);
                state.set(&place, value)
            }),
            // When a computed key is evaluated depends on the right side, unless that is idle.
            2 if place.source.contains(['.', '%']) => {
                let value = if of_lists { self.list(0) } else { self.number(0) };
                self.update(place, &["+"], value)
            }
            2 => self.update(place, if of_lists { &["+"] } else { &["+", "-", "*"] }, value),
            3 => {
                let (other, second) = (self.number_place(), self.number(1));
                code(format!("{place}, {other} = {value}, {second}"), move |state| {
                    let values = [value.go(state)?, second.go(state)?];
                    [&place, &other].into_iter().zip(values).try_for_each(|(place, value)| {
                        place.go(state).and_then(|place| state.set(&place, value))
                    })
                })
            }
            4 => {
                let (list, item) = (self.list_place(1), self.number(2));
                code(format!("push({list}, {item})"), move |state| {
                    let (list, item) = (list.go(state)?, item.go(state)?);
                    state.at(&list).map(|list| list.items().push(item))
                })
            }
            5 if self.in_loop || self.in_function => self.early_exit(),
            5 | 6 => code(format!("print({value})"), move |state| {
                value.go(state).map(|value| state.output += &format!("{value}\n"))
            }),
            7 | 8 => {
                let (condition, then, otherwise) =
                    (self.condition(2), self.block(depth - 1), self.block(depth - 1));
                code(format!("if {condition} {{\n{then}}} else {{\n{otherwise}}}"), move |state| {
                    if condition.go(state)? { then.go(state) } else { otherwise.go(state) }
                })
            }
            _ => self.for_loop(depth),
        }
    }

    /// The target is read before the right side is evaluated.
    fn update(
        &mut self,
        place: Code<Place>,
        operators: &[&'static str],
        value: Code<Value>,
    ) -> Code<()> {
        let operator = self.pick(operators);
        code(format!("{place} {operator}= {value}"), move |state| {
            let place = place.go(state)?;
            let (old, value) = (state.at(&place)?.clone(), value.go(state)?);
            state.set(&place, operate(operator, old, value)?)
        })
    }

    fn early_exit(&mut self) -> Code<()> {
        let (condition, result) = (self.condition(1), self.number(1));
        let exit = match (self.in_loop, self.in_function, self.below(3)) {
            (true, _, 0) => code("continue".into(), |_| Err(Stop::Continue)),
            (true, false, _) | (true, _, 1) => code("break".into(), |_| Err(Stop::Break)),
            _ => {
                code(format!("return {result}"), move |state| Err(Stop::Return(result.go(state)?)))
            }
        };
        code(format!("if {condition} {{ {exit} }}"), move |state| {
            if condition.go(state)? { exit.go(state) } else { Ok(()) }
        })
    }

    fn for_loop(&mut self, depth: usize) -> Code<()> {
        let (variable, items) = (
            self.pick(&["a", "b", "total"]),
            if self.below(2) == 0 { self.list(1) } else { self.range() },
        );
        let outer = std::mem::replace(&mut self.in_loop, true);
        let body = self.block(depth - 1);
        self.in_loop = outer;
        code(format!("for {variable} in {items} {{\n{body}}}"), move |state| {
            let items = items.go(state)?.items().clone();
            if items.len() > 20 {
                return Err(Stop::TooBig);
            }
            for item in items {
                state.set(&Place(variable, vec![]), item)?;
                match body.go(state) {
                    Err(Stop::Break) => break,
                    Err(Stop::Continue) => {}
                    other => other?,
                }
            }
            Ok(())
        })
    }

    fn range(&mut self) -> Code<Value> {
        let (start, end, step, dots) = (
            self.index(0),
            self.pick(&[-3, 0, 3, 4]),
            self.pick(&[1i128, 1, 2, -1]),
            self.pick(&["..", "..<"]),
        );
        code(format!("{start}{dots}({end}) by {step}"), move |state| {
            let within = |item: &i128| (end - item) * step > 0 || (*item == end && dots == "..");
            let items =
                std::iter::successors(Some(start.go(state)?.number()), |item| Some(item + step));
            Ok(Value::List(items.take_while(within).map(Value::Number).collect()))
        })
    }

    fn literal(&mut self, choices: &[i128]) -> Code<Value> {
        let number = self.pick(choices);
        code(format!("({number})"), move |_| Ok(Value::Number(number)))
    }

    pub fn index(&mut self, depth: usize) -> Code<Value> {
        if self.below(2) == 0 {
            self.literal(&[0, 1, -1, -2])
        } else {
            binary("%", self.number(depth), self.literal(&[2]))
        }
    }

    fn list_place(&mut self, depth: usize) -> Code<Place> {
        if self.wants_object(3) {
            return field_of(self.record(), "items");
        }
        match self.pick(&["xs", "xs", "xs", "ys", "grid"]) {
            "grid" => element_of(variable("grid"), self.index(depth)),
            name => variable(name),
        }
    }

    /// `late` has no value until the program gives it one.
    fn number_place(&mut self) -> Code<Place> {
        if self.wants_object(4) {
            return field_of(self.record(), "n");
        }
        match self.below(12) {
            0 => variable("late"),
            1..5 => element_of(self.list_place(1), self.index(1)),
            _ => variable(self.pick(&["a", "b", "total"])),
        }
    }

    pub fn number(&mut self, depth: usize) -> Code<Value> {
        let deeper = depth.saturating_sub(1);
        if self.wants_object(7) {
            return if depth > 0 {
                self.method_call(deeper)
            } else {
                read(field_of(self.record(), "n"))
            };
        }
        match self.below(if depth == 0 { 3 } else { 11 }) {
            0 => self.literal(&[1, 2, 3, 8, -5, 7, 1 << 31, i64::MAX.into(), i64::MIN.into()]),
            1 | 2 => read(variable(self.pick(&["a", "b", "total"]))),
            3 | 4 => binary(
                self.pick(&["+", "-", "*", "min", "max"]),
                self.number(deeper),
                self.number(deeper),
            ),
            5 => binary(
                self.pick(&["//", "%"]),
                self.number(deeper),
                if self.below(5) == 0 { self.number(0) } else { self.literal(&[4, 3, -2]) },
            ),
            6 => index_of(self.list(deeper), self.index(deeper)),
            7 => {
                let list = self.list(deeper);
                let source = if self.below(2) == 0 {
                    format!("{list}.length")
                } else {
                    format!("length({list})")
                };
                code(source, move |state| Ok(Value::Number(list.go(state)?.items().len() as i128)))
            }
            8 => {
                let (condition, then, otherwise) =
                    (self.condition(deeper), self.number(deeper), self.number(deeper));
                code(format!("({then} if {condition} else {otherwise})"), move |state| {
                    if condition.go(state)? { then.go(state) } else { otherwise.go(state) }
                })
            }
            9 if !self.functions.is_empty() => {
                let number = self.below(self.functions.len());
                let (function, lent, a) =
                    (self.functions[number].clone(), self.list_place(deeper), self.number(deeper));
                code(format!("f{number}({lent}, {a})"), move |state| {
                    let (lent, a) = (lent.go(state)?, a.go(state)?);
                    state.call(&*function, "xs", &lent, a)
                })
            }
            _ => {
                let list = self.list_place(deeper);
                code(format!("{list}.pop"), move |state| {
                    list.go(state)
                        .and_then(|list| state.at(&list)?.items().pop().ok_or(Stop::Error))
                })
            }
        }
    }

    pub fn list(&mut self, depth: usize) -> Code<Value> {
        let deeper = depth.saturating_sub(1);
        match self.below(if depth == 0 { 1 } else { 5 }) {
            0 if self.wants_object(3) => read(field_of(self.record(), "items")),
            0 => read(variable(self.pick(&["xs", "ys"]))),
            1 => index_of(read(variable("grid")), self.index(deeper)),
            2 => binary("+", self.list(deeper), self.list(deeper)),
            3 => {
                let items = [(); 3].map(|()| self.number(deeper));
                code(format!("[{}, {}, {}]", items[0], items[1], items[2]), move |state| {
                    items.iter().map(|item| item.go(state)).collect::<Outcome<_>>().map(Value::List)
                })
            }
            _ => {
                let (list, added) = (self.list(deeper), self.number(deeper));
                code(format!("[item + {added} for item in {list}]"), move |state| {
                    let items = list.go(state)?.items().clone();
                    items
                        .into_iter()
                        .map(|item| operate("+", item, added.go(state)?))
                        .collect::<Outcome<_>>()
                        .map(Value::List)
                })
            }
        }
    }

    fn condition(&mut self, depth: usize) -> Code<bool> {
        let deeper = depth.saturating_sub(1);
        match self.below(if depth == 0 { 1 } else { 5 }) {
            0 if self.wants_object(3) => self.same_node(),
            0 | 1 => {
                let first = self.number(deeper);
                let rest: Vec<_> = (0..=self.below(2))
                    .map(|_| (self.pick(&["==", "!=", "<", "<=", ">", ">="]), self.number(deeper)))
                    .collect();
                let chain = rest.iter().fold(first.to_string(), |chain, (comparison, operand)| {
                    format!("{chain} {comparison} {operand}")
                });
                // In a list the chain is a value, which is compiled in another way.
                code(
                    if self.below(3) == 0 { format!("[{chain}][0]") } else { chain },
                    move |state| {
                        let mut left = first.go(state)?;
                        for (comparison, operand) in &rest {
                            let right = operand.go(state)?;
                            if !compare(comparison, &left, &right) {
                                return Ok(false);
                            }
                            left = right;
                        }
                        Ok(true)
                    },
                )
            }
            2 => {
                let (item, list) = (self.number(deeper), self.list(deeper));
                code(format!("not {item} in {list}"), move |state| {
                    item.go(state).and_then(|item| Ok(!list.go(state)?.items().contains(&item)))
                })
            }
            _ => {
                let (word, left, right) =
                    (self.pick(&["and", "or"]), self.condition(deeper), self.condition(deeper));
                code(format!("({left} {word} {right})"), move |state| {
                    if left.go(state)? == (word == "or") {
                        Ok(word == "or")
                    } else {
                        right.go(state)
                    }
                })
            }
        }
    }
}

pub fn variable(name: &'static str) -> Code<Place> {
    code(name.into(), move |_| Ok(Place(name, vec![])))
}

pub fn element_of(whole: Code<Place>, index: Code<Value>) -> Code<Place> {
    code(format!("{whole}[{index}]"), move |state| {
        let mut place = whole.go(state)?;
        place.1.push(index.go(state)?);
        Ok(place)
    })
}

pub fn read(place: Code<Place>) -> Code<Value> {
    code(place.to_string(), move |state| {
        place.go(state).and_then(|place| state.at(&place).cloned())
    })
}

fn index_of(list: Code<Value>, index: Code<Value>) -> Code<Value> {
    code(format!("{list}[{index}]"), move |state| {
        list.go(state)?.element(&index.go(state)?).cloned()
    })
}

fn binary(operator: &'static str, left: Code<Value>, right: Code<Value>) -> Code<Value> {
    let source = if operator.starts_with('m') {
        format!("{operator}({left}, {right})")
    } else {
        format!("({left} {operator} {right})")
    };
    code(source, move |state| operate(operator, left.go(state)?, right.go(state)?))
}
