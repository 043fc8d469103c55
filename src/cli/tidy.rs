//! `zelva lint` and `zelva fmt`.

use std::path::PathBuf;

use super::arguments::RunOptions;
use super::host::console;
use super::run::Runner;
use super::scripts::{self, Loaded};
use super::{Status, print_line, tell};
use crate::common::{Result, Severity};
use crate::session::Session;
use crate::syntax;

/// Warnings alone leave the status fine, as they do in a run.
pub fn lint(paths: &[PathBuf], options: &RunOptions) -> Result<Status> {
    let (mut errors, mut warnings) = (0, 0);
    let status = for_each_script(paths, options, |session, script| {
        let mut status = Status::Fine;
        for diagnostic in session.lint(script.script()) {
            console::report(&diagnostic);
            if diagnostic.severity() == Severity::Error {
                (errors, status) = (errors + 1, Status::Failed);
            } else {
                warnings += 1;
            }
        }
        Ok(status)
    })?;
    if errors + warnings > 0 {
        let warnings = noun!("{count} warning" | "{count} warnings", count = warnings);
        tell(msg!(
            "{count} error, {warnings}." | "{count} errors, {warnings}.",
            count = errors,
            warnings
        ));
    } else if status == Status::Fine && console::ERRORS.is_terminal {
        tell(msg!("No mistakes found."));
    }
    Ok(status)
}

pub fn format(paths: &[PathBuf], only_check: bool, options: &RunOptions) -> Result<Status> {
    for_each_script(paths, options, |Session { vm, .. }, script| {
        if script.has_mixed_encodings {
            return Err(problem!(
                "{file} seems to mix encodings, so it was left as it is.",
                file = script.name
            )
            .hint(msg!(
                "Open it in an editor, mend any letters that look wrong, and save it as UTF-8."
            )));
        }
        let source = vm.sources.add(&script.name, None, &script.text);
        let mut formatted = syntax::format(&source)?;
        if script.text.contains("\r\n") {
            formatted = formatted.replace('\n', "\r\n");
        }
        match &script.path {
            None if !only_check => console::print(&formatted)?,
            _ if formatted == script.text => {}
            Some(path) if !only_check => {
                vm.write_file(path, |file| file.write_all(formatted.as_bytes()))?;
                tell(msg!("Formatted {file}", file = script.name));
            }
            _ => {
                print_line(msg!("{file} is not formatted", file = script.name))?;
                return Ok(Status::Failed);
            }
        }
        Ok(Status::Fine)
    })
}

/// One bad script does not keep the others from their turn. The worst status is the result.
fn for_each_script(
    paths: &[PathBuf],
    options: &RunOptions,
    mut work: impl FnMut(&mut Session, &Loaded) -> Result<Status>,
) -> Result<Status> {
    let paths = scripts::below(paths);
    if paths.is_empty() {
        return Err(scripts::no_scripts());
    }
    let mut worst = Status::Fine;
    for path in &paths {
        worst = worst.max(match scripts::read(path) {
            Ok(script) => Runner::new(options, Some(path), &[])
                .attempt(|session| {
                    let status = work(session, &script)?;
                    session.vm.watch().check().map(|()| status)
                })
                .unwrap_or_else(|problem| Status::after(&problem)),
            Err(problem) => {
                console::complain(&problem);
                Status::WrongUsage
            }
        });
        if worst == Status::Interrupted {
            break;
        }
    }
    Ok(worst)
}
