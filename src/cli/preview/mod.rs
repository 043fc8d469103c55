//! Showing a picture in the terminal: as a real image where that works, otherwise in characters.

mod cells;
mod inline;
mod screen;

pub use screen::Screen;

use crate::common::{Result, Watch};
use crate::domain::picture::{
    Anchor, Bitmap, Bounds, Color, Extent, Framing, Label, Mark, Picture, Point, Raster, View,
};
use crate::domain::turtle::Marker;
use crate::library::showing::Shown;
use cells::Cells;
use screen::{Colors, Graphics};

/// The usual size of a character in pixels. Asking the terminal would disturb typed input.
const CHARACTER_PIXELS: [usize; 2] = [9, 18];

/// About 5,000 lines. More are painted roughly, as that is many times quicker.
const MOST_BYTES_PAINTED_WELL: u64 = 128 << 10;

/// The preview of a picture or a pixel run. Any other value is better shown as its own text.
pub fn of(shown: Shown, screen: impl Fn() -> Screen, watch: &Watch) -> Result<Option<String>> {
    Ok(match shown {
        Shown::Picture(shown) => Some(render(&shown.picture, &shown.turtles, screen(), watch)?),
        Shown::PixelRun(shown) if screen().colors != Colors::None => {
            let output = render(&shown.run.output.cells.clone().into(), &[], screen(), watch)?;
            Some(format!("{output}{}\n", shown.run.summary().for_output()))
        }
        _ => None,
    })
}

/// The text that shows the picture with its turtles. It ends with a line break.
pub fn render(
    picture: &Picture,
    turtles: &[Marker],
    screen: Screen,
    watch: &Watch,
) -> Result<String> {
    let extent = Extent::of(picture);
    let extent = turtles
        .iter()
        .map(|turtle| Extent::around(Bounds::at(turtle.position)))
        .fold(extent, Extent::join);
    let scene =
        Scene { picture, turtles, screen, watch, view: View::showing(picture.framing(), extent) };
    Ok(match screen.graphics {
        Graphics::Kitty => inline::kitty(&scene.image()?.to_png(watch)?),
        Graphics::Iterm => inline::iterm(&scene.image()?.to_png(watch)?),
        Graphics::Sixel => inline::sixel(&scene.image()?),
        Graphics::Braille | Graphics::Blocks => scene.characters()?.to_text(screen.colors),
    })
}

struct Scene<'a> {
    picture: &'a Picture,
    turtles: &'a [Marker],
    screen: Screen,
    view: View,
    watch: &'a Watch,
}

impl Scene<'_> {
    fn image(&self) -> Result<Bitmap> {
        let most_zoom = if self.picture.as_bitmap().is_some() { 16.0 } else { 1.0 };
        let view = self.fitted(CHARACTER_PIXELS, most_zoom);
        let mut turtles = Picture::new(Framing::Fitted);
        self.turtles.iter().for_each(|turtle| turtle.draw(&mut turtles, view.scale.recip()));
        let mut raster = Raster::new(view, self.watch)?;
        raster.ground(self.picture)?;
        for layer in [self.picture, &turtles] {
            raster.is_rough = layer.bytes() > MOST_BYTES_PAINTED_WELL;
            layer.marks().iter().try_for_each(|mark| raster.mark(layer, mark))?;
        }
        raster.to_bitmap()
    }

    fn characters(&self) -> Result<Cells> {
        let is_plain = self.screen.colors == Colors::None;
        if self.picture.as_bitmap().is_some() {
            let bitmap = self.picture.render(self.fitted([1, 2], 2.0), self.watch)?;
            return Ok(if is_plain {
                Cells::shades(&bitmap)
            } else {
                Cells::blocks(&bitmap, Color::WHITE)
            });
        }
        let is_braille = self.screen.graphics == Graphics::Braille;
        let character = if is_braille { [2, 4] } else { [1, 2] };
        let view = self.fitted(character, character[0] as f64 / CHARACTER_PIXELS[0] as f64 * 1.25);
        let (bitmap, paper) = (self.without_labels(view)?, self.picture.background.on_white());
        let mut cells = match (is_braille, is_plain) {
            (true, _) => Cells::braille(&bitmap, paper),
            (false, true) => Cells::plain_blocks(&bitmap, paper),
            (false, false) => Cells::blocks(&bitmap, paper),
        };
        self.write_labels_and_turtles(&mut cells, |point| {
            let pixel = view.place(point);
            Point::new(pixel.x / character[0] as f64, pixel.y / character[1] as f64)
        });
        Ok(cells)
    }

    fn without_labels(&self, view: View) -> Result<Bitmap> {
        let mut raster = Raster::new(view, self.watch)?;
        (raster.smooth, raster.is_rough) = (false, self.picture.bytes() > MOST_BYTES_PAINTED_WELL);
        raster.ground(self.picture)?;
        for mark in self.picture.marks().iter().filter(|mark| !matches!(mark, Mark::Label(_))) {
            raster.mark(self.picture, mark)?;
        }
        raster.to_bitmap()
    }

    /// Labels become real text. One that would touch an earlier one is left out.
    fn write_labels_and_turtles(&self, cells: &mut Cells, cell_at: impl Fn(Point) -> Point) {
        let mut taken = foldhash::HashSet::default();
        for mark in self.picture.marks() {
            let Mark::Label(label) = mark else { continue };
            if self.picture.hides(label.bounds()) {
                continue;
            }
            let Label { text, style, .. } = &**label;
            let length = text.chars().count();
            let before = match style.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => (length - 1) as f64 / 2.0,
                Anchor::End => (length - 1) as f64,
            };
            let place = cell_at(Point::new(label.at.x, label.bounds().centre().y));
            let span = cells.span(place.x - before, place.y, length);
            let gap = usize::from(length > 1 && style.anchor == Anchor::Middle);
            if !(span.start.saturating_sub(gap)..span.end + gap).any(|cell| taken.contains(&cell)) {
                taken.extend(span.clone());
                cells.write(span, text, style.color);
            }
        }
        for turtle in self.turtles.iter().filter(|it| !self.picture.hides(Bounds::at(it.position)))
        {
            let place = cell_at(turtle.position);
            cells.write(cells.span(place.x, place.y, 1), &turtle.arrow().to_string(), turtle.color);
        }
    }

    /// The view that fits the screen. Enlarging is by whole factors, which keep pixels square.
    fn fitted(&self, [across, down]: [usize; 2], most_zoom: f64) -> View {
        let zoom = self
            .view
            .zoom_to_fit(self.screen.columns * across, self.screen.rows * down)
            .min(most_zoom);
        self.view.zoomed(if zoom > 1.0 { zoom.floor() } else { zoom })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::picture::{Pen, Style, TextStyle};

    fn shown(picture: &Picture, turtles: &[Marker], graphics: Graphics, colors: Colors) -> String {
        render(
            picture,
            turtles,
            Screen { columns: 12, rows: 4, graphics, colors },
            &Watch::default(),
        )
        .unwrap()
    }

    #[test]
    fn a_drawing_without_colour_has_its_lines_labels_and_turtles() {
        let mut picture = Picture::new(Framing::Fitted);
        picture.rectangle((0.0, 0.0), (300.0, 200.0), Style::outlined(Pen::new(Color::BLACK, 1.0)));
        picture.text((160.0, 120.0), "žába", TextStyle::new(12.0));
        let turtle = Marker { position: Point::default(), heading: 270.0, color: Color::BLACK };
        let braille = "⡏⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⡇\n⡇   žába   ⡇\n⡇          ⡇\n↓⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⡇\n";
        assert_eq!(shown(&picture, &[turtle], Graphics::Braille, Colors::None), braille);
        let blocks = "█▀▀▀▀▀▀▀▀▀▀█\n█   žába   █\n█          █\n↓▄▄▄▄▄▄▄▄▄▄█\n";
        assert_eq!(shown(&picture, &[turtle], Graphics::Blocks, Colors::None), blocks);
    }

    #[test]
    fn an_image_is_shown_in_the_colours_that_the_terminal_has() {
        let color_at = |x, _| [Color::hex(0xffff00), Color::hex(0x0000ff)][x];
        let picture = Bitmap::painted(2, 1, &Watch::default(), color_at).unwrap().into();
        let text = |colors| shown(&picture, &[], Graphics::Braille, colors);
        assert_eq!(text(Colors::True), "\x1b[48;2;255;255;0m  \x1b[48;2;0;0;255m  \x1b[0m\n");
        assert_eq!(text(Colors::Indexed), "\x1b[48;5;226m  \x1b[48;5;21m  \x1b[0m\n");
        assert_eq!(text(Colors::None), "██\n");
    }
}
