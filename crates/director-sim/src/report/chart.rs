//! Line and bar charts as SVG.

use minmaxer_text::escape::markup;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::unit::Unit;

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 250.0;
const LEFT: f64 = 44.0;
const RIGHT: f64 = WIDTH - 10.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = HEIGHT - 36.0;
const MOST_TICKS: usize = 9;
/// Greater values are drawn at the end of their axis.
const LARGEST: f64 = 1e18;

pub(super) const GREY: &str = "#8a8f98";
pub(super) const ORANGE: &str = "#e08a00";
pub(super) const BLUE: &str = "#1f83c9";
pub(super) const GREEN: &str = "#00a078";
pub(super) const PINK: &str = "#cc6fa5";

pub(super) fn svg(width: f64, height: f64, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\" \
         font-family=\"system-ui, sans-serif\" font-size=\"11\" fill=\"currentColor\">{body}</svg>",
        markup(title)
    )
}

pub(super) fn text(x: f64, y: f64, anchor: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", markup(content))
}

/// A range of values laid along some pixels.
struct Axis {
    values: RangedCoordf64,
    pixels: (i32, i32),
}

impl Axis {
    fn new([low, high]: [f64; 2], from: f64, to: f64) -> Self {
        Self { values: (low..high.clamp(low + 1.0, LARGEST)).into(), pixels: (from as i32, to as i32) }
    }

    fn at(&self, value: f64) -> f64 {
        let range = self.values.range();
        self.values.map(&value.clamp(range.start, range.end), self.pixels).into()
    }

    fn ticks(&self) -> Vec<f64> {
        self.values.key_points(MOST_TICKS)
    }
}

pub(super) struct Chart {
    x: Axis,
    y: Axis,
    body: String,
    legend_end: f64,
}

impl Chart {
    /// Empty axes over these ranges of values, with the horizontal grid drawn.
    pub fn new(x: [f64; 2], y: [f64; 2], unit: Unit) -> Self {
        let x = Axis::new(x, LEFT, RIGHT);
        let y = Axis::new(y, BOTTOM, TOP);
        let rule = |tick| {
            let at = y.at(tick);
            let line = format!("<path d=\"M{LEFT} {at:.1}H{RIGHT}\" stroke=\"currentColor\" opacity=\".15\"/>");
            line + &text(LEFT - 5.0, at + 4.0, "end", &unit.brief(tick))
        };
        let body = y.ticks().into_iter().map(rule).collect();
        Self { x, y, body, legend_end: LEFT }
    }

    /// Labels the horizontal axis with whole numbers.
    pub fn numbered(mut self, label: &str) -> Self {
        for tick in self.x.ticks().into_iter().filter(|tick| tick.fract() == 0.0) {
            self.label(tick, &Unit::Amount.brief(tick));
        }
        self.body += &text(LEFT.midpoint(RIGHT), HEIGHT - 4.0, "middle", label);
        self
    }

    pub fn label(&mut self, x: f64, label: &str) {
        self.body += &text(self.x.at(x), BOTTOM + 16.0, "middle", label);
    }

    pub fn legend(&mut self, name: &str, colour: &str) {
        let x = self.legend_end;
        self.body += &format!("<rect x=\"{x:.1}\" y=\"7\" width=\"10\" height=\"10\" rx=\"2\" fill=\"{colour}\"/>");
        self.body += &text(x + 14.0, 16.0, "start", name);
        self.legend_end += 26.0 + 6.2 * name.chars().count() as f64;
    }

    /// A dashed line across the chart.
    pub fn target(&mut self, y: f64) {
        let at = self.y.at(y);
        self.body += &format!("<path d=\"M{LEFT} {at:.1}H{RIGHT}\" stroke=\"currentColor\" stroke-dasharray=\"4 3\"/>");
    }

    pub fn line(&mut self, name: &str, colour: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> =
            points.into_iter().map(|(x, y)| format!("{:.1} {:.1}", self.x.at(x), self.y.at(y))).collect();
        if !points.is_empty() {
            let style = "fill=\"none\" stroke-width=\"2\" stroke-linejoin=\"round\" stroke-linecap=\"round\"";
            self.body += &format!("<path d=\"M{}h0\" stroke=\"{colour}\" {style}/>", points.join("L"));
        }
        self.legend(name, colour);
    }

    pub fn dot(&mut self, x: f64, y: f64, colour: &str) {
        self.body +=
            &format!("<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3\" fill=\"{colour}\"/>", self.x.at(x), self.y.at(y));
    }

    /// A bar from 0, with its interval as a whisker.
    pub fn bar(&mut self, [left, right]: [f64; 2], [mean, low, high]: [f64; 3], colour: &str) {
        let (left, right, middle) = (self.x.at(left), self.x.at(right), self.x.at(left.midpoint(right)));
        let [zero, mean, low, high] = [0.0, mean, low, high].map(|value| self.y.at(value));
        self.body += &format!(
            "<path d=\"M{left:.1} {zero:.1}V{mean:.1}H{right:.1}V{zero:.1}\" fill=\"{colour}\"/>\
             <path d=\"M{middle:.1} {low:.1}V{high:.1}\" stroke=\"currentColor\" stroke-width=\"1.5\"/>"
        );
    }

    pub fn finish(self, title: &str) -> String {
        svg(WIDTH, HEIGHT, title, &self.body)
    }
}

/// Values as points, the first at 1.
pub(super) fn numbered(values: impl IntoIterator<Item = f64>) -> impl Iterator<Item = (f64, f64)> {
    (1..).map(f64::from).zip(values)
}
