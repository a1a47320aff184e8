//! Tests that need the definition of the command line itself.

#[allow(dead_code)]
#[path = "../tests/product/pages.rs"]
mod pages;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::pages::Call;
use crate::Arguments;

fn gather_help(command: &mut clap::Command, text: &mut String) {
    *command = command.clone().term_width(120);
    let help = command.render_long_help();
    *text += &format!("==== {} ====\n{help}\n", command.get_bin_name().unwrap());
    for below in command.get_subcommands_mut().filter(|below| below.get_name() != "help") {
        gather_help(below, text);
    }
}

#[test]
fn the_help_of_every_command_stays_as_it_is() {
    let mut command = Arguments::command().term_width(120);
    command.build();
    let mut pages = vec![("minmaxer".to_owned(), command.render_long_help().to_string())];
    for below in command.get_subcommands_mut().filter(|below| below.get_name() != "help") {
        let mut text = String::new();
        gather_help(below, &mut text);
        pages.push((below.get_name().to_owned(), text));
    }
    for (name, text) in pages {
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        insta::with_settings!({ snapshot_path => "../tests/help", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, lines.join("\n"));
        });
    }
}

/// What is wrong with a line that calls minmaxer.
fn fault(line: &str) -> Option<clap::Error> {
    let words = ["minmaxer".to_owned()].into_iter().chain(Call::read(line)?.arguments);
    Arguments::try_parse_from(words).err().filter(clap::Error::use_stderr)
}

#[test]
fn every_command_in_the_manual_parses() {
    assert!(fault("minmaxer diva solve a.csv --no-such-flag").is_some());
    let mut faults = Vec::new();
    for page in pages::all() {
        for block in page.blocks() {
            faults.extend(block.text.lines().filter_map(fault).map(|fault| format!("{}: {fault}", page.name)));
        }
        // A sentence may leave arguments out or name them in capitals, but may not make up a command or a flag.
        let mentions = page.prose().flat_map(|prose| prose.split('`').skip(1).step_by(2));
        for (mention, fault) in mentions.filter_map(|mention| Some((mention, fault(mention)?))) {
            if matches!(fault.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand) {
                faults.push(format!("{}: `{mention}`: {fault}", page.name));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
