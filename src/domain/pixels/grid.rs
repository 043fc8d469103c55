//! Reading an image as a grid of one-colour cells, and explaining why one is not.

use dashu_base::Gcd;

use super::cell_in_words;
use crate::common::{Message, Problem, Result, Watch};
use crate::domain::picture::{Bitmap, Color, is_jpeg};

/// The side of a cell in pixels, unless the user gives another.
pub const USUAL_CELL: usize = 30;

/// The side of a cell in pixels, by the way in which the user gave it and so can give another.
#[derive(Clone, Copy)]
pub enum CellSize {
    Argument(usize),
    Flag(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    /// One pixel for each cell.
    pub cells: Bitmap,
    pub cell_size: usize,
}

impl Grid {
    pub fn from_file(file: &[u8], cell: CellSize, watch: &Watch) -> Result<Self> {
        if is_jpeg(file) {
            return Err(problem!(
                "This image is a JPEG. That format changes colours slightly, which destroys the lowest bits that hold a pixel program."
            )
            .hint(msg!("Get the original as PNG, GIF or BMP. Converting the JPEG will not bring the bits back.")));
        }
        Self::from_bitmap(&Bitmap::decode(file, watch)?, cell, watch)
    }

    pub fn from_bitmap(image: &Bitmap, cell: CellSize, watch: &Watch) -> Result<Self> {
        let (CellSize::Argument(cell_size) | CellSize::Flag(cell_size)) = cell;
        if cell_size == 0 {
            bail!("A cell must be at least 1 pixel wide.");
        }
        if let Some(fault) = wrong_size(image, cell_size).or_else(|| mixed_cell(image, cell_size)) {
            return Err(fault.hint(advice(image, cell)));
        }
        let (columns, rows) = (image.width() / cell_size, image.height() / cell_size);
        let corner = |x, y| Color::opaque(image.get(x * cell_size, y * cell_size).rgb());
        Ok(Self { cells: Bitmap::painted(columns, rows, watch, corner)?, cell_size })
    }

    pub fn rows(&self) -> usize {
        self.cells.height()
    }

    pub fn columns(&self) -> usize {
        self.cells.width()
    }

    pub fn color(&self, cell: usize) -> Color {
        self.cells.get(cell % self.columns(), cell / self.columns())
    }

    pub fn to_bitmap(&self, watch: &Watch) -> Result<Bitmap> {
        let size = self.cell_size;
        let (width, height) =
            (self.columns().saturating_mul(size), self.rows().saturating_mul(size));
        Bitmap::painted(width, height, watch, |x, y| self.cells.get(x / size, y / size))
    }
}

fn wrong_size(image: &Bitmap, cell_size: usize) -> Option<Problem> {
    let (width, height) = (image.width(), image.height());
    let size = noun!("{width} × {height} pixels" | "{width} × {height} pixels", height, width);
    match (width % cell_size, height % cell_size) {
        (0, 0) => None,
        (0, rest) => Some(problem!(
            "The image has {size}, and its height is not a multiple of the cell size {cell_size}: the cells in row {row} would be only {rest} high.",
            size,
            cell_size,
            row = height / cell_size,
            rest
        )),
        (rest, _) => Some(problem!(
            "The image has {size}, and its width is not a multiple of the cell size {cell_size}: the cells in column {column} would be only {rest} wide.",
            size,
            cell_size,
            column = width / cell_size,
            rest
        )),
    }
}

fn mixed_cell(image: &Bitmap, cell_size: usize) -> Option<Problem> {
    let corner = |at: usize| at - at % cell_size;
    let expected = |x, y| image.get(corner(x), corner(y)).rgb();
    let (x, y) = pixels(image).find(|&(x, y)| image.get(x, y).rgb() != expected(x, y))?;
    let columns = image.width() / cell_size;
    Some(problem!(
        "A cell must have one colour, but {cell} has mixed colours: it starts with {first_color}, and the pixel at x {x}, y {y} is {other_color}.",
        cell = cell_in_words(y / cell_size * columns + x / cell_size, columns),
        first_color = format!("{:?}", expected(x, y)),
        x,
        y,
        other_color = format!("{:?}", image.get(x, y).rgb())
    ))
}

fn advice(image: &Bitmap, given: CellSize) -> Message {
    // Any image fits cells of one pixel, so that size is offered only for a small one.
    const SMALL_SIDE: usize = 64;
    let size = largest_fitting_cell(image);
    if size > 1 || image.width().max(image.height()) <= SMALL_SIDE {
        let code = match given {
            CellSize::Argument(_) => format!("cell: {size}"),
            CellSize::Flag(_) => format!("--cell {size}"),
        };
        msg!(
            "Cells of {size} × {size} pixels fit this image: try `{code}`."
                | "Cells of {size} × {size} pixels fit this image: try `{code}`.",
            size,
            code
        )
    } else {
        msg!("The image may have been cropped, resized or saved as JPEG. Use the original file.")
    }
}

/// The greatest common divisor of the image's sides and of every place where its colour changes.
fn largest_fitting_cell(image: &Bitmap) -> usize {
    let color = |x, y| image.get(x, y).rgb();
    pixels(image).fold(image.width().gcd(image.height()), |mut size, (x, y)| {
        if x % size != 0 && color(x, y) != color(x - 1, y) {
            size = size.gcd(x);
        }
        if y % size != 0 && color(x, y) != color(x, y - 1) {
            size = size.gcd(y);
        }
        size
    })
}

fn pixels(image: &Bitmap) -> impl Iterator<Item = (usize, usize)> {
    (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)))
}
