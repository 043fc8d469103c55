//! Other people's names for the built-ins: from Python and its turtle, Logo, C, JavaScript, Lua
//! and SQL, and from Czech and Slovak.

use crate::common::Message;
use crate::common::spelling::skeleton;
use crate::syntax::vocabulary::Glossary;

pub const OTHER_LANGUAGES: &Glossary = &[
    ("print", "println printf puts echo say cout writeln writeline output display disp alert pr"),
    ("ask", "input rawinput prompt readline readword scanf gets read cin"),
    ("wait", "sleep delay pause"),
    ("clock", "now time perfcounter"),
    ("text", "str string tostring repr"),
    ("number", "float parseint parsefloat tonumber atoi"),
    ("type", "typeof isinstance"),
    ("length", "len size strlen sizeof nrow"),
    ("push", "append pushback"),
    ("remove", "discard erase splice"),
    ("numbered", "enumerate ipairs"),
    ("index_of", "index find"),
    ("shuffled", "shuffle"),
    ("random", "choice rand"),
    ("tally", "counter valuecounts"),
    ("subsets", "combinations"),
    ("choose", "comb binomial"),
    ("mean", "average avg"),
    ("deviation", "std stdev pstdev stddev"),
    ("ceil", "ceiling"),
    ("abs", "fabs"),
    ("log", "ln"),
    ("tan", "tg"),
    ("atan", "arctan arctg"),
    ("asin", "arcsin"),
    ("acos", "arccos"),
    ("near", "isclose"),
    ("any", "some"),
    ("all", "every"),
    ("upper", "touppercase toupper uppercase"),
    ("lower", "tolowercase tolower lowercase"),
    ("trim", "strip"),
    ("code", "ord charcodeat ascii"),
    ("character", "chr char fromcharcode"),
    ("is_letter", "isalpha"),
    ("is_digit", "isnumeric isdecimal"),
    ("read_text", "open fopen readfile"),
    ("file_exists", "exists isfile"),
    ("regex", "regexp"),
    ("matches", "fullmatch"),
    ("load", "readcsv loadcsv"),
    ("save", "tocsv savefig export"),
    ("take", "head limit"),
    ("fail", "raise throw error panic"),
    ("forward", "move fwd forwards ahead go"),
    ("back", "backward backwards"),
    ("left", "turnleft"),
    ("right", "turnright turn rotate"),
    ("goto", "setpos setposition setxy moveto lineto"),
    ("jump", "teleport"),
    ("face", "setheading seth"),
    ("turn_to", "towards"),
    ("position", "pos"),
    ("pen_up", "pu up"),
    ("pen_down", "pd down"),
    ("color", "pencolor setpencolor setpc setcolor colour"),
    ("width", "pensize penwidth setpensize setwidth setpenwidth"),
    ("background", "bgcolor setbg setbackground"),
    ("begin_fill", "fillcolor fill"),
    ("write", "label"),
    ("clear", "cs clean reset"),
    ("clear_screen", "cls"),
    ("line_chart", "plot"),
    ("bar_chart", "bar"),
    ("scatter_chart", "scatter"),
    ("histogram", "hist"),
];

pub const CZECH_AND_SLOVAK: &Glossary = &[
    ("print", "vypis vytiskni tiskni tisk napis pis rekni vytlac povedz zobraz"),
    ("ask", "zeptej zeptejse vstup zadej zadaj opytaj opytajsa spytaj"),
    ("help", "napoveda pomoc pomocnik"),
    ("wait", "cekej pockej cakaj pockaj"),
    ("number", "cislo"),
    ("fraction", "zlomek zlomok"),
    ("list", "seznam zoznam"),
    ("set", "mnozina"),
    ("length", "delka dlzka"),
    ("sum", "soucet sucet secti suma"),
    ("mean", "prumer priemer"),
    ("min", "nejmensi najmensi minimum"),
    ("max", "nejvetsi najvacsi maximum"),
    ("sqrt", "odmocnina odmocni"),
    ("round", "zaokrouhli zaokruhli"),
    ("gcd", "nsd"),
    ("lcm", "nsn"),
    ("sorted", "serad setrid zorad utried"),
    ("reversed", "obrat pozpatku"),
    ("push", "pridej pridaj"),
    ("remove", "odeber odstran odober"),
    ("random", "nahoda nahodne nahodnecislo nahodny"),
    ("shuffled", "zamichej zamiesaj"),
    ("roll", "hod hodit hodkostkou hodkockou"),
    ("die", "kostka kocka"),
    ("chance", "sance sanca pravdepodobnost"),
    ("load", "nacti nacitaj"),
    ("save", "uloz ulozit"),
    ("table", "tabulka"),
    ("show", "ukaz"),
    ("turtle", "zelva zelvicka korytnacka"),
    ("forward", "dopredu vpred krok jdi chod"),
    ("back", "dozadu vzad zpet zpatky spat couvni cuvni"),
    ("left", "doleva vlevo nalevo dolava vlavo vl"),
    ("right", "doprava vpravo napravo otoc vp"),
    ("goto", "jdina chodna"),
    ("jump", "skoc skok"),
    ("home", "domu domov"),
    ("circle", "kruh kruznice kruznica oblouk obluk"),
    ("dot", "tecka bodka bod"),
    ("pen_up", "peronahoru perohore zvednipero zdvihnipero ph"),
    ("pen_down", "perodolu perodole polozpero"),
    ("color", "barva farba barvapera farbapera"),
    ("width", "tloustka hrubka"),
    ("background", "pozadi pozadie"),
    ("begin_fill", "vypln"),
    ("clear", "smaz vymaz zmaz"),
];

/// Pairs of a hint and the words that call for it, which are written as in a [`Glossary`].
type Advice = [(Message, &'static str)];

pub fn advice_in(advice: &Advice, typed: &str) -> Option<Message> {
    let typed = skeleton(typed);
    advice.iter().find(|(_, words)| words.split(' ').any(|it| it == typed)).map(|it| it.0.clone())
}

/// For the names that have no built-in to stand for them.
pub const ADVICE: &Advice = &[
    (msg!("A range is written `1..10`, or `0..<10` to leave out its end."), "range xrange rozsah"),
    (msg!("`random(1..6)` gives a whole number from 1 to 6."), "randint"),
    (msg!("`random(0..<6)` gives a whole number from 0 to 5."), "randrange"),
    (msg!("`log` takes a base, as in `log(100, 10)`."), "log10 log2 lg"),
    (msg!("Work it out from `exp`: sinh is `(exp(x) - exp(-x)) / 2`."), "sinh cosh tanh"),
    (
        msg!(
            "`number(\"42\")` turns text into a number, and `floor(x)` rounds down to a whole one."
        ),
        "int integer trunc",
    ),
    (msg!("A power is written with `^`, as in `2^10`."), "pow power mocnina"),
    (msg!("`%` gives the remainder, as in `7 % 2`."), "mod modulo remainder fmod zbytek zvysok"),
    (
        msg!("`sin`, `cos` and `tan` work in degrees, so there is nothing to convert."),
        "radians degrees",
    ),
    (msg!("A function without a name is made with `=>`, as in `x => x + 1`."), "lambda"),
    (msg!("A record is made by calling its name, as in `Point(1, 2)`, without `new`."), "new"),
    (
        msg!("A map is written in braces: `{{name: \"Eva\"}}`, or `{{}}` for an empty one."),
        "dict object slovnik",
    ),
    (
        msg!("A list is written in square brackets: `[1, 2]`, or `[0] * 10` for ten zeros."),
        "tuple array vector pole",
    ),
    (msg!("`sorted(xs)` gives a sorted list. To keep it, write `xs = sorted(xs)`."), "sort"),
    (
        msg!("`reversed(xs)` gives the items backwards. To keep them, write `xs = reversed(xs)`."),
        "reverse",
    ),
    (msg!("`+` joins two lists or two texts, as in `xs += ys`."), "extend concat"),
    (
        msg!("`=` already copies: after `b = a`, a change to one never shows in the other."),
        "copy deepcopy clone",
    ),
    (msg!("Loop over a map with `for key, value in m {{ … }}`."), "items entries pairs"),
    (msg!("Ask with `in`, as in `3 in xs`."), "includes contains has haskey"),
    (msg!("A part is taken with a slice, as in `s[1..3]`."), "substring substr slice"),
    (msg!("Braces put values into text: `\"Hi {{name}}, {{x:.2}}\"`."), "format sprintf tofixed"),
    (msg!("Turtles go straight to a point with `goto x, y`."), "setx sety"),
    (
        msg!(
            "There is no window to set up, and drawing takes no time, so leave this out. The drawing \
         is saved when the script ends."
        ),
        "done mainloop exitonclick speed shape hideturtle showturtle ht st screen tracer update \
         bye",
    ),
    (
        msg!(
            "A script ends after its last line. `return` leaves a function, `break` leaves a loop, \
         and `fail \"why\"` stops with an error."
        ),
        "exit quit stop halt",
    ),
    (msg!("The script itself is the main program: its lines run from the top."), "main"),
    (
        msg!("Groups come after `per`: `t | summarize total = sum(points) per team`."),
        "groupby group",
    ),
    (
        msg!("Rows are put in order by `sort`: `t | sort points descending`."),
        "orderby order arrange sortvalues",
    ),
    (msg!("New columns come from `derive`: `t | derive double = 2 * points`."), "mutate"),
    (msg!("Tables are joined by `combine`: `people | combine towns on town`."), "merge"),
];

/// The same, for names that stand for values and are not called.
pub const VALUES: &Advice = &[
    (msg!("The number π is `pi`."), "π"),
    (msg!("Euler's number is `exp(1)`."), "e"),
    (
        msg!("There is no infinity. Start from the first item, or use `min` and `max`."),
        "inf infinity",
    ),
    (
        msg!(
            "A method gets its record as its first parameter: `record Circle(r) {{ function area(self) {{ … }} }}`. See `help methods`."
        ),
        "self this",
    ),
    (msg!("A turtle's place is `position()`, or `tom.x` and `tom.y`."), "xcor ycor"),
    (msg!("Count the rounds with `for i in 1..4 {{ … }}` in place of `repeat`."), "repcount"),
];

#[cfg(test)]
#[test]
fn every_translation_is_a_built_in() {
    let ours = [OTHER_LANGUAGES, CZECH_AND_SLOVAK].into_iter().flatten().map(|(ours, _)| *ours);
    let missing: Vec<_> = ours.filter(|name| crate::library::find(name).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
