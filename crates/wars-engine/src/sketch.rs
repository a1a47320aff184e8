//! Shapes and text that a bot draws for the viewer.
//!
//! Any bot draws by printing lines of the form `draw TICK LAYER FIGURE...` in its own frame:
//!
//! ```text
//! draw 120 plans line 100 100 300 250 #ff8800
//! draw 120 plans circle 300 250 40
//! draw 120 plans rect 280 230 320 270
//! draw 120 notes text 300 250 #ffffff falling back
//! draw 200 plans clear
//! ```
//!
//! A layer shows what was drawn on it in one tick until it is next drawn on.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use minmaxer_text::{InputError, escape, limits, message, quote};
use serde::Serialize;

use crate::{Point, Replay, Side, Tick};

const HEADER: &str = "minmaxer-wars-drawings";
const MAX_LINE: usize = 1000;
const MAX_LAYERS: usize = 64;
const MAX_COORDINATE: f64 = 1e6;

/// What is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the figure's geometry")]
pub enum Figure {
    /// Nothing, so that the layer is wiped.
    Clear,
    /// A segment.
    Line { from: Point, to: Point },
    /// A circle's outline.
    Circle { centre: Point, radius: f64 },
    /// The outline of the rectangle with these opposite corners.
    Rect { from: Point, to: Point },
    /// One line of text.
    Text { at: Point, text: String },
}

/// A figure on a layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Shape {
    /// One word. The viewer switches layers on and off by name.
    pub layer: String,
    /// What is drawn.
    pub figure: Figure,
    /// `0xRRGGBB`, or the side's colour if absent.
    pub colour: Option<u32>,
}

impl Shape {
    /// A shape in the side's colour.
    pub fn new(layer: &str, figure: Figure) -> Self {
        Self { layer: layer.to_owned(), figure, colour: None }
    }

    /// The tick and shape of a line that a bot printed, or what is wrong with it. `None` if it does not start `draw `.
    pub fn from_printed(line: &str) -> Option<Result<(Tick, Self), &'static str>> {
        line.strip_prefix("draw ").map(Self::parse)
    }

    /// Parses `TICK LAYER FIGURE...`.
    fn parse(line: &str) -> Result<(Tick, Self), &'static str> {
        if line.len() > MAX_LINE {
            return Err("it is longer than 1,000 bytes");
        }
        let mut words = line.split_whitespace().peekable();
        let tick = words.next().and_then(|word| word.parse().ok()).ok_or("the tick must come first")?;
        let layer = words.next().ok_or("a layer must follow the tick")?.to_owned();
        let name = words.next().unwrap_or_default();
        let mut number = || {
            // Bots in some locales print decimal commas.
            let value = words.next().ok_or("a number is missing")?.replace(',', ".").parse().ok();
            value.filter(|value: &f64| value.abs() <= MAX_COORDINATE).ok_or("a number up to a million is needed")
        };
        let mut point = || Ok::<_, &str>(Point::new(number()?, number()?));
        let mut figure = match name {
            "clear" => Figure::Clear,
            "line" => Figure::Line { from: point()?, to: point()? },
            "rect" => Figure::Rect { from: point()?, to: point()? },
            "circle" => Figure::Circle { centre: point()?, radius: number()?.abs() },
            "text" => Figure::Text { at: point()?, text: String::new() },
            _ => return Err("line, rect, circle, text or clear must follow the layer"),
        };
        let digits = words.peek().and_then(|word| word.strip_prefix('#')).filter(|digits| digits.len() == 6);
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let rest: Vec<&str> = words.skip(usize::from(colour.is_some())).collect();
        match &mut figure {
            Figure::Text { text, .. } => *text = escape::terminal(&rest.join(" ")),
            _ if !rest.is_empty() => return Err("only a colour such as #ff8800 may follow the numbers"),
            _ => {}
        }
        Ok((tick, Self { layer, figure, colour }))
    }

    /// The shape taken from a side's frame to the world's, or back.
    fn in_frame(&self, side: Side) -> Self {
        let mut shape = self.clone();
        match &mut shape.figure {
            Figure::Clear => {}
            Figure::Line { from, to } | Figure::Rect { from, to } => {
                *from = side.frame(*from);
                *to = side.frame(*to);
            }
            Figure::Circle { centre: at, .. } | Figure::Text { at, .. } => *at = side.frame(*at),
        }
        shape
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, numbers, text) = match &self.figure {
            Figure::Clear => ("clear", vec![], ""),
            Figure::Line { from, to } => ("line", vec![from.x, from.y, to.x, to.y], ""),
            Figure::Rect { from, to } => ("rect", vec![from.x, from.y, to.x, to.y], ""),
            Figure::Circle { centre, radius } => ("circle", vec![centre.x, centre.y, *radius], ""),
            Figure::Text { at, text } => ("text", vec![at.x, at.y], text.as_str()),
        };
        write!(f, "{} {name}", self.layer.replace(char::is_whitespace, "_"))?;
        for number in numbers {
            write!(f, " {}", (number * 10.0).round() / 10.0)?;
        }
        if let Some(colour) = self.colour {
            write!(f, " #{:06x}", colour & 0xFF_FFFF)?;
        }
        if text.is_empty() { Ok(()) } else { write!(f, " {}", escape::terminal(text)) }
    }
}

/// Everything that both bots drew in a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawings {
    /// By side, layer and tick, in the side's own frame.
    sides: [BTreeMap<String, BTreeMap<Tick, Vec<Shape>>>; 2],
    bytes: [usize; 2],
    /// The checksum of the game, which files of version 1 lack.
    game: Option<u64>,
}

impl Drawings {
    /// The most bytes that a drawings file may have.
    pub const MAX_BYTES: usize = 64 * limits::MIB;

    /// Keeps a shape, given in its side's frame. Returns false, and drops it, if it could not be read back, or once the
    /// side has 64 layers or its half of [`Drawings::MAX_BYTES`].
    pub fn add(&mut self, side: Side, tick: Tick, shape: Shape) -> bool {
        let line = format!("{tick} {shape}");
        let layers = &mut self.sides[side as usize];
        let bytes = self.bytes[side as usize] + line.len() + "1 \n".len();
        let has_room = bytes < Self::MAX_BYTES / 2 - MAX_LINE;
        let has_layer = layers.len() < MAX_LAYERS || layers.contains_key(&shape.layer);
        let Some((_, shape)) = Shape::parse(&line).ok().filter(|_| has_room && has_layer) else { return false };
        self.bytes[side as usize] = bytes;
        layers.entry(shape.layer.clone()).or_default().entry(tick).or_default().push(shape);
        true
    }

    /// Takes a side's drawings from `other`, in place of that side's here.
    pub fn take_side(&mut self, side: Side, mut other: Self) {
        self.sides[side as usize] = std::mem::take(&mut other.sides[side as usize]);
        self.bytes[side as usize] = other.bytes[side as usize];
    }

    /// Marks them as the drawings of one game, so that they are never shown over another.
    #[must_use]
    pub fn of_game(self, replay: &Replay) -> Self {
        Self { game: Some(replay.checksum()), ..self }
    }

    /// Whether they were drawn in this game; `None` if they do not say.
    pub fn are_of(&self, replay: &Replay) -> Option<bool> {
        self.game.map(|checksum| checksum == replay.checksum())
    }

    /// Whether nothing was drawn.
    pub fn is_empty(&self) -> bool {
        self.bytes == [0; 2]
    }

    /// The names of a side's layers.
    pub fn layers(&self, side: Side) -> impl Iterator<Item = &str> {
        self.sides[side as usize].keys().map(String::as_str)
    }

    /// What a side's layers show at a tick, in the world's frame.
    pub fn at(&self, side: Side, tick: Tick) -> impl Iterator<Item = Shape> {
        let latest = self.sides[side as usize].values().filter_map(move |layer| layer.range(..=tick).next_back());
        latest
            .flat_map(|(_, shapes)| shapes)
            .filter(|shape| shape.figure != Figure::Clear)
            .map(move |s| s.in_frame(side))
    }

    /// The drawings file: a header, then a line `SIDE TICK LAYER FIGURE...` for each shape.
    pub fn to_text(&self) -> String {
        let mut text = self.game.map_or(format!("{HEADER} 1\n"), |game| format!("{HEADER} 2 {game:016x}\n"));
        for side in Side::BOTH {
            for (tick, shapes) in self.sides[side as usize].values().flatten() {
                for shape in shapes {
                    writeln!(text, "{} {tick} {shape}", side.number()).expect("writing to memory cannot fail");
                }
            }
        }
        text
    }

    /// Reads a drawings file.
    ///
    /// # Errors
    /// Names the first line that is not a shape, or is past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        limits::check_size("a drawings file", bytes.len(), Self::MAX_BYTES)?;
        let text = minmaxer_text::decode(bytes)?;
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let refusal = || {
            InputError::at_line(
                1,
                message!("wars_no_drawings", "a drawings file starts `{header} 2 CHECKSUM`", header = HEADER),
            )
        };
        let header: Vec<&str> = lines.next().unwrap_or_default().1.split_whitespace().collect();
        let game = match header[..] {
            [HEADER, "1"] => None,
            [HEADER, "2", checksum] => Some(u64::from_str_radix(checksum, 16).map_err(|_| refusal())?),
            _ => return Err(refusal()),
        };
        let mut drawings = Self { game, ..Self::default() };
        for (number, line) in lines {
            let (side, rest) = line.split_once(' ').unwrap_or_default();
            let side = Side::BOTH.into_iter().find(|known| side.parse() == Ok(known.number()));
            let Some((side, (tick, shape))) = side.zip(Shape::parse(rest).ok()) else {
                let cause = message!("wars_bad_shape", "{line} is not `SIDE TICK LAYER FIGURE...`", line = quote(line));
                return Err(InputError::at_line(number, cause));
            };
            if !drawings.add(side, tick, shape) {
                let cause =
                    message!("wars_too_many_shapes", "a side may draw {most} layers and 32 MiB", most = MAX_LAYERS);
                return Err(InputError::at_line(number, cause));
            }
        }
        Ok(drawings)
    }
}
