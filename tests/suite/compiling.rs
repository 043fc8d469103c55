//! Programs on both sides of the compiler's limits, and the names that checks take from a student.

use crate::memory::{Memory, World};
use crate::program::Folder;

fn run(script: &str) -> World {
    Memory::new().run("large.zel", script)
}

#[test]
fn variables_beyond_the_window_of_the_fast_paths_work_alike() {
    let steps: String = (1..600).map(|n| format!("x{n} = [x{}[0] * 1 + {n}]\n", n - 1)).collect();
    let body = format!("x0 = [0]\n{steps}for i in 1..3 {{ x599[0] += i }}\nprint x599\n");
    let expected = format!("[{}]\n", 599 * 600 / 2 + 6);
    assert_eq!(run(&body).output, expected);
    assert_eq!(run(&format!("function main() {{\n{body}}}\nmain")).output, expected);
}

#[test]
fn a_changing_parameter_is_among_the_first_32() {
    let after = |others: usize| {
        let parameters: String = (0..others).map(|n| format!("p{n}, ")).collect();
        let arguments = "0, ".repeat(others);
        run(&format!(
            "function f({parameters}changing xs) {{ xs.push 1 }}\nxs = []\nf {arguments}xs\nxs"
        ))
    };
    assert_eq!(after(31).output, "[1]\n");
    assert!(after(32).messages.contains("among the first 32"));
}

#[test]
fn a_chain_of_used_files_has_up_to_100() {
    let chain = |length: usize| {
        let mut memory = Memory::new();
        for n in 1..=length {
            let text =
                if n == length { "last = 7".to_owned() } else { format!("use 'f{}.zel'", n + 1) };
            memory.world().files.insert(format!("f{n}.zel").into(), text.into());
        }
        memory.run("main.zel", "use 'f1.zel'\nlast")
    };
    assert_eq!(chain(100).output, "7\n");
    assert!(chain(101).messages.contains("more than 100"));
}

#[test]
fn only_a_call_of_forbid_takes_an_exercise_from_the_student() {
    // The student's `is_prime` is wrong, so the check holds only for the built-in.
    let is_built_in = |ban: &str| {
        let checks = format!("{ban}\ntask \"primes\" {{ check not is_prime(8) }}");
        let student = "function is_prime(n) { return true }";
        let folder = Folder::with(&[("checks.zel", &checks), ("eva.zel", student)]);
        let output = folder.run(&["grade", "checks.zel", "eva.zel"]).output;
        assert!(output.contains(" of 1 point"), "{output}");
        output.contains("1 of 1 point")
    };
    assert!(!is_built_in("# We do not forbid \"is_prime\"."));
    assert!(!is_built_in("note = 'forbid \"is_prime\"'"));
    assert!(!is_built_in("forbid \"max\"  # but not \"is_prime\""));
    assert!(is_built_in("forbid \"max\",\n    \"is_prime\""));
}
