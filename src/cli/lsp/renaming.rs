//! Renaming a variable or a function, in every script that can see it.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Map, Value as Json, json};

use super::documents::Document;
use crate::assist::{Mention, Navigation};
use crate::cli::host::files::{folder_of, names_in};
use crate::cli::scripts;
use crate::common::notation::is_plain_name;
use crate::common::{Result, Span};
use crate::resolve::die_faces;

/// The address of the script that makes a name, and the bytes there.
type Origin = (String, Range<usize>);

impl Document {
    pub fn renamable(mut self, asked: &Json) -> Result<Json> {
        let (name, _) = self.name_at_cursor(asked)?;
        Ok(self.range(name))
    }

    pub fn renamed(mut self, asked: &Json) -> Result<Json> {
        let (name, definition) = self.name_at_cursor(asked)?;
        let (origin, new) =
            (self.origin(definition), asked["newName"].as_str().unwrap_or_default());
        if !is_plain_name(new) || die_faces(new).is_some() {
            bail!("`{new}` cannot be a name.", new);
        }
        let (old, mut changes) = (self.session.vm.sources.text(name), Map::new());
        for mut document in self.neighbours(&origin.0) {
            let navigation = document.navigation()?;
            let places = document.mentions_of(&navigation, old, &origin);
            if places.is_empty() {
                continue;
            }
            let file = &document.source.name;
            if !navigation.names.doubtful.is_empty() {
                bail!(
                    "Mend the mistakes in {file} first, as the name may stand in them too.",
                    file
                );
            }
            let is_mentioned = navigation.scope.all().any(|scope| scope.mentions(new));
            if is_mentioned || navigation.names.own_names().any(|it| it == new) {
                bail!("`{new}` means something in {file} already.", new, file);
            }
            let edit = |span| json!({ "range": document.range(span), "newText": new });
            changes.insert(document.address.clone(), places.into_iter().map(edit).collect());
        }
        Ok(json!({ "changes": changes }))
    }

    /// The name at the cursor, and its definition.
    fn name_at_cursor(&mut self, asked: &Json) -> Result<(Span, Span)> {
        match self.navigation()?.at(self.byte(&asked["position"])) {
            Some((name, Mention::Variable(made) | Mention::Function(made, _))) => Ok((name, *made)),
            _ => bail!("Only your own variables, functions and records can be renamed."),
        }
    }

    fn origin(&self, definition: Span) -> Origin {
        (self.location(definition)["uri"].as_str().unwrap_or_default().into(), definition.bytes())
    }

    fn mentions_of(&self, navigation: &Navigation, name: &str, origin: &Origin) -> Vec<Span> {
        let alike = navigation
            .mentions
            .iter()
            .filter(|(span, _)| self.session.vm.sources.text(**span) == name);
        let same =
            alike.filter(|(_, it)| it.definition().is_some_and(|it| self.origin(it) == *origin));
        let mut places = Vec::from_iter(same.map(|(span, _)| *span));
        places.sort_by_key(|span| span.start);
        places
    }

    /// The open scripts, and those beside this one or beside the one at `origin`.
    fn neighbours(&self, origin: &str) -> Vec<Document> {
        let paths = [self.source.path.clone(), self.all.document(origin, "").source.path];
        let folders = BTreeSet::from_iter(paths.iter().flatten().map(|path| folder_of(path)));
        let files =
            folders.into_iter().flat_map(|it| names_in(it).into_iter().map(|name| it.join(name)));
        let closed =
            files.filter(|path| scripts::is_script(path) && path.is_file()).filter_map(|path| {
                let (address, None) = self.all.find(&path) else { return None };
                Some(self.all.document(&address, &scripts::read(&path).ok()?.text))
            });
        self.all.addresses().filter_map(|address| self.all.open(address)).chain(closed).collect()
    }
}
