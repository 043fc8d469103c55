//! What the terminal can show, as far as its environment variables tell.

/// The best way that a terminal has to show a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    Kitty,
    Iterm,
    Sixel,
    /// Braille dots for drawings, and half blocks for images.
    Braille,
    /// Half blocks for everything, as the old Windows console's fonts have no braille.
    Blocks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    Indexed,
    True,
}

/// The room and the means for a preview.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
    pub graphics: Graphics,
    pub colors: Colors,
}

impl Screen {
    /// Describes standard output. Unless `is_colored`, a preview holds no escape sequences.
    pub fn detect(is_colored: bool) -> Self {
        let size = terminal_size::terminal_size_of(std::io::stdout());
        let (columns, rows) =
            size.map_or((80, 40), |(width, height)| (width.0.into(), height.0.into()));
        Self::new(columns, rows, is_colored, &|name| std::env::var(name).unwrap_or_default())
    }

    /// The same, but never with real images.
    pub fn of_characters(is_colored: bool) -> Self {
        let screen = Self::detect(is_colored);
        let plain = characters(&|name| std::env::var(name).unwrap_or_default());
        if screen.has_only_characters() { screen } else { Self { graphics: plain, ..screen } }
    }

    pub fn has_only_characters(self) -> bool {
        matches!(self.graphics, Graphics::Braille | Graphics::Blocks)
    }

    fn new(
        columns: usize,
        rows: usize,
        is_colored: bool,
        variable: &dyn Fn(&str) -> String,
    ) -> Self {
        let graphics = match variable("ZELVA_PREVIEW").as_str() {
            "kitty" => Graphics::Kitty,
            "iterm" => Graphics::Iterm,
            "sixel" => Graphics::Sixel,
            "braille" => Graphics::Braille,
            "blocks" => Graphics::Blocks,
            _ => is_colored
                .then(|| image_protocol(variable))
                .flatten()
                .unwrap_or_else(|| characters(variable)),
        };
        let colors = match variable("COLORTERM").as_str() {
            _ if !is_colored => Colors::None,
            "truecolor" | "24bit" => Colors::True,
            _ if cfg!(windows) => Colors::True,
            _ => Colors::Indexed,
        };
        // The preview leaves room for the last few commands and the prompt.
        let (columns, rows) =
            (columns.saturating_sub(1).clamp(8, 120), (rows * 2 / 3).clamp(4, 32));
        Self { columns, rows, graphics, colors }
    }
}

fn image_protocol(variable: &dyn Fn(&str) -> String) -> Option<Graphics> {
    let (term, program) = (variable("TERM"), variable("TERM_PROGRAM"));
    // A multiplexer inherits the variables of the terminal around it, but not its abilities.
    let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].iter().any(|name| !variable(name).is_empty())
        || term.starts_with("screen")
        || term.starts_with("tmux");
    let konsole_version: u32 = variable("KONSOLE_VERSION").parse().unwrap_or_default();
    if is_multiplexed || program == "vscode" {
        None
    } else if term == "xterm-kitty" || term == "xterm-ghostty" || program == "ghostty" {
        Some(Graphics::Kitty)
    } else if ["iTerm.app", "WezTerm", "mintty"].contains(&program.as_str())
        || variable("LC_TERMINAL") == "iTerm2"
    {
        Some(Graphics::Iterm)
    } else if ["foot", "mlterm", "contour", "sixel"].iter().any(|name| term.contains(name))
        || konsole_version >= 22_04_00
    {
        Some(Graphics::Sixel)
    } else {
        None
    }
}

fn characters(variable: &dyn Fn(&str) -> String) -> Graphics {
    let is_old_console =
        cfg!(windows) && variable("WT_SESSION").is_empty() && variable("TERM_PROGRAM").is_empty();
    if is_old_console || variable("TERM") == "linux" { Graphics::Blocks } else { Graphics::Braille }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graphics(is_colored: bool, variables: &[(&str, &str)]) -> Graphics {
        let variable = |wanted: &str| {
            variables
                .iter()
                .find(|(name, _)| *name == wanted)
                .map_or("", |found| found.1)
                .to_owned()
        };
        Screen::new(80, 24, is_colored, &variable).graphics
    }

    #[test]
    fn images_are_sent_only_where_they_will_be_understood() {
        let (kitty, windows_terminal) = (("TERM", "xterm-kitty"), ("WT_SESSION", "1"));
        assert_eq!(graphics(true, &[kitty]), Graphics::Kitty);
        assert_eq!(graphics(true, &[("TERM_PROGRAM", "WezTerm")]), Graphics::Iterm);
        assert_eq!(graphics(true, &[("TERM", "foot")]), Graphics::Sixel);
        assert_eq!(graphics(true, &[kitty, windows_terminal, ("TMUX", "1")]), Graphics::Braille);
        assert_eq!(graphics(false, &[kitty, windows_terminal]), Graphics::Braille);
        assert_eq!(
            graphics(true, &[windows_terminal, ("ZELVA_PREVIEW", "sixel")]),
            Graphics::Sixel
        );
    }
}
