//! The shapes of the timeline, as SVG elements. Their looks come from the classes in `style.css`.

use minmaxer_text::escape;

#[derive(Default)]
pub(super) struct Canvas(pub String);

impl Canvas {
    pub fn text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        self.0 += &format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{}</text>\n", escape::markup(text));
    }

    pub fn rect(&mut self, class: &str, (x, y): (f64, f64), width: f64, height: f64) {
        let place = format!("x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"");
        self.0 += &format!("<rect class=\"{class}\" {place}/>\n");
    }

    pub fn line(&mut self, class: &str, points: &[(f64, f64)]) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!("<polyline class=\"{class}\" points=\"{}\"/>\n", points.join(" "));
    }

    /// A button's symbol, or with lanes 4 and 5 a slide's arrow. They are paths, so that no font is needed for them.
    pub fn symbol(&mut self, class: &str, lane: usize, (x, y): (f64, f64)) {
        const SHAPES: [&str; 6] = [
            "m0-4.5 4.5 8h-9z",
            "m-3.6-3.6h7.2v7.2h-7.2z",
            "m-3.8-3.8 7.6 7.6m0-7.6-7.6 7.6",
            "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
            "m2-4-4 4 4 4",
            "m-2-4 4 4-4 4",
        ];
        self.0 += &format!("<path class=\"{class} lane{lane}\" d=\"M{x:.1} {y:.1}{}\"/>\n", SHAPES[lane]);
    }
}
