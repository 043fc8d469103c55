//! The commands and their options. The doc comments are the text of `zelva --help`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::host::Sandbox;
use super::host::files::folder_of;
use super::host::memory::MEGABYTE;
use super::host::supervisor::Limits;
use crate::domain::pixels::USUAL_CELL;

/// Room for any classroom task, yet a laptop survives an endless `push`.
const DEFAULT_MEGABYTES: u32 = 2048;
/// With less, Zelva could not even report an error.
const LEAST_MEGABYTES: u32 = 16;

/// Zelva, a small language for a first course in programming and mathematics.
/// With no file it opens the REPL, where you type commands and see their results.
#[derive(Parser)]
#[command(
    name = "zelva",
    bin_name = "zelva",
    version,
    verbatim_doc_comment,
    disable_help_subcommand = true,
    override_usage = "zelva [OPTIONS] [FILE] [-- ARGUMENTS]\n       zelva COMMAND ..."
)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub run: PlainRun,
}

// A command line with no command. A doc comment here would land in the help.
#[derive(Parser)]
#[command(args_override_self = true)]
pub struct PlainRun {
    /// The script to run, or - for the piped input
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub arguments: ScriptArguments,

    /// Run this code instead of a file
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    pub code: Option<String>,

    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script
    Run {
        /// The script, or - for the piped input
        file: PathBuf,
        #[command(flatten)]
        arguments: ScriptArguments,
    },
    /// List the example scripts, or write one into this folder
    Examples {
        /// The example to write, with its data
        name: Option<String>,
    },
    /// Explain a built-in function, a keyword or a topic
    Help {
        /// Such as forward, repeat or dice, or any words to search for
        topic: Vec<String>,
    },
    /// Run a pixel program
    Pixels {
        /// The picture that holds the program
        image: String,
        /// The side of one cell, in pixels
        #[arg(long, value_name = "PIXELS", default_value_t = USUAL_CELL, value_parser = pixels)]
        cell: usize,
    },
    /// Learn to program, one short exercise at a time
    Learn {
        /// Where the course is, or is to be written [default: zelva-course]
        folder: Option<PathBuf>,
        /// Only list the lessons, and which are done
        #[arg(long)]
        list: bool,
    },
    /// Run scripts for their checks, and sum up
    Test {
        /// Scripts, or folders of scripts
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Mark homework
    ///
    /// Each task runs against each submission afresh, in the sandbox. Unless the options say
    /// otherwise, it gets 10 seconds and 512 MB.
    Grade {
        /// The script with the tasks
        checks: PathBuf,
        /// The submissions, or folders or zips of them
        #[arg(required = true, value_name = "FILE")]
        submissions: Vec<PathBuf>,
        /// Write the marks, the feedback and a web page into this folder
        #[arg(short, long, value_name = "FOLDER")]
        output: Option<PathBuf>,
        /// Let a syntax error or an unknown name fail only the tasks that reach it
        #[arg(long)]
        partial: bool,
    },
    #[command(hide = true)]
    GradeOne,
    /// List the homework packs, or write one into a new folder
    Homework {
        /// The pack to write
        name: Option<String>,
    },
    /// Find mistakes in scripts without running them
    Lint {
        /// Scripts, or folders of scripts
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
    },
    /// Serve an editor, through the Language Server Protocol
    Lsp {
        /// Editors add this to say how they will talk, and there is no other way
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Lay out scripts in the standard way
    Fmt {
        /// Scripts, or folders of scripts
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
        /// Only list the scripts that would change
        #[arg(long)]
        check: bool,
    },
}

#[derive(Args)]
pub struct ScriptArguments {
    /// What the script finds in its list `arguments`
    #[arg(value_name = "ARGUMENTS", allow_negative_numbers = true)]
    plain: Vec<String>,

    #[arg(last = true, hide = true)]
    after_dashes: Vec<String>,
}

impl ScriptArguments {
    pub fn into_list(self) -> Vec<String> {
        [self.plain, self.after_dashes].concat()
    }
}

/// They may stand before or after a command.
#[derive(Args, Clone)]
#[command(next_help_heading = "run", about = None, long_about = None)]
pub struct RunOptions {
    /// Make the same random choices on every run
    #[arg(long, global = true, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// The language of messages, and of the words that a program prints, such as cs, sk or en
    #[arg(long, global = true, value_name = "CODE")]
    #[allow(dead_code, reason = "it is read before the rest")]
    language: Option<String>,

    /// Save the drawing in this file: SVG, PNG or GIF
    #[arg(short, long, global = true, value_name = "FILE", value_parser = picture_file)]
    pub output: Option<PathBuf>,

    /// Show each line as it runs, with the variables that it changes
    #[arg(long, global = true)]
    pub trace: bool,

    /// Run one line at a time, and look at values in between
    #[arg(long, global = true)]
    pub step: bool,

    /// Run the script again whenever it is saved
    #[arg(long, global = true)]
    pub watch: bool,

    /// Write no files, and read only below this folder and the script's
    #[arg(long, global = true)]
    pub sandbox: bool,

    /// Stop the program after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Stop the program if it needs more memory [default: 2048]
    #[arg(long, global = true, value_name = "MB", value_parser = megabytes, allow_negative_numbers = true)]
    pub memory_limit: Option<u32>,
}

impl RunOptions {
    pub fn limits(&self) -> Limits {
        let memory = i64::from(self.memory_limit.unwrap_or(DEFAULT_MEGABYTES)) * MEGABYTE;
        Limits { time: self.time_limit, memory, is_strict: true }
    }

    pub fn sandbox_for(&self, script: Option<&Path>) -> Option<Sandbox> {
        self.sandbox
            .then(|| Sandbox::new([Path::new(".")].into_iter().chain(script.map(folder_of))))
    }
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| msg!("a seed is a whole number, 0 or more, such as 42").for_person())
}

fn pixels(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| msg!("the side is a whole number of pixels, such as 20").for_person())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.replace(',', ".").parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| {
        msg!("the limit is a number of seconds above 0, such as 10 or 0.5").for_person()
    })
}

fn megabytes(text: &str) -> Result<u32, String> {
    let megabytes = text.parse().ok().filter(|&megabytes| megabytes >= LEAST_MEGABYTES);
    megabytes.ok_or_else(|| {
        msg!(
            "the limit is a whole number of megabytes, {least} or more, such as 500",
            least = LEAST_MEGABYTES
        )
        .for_person()
    })
}

/// Checked now, so that a long run does not end by losing its drawing.
fn picture_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !["svg", "png", "gif"].map(std::ffi::OsStr::new).contains(&&*ending) {
        return Err(msg!("the name of a picture ends in .svg, .png or .gif").for_person());
    }
    if folder_of(&path).is_dir() {
        Ok(path)
    } else {
        Err(msg!("its folder does not exist").for_person())
    }
}
