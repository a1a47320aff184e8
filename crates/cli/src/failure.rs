//! How a command fails, and the exit status of each way.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};
use minmaxer_text::{InputError, escape, limits::MIB};

/// Lines longer than this are not shown under an error.
const LONGEST_EXCERPT: usize = 300;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Bad input or usage: status 2.
    Input(InputError),
    /// Bad input that the output already describes, as in a batch: status 2 and no further message.
    ReportedInput,
    /// The reader of standard output has gone: status 0 and no message.
    ClosedPipe,
    /// Anything else: status 1.
    Other(String),
}

impl Failure {
    /// Bad usage that is in no file, such as a flag's value.
    pub fn usage(cause: impl Into<minmaxer_text::Message>) -> Self {
        Self::Input(InputError::new(cause))
    }

    pub fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Input(error) => (2, format!("error: {error}\n{}", excerpt(&error).unwrap_or_default())),
            Self::ReportedInput => (2, String::new()),
            Self::ClosedPipe => (0, String::new()),
            Self::Other(cause) => (1, format!("error: {cause}\n")),
        };
        // With standard error closed there is nobody left to tell.
        let _ = io::stderr().write_all(message.as_bytes());
        ExitCode::from(status)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::other(error) }
    }
}

/// The offending line, drawn with its number.
fn excerpt(error: &InputError) -> Option<String> {
    let path = Path::new(error.file.as_deref()?);
    let above = error.line()?.checked_sub(1)?;
    let text = path.is_file().then(|| minmaxer_files::read_text(path, "a file", 16 * MIB).ok())??;
    let line = escape::terminal(text.lines().nth(above).filter(|line| (1..=LONGEST_EXCERPT).contains(&line.len()))?);
    let diagnostic = MietteDiagnostic::new("").with_label(LabeledSpan::underline((above, line.len())));
    let report = Report::new(diagnostic).with_source_code("\n".repeat(above) + &line);
    let theme = if colour() { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut drawn = String::new();
    GraphicalReportHandler::new_themed(theme).with_context_lines(0).render_report(&mut drawn, report.as_ref()).ok()?;
    // The drawing opens with the diagnostic's message, which is empty.
    Some(drawn.split_once('\n')?.1.to_owned())
}

/// Whether standard error is a terminal that may be coloured.
fn colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
