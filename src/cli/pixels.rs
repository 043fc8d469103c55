//! `zelva pixels`: running a pixel program without writing a script.

use std::path::Path;

use super::Status;
use super::arguments::RunOptions;
use super::host::console;
use super::run::Runner;
use crate::domain::pixels::CellSize;
use crate::library::pictures::{run_file, save_picture};
use crate::runtime::SaveOptions;
use crate::session::Session;

pub fn run(image: &str, cell: usize, options: &RunOptions) -> Status {
    Runner::new(options, Some(Path::new(image)), &[]).status_of(|Session { vm, .. }| {
        // Files are looked for on behalf of a source, so there must be one.
        vm.sources.add("zelva pixels", None, "");
        let run = run_file(vm, image, CellSize::Flag(cell))?;
        // Saving comes first, as showing ends the run if nobody reads the output.
        if let Some(path) = &options.output {
            save_picture(vm, run.output(), path, SaveOptions::default())?;
        }
        vm.show(&run.into())?;
        if let Some(path) = &options.output {
            console::note(msg!("The output is saved in {path}.", path = path.display()));
        }
        Ok(())
    })
}
