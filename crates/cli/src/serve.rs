//! `minmaxer serve`: the web app, on loopback.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use minmaxer_files::serve::Server;
use minmaxer_text::InputError;

use crate::failure::{Failure, Outcome};
use crate::output;

/// A browser keeps saved work for each port apart, so the port is the same every time.
const USUAL_PORT: u16 = 8642;
const NO_SITE: &str = "the web app is not installed beside this program. A release archive has it in the folder \
                       `site`, and `cargo xtask site` builds it into web/dist; name either with --site DIR";

#[derive(clap::Args)]
pub struct Serve {
    /// The built web app [default: `site` beside this program, or web/dist in its checkout]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any that is free. Your browser keeps what you save apart for each port [default: 8642]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    /// Serves the site and these further files until the process ends. `page` is the rest of the address to open.
    pub fn run(self, page: &str, files: Vec<(String, Vec<u8>)>) -> Outcome {
        let mut server = self.bind(&self.site()?, page.is_empty())?;
        for (path, bytes) in files {
            server.add(&path, bytes);
        }
        let url = server.url() + page;
        say!("{url}")?;
        output::note("Serving until Ctrl-C.");
        if !self.no_open && open::that_detached(&url).is_err() {
            output::warn("no browser could be started; open the address yourself");
        }
        Ok(server.run()?)
    }

    fn site(&self) -> Outcome<PathBuf> {
        match &self.site {
            Some(folder) if is_site(folder) => Ok(folder.clone()),
            Some(folder) => {
                let cause = "this is not a built web app: it needs index.html and the folder assets";
                Err(InputError::new(cause).in_file(folder.display()).into())
            }
            None => installed_site().ok_or_else(|| Failure::other(NO_SITE)),
        }
    }

    /// A page that `needs_saved_work` never opens on a port where that is missing, unless the port was asked for.
    fn bind(&self, site: &Path, needs_saved_work: bool) -> Outcome<Server> {
        match Server::bind(site, self.port.unwrap_or(USUAL_PORT)) {
            Err(error) if self.port.is_none() && error.kind() == ErrorKind::AddrInUse => {
                let taken = format!("port {USUAL_PORT} is taken, and what you saved in the web app shows only there");
                if needs_saved_work {
                    return Err(Failure::other(format!(
                        "{taken}. If minmaxer is running already, open http://127.0.0.1:{USUAL_PORT}/. \
                         Otherwise end the program that has the port, or start empty on another with --port"
                    )));
                }
                output::warn(taken);
                Ok(Server::bind(site, 0)?)
            }
            server => Ok(server?),
        }
    }
}

/// The site of an unpacked archive, or of the checkout whose target/PROFILE holds this program.
fn installed_site() -> Option<PathBuf> {
    // The program may have been started through a link on the search path.
    let program = std::env::current_exe().and_then(std::fs::canonicalize).ok()?;
    let above = |levels: usize, path: &str| Some(program.ancestors().nth(levels)?.join(path));
    [above(1, "site"), above(3, "web/dist")].into_iter().flatten().find(|folder| is_site(folder))
}

/// The app's source folder has an index.html too.
fn is_site(folder: &Path) -> bool {
    folder.join("index.html").is_file() && folder.join("assets").is_dir()
}
