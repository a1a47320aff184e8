//! Reads all the names of a query, so that one message can report every bad one.

use minmaxer_text::{InputError, Message, Place, message, quote};
use serde_json::json;

use super::dictionary::{Dictionary, Id, Lookup};
use super::kind::Kind;

/// More faults than this are only counted.
const MOST_LISTED: usize = 40;

/// How a query's names were read, and which could not be.
#[derive(Default)]
pub(crate) struct NameLog {
    notes: Vec<Message>,
    faults: Vec<InputError>,
    /// Faults past [`MOST_LISTED`], which are not worded.
    more_faults: usize,
}

impl NameLog {
    /// Everything that bears the name that was typed; nothing if the name is bad.
    pub fn all<'a>(&mut self, names: &'a Dictionary, typed: &str, kind: Kind) -> &'a [Id] {
        // Searching for near names is slow, and a list of thousands of bad ones must fail quickly.
        if self.is_full() && names.find(typed).is_empty() {
            self.more_faults += 1;
            return &[];
        }
        match names.lookup(typed) {
            Lookup::Spelt(_, ids) => return ids,
            Lookup::Short(name, ids) => {
                self.read_as(typed, name);
                return ids;
            }
            Lookup::Several(fitting) => self.refuse(kind.several(typed, &fitting)),
            Lookup::Unknown => self.refuse(kind.unknown(typed, names.names())),
        }
        &[]
    }

    /// The one thing that bears the name that was typed.
    pub fn one(&mut self, names: &Dictionary, typed: &str, kind: Kind) -> Option<Id> {
        match self.all(names, typed, kind) {
            [] => None,
            &[id] => Some(id),
            ids => {
                self.refuse(kind.several(typed, &names.own_names(ids)));
                None
            }
        }
    }

    /// Says which name an abbreviation was taken for.
    pub fn read_as(&mut self, typed: &str, name: &str) {
        self.note(message!("armor_read_as", "{typed} was read as {name}", typed = quote(typed), name = name));
    }

    /// Puts a line of a file on the faults that `read` finds.
    pub fn on_line(&mut self, line: usize, read: impl FnOnce(&mut Self)) {
        let known = self.faults.len();
        read(self);
        for fault in &mut self.faults[known..] {
            fault.place = Place::Line(line);
        }
    }

    /// Adds something that the player should be told, unless it is there already.
    pub fn note(&mut self, note: Message) {
        if self.notes.len() < MOST_LISTED && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn refuse(&mut self, fault: InputError) {
        if self.is_full() {
            self.more_faults += 1;
        } else if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    /// Whether further faults will only be counted.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= MOST_LISTED
    }

    /// The notes, or one error with a line for each fault. Its values have the faults as JSON, so a page can word each.
    pub fn finish(mut self) -> Result<Vec<Message>, InputError> {
        if self.faults.len() < 2 {
            return self.faults.pop().map_or(Ok(self.notes), Err);
        }
        let count = self.faults.len() + self.more_faults;
        let lines: Vec<String> = self.faults.iter().map(|fault| format!("\n  {fault}")).collect();
        // A reader may stop once the log is full, so there can be more than were counted.
        let heading = if self.is_full() {
            format!("at least {count} things need mending, starting with these")
        } else {
            format!("{count} things need mending")
        };
        let text = format!("{heading}:{}", lines.concat());
        let values = vec![("faults", json!(self.faults).to_string())];
        Err(InputError::new(Message::coded("armor_faults", text, values)))
    }
}

/// Puts what a fault is in before its cause. The values keep the fault as JSON, so a page can word both.
pub(crate) fn fault_in(subject: Message, mut fault: InputError) -> InputError {
    let Message { text, code, mut values, .. } = subject;
    values.insert("fault", json!(fault).to_string());
    fault.cause = format!("{text}: {}", fault.cause);
    fault.code = code;
    fault.values = values;
    fault
}
