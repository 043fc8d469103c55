//! Choosing the few colours that GIF and sixel allow.

use color_quant::NeuQuant;
use foldhash::HashMap;

use super::Color;

/// So many of the commonest colours stay exact, which keeps paper and flat areas true.
const KEPT_EXACT: usize = 32;
/// The other colours are learnt from about this many pixels.
const SAMPLE_SIZE: usize = 20_000;

pub struct Palette {
    colors: Vec<Color>,
    index_of: HashMap<Color, u8>,
}

impl Palette {
    /// At most `most` colours (128 to 256) for these pixels: exactly theirs, if they have no more.
    pub fn of(pixels: impl Iterator<Item = Color>, most: usize) -> Self {
        let mut counts = HashMap::<Color, usize>::default();
        pixels.for_each(|color| *counts.entry(color).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));

        let (exact, rest) =
            counts.split_at(if counts.len() <= most { counts.len() } else { KEPT_EXACT });
        let mut colors: Vec<_> = exact.iter().map(|&(color, _)| color).collect();
        let mut index_of: HashMap<_, _> = colors.iter().copied().zip(0..=u8::MAX).collect();
        if !rest.is_empty() {
            let spread =
                (0..SAMPLE_SIZE).map(|at| at as u64 * rest.len() as u64 / SAMPLE_SIZE as u64);
            let sample: Vec<u8> = spread.flat_map(|at| rest[at as usize].0.rgba()).collect();
            let learnt = NeuQuant::new(1, most - KEPT_EXACT, &sample);
            let nearest = |color: Color| (KEPT_EXACT + learnt.index_of(&color.rgba())) as u8;
            index_of.extend(rest.iter().map(|&(color, _)| (color, nearest(color))));
            colors.extend(learnt.color_map_rgb().as_chunks().0.iter().copied().map(Color::opaque));
        }
        Self { colors, index_of }
    }

    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The entry that stands for one of the pixels that the palette was made for.
    pub fn index(&self, color: Color) -> u8 {
        self.index_of.get(&color).copied().unwrap_or_default()
    }
}
