//! The parts of random programs that use methods, shared records and `for changing`.
//!
//! A `Bag` is a value and a `Node` is shared. Both have the fields `n` and `items`, and a method
//! `pop`, which must not be mixed up with the built-in. `things` holds one of each.

use std::rc::Rc;

use super::evaluator::{Body, Outcome, Place, State, Stop, Value, operate};
use super::generator::{Code, Generator, code, element_of, read, variable};

const FIELDS: [&str; 3] = ["n", "items", "next"];

pub const START: &str = "bag = Bag(1, [2, 3, 4])\np = Node(5, [6, 7, 8])\nq = Node(9, [1, 0, 2], p)\n\
                         p.next = q\nthings = [bag, p]\nzs = [3, 1]\n";

pub const END: &str =
    "print [bag, bag.items, p.n, p.items, q.n, q.next.items, things[0].items, zs]\n";

fn numbers(numbers: &[i128]) -> Value {
    Value::List(numbers.iter().copied().map(Value::Number).collect())
}

pub fn start(state: &mut State) {
    let (p, q) = (Value::Shared(0), Value::Shared(1));
    let bag = Value::Record(vec![Value::Number(1), numbers(&[2, 3, 4])]);
    state.heap.push(vec![Value::Number(5), numbers(&[6, 7, 8]), q.clone()]);
    state.heap.push(vec![Value::Number(9), numbers(&[1, 0, 2]), p.clone()]);
    let things = Value::List(vec![bag.clone(), p.clone()]);
    state.globals.extend([
        ("bag", bag),
        ("p", p),
        ("q", q),
        ("things", things),
        ("zs", numbers(&[3, 1])),
    ]);
}

pub fn end(state: &mut State) -> Outcome<()> {
    let places: [(_, &[_]); 8] = [
        ("bag", &[]),
        ("bag", &[1]),
        ("p", &[0]),
        ("p", &[1]),
        ("q", &[0]),
        ("q", &[2, 1]),
        ("things", &[0, 1]),
        ("zs", &[]),
    ];
    let values =
        places.map(|(name, keys)| state.at(&Place(name, numbers(keys).items().clone())).cloned());
    state.output += &format!("{}\n", Value::List(values.into_iter().collect::<Outcome<_>>()?));
    Ok(())
}

pub fn field_of(whole: Code<Place>, field: &'static str) -> Code<Place> {
    code(format!("{whole}.{field}"), move |state| {
        let mut place = whole.go(state)?;
        place
            .1
            .extend(FIELDS.iter().position(|it| *it == field).map(|at| Value::Number(at as i128)));
        Ok(place)
    })
}

impl Generator {
    /// The two records. Their methods can call the functions that are made so far.
    pub fn records(&mut self) -> String {
        self.in_method = true;
        let [(bag, of_bag), (node, of_node)] = [(); 2].map(|()| {
            let (source, run) = self.function_body();
            let run = move |state: &mut State| {
                let items = state.at(&Place("self", vec![Value::Number(1)]))?.clone();
                state.set(&Place("xs", vec![]), items)?;
                run(state)
            };
            (format!("xs = self.items\n{source}"), Rc::new(run) as Rc<Body>)
        });
        (self.in_method, self.methods) = (false, Some([of_bag, of_node]));
        format!(
            "record Bag(n, items) {{\nfunction pop(changing self, a) {{\n{bag}}}\n\
             function text(self) {{ return \"<{{self.n}}>\" }}\n}}\n\
             shared record Node(n, items, next = nothing) {{\nfunction pop(self, a) {{\n{node}}}\n}}\n"
        )
    }

    fn node(&mut self) -> Code<Place> {
        match self.below(3) {
            0 => field_of(self.node(), "next"),
            _ => variable(self.pick(&["p", "q"])),
        }
    }

    pub fn record(&mut self) -> Code<Place> {
        match self.below(4) {
            1.. if self.in_method => variable("self"),
            1 => variable("bag"),
            2 => element_of(variable("things"), self.index(0)),
            _ => self.node(),
        }
    }

    /// The receiver is looked at first. A shared one is passed then, and any other is lent last.
    pub fn method_call(&mut self, depth: usize) -> Code<Value> {
        let Some([of_bag, of_node]) = self.methods.clone() else { return self.number(depth) };
        let (receiver, a) = (self.record(), self.number(depth));
        code(format!("{receiver}.pop({a})"), move |state| {
            let place = receiver.go(state)?;
            let (found, a) = (state.at(&place)?.clone(), a.go(state)?);
            match found {
                Value::Shared(_) => state.run(&*of_node, "self", found, a).1,
                _ => state.call(&*of_bag, "self", &place, a),
            }
        })
    }

    pub fn same_node(&mut self) -> Code<bool> {
        let (left, right) = (read(self.node()), read(self.node()));
        code(format!("{left} == {right}"), move |state| Ok(left.go(state)? == right.go(state)?))
    }

    pub fn object_statement(&mut self, depth: usize) -> Code<()> {
        let thing = |at| {
            element_of(variable("things"), code(format!("{at}"), move |_| Ok(Value::Number(at))))
        };
        let (place, value) = match self.below(8) {
            0 => (variable("bag"), read(thing(0))),
            1 => (thing(0), read(variable("bag"))),
            2 => (thing(1), read(self.node())),
            3 if !self.in_function => (variable("p"), read(self.node())),
            3 | 4 => (field_of(self.node(), "next"), self.new_node()),
            5 => (field_of(self.node(), "next"), read(self.node())),
            _ => return self.changing_loop(depth.saturating_sub(1)),
        };
        code(format!("{place} = {value}"), move |state| {
            let (value, place) = (value.go(state)?, place.go(state)?);
            state.set(&place, value)
        })
    }

    fn new_node(&mut self) -> Code<Value> {
        let fields = [self.number(1), self.list(1), read(self.node())];
        code(format!("Node({}, {}, {})", fields[0], fields[1], fields[2]), move |state| {
            let fields = fields.iter().map(|field| field.go(state)).collect::<Outcome<_>>()?;
            state.heap.push(fields);
            Ok(Value::Shared(state.heap.len() - 1))
        })
    }

    fn changing_loop(&mut self, depth: usize) -> Code<()> {
        let items =
            if self.below(2) == 0 { variable("zs") } else { field_of(variable("q"), "items") };
        let outer = std::mem::replace(&mut self.in_loop, true);
        let body = self.block(depth);
        self.in_loop = outer;
        code(format!("for changing b in {items} {{\nb += 1\n{body}}}"), move |state| {
            let (list, b) = (items.go(state)?, Place("b", vec![]));
            let count = state.at(&list)?.items().len();
            for index in 0..count as i128 {
                let item = Place(list.0, [list.1.clone(), vec![Value::Number(index)]].concat());
                let outcome = state.lend(&item, |state, item| {
                    state.set(&b, operate("+", item, Value::Number(1))?)?;
                    let outcome = body.go(state);
                    Ok((state.at(&b)?.clone(), outcome))
                });
                match outcome {
                    _ if count > 20 => return Err(Stop::TooBig),
                    Err(Stop::Break) => break,
                    Err(Stop::Continue) => {}
                    other => other?,
                }
            }
            Ok(())
        })
    }
}
