//! Guessing why a learner's picture is not the wanted one.

use super::placing::Placing;
use super::strokes::lines;
use super::{Difference, Places, Strictness, difference, side_by_side};
use crate::common::wording::with_thousands;
use crate::common::{Message, Result, Watch};
use crate::domain::picture::{Bitmap, Bounds, Extent, Picture, Point, Segment};

/// Two pictures that are known to differ.
pub struct Mismatch<'a> {
    pub yours: &'a Picture,
    pub wanted: &'a Picture,
    pub strictness: Strictness,
    pub watch: &'a Watch,
}

impl Mismatch<'_> {
    /// A sentence that names the likely cause, and both pictures with their differences marked.
    pub fn explained(&self) -> Result<(Message, Picture)> {
        let Self { yours, wanted, strictness, .. } = *self;
        if let (Some(yours), Some(wanted)) = (yours.as_bitmap(), wanted.as_bitmap()) {
            return Ok((of_images(yours, wanted), side_by_side::images(yours, wanted)));
        }
        let shape = self.against(yours, self.only_shape())?;
        let (cause, marked) = match (yours.as_bitmap(), wanted.as_bitmap()) {
            (Some(_), _) => (msg!("Yours is an image of pixels, but a drawing is wanted."), shape),
            (_, Some(_)) => (msg!("Yours is a drawing, but an image of pixels is wanted."), shape),
            _ if !shape.sentences.is_empty() => (self.of_shape(&shape)?, shape),
            _ => {
                let colors = self.against(yours, Strictness { widths: false, ..strictness })?;
                (of_style(&colors), self.against(yours, strictness)?)
            }
        };
        Ok((cause, side_by_side::drawings([yours, wanted], &marked.unmatched, strictness.colors)))
    }

    fn only_shape(&self) -> Strictness {
        Strictness { colors: false, widths: false, ..self.strictness }
    }

    fn against(&self, picture: &Picture, strictness: Strictness) -> Result<Difference> {
        difference(picture, self.wanted, strictness, self.watch)
    }

    fn of_shape(
        &self,
        Difference { unmatched: [extra, missing], .. }: &Difference,
    ) -> Result<Message> {
        if self.yours.is_blank() {
            return Ok(msg!("Your program draws nothing."));
        }
        // One stray rung makes a ladder look turned, but turning is not what went wrong.
        let is_little = |places: &Places, picture| {
            let wrong: f64 = places.lines.iter().map(|(line, _)| line.length()).sum();
            wrong > 0.0 && wrong * 6.0 < lines(picture).map(|(line, _)| line.length()).sum()
        };
        if is_little(extra, self.yours) && is_little(missing, self.wanted) {
            return Ok(msg!("Most of your drawing is right, but some lines are out of place."));
        }
        if let Some(cause) = self.of_placing()? {
            return Ok(cause);
        }
        let starts_well = (first_line(self.yours).zip(extra.lines.first()))
            .is_some_and(|(first, (wrong, _))| first.from != wrong.from || first.to != wrong.to);
        let has_lines = !(extra.lines.is_empty() && missing.lines.is_empty());
        Ok(match (extra.is_empty(), missing.is_empty()) {
            _ if !has_lines => msg!("Your lines are right, but a dot, a text or a fill is not."),
            (true, _) => msg!("What you have drawn is right, but some lines are missing."),
            (_, true) => msg!("Your drawing has all that is wanted, but also some lines too many."),
            _ if starts_well => {
                msg!("Your drawing starts well, but then a turn or a length takes it another way.")
            }
            _ => msg!("Your drawing has another shape, from its very first line."),
        })
    }

    /// Tries the ways in which the right shape is often misplaced, the likeliest first.
    fn of_placing(&self) -> Result<Option<Message>> {
        let (Some(yours), Some(wanted)) = (first_line(self.yours), first_line(self.wanted)) else {
            return Ok(None);
        };
        let same = Placing::SAME;
        let scale = bounds(self.wanted).longer_side() / bounds(self.yours).longer_side();
        let size = match scale > 1.0 {
            true => msg!("Your drawing has the right shape, but another size: it is too small."),
            false => msg!("Your drawing has the right shape, but another size: it is too big."),
        };
        let moved = msg!("Your drawing has the right shape, but it is moved to another place.");
        let turned = msg!("Your drawing has the right shape, but it is turned.");
        let mirrored =
            msg!("Your drawing is mirrored, as happens when left and right are swapped.");
        let angle = |line: Segment| (line.to - line.from).angle();
        let turns = [angle(wanted) - angle(yours), 90.0, 180.0, 270.0];
        let mut guesses = vec![
            (same, &moved),
            (Placing { mirrors: true, ..same }, &mirrored),
            (Placing { scale, ..same }, &size),
        ];
        guesses.extend(turns.map(|degrees| (Placing { degrees, ..same }, &turned)));
        guesses.push((Placing { mirrors: true, degrees: 180.0, ..same }, &mirrored));
        // A square that is moved may also look mirrored, but then it starts somewhere else.
        let starts_elsewhere = yours.from.distance(wanted.from) > yours.length() * 1e-6;
        let start = (!starts_elsewhere).then_some(wanted.from);
        for (placing, cause) in guesses {
            if placing.scale.is_normal() && self.fits(placing, start)? {
                return Ok(Some(cause.clone()));
            }
        }
        Ok(None)
    }

    /// The `start` stays where it is. Without one, the two are laid middle on middle.
    fn fits(&self, placing: Placing, start: Option<Point>) -> Result<bool> {
        let placed = |shift: Point| {
            let mut copy = Picture::new(self.yours.framing());
            Placing { shift, ..placing }.copy(self.yours, &mut copy, |pen| pen);
            copy
        };
        let shift = match start {
            Some(start) => start - placing.point(start),
            None => bounds(self.wanted).centre() - bounds(&placed(Point::default())).centre(),
        };
        Ok(self.against(&placed(shift), self.only_shape())?.sentences.is_empty())
    }
}

fn first_line(picture: &Picture) -> Option<Segment> {
    lines(picture).map(|(segment, _)| segment).next()
}

/// Of the middles of its lines, so that the pen does not matter.
fn bounds(picture: &Picture) -> Bounds {
    let of_lines = lines(picture).map(|(segment, _)| segment.bounds()).reduce(Bounds::join);
    of_lines.unwrap_or_else(|| Extent::of(picture).inked)
}

fn of_style(Difference { sentences, unmatched }: &Difference) -> Message {
    match unmatched.each_ref().map(|places| places.lines.first().map(|(_, pen)| pen.color)) {
        _ if sentences.is_empty() => {
            msg!("Your drawing has the right shape, but it is drawn too thick or too thin.")
        }
        [Some(color), Some(wanted_color)] => msg!(
            "Your drawing has the right shape, but another colour: {color} in place of {wanted_color}.",
            color,
            wanted_color
        ),
        _ => msg!("Your drawing has the right shape, but another colour."),
    }
}

fn of_images(yours: &Bitmap, wanted: &Bitmap) -> Message {
    let [size, wanted_size] = [yours, wanted].map(|it| format!("{} × {}", it.width(), it.height()));
    let pairs = yours.colors().zip(wanted.colors()).enumerate();
    let mut unlike = pairs.filter(|(_, (one, other))| one.rgb() != other.rgb());
    let Some((index, (color, wanted_color))) = unlike.next().filter(|_| size == wanted_size) else {
        return msg!(
            "Your image has another size: {size} in place of {wanted_size}.",
            size,
            wanted_size
        );
    };
    let all = msg!(
        "{count} pixel of your image has another colour."
            | "{count} pixels of your image have another colour.",
        count = with_thousands(1 + unlike.count())
    );
    all.then(msg!(
        "In row {row}, column {column}, it is {color} in place of {wanted_color}.",
        row = index / yours.width(),
        column = index % yours.width(),
        color,
        wanted_color
    ))
}
