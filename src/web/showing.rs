//! Values and messages as events for the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use super::host::watch;
use crate::common::{Diagnostic, Result, Severity};
use crate::domain::picture::{Motion, Picture, View};
use crate::domain::table::write::write;
use crate::domain::turtle::Marker;
use crate::library::dice::Dice;
use crate::library::pictures::{PixelRun, SharedPicture};
use crate::library::tables::TableValue;
use crate::runtime::{Screen, Value};

/// The room that the command line gives a value when its output goes to a file.
pub const SCREEN: Screen = Screen { columns: 100, rows: 60 };

/// About 100,000 lines. A browser draws an SVG on the page's own thread, so more become a PNG.
const MOST_BYTES_AS_SVG: u64 = 3 << 20;

/// A table's download is made whenever it is shown, so a larger one is left to `save`.
const MOST_CELLS_TO_DOWNLOAD: usize = 200_000;

/// `None` for a value that is best shown as its `text`.
pub fn value(value: &Value, text: &str) -> Result<Option<Json>> {
    Ok(Some(if let Some(SharedPicture { picture: shown, turtles }) = value.as_object() {
        picture(shown, turtles, !turtles.is_empty(), text)?
    } else if let Some(run) = value.as_object::<PixelRun>() {
        let mut event = picture(run.output(), &[], false, text)?;
        event["caption"] = run.run.summary().into();
        event
    } else if let Some(shown) = value.as_object() {
        table(shown, text)?
    } else if let Some(dice) = value.as_object::<Dice>() {
        let summary = dice.summary(watch())?;
        let columns = summary.columns();
        let columns = columns.iter().map(|cells| json!({ "cells": cells, "toTheRight": true }));
        json!({
            "kind": "dice",
            "text": text,
            "columns": Vec::from_iter(columns),
            "bars": Vec::from_iter(summary.bars()),
            "remarks": summary.remarks(),
        })
    } else {
        return Ok(None);
    }))
}

pub fn picture(picture: &Picture, turtles: &[Marker], is_drawn: bool, text: &str) -> Result<Json> {
    let view = View::of(picture);
    let mut event = json!({ "kind": "picture", "text": text, "width": view.width });
    if picture.as_bitmap().is_some() || picture.bytes() > MOST_BYTES_AS_SVG {
        event["png"] = BASE64_STANDARD.encode(picture.to_png(watch())?).into();
        return Ok(event);
    }
    let mut scene = picture.clone();
    turtles.iter().for_each(|turtle| turtle.draw(&mut scene, view.scale.recip()));
    event["svg"] = picture.to_svg(Motion::Still, watch())?.into();
    if !turtles.is_empty() {
        event["withTurtles"] = scene.to_svg(Motion::Still, watch())?.into();
    }
    if is_drawn {
        event["animated"] = scene.to_svg(Motion::Drawing { seconds: None }, watch())?.into();
    }
    Ok(event)
}

fn table(table: &TableValue, text: &str) -> Result<Json> {
    let grid = table.preview(SCREEN.rows);
    let columns = grid.columns.iter();
    let columns = columns.map(|it| json!({ "cells": it.cells, "toTheRight": it.to_the_right }));
    let mut event = json!({
        "kind": "table", "text": text, "columns": Vec::from_iter(columns), "size": grid.size,
    });
    if table.len().saturating_mul(table.names().len()) <= MOST_CELLS_TO_DOWNLOAD {
        match write(table, b',', false, watch()) {
            Ok(written) => event["csv"] = String::from_utf8_lossy(&written.bytes).into(),
            // Not every cell has a spelling in CSV.
            Err(problem) if problem.is_mistake() => {}
            Err(problem) => return Err(problem),
        }
    }
    Ok(event)
}

pub fn diagnostic(diagnostic: &Diagnostic) -> Json {
    let labels = diagnostic.labels.iter().map(|label| {
        let (line, marked) = (&label.source_line, &label.marked);
        json!({
            "file": label.file,
            "line": label.line,
            "column": label.column,
            "before": line[..marked.start],
            "marked": line[marked.clone()],
            "after": line[marked.end..],
            "text": label.text,
        })
    });
    json!({
        "kind": "message",
        "severity": match diagnostic.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        },
        "message": diagnostic.message(),
        "labels": Vec::from_iter(labels),
        "hints": diagnostic.hints,
        "calls": diagnostic.calls,
        "text": diagnostic.to_string(),
    })
}
