//! Reading an image as a grid of one-colour cells, and explaining why one is not.

use dashu_base::Gcd;

use super::cell_in_words;
use crate::common::{Problem, Result, Watch};
use crate::domain::picture::{Bitmap, Color, is_jpeg};

/// The side of a cell in pixels, unless the user gives another.
pub const USUAL_CELL: usize = 30;

#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    /// One pixel for each cell.
    pub cells: Bitmap,
    pub cell_size: usize,
}

impl Grid {
    pub fn from_file(file: &[u8], cell_size: usize, watch: &Watch) -> Result<Self> {
        if is_jpeg(file) {
            return Err(problem!(
                "This image is a JPEG. That format changes colours slightly, which destroys the lowest bits that hold a pixel program."
            )
            .hint(msg!("Get the original as PNG, GIF or BMP. Converting the JPEG will not bring the bits back.")));
        }
        Self::from_bitmap(&Bitmap::decode(file, watch)?, cell_size, watch)
    }

    pub fn from_bitmap(image: &Bitmap, cell_size: usize, watch: &Watch) -> Result<Self> {
        if cell_size == 0 {
            bail!("A cell must be at least 1 pixel wide.");
        }
        if let Some(fault) = wrong_size(image, cell_size).or_else(|| mixed_cell(image, cell_size)) {
            return Err(fault.hint(advice(image)));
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
    let (side, length, line, measure) =
        [("width", width, "column", "wide"), ("height", height, "row", "high")]
            .into_iter()
            .find(|(_, length, ..)| !length.is_multiple_of(cell_size))?;
    Some(problem!(
        "The image has {width} × {height} pixels, and its {side} is not a multiple of the cell size {cell_size}: the cells in {line} {cell_size2} would be only {cell_size3} {measure}.",
        width,
        height,
        side,
        cell_size,
        line,
        cell_size2 = length / cell_size,
        cell_size3 = length % cell_size,
        measure
    ))
}

fn mixed_cell(image: &Bitmap, cell_size: usize) -> Option<Problem> {
    let corner = |at: usize| at - at % cell_size;
    let expected = |x, y| image.get(corner(x), corner(y)).rgb();
    let (x, y) = pixels(image).find(|&(x, y)| image.get(x, y).rgb() != expected(x, y))?;
    let columns = image.width() / cell_size;
    Some(problem!(
        "A cell must have one colour, but {columns} has mixed colours: it starts with {expected}, and the pixel at x {x}, y {y} is {rgb}.",
        columns = cell_in_words(y / cell_size * columns + x / cell_size, columns),
        expected = format!("{:?}", expected(x, y)),
        x,
        y,
        rgb = format!("{:?}", image.get(x, y).rgb())
    ))
}

fn advice(image: &Bitmap) -> String {
    // Any image fits cells of one pixel, so that size is offered only for a small one.
    const SMALL_SIDE: usize = 64;
    let cell_size = largest_fitting_cell(image);
    if cell_size > 1 || image.width().max(image.height()) <= SMALL_SIDE {
        format!(
            "Cells of {cell_size} × {cell_size} pixels fit this image: try `cell: {cell_size}`."
        )
    } else {
        "The image may have been cropped, resized or saved as JPEG. Use the original file.".into()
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
