//! Who handed in what, as far as the names of files and folders tell.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;

use super::collecting::{Found, Kind, is_script, is_zip};
use super::worker::Work;
use crate::cli::patterns::without_added_ending;
use crate::common::wording::visible;
use crate::common::{Message, Noun, Problem, Result};
use crate::grading::Verdict;

/// How systems name what they hand out. The match stands for one person, and its group is the name.
static SYSTEMS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        // Moodle: Eva Nováková_1234_assignsubmission_file
        r"^(.+?)_[0-9]+_assignsubmission",
        // Universities: 123456-Novakova_Eva-du.zel, and Novakova_Eva-123456-du.zel
        r"^[0-9]{3,}-([^_.0-9]+_[^-.0-9]+)",
        r"^([^_.0-9]+_[^.0-9]+)-[0-9]{3,}-",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is sound"))
});

/// One row of the marks.
pub struct Submission {
    /// The name of its file, with the folders if the names alone are not all different.
    pub file: String,
    pub pupil: String,
    /// What the feedback calls it.
    pub title: String,
    pub work: std::result::Result<Work, (Verdict, Problem)>,
}

pub struct Class {
    pub submissions: Vec<Submission>,
    /// What has no row, and why.
    pub skipped: Vec<Message>,
}

impl Class {
    pub fn of(found: &[Found]) -> Result<Self> {
        let is_aside =
            |it: &&Found| matches!(it.kind, Kind::Hidden | Kind::LinkToFolder | Kind::Overlooked);
        let (mut skipped, rest): (Vec<_>, Vec<_>) = found.iter().partition(is_aside);
        if !rest.iter().any(|it| matches!(it.kind, Kind::Script(_))) {
            return Err(why_none(&rest));
        }
        let layout = Layout::of(&rest);
        let mut pupils: IndexMap<Owner, Vec<&Found>> = IndexMap::new();
        rest.iter().for_each(|it| pupils.entry(layout.owner(it)).or_default().push(it));
        let are_distinct = layout.uses_of_name.values().all(|&uses| uses == 1);
        let mut submissions = Vec::new();
        for (owner, files) in pupils {
            let mut add = |found: &Found, file: &str, work| {
                let [file, pupil, name] = [file, &owner.name, found.name()].map(one_line);
                let title = match &work {
                    Err((Verdict::Missing, _)) => pupil.clone(),
                    _ if found.is_packed && owner.is_certain => format!("{pupil} ({name})"),
                    _ => file.clone(),
                };
                submissions.push(Submission { file, pupil, title, work });
            };
            for found in &files {
                let work = match &found.kind {
                    Kind::Script(work) => Ok(work.clone()),
                    Kind::Unreadable(problem) => Err((Verdict::Unreadable, problem.clone())),
                    _ => continue,
                };
                add(found, if are_distinct { found.name() } else { &found.path }, work);
            }
            if files.iter().any(|it| it.is_work() || matches!(it.kind, Kind::Checks)) {
            } else if owner.is_certain {
                add(files[0], &files[0].path, Err((Verdict::Missing, no_script(&files))));
            } else {
                skipped.extend(files);
            }
        }
        let mut uses = HashMap::new();
        for submission in &mut submissions {
            let uses = uses.entry(submission.file.clone()).and_modify(|it| *it += 1).or_insert(1);
            if *uses > 1 {
                submission.file += &format!(" ({uses})");
                submission.title += &format!(" ({uses})");
            }
        }
        Ok(Self { submissions, skipped: skipped.into_iter().filter_map(why_skipped).collect() })
    }
}

fn one_line(name: &str) -> String {
    visible(name).replace(['\n', '\t'], " ")
}

fn why_none(found: &[&Found]) -> Problem {
    let reason = |it: &&Found| match &it.kind {
        Kind::Unreadable(problem) => Some(problem.clone()),
        Kind::Checks => Some(problem!("There is nothing to mark but the checks themselves.")),
        _ => None,
    };
    found.iter().find_map(reason).unwrap_or_else(crate::cli::scripts::no_scripts)
}

fn no_script(files: &[&Found]) -> Problem {
    let files = files.iter().filter(|it| matches!(it.kind, Kind::Other));
    let names = Vec::from_iter(files.map(|it| one_line(it.name())));
    if names.is_empty() {
        return problem!("The folder is empty.");
    }
    problem!("No file's name ends in .zel.")
        .hint(msg!("What was handed in: {files}.", files = Noun::all_of(&names)))
}

fn why_skipped(found: &Found) -> Option<Message> {
    let path = one_line(&found.path);
    Some(match found.kind {
        Kind::Hidden if !is_script(found.name()) => return None,
        Kind::Hidden if found.name().starts_with("._") => {
            msg!("Skipped \"{path}\": it is a Mac's note about another file.", path)
        }
        Kind::Hidden => msg!("Skipped \"{path}\": it is hidden.", path),
        Kind::LinkToFolder => msg!("Skipped \"{path}\": it is a link to a folder.", path),
        Kind::Overlooked => msg!(
            "Skipped \"{path}\": it was not named. To mark everyone, name the whole folder.",
            path
        ),
        _ => msg!("Skipped \"{path}\": its name does not end in .zel.", path),
    })
}

#[derive(PartialEq, Eq, Hash)]
struct Owner {
    name: String,
    /// Tells namesakes apart.
    place: Vec<String>,
    /// False if the name is only that of a file, which may be nobody's work.
    is_certain: bool,
}

/// Which folders hold a class, and which the work of one pupil.
struct Layout<'a> {
    /// How many parts all the paths start with.
    shared: usize,
    classes: HashSet<&'a [String]>,
    uses_of_name: HashMap<&'a str, usize>,
}

impl<'a> Layout<'a> {
    fn of(found: &[&'a Found]) -> Self {
        let in_common = |it: &&Found| {
            it.parts[..it.parts.len() - 1]
                .iter()
                .zip(&found[0].parts)
                .take_while(|(a, b)| a == b)
                .count()
        };
        let works = Vec::from_iter(found.iter().filter(|it| it.is_work()));
        let mut uses_of_name = HashMap::new();
        // For each folder: how many scripts are below it, its folders with some, and its own.
        let mut folders: HashMap<_, (usize, HashSet<_>, Vec<&str>)> = HashMap::new();
        for work in &works {
            *uses_of_name.entry(work.name()).or_default() += 1;
            for (depth, part) in work.parts.iter().enumerate() {
                let (below, inner, own) = folders.entry(&work.parts[..depth]).or_default();
                *below += 1;
                if depth + 1 < work.parts.len() { inner.extend([&**part]) } else { own.push(part) }
            }
        }
        folders.retain(|_, (below, inner, own)| {
            let are_personal = own.iter().all(|name| uses_of_name[name] == 1);
            *below == works.len().max(2) || inner.len() > 1 || own.len() > 2 && are_personal
        });
        let shared = found.iter().map(in_common).min().unwrap_or(0);
        Self { shared, classes: folders.into_keys().collect(), uses_of_name }
    }

    fn owner(&self, found: &Found) -> Owner {
        let parts = &found.parts;
        let mut own = parts.iter().enumerate().skip(self.shared.saturating_sub(1));
        let by_system = own.find_map(|(depth, part)| {
            // The folder that holds everything is a pupil's only if Moodle says so.
            let systems = &SYSTEMS[..if depth < self.shared { 1 } else { SYSTEMS.len() }];
            systems.iter().find_map(|it| it.captures(part))
        });
        if let Some(it) = by_system {
            let (name, place) = (it[1].replace('_', " ").trim().to_owned(), vec![it[0].to_owned()]);
            return Owner { name, place, is_certain: true };
        }
        let folders = parts.len() - usize::from(!matches!(found.kind, Kind::EmptyFolder));
        let folder = (self.shared..folders).find(|&depth| !self.classes.contains(&parts[..=depth]));
        let depth = folder.unwrap_or(parts.len() - 1);
        let is_whole = folder.is_some() && !is_zip(&parts[depth]);
        let name = if is_whole { &parts[depth] } else { stem(&parts[depth]) };
        Owner {
            name: name.to_owned(),
            place: parts[..depth].to_vec(),
            is_certain: folder.is_some(),
        }
    }
}

/// A file's name without its ending.
pub fn stem(name: &str) -> &str {
    let name = without_added_ending(name);
    let stem = name.rsplit_once('.').filter(|(_, ending)| !ending.contains(['/', '\\', ' ']));
    stem.map_or(name, |(stem, _)| stem)
}
