//! Outlines as the text of an SVG path, kept short.

use super::{Point, Step, View, segments};

/// Points are rounded to a grid and written as whole steps on it, so errors never add up.
pub struct PathData<'a> {
    view: &'a View,
    decimals: u32,
    text: String,
    at: [i64; 2],
    command: char,
}

impl<'a> PathData<'a> {
    pub fn new(view: &'a View, decimals: u32) -> Self {
        Self { view, decimals, text: String::new(), at: [0, 0], command: ' ' }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn add(&mut self, outline: &[Step]) {
        // Viewers add relative steps up in single precision, so now and then a point is absolute.
        const RELATIVE_RUN: usize = 256;
        let Some(first) = outline.first() else { return };
        self.at = self.on_grid(first.to);
        self.write('M', &self.at.clone());
        for (index, segment) in segments(outline).enumerate() {
            let to = self.on_grid(segment.to);
            let [across, down] = [to[0] - self.at[0], to[1] - self.at[1]];
            self.at = to;
            if !segment.is_straight() {
                let radius = self.grid_steps(segment.radius() * self.view.scale);
                self.write('a', &[radius, radius]);
                self.text.push_str(if segment.sweep > 0.0 { " 0 0 0" } else { " 0 0 1" });
                self.write('a', &[across, down]);
            } else if index % RELATIVE_RUN == RELATIVE_RUN - 1 {
                self.write('L', &to);
            } else {
                self.write('l', &[across, down]);
            }
        }
    }

    /// Gives the text and starts afresh.
    pub fn take(&mut self) -> String {
        self.command = ' ';
        std::mem::take(&mut self.text)
    }

    fn grid_steps(&self, pixels: f64) -> i64 {
        (pixels * f64::from(10u32.pow(self.decimals))).round() as i64
    }

    fn on_grid(&self, point: Point) -> [i64; 2] {
        let pixel = self.view.place(point);
        [self.grid_steps(pixel.x), self.grid_steps(pixel.y)]
    }

    fn write(&mut self, command: char, numbers: &[i64]) {
        let mut after_number = command == self.command && command != 'M';
        if !after_number {
            self.text.push(command);
            self.command = command;
        }
        for &number in numbers {
            if after_number && number >= 0 {
                self.text.push(' ');
            }
            push_fixed(&mut self.text, number, self.decimals);
            after_number = true;
        }
    }
}

/// Writes `number / 10^decimals` without needless zeros: -50 with two decimals is `-.5`.
fn push_fixed(text: &mut String, number: i64, mut decimals: u32) {
    let mut rest = number.unsigned_abs();
    while decimals > 0 && rest.is_multiple_of(10) {
        rest /= 10;
        decimals -= 1;
    }
    if number < 0 {
        text.push('-');
    }
    let digits = rest.checked_ilog10().map_or(1, |power| power + 1).max(decimals);
    for place in (0..digits).rev() {
        if place + 1 == decimals {
            text.push('.');
        }
        text.push(char::from(b'0' + (rest / 10u64.pow(place) % 10) as u8));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_short_as_they_can_be() {
        for (number, expected) in
            [(0, "0"), (-50, "-.5"), (7, ".07"), (1200, "12"), (100_001, "1000.01")]
        {
            let mut text = String::new();
            push_fixed(&mut text, number, 2);
            assert_eq!(text, expected);
        }
    }
}
