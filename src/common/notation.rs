//! Reserved words, operators and text formats, which the syntax and the runtime share.

pub const RESERVED: [&str; 19] = [
    "and", "break", "check", "continue", "else", "false", "for", "function", "global", "if", "in",
    "not", "nothing", "or", "repeat", "return", "true", "use", "while",
];

/// The query verbs that have syntax of their own.
pub const VERBS: [&str; 9] =
    ["where", "select", "derive", "sort", "distinct", "top", "bottom", "summarize", "combine"];

/// Whether `text` can be typed as a name, and so as a map's key without quotes.
pub fn is_plain_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text
            .chars()
            .all(|letter| letter.is_alphabetic() || letter.is_ascii_digit() || letter == '_')
        && !RESERVED.contains(&text)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Remainder => "%",
            Self::Power => "^",
        }
    }
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
            Self::NotIn => "not in",
        }
    }
}

/// The greatest width, or number of digits, in `{x:8.2}`. No screen or page has use for more.
pub const WIDEST_FORMAT: u16 = 1_000;

/// What follows the colon in `{x:>8.2}`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Format {
    /// Left out, numbers go to the right and everything else to the left.
    pub align: Option<Align>,
    /// `{n:03}` pads a number with zeros.
    pub zeros: bool,
    pub width: u16,
    pub digits: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}
