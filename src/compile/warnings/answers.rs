//! Answers of `ask` that are added or ranked. That suits names, so the warning waits for numbers.

use foldhash::HashMap;

use super::body::Body;
use crate::common::notation::{Comparison, Operator};
use crate::common::{Problem, Span};
use crate::resolve::walk::{each_expression, expressions_of};
use crate::runtime::faults::doubts::Doubt;
use crate::syntax::ast::{Expr, ExprKind, StatementKind};

/// A value that is made of answers, with the calls of `ask` that they come from.
#[derive(Clone)]
struct Answer {
    questions: Vec<Span>,
    is_list: bool,
}

struct Answers<'b, 't> {
    body: &'b Body<'t>,
    variables: HashMap<&'t str, Answer>,
}

pub fn doubts(body: &Body, found: &mut Vec<Doubt>) {
    if !body.scope.mentions("ask") {
        return;
    }
    let mut answers = Answers { body, variables: HashMap::default() };
    for statement in &body.statements {
        for outermost in expressions_of(statement) {
            each_expression(outermost, &mut |expr| found.extend(answers.doubt(expr)));
        }
        match &statement.kind {
            StatementKind::Assign { targets, values } => {
                for (at, target) in targets.iter().enumerate() {
                    let answer = match values.len() == targets.len() {
                        true => answers.of(&values[at]),
                        false => answers.item_of(&values[0]),
                    };
                    target.as_name().inspect(|name| answers.set(&name.text, answer));
                }
            }
            StatementKind::For { variables, items, .. } => {
                answers.set(&variables[0].text, answers.item_of(items));
            }
            StatementKind::Update { target, operator, value } => {
                found.extend(answers.calculation(target, *operator, value));
                if let Some((list, answer)) =
                    target.as_name().zip(answers.of(value).filter(|it| it.is_list))
                {
                    answers.set(&list.text, Some(answer));
                }
            }
            StatementKind::Expression(call) => {
                if let Some(("push" | "add", [list, item])) =
                    body.built_in_call(call).as_ref().map(|(name, it)| (*name, &it[..]))
                    && let Some((list, item)) = list.as_name().zip(answers.of(item))
                {
                    answers.set(&list.text, Some(Answer { is_list: true, ..item }));
                }
            }
            _ => {}
        }
    }
}

impl<'t> Answers<'_, 't> {
    fn set(&mut self, name: &'t str, answer: Option<Answer>) {
        self.variables.remove(name);
        self.variables.extend(answer.map(|answer| (name, answer)));
    }

    fn of(&self, value: &Expr) -> Option<Answer> {
        let list = |answer| Answer { is_list: true, ..answer };
        crate::common::deeper(|| match (&value.kind, self.body.built_in_call(value)) {
            (ExprKind::Name(name), _) => self.variables.get(&*name.text).cloned(),
            (ExprKind::Index { target, .. }, _) => self.item_of(target),
            (ExprKind::List(items), _) => self.of_all(items).map(list),
            (ExprKind::Comprehension { entry, .. }, _) if entry[0].as_name().is_none() => {
                self.of_all(entry).map(list)
            }
            (_, Some(("ask", _))) => Some(Answer { questions: vec![value.span], is_list: false }),
            (_, Some(("trim" | "lower" | "upper", arguments))) => self.of(arguments.first()?),
            (_, Some(("split" | "words", arguments))) => self.of(arguments.first()?).map(list),
            _ => None,
        })
    }

    fn item_of(&self, list: &Expr) -> Option<Answer> {
        self.of(list).filter(|it| it.is_list).map(|it| Answer { is_list: false, ..it })
    }

    /// For values that are all single answers.
    fn of_all<'e>(&self, values: impl IntoIterator<Item = &'e Expr>) -> Option<Answer> {
        let mut questions = Vec::new();
        for value in values {
            questions.extend(self.of(value).filter(|it| !it.is_list)?.questions);
        }
        questions.sort_by_key(|it| it.start);
        questions.dedup();
        (!questions.is_empty()).then_some(Answer { questions, is_list: false })
    }

    fn calculation(&self, left: &Expr, operator: Operator, right: &Expr) -> Option<Doubt> {
        let is_number = |it: &Expr| matches!(it.kind, ExprKind::Whole(_));
        let (answer, problem) = match operator {
            Operator::Add => (
                self.of_all([left, right])?,
                problem!(
                    "`ask` gives text, so `+` joins these answers: \"30\" + \"12\" is \"3012\"."
                ),
            ),
            Operator::Multiply if is_number(left) || is_number(right) => (
                self.of_all([left]).or_else(|| self.of_all([right]))?,
                problem!("`ask` gives text, so `*` repeats this answer: \"30\" * 2 is \"3030\"."),
            ),
            _ => return None,
        };
        Some(doubt(answer, problem.at(left.span.to(right.span))))
    }

    fn doubt(&self, expr: &Expr) -> Option<Doubt> {
        use Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual};
        let ranked = match (&expr.kind, self.body.built_in_call(expr)) {
            (ExprKind::Binary { left, operator, right }, _) => {
                return self.calculation(left, *operator, right);
            }
            (ExprKind::Compare { first, rest }, _) => match &rest[..] {
                [(Less | LessOrEqual | Greater | GreaterOrEqual, second), ..] => {
                    let is_number = matches!(&second.kind, ExprKind::Text(it) if it.len() > 1 && it.parse::<u64>().is_ok());
                    self.of_all([&**first].into_iter().chain((!is_number).then_some(second)))
                }
                _ => None,
            },
            (_, Some(("max" | "min" | "sorted", arguments))) => match arguments[..] {
                [list] => self.item_of(list),
                _ => self.of_all(arguments),
            },
            _ => None,
        }?;
        let problem = problem!(
            "`ask` gives text, which is ranked as in a dictionary: \"100\" comes before \"9\"."
        );
        Some(doubt(ranked, problem.at(expr.span)))
    }
}

fn doubt(answer: Answer, problem: Problem) -> Doubt {
    let hint = msg!("Ask for a number with `ask_number`, or turn text into one with `number(…)`.");
    Doubt { questions: answer.questions, warning: problem.hint(hint) }
}
