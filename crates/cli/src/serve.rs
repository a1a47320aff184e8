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
    /// The port on 127.0.0.1; 0 takes any that is free [default: 8642, or another if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    /// Serves the site and these further files until the process ends. `page` is the rest of the address to open.
    pub fn run(self, page: &str, files: Vec<(String, Vec<u8>)>) -> Outcome {
        let mut server = self.bind(&self.site()?)?;
        for (path, bytes) in files {
            server.add(&path, bytes);
        }
        let url = server.url() + page;
        say!("{url}")?;
        output::note("Serving until Ctrl-C.");
        if !self.no_open && open::that_detached(&url).is_err() {
            output::warn("no browser could be started; open the address yourself");
        }
        server.run();
        Ok(())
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

    fn bind(&self, site: &Path) -> Outcome<Server> {
        match Server::bind(site, self.port.unwrap_or(USUAL_PORT)) {
            Err(error) if self.port.is_none() && error.kind() == ErrorKind::AddrInUse => {
                output::warn(format!("port {USUAL_PORT} is taken; what your browser saved there will not show here"));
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
