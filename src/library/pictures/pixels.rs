//! Running and writing pixel programs.

use std::path::Path;
use std::rc::Rc;

use super::{SharedPicture, save_picture};
use crate::common::{Noun, Result};
use crate::domain::picture::Picture;
use crate::domain::pixels::{CellSize, Grid, Jump, Pattern, Run, write_program};
use crate::library::tables::table_value;
use crate::runtime::{FromValue, Items, Object, SaveOptions, Screen, Value, Vm, builtins, running};

const FIELDS: [&str; 7] = ["rows", "columns", "path", "ending", "picture", "steps", "trace"];

/// A finished run. Its larger fields are made once, since a program may read them in a loop.
#[derive(Clone)]
pub struct PixelRun {
    pub run: Rc<Run>,
    path: Value,
    output: SharedPicture,
}

impl PixelRun {
    fn new(vm: &mut Vm, program: Grid) -> Result<Self> {
        let run = Run::of(program, vm.watch())?;
        if let Some(note) = run.loop_note() {
            vm.note_that(note);
        }
        let output = Rc::new(Picture::from(run.output.to_bitmap(vm.watch())?)).into();
        Ok(Self {
            path: run.jumps.iter().map(|jump| jump.cell).collect(),
            output,
            run: Rc::new(run),
        })
    }

    /// The output at the size of the program.
    pub fn output(&self) -> &Picture {
        &self.output.picture
    }

    fn steps(&self) -> Result<Value> {
        let Run { program, jumps, .. } = &*self.run;
        let column = |cell: &dyn Fn(&Jump) -> Value| jumps.iter().map(cell).collect::<Vec<_>>();
        table_value([
            ("step", (1..=jumps.len()).map(Value::from).collect()),
            ("cell", column(&|jump| jump.cell.into())),
            ("row", column(&|jump| (jump.cell / program.columns()).into())),
            ("column", column(&|jump| (jump.cell % program.columns()).into())),
            ("red", column(&|jump| program.color(jump.cell).red.into())),
            ("green", column(&|jump| program.color(jump.cell).green.into())),
            ("blue", column(&|jump| program.color(jump.cell).blue.into())),
            ("bits", column(&|jump| format!("{:03b}", jump.direction.bits()).into())),
            ("direction", column(&|jump| jump.direction.name().into())),
            ("distance", column(&|jump| jump.distance.into())),
            ("next", column(&|jump| jump.next.into())),
        ])
    }
}

impl Object for PixelRun {
    fn kind(&self) -> &'static str {
        "pixel run"
    }

    fn noun(&self) -> Noun {
        noun!("pixel run")
    }

    fn brief(&self) -> String {
        let count = self.run.jumps.len();
        noun!("a pixel run of {count} step" | "a pixel run of {count} steps", count)
            .alone()
            .for_output()
    }

    fn full(&self, _: &mut Vm, screen: Option<Screen>) -> Result<String> {
        // Two characters make a square, where there is room for them.
        let is_roomy = screen.is_none_or(|screen| 2 * self.run.program.columns() <= screen.columns);
        let (visited, other) = if is_roomy { ("██", "··") } else { ("█", "·") };
        let rows =
            self.run.output_rows().map(|row| row.replace('#', visited).replace('.', other) + "\n");
        Ok(rows.collect::<String>() + &self.run.summary().for_output())
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object::<Self>().is_some_and(|other| self.run == other.run)
    }

    fn field(&self, name: &str) -> Option<Result<Value>> {
        Some(match name {
            "rows" => Ok(self.run.program.rows().into()),
            "columns" => Ok(self.run.program.columns().into()),
            "path" => Ok(self.path.clone()),
            "ending" => Ok(self.run.ending.name().into()),
            "picture" => Ok(self.output.clone().into()),
            "steps" => self.steps(),
            "trace" => self.run.trace(&running::watch()).map(Value::from),
            _ => return None,
        })
    }

    fn field_names(&self) -> Vec<String> {
        FIELDS.map(String::from).into()
    }

    fn save(&self, vm: &mut Vm, path: &Path, options: SaveOptions) -> Option<Result<()>> {
        Some(save_picture(vm, self.output(), path, options))
    }
}

/// Runs the pixel program in a file.
pub fn run_file(vm: &mut Vm, name: &str, cell: CellSize) -> Result<PixelRun> {
    let program = Grid::from_file(&vm.read_file(name)?, cell, vm.watch())?;
    PixelRun::new(vm, program)
}

builtins!(
    /// Runs the program that is hidden in the colours of an image.
    ///
    /// The result has the fields `rows`, `columns`, `path` (the visited cells in order), `ending`,
    /// `picture` (the output), `steps` (a table) and `trace` (a picture of the jumps).
    ///
    /// - file_or_picture: the name of a PNG, GIF or BMP file, or an image
    /// - cell: the side of one cell, in pixels
    ///
    /// ```zelva
    /// run = run_pixels pixel_program(["#..", ".#."])
    /// print run.path, run.rows, run.columns
    /// ```
    /// ```output
    /// [0, 4] 2 3
    /// ```
    fn run_pixels(
        vm: &mut Vm,
        file_or_picture: &Value,
        #[default(30)] cell: usize,
    ) -> Result<PixelRun> {
        let cell = CellSize::Argument(cell);
        if let Some(name) = file_or_picture.as_text() {
            return run_file(vm, name, cell);
        }
        let Some(image) = <&Picture>::from_value(file_or_picture).and_then(Picture::as_bitmap)
        else {
            return Err(wrong_kind!(
                "A pixel program is the name of a file, or an image made of pixels, but this is {found}.",
                found = file_or_picture
            )
            .about("file_or_picture"));
        };
        let program = Grid::from_bitmap(image, cell, vm.watch())?;
        PixelRun::new(vm, program)
    }

    /// Finds a pixel program that draws exactly the given cells, and gives it as an image.
    ///
    /// - rows: a list of equally long texts, with `#` for a drawn cell and `.` for any other; the first cell must be drawn
    /// - cell: the side of one cell, in pixels
    ///
    /// ```zelva
    /// save pixel_program(["#..", ".##"]), "puzzle.png"
    /// print sorted(run_pixels("puzzle.png").path)
    /// ```
    /// ```output
    /// [0, 4, 5]
    /// ```
    fn pixel_program(vm: &mut Vm, rows: Items, #[default(30)] cell: usize) -> Result<Picture> {
        let source = rows.source();
        let rows = rows.into_vec(vm.watch())?;
        let Some(rows) = rows
            .iter()
            .map(Value::as_text)
            .collect::<Option<Vec<_>>>()
            .filter(|_| source.is_list())
        else {
            return Err(wrong_kind!(
                r##"A pattern is a list of texts such as ["#..", ".#."], but this is {found}."##,
                found = source
            )
            .about("rows"));
        };
        let program = write_program(&Pattern::parse(&rows)?, cell, vm.watch())?;
        Ok(program.to_bitmap(vm.watch())?.into())
    }
);
