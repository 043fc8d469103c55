//! Running a program as the options say, and keeping what it drew.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Status;
use super::arguments::RunOptions;
use super::host::live::Live;
use super::host::supervisor::{Limits, supervised};
use super::host::{Native, console};
use super::scripts::Loaded;
use crate::common::{Random, Result};
use crate::library::pictures::{Studio, save_picture};
use crate::library::showing::{Audience, LastPicture, Leaves, Lull, Purpose};
use crate::runtime::SaveOptions;
use crate::session::{Mode, Session};

/// A session in the real world, under the options of a run.
pub struct Runner {
    pub session: Session,
    pub limits: Limits,
    pub last_picture: LastPicture,
    pub live: Rc<RefCell<Live>>,
    options: RunOptions,
}

impl Runner {
    /// The sandbox, if there is one, takes in the folder of `script`.
    pub fn new(options: &RunOptions, script: Option<&Path>, arguments: &[String]) -> Self {
        let platform = Native::new(options.sandbox_for(script));
        let (last_picture, live) = (platform.last_picture.clone(), platform.live.clone());
        let mut session = Session::new(Box::new(platform));
        session.vm.state::<Audience>().0 = Some(live.clone());
        if options.trace || options.step {
            let tracer = super::trace::Tracer::new(&mut session.vm, options.step);
            session.vm.set_observer(Box::new(tracer));
        }
        if let Some(seed) = options.seed {
            session.vm.random = Random::new(seed);
        }
        session.vm.state::<crate::library::ScriptArguments>().0 = arguments.to_vec();
        Self { session, limits: options.limits(), last_picture, live, options: options.clone() }
    }

    /// Does `work` within the limits, and reports the error that ends it, if any.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        self.live.borrow_mut().begin_run(self.session.vm.state::<Studio>());
        let to_its_last_frame = || {
            let outcome = work(&mut self.session);
            let shown = Lull::End.announce(&mut self.session.vm);
            outcome.and_then(|result| shown.map(|()| result))
        };
        supervised(self.limits, to_its_last_frame).inspect_err(|problem| {
            if Status::after(problem) != Status::Fine {
                console::report(&self.session.diagnostic(problem));
            }
        })
    }

    /// [`Self::attempt`] for work that gives nothing but a status.
    pub fn status_of(&mut self, work: impl FnOnce(&mut Session) -> Result<()>) -> Status {
        self.attempt(work).map_or_else(|problem| Status::after(&problem), |()| Status::Fine)
    }

    /// Runs a script, and then saves its drawing unless it has done so itself.
    pub fn run_whole(&mut self, script: &Loaded) -> Status {
        let ran = self.status_of(|session| session.run(script.script(), Mode::Script));
        if self.options.step && ran == Status::Failed {
            super::trace::look_back(&mut self.session.vm);
        }
        let checked = if self.session.vm.checks.failed > 0 { Status::Failed } else { Status::Fine };
        let name = script.path.as_deref().filter(|path| path.is_file()).and_then(Path::file_name);
        let automatic = Path::new(name.unwrap_or("drawing".as_ref())).with_extension("svg");
        ran.max(checked).max(self.keep_drawing(Some(automatic), ran == Status::Fine))
    }

    /// Saves the picture that `-o` asks for, or else an unsaved drawing under its `automatic` name.
    pub fn keep_drawing(&mut self, automatic: Option<PathBuf>, went_well: bool) -> Status {
        if self.options.sandbox || console::flush().is_err() {
            return Status::Fine;
        }
        let studio = self.session.vm.state::<Studio>();
        let automatic = automatic.filter(|_| studio.has_unsaved_drawing());
        let Some(path) = self.options.output.clone().or(automatic) else { return Status::Fine };
        let (vm, name) = (&mut self.session.vm, path.display());
        match Leaves::of(vm, self.last_picture.take(), Purpose::Saving, went_well) {
            Leaves::Nothing if went_well => {
                console::note(msg!("Nothing was drawn, so {name} was not written.", name));
            }
            Leaves::Nothing => {}
            Leaves::TooMuch => {
                console::note(msg!("The unfinished drawing is very large, so it was not saved."));
            }
            Leaves::Picture(left) => {
                return self.status_of(|session| {
                    save_picture(&mut session.vm, &left.picture, &path, SaveOptions::default())?;
                    console::note(msg!("The drawing is saved in {name}.", name));
                    Ok(())
                });
            }
        }
        Status::Fine
    }
}
