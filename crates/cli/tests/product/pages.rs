//! The manual's pages, and the commands in them.
//!
//! An `sh` block is run, in order, in one scratch folder for its page. Commands in other blocks, and on the page of
//! measured figures, are only parsed. A block whose language is followed by a file name is saved under that name.

use std::path::Path;

pub struct Page {
    pub name: String,
    pub text: String,
}

pub struct Block {
    pub language: String,
    pub file: Option<String>,
    pub text: String,
}

/// A call of minmaxer, with the files that its standard input and output are redirected to.
#[derive(Default)]
pub struct Call {
    pub arguments: Vec<String>,
    pub input: Option<String>,
    pub output: Option<String>,
}

pub fn all() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = minmaxer_files::list_files(&root.join("docs"), 2).unwrap();
    let paths = [root.join("README.md"), root.join("ARCHITECTURE.md")].into_iter().chain(docs);
    let page = |path: std::path::PathBuf| Page {
        name: path.strip_prefix(&root).unwrap().display().to_string().replace('\\', "/"),
        text: std::fs::read_to_string(path).unwrap(),
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(page).collect()
}

impl Page {
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.text.split("```").skip(1).step_by(2).map(|block| {
            let (heading, text) = block.split_once('\n').unwrap();
            let mut words = heading.split_whitespace().map(str::to_owned);
            Block { language: words.next().unwrap_or_default(), file: words.next(), text: text.replace("\\\n", " ") }
        })
    }

    /// What lies between the blocks.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2)
    }
}

impl Call {
    /// `None` if the line runs some other program, or none.
    pub fn read(line: &str) -> Option<Self> {
        let starts = ["minmaxer ", "./minmaxer ", "target/release/minmaxer ", "cargo run --release -- "];
        let rest = starts.iter().find_map(|start| line.trim().strip_prefix(start))?;
        let mut words = shell_words::split(rest).expect(line).into_iter();
        let mut call = Self::default();
        while let Some(word) = words.next() {
            match word.as_str() {
                "<" => call.input = words.next(),
                ">" | ">>" => call.output = words.next(),
                "|" => break,
                _ => call.arguments.push(word),
            }
        }
        Some(call)
    }
}
