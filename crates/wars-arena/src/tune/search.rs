//! CMA-ES as a pure function of its seed and the fitnesses so far, which is what lets a run resume.

use std::cell::RefCell;

use cmaes::{CMAESOptions, DVector};
use minmaxer_text::InputError;

pub(super) struct Search {
    pub dimensions: usize,
    pub population: usize,
    pub step: f64,
    pub seed: u64,
}

pub(super) struct State {
    /// The best guess so far.
    pub mean: Vec<f64>,
    /// The next generation; empty if the search has converged.
    pub candidates: Vec<Vec<f64>>,
}

impl Search {
    /// Where the search stands after the generations whose fitnesses are given; higher is better.
    pub fn after(&self, history: &[Vec<f64>]) -> Result<State, InputError> {
        let told = RefCell::new(history.iter().flatten());
        let asked = RefCell::new(Vec::new());
        // The library calls for one candidate at a time, so the next generation is read off a trial run of it.
        let objective = |point: &DVector<f64>| {
            told.borrow_mut().next().map(|fitness| -fitness).unwrap_or_else(|| {
                asked.borrow_mut().push(point.as_slice().to_vec());
                asked.borrow().len() as f64
            })
        };
        let options = CMAESOptions::new(vec![0.0; self.dimensions], self.step).population_size(self.population);
        let built = options.seed(self.seed).tol_fun(0.0).tol_fun_hist(0.0).build(objective);
        let mut optimiser =
            built.map_err(|error| InputError::new(format!("the optimiser refuses its settings: {error:?}")))?;
        let has_converged = history.iter().any(|_| optimiser.next().is_some());
        let mean = optimiser.mean().as_slice().to_vec();
        if !has_converged {
            let _ = optimiser.next();
        }
        drop(optimiser);
        Ok(State { mean, candidates: asked.into_inner() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_a_hill_one_resumed_generation_at_a_time() {
        let search = Search { dimensions: 2, population: 8, step: 0.5, seed: 3 };
        let mut history = Vec::new();
        for _ in 0..25 {
            let candidates = search.after(&history).unwrap().candidates;
            history.push(candidates.iter().map(|x| -(x[0] - 1.0).powi(2) - (x[1] + 0.5).powi(2)).collect());
        }
        let mean = search.after(&history).unwrap().mean;
        assert!((mean[0] - 1.0).abs() < 0.02 && (mean[1] + 0.5).abs() < 0.02, "{mean:?}");
    }
}
