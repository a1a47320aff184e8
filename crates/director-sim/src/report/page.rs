//! A page of headings, paragraphs, tables and plots, built from plain text.

use minmaxer_text::escape::markup;

use super::table::{Plot, Table};

pub(super) struct Page(String);

impl Page {
    pub fn new(title: &str) -> Self {
        let title = markup(title);
        let style = include_str!("page.css");
        Self(format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{title}</title><style>{style}</style></head><body><main>\n<h1>{title}</h1>\n"
        ))
    }

    pub fn heading(&mut self, text: &str) {
        self.0 += &format!("<h2>{}</h2>\n", markup(text));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.0 += &format!("<p>{}</p>\n", markup(text));
    }

    pub fn table(&mut self, table: &Table) {
        self.heading(table.title);
        let header: String = table.header.iter().map(|name| format!("<th>{}</th>", markup(name))).collect();
        let row = |cells: &Vec<String>| {
            format!("<tr>{}</tr>\n", cells.iter().map(|cell| format!("<td>{}</td>", markup(cell))).collect::<String>())
        };
        let rows: String = table.rows.iter().map(row).collect();
        self.0 += &format!("<div class=\"table\" tabindex=\"0\"><table><tr>{header}</tr>\n{rows}</table></div>\n");
    }

    /// The plots, with a heading for each section.
    pub fn plots(&mut self, plots: &[Plot]) {
        for section in plots.chunk_by(|a, b| a.section == b.section) {
            self.heading(section[0].section);
            let figure = |plot: &Plot| {
                format!("<figure><figcaption>{}</figcaption>{}</figure>\n", markup(&plot.title), plot.svg)
            };
            self.0 += &format!("<div class=\"plots\">{}</div>\n", section.iter().map(figure).collect::<String>());
        }
    }

    pub fn finish(self) -> String {
        self.0 + "</main></body></html>\n"
    }
}
