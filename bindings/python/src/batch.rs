//! Many games, stepped together on several threads without the interpreter's lock.

use minmaxer_wars_engine::Side;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::episode::Episode;
use crate::game::{Game, side};
use crate::request::Request;
use crate::settings::Settings;

type Observations<'py> = Bound<'py, PyArray2<f32>>;

#[pyclass(module = "minmaxer._native")]
pub struct Batch {
    settings: Settings,
    /// The policy's.
    side: Side,
    episodes: Vec<Episode>,
    pool: ThreadPool,
}

#[pymethods]
impl Batch {
    /// With 0 threads, it takes one for each core.
    #[new]
    fn new(settings: &Settings, player: usize, threads: usize) -> PyResult<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { settings: settings.clone(), side: side(player)?, episodes: Vec::new(), pool })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<u64>) -> PyResult<Observations<'py>> {
        let start = || seeds.par_iter().map(|&seed| Episode::new(&self.settings, seed)).collect();
        self.episodes = py.detach(|| self.pool.install(start));
        Ok(self.advance(py, |_, _| 0.0)?.0)
    }

    /// A game that was over is not stepped, but starts again with the seed that `draw_seed` gives for its index.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray2<f64>,
        draw_seed: &Bound<PyAny>,
    ) -> PyResult<(Observations<'py>, Bound<'py, PyArray1<f64>>)> {
        let rows = actions.as_array();
        let requests: Vec<Request> =
            rows.outer_iter().map(|row| Request::of(&row.to_vec())).collect::<PyResult<_>>()?;
        let games = self.episodes.len();
        if requests.len() != games {
            let cause = format!("each game takes one action, so there must be {games}, not {}", requests.len());
            return Err(PyValueError::new_err(cause));
        }
        let mut seeds = Vec::new();
        for (index, episode) in self.episodes.iter().enumerate() {
            seeds.push(episode.is_over().then(|| draw_seed.call1((index,))?.extract::<u64>()).transpose()?);
        }
        let side = self.side as usize;
        self.advance(py, |index, episode| {
            if let Some(seed) = seeds[index] {
                *episode = Episode::new(&episode.settings, seed);
                return 0.0;
            }
            let mut both = [Request::Nothing; 2];
            both[side] = requests[index];
            episode.step(both)[side]
        })
    }

    /// For each game: its tick, both scores, and 1 if it is over.
    fn standings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u32>>> {
        let row = |episode: &Episode| {
            let [first, second] = episode.world().scores();
            [episode.world().tick(), first, second, episode.is_over().into()]
        };
        let rows: Vec<u32> = self.episodes.iter().flat_map(row).collect();
        rows.into_pyarray(py).reshape([self.episodes.len(), 4])
    }

    /// For each game, why the rules ignored the policy's last action, if they did.
    fn ignored(&self) -> Vec<Option<&'static str>> {
        self.episodes.iter().map(|episode| episode.why_ignored(self.side)).collect()
    }

    /// A copy of one game.
    fn game(&self, index: usize) -> PyResult<Game> {
        self.episodes.get(index).cloned().map(Game).ok_or_else(|| PyIndexError::new_err("there is no such game"))
    }
}

impl Batch {
    /// Does `work` on each game, which gives its reward, and observes it.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        work: impl Fn(usize, &mut Episode) -> f64 + Sync,
    ) -> PyResult<(Observations<'py>, Bound<'py, PyArray1<f64>>)> {
        let size = self.settings.observation_size();
        let mut numbers = vec![0.0; size * self.episodes.len()];
        // Games take very different times, so each is a task of its own.
        let games = self.episodes.par_iter_mut().zip(numbers.par_chunks_mut(size)).enumerate().with_max_len(1);
        let rewards = games.map(|(index, (episode, out))| {
            let reward = work(index, episode);
            episode.observe(self.side, out);
            reward
        });
        let rewards: Vec<f64> = py.detach(|| self.pool.install(|| rewards.collect()));
        Ok((numbers.into_pyarray(py).reshape([rewards.len(), size])?, rewards.into_pyarray(py)))
    }
}
