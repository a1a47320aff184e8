//! One game, for Python.

use std::path::PathBuf;

use minmaxer_wars_engine::{Side, Tick};
use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::episode::Episode;
use crate::picture;
use crate::request::Request;
use crate::settings::Settings;

#[pyclass(module = "minmaxer._native")]
pub struct Game(pub Episode);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python, settings: &Settings, seed: u64) -> Self {
        Self(py.detach(|| Episode::new(settings, seed)))
    }

    fn step(&mut self, py: Python, first: Vec<f64>, second: Vec<f64>) -> PyResult<[f64; 2]> {
        let requests = [Request::of(&first)?, Request::of(&second)?];
        Ok(py.detach(|| self.0.step(requests)))
    }

    fn observe<'py>(&mut self, py: Python<'py>, player: usize) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let mut numbers = vec![0.0; self.0.settings.observation_size()];
        self.0.observe(side(player)?, &mut numbers);
        Ok(numbers.into_pyarray(py))
    }

    fn ignored(&self, player: usize) -> PyResult<Option<&'static str>> {
        Ok(self.0.why_ignored(side(player)?))
    }

    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn has_settings(&self, settings: &Settings) -> bool {
        self.0.settings.is_like(settings)
    }

    fn render<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        picture::paint(self.0.world()).into_flattened().into_pyarray(py).reshape([picture::SIDE, picture::SIDE, 3])
    }

    fn save_replay(&self, path: PathBuf) -> PyResult<()> {
        Ok(minmaxer_files::write_atomic(&path, &self.0.replay().to_bytes())?)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed
    }

    #[getter]
    fn tick(&self) -> Tick {
        self.0.world().tick()
    }

    #[getter]
    fn scores(&self) -> (u32, u32) {
        self.0.world().scores().into()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.winner().map(u8::from)
    }

    #[getter]
    fn checksum(&self) -> String {
        format!("{:016x}", self.0.world().checksum())
    }
}

pub fn side(player: usize) -> PyResult<Side> {
    Side::BOTH.get(player).copied().ok_or_else(|| PyValueError::new_err("the players are 0 and 1"))
}
