//! A policy as an outside bot, over the contest protocol. It plays just as it does in an environment.

use std::io;

use minmaxer_wars_arena::Connection;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyConnectionError;
use pyo3::prelude::*;

use crate::commander::Commander;
use crate::observation;
use crate::request::Request;
use crate::settings::Settings;

#[pyclass(module = "minmaxer._native")]
pub struct Client {
    connection: Connection,
    commander: Commander,
    settings: Settings,
}

#[pymethods]
impl Client {
    #[new]
    fn new(py: Python, host: &str, port: u16, token: &str, settings: &Settings) -> PyResult<Self> {
        let connection = py.detach(|| Connection::open(host, port, token)).map_err(lost)?;
        Ok(Self { connection, commander: Commander::default(), settings: settings.clone() })
    }

    /// Plays on to the next decision, and observes it; `None` when the game is over.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray1<f32>>>> {
        Ok(py.detach(|| self.next_decision()).map_err(lost)?.map(|numbers| numbers.into_pyarray(py)))
    }

    /// Answers the tick that was last observed.
    fn act(&mut self, row: Vec<f64>) -> PyResult<()> {
        let request = Request::of(&row)?;
        let action = self.connection.view().and_then(|view| self.commander.begin(request, view));
        self.connection.send(action).map_err(lost)
    }
}

impl Client {
    fn next_decision(&mut self) -> io::Result<Option<Vec<f32>>> {
        while let Some(view) = self.connection.next_view()? {
            if view.tick().is_multiple_of(self.settings.frame_skip) {
                self.commander.follow(view);
                // The server may be playing a larger scenario than the settings expect.
                let rows = self.settings.most_vehicles().max(view.vehicles().count());
                let mut numbers = vec![0.0; observation::size(rows)];
                observation::write(view, &self.commander, &mut numbers);
                return Ok(Some(numbers));
            }
            let action = self.commander.go_on(view.news().me.action_cooldown);
            self.connection.send(action)?;
        }
        Ok(None)
    }
}

fn lost(error: io::Error) -> PyErr {
    PyConnectionError::new_err(error.to_string())
}
