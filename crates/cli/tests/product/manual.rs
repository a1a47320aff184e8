//! The manual's commands run, and its links lead somewhere.

use std::fs;
use std::path::Path;

use crate::pages::{self, Call, Page};
use crate::support::{minmaxer, stdout};

/// Whether a command would reach out, wait for a peer or never end.
fn must_not_run(call: &Call) -> bool {
    let words = ["serve", "view", "install", "connect", "listen", "--dask", "exec"];
    call.arguments.iter().any(|argument| words.contains(&argument.split([':', '=']).next().unwrap()))
}

/// Runs a line that calls minmaxer, and returns what it printed.
fn run(line: &str, folder: &Path) -> Option<String> {
    let call = Call::read(line).filter(|call| !must_not_run(call))?;
    let input = call.input.map(|file| fs::read(folder.join(file)).expect(line)).unwrap_or_default();
    let mut command = minmaxer();
    command.current_dir(folder).env("MINMAXER_DATA_DIR", folder).args(call.arguments).write_stdin(input);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    if let Some(file) = call.output {
        fs::write(folder.join(file), &output.stdout).unwrap();
    }
    Some(String::from_utf8(output.stdout).unwrap())
}

fn scratch() -> tempfile::TempDir {
    tempfile::Builder::new().prefix("試す folder ").tempdir().unwrap()
}

/// Returns the number of commands run.
fn follow(page: &Page) -> usize {
    let folder = scratch();
    let mut count = 0;
    for block in page.blocks() {
        if let Some(file) = &block.file {
            fs::write(folder.path().join(file), &block.text).unwrap();
        } else if block.language == "sh" {
            count += block.text.lines().filter_map(|line| run(line, folder.path())).count();
        }
    }
    count
}

#[test]
fn every_command_of_the_manual_runs() {
    let pages: Vec<Page> = pages::all().into_iter().filter(|page| !page.name.starts_with("docs/figures")).collect();
    let counts: Vec<usize> = std::thread::scope(|scope| {
        let readers: Vec<_> = pages.iter().map(|page| scope.spawn(|| follow(page))).collect();
        readers.into_iter().map(|reader| reader.join().unwrap()).collect()
    });
    for name in ["README.md", "docs/diva.md", "docs/armor.md", "docs/wars.md", "docs/director.md"] {
        assert!(pages.iter().zip(&counts).any(|(page, &count)| page.name == name && count > 0), "{name} ran nothing");
    }
}

#[test]
fn what_the_demo_says_to_try_runs() {
    let demo = stdout(&["demo"]);
    let folder = scratch();
    let (_, get_the_files) = demo.lines().last().unwrap().split_once(": ").unwrap();
    run(get_the_files, folder.path()).unwrap();
    let tries = demo.lines().filter_map(|line| line.strip_prefix("Try: "));
    assert_eq!(tries.filter_map(|line| run(line, folder.path())).count(), 5, "{demo}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut broken = Vec::new();
    for page in pages::all() {
        let links = page.prose().flat_map(|prose| prose.split("](").skip(1));
        for target in links.filter_map(|link| link.split([')', '#']).next()).filter(|target| !target.contains("://")) {
            if !root.join(&page.name).parent().unwrap().join(target).exists() {
                broken.push(format!("{}: {target}", page.name));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn completions_and_man_pages_reach_the_deepest_flags() {
    for shell in ["bash", "fish", "powershell", "zsh"] {
        assert!(stdout(&["completions", shell]).contains("weapon-slots"), "{shell}");
    }
    let folder = scratch();
    stdout(&["man", folder.path().to_str().unwrap()]);
    assert!(fs::read_to_string(folder.path().join("minmaxer-armor-search.1")).unwrap().contains(r"weapon\-slots"));
}
