//! The armor search's engine, for the browser.

mod answers;
mod catalogue;
mod charms;
mod request;
mod tables;

use std::ops::ControlFlow;

use answers::{Answer, Fitting, Needs};
use catalogue::Catalogue;
use js_sys::Function;
use minmaxer_armor::{Game, InputError, Options, Progress, Query};
use request::Request;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A game's tables, loaded.
#[wasm_bindgen]
pub struct Armory(Game);

/// Calls `report(fraction)`. The page cancels by ending the worker.
fn watcher(report: &Function) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |Progress { done, total, .. }| match report.call1(&JsValue::NULL, &(done as f64 / total.max(1) as f64).into())
    {
        Ok(_) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    }
}

#[wasm_bindgen]
impl Armory {
    /// Loads a zip of tables, or with none the sample game.
    #[wasm_bindgen(constructor)]
    pub fn new(zip: Option<Vec<u8>>) -> Result<Self, JsError> {
        Ok(Self(zip.map_or_else(|| Ok(Game::sample()), |zip| tables::load(&zip))?))
    }

    /// Every name that can be picked.
    pub fn catalogue(&self) -> Result<Ts<Catalogue>, JsError> {
        Ok(Catalogue::new(&self.0).into_ts()?)
    }

    /// The best sets, or the changes that would give some.
    pub fn search(&self, request: Ts<Request>, report: &Function) -> Result<Ts<Answer>, JsError> {
        let answer = self.ask(request, |query, options| {
            Ok(Answer::new(&self.0, query, self.0.search(query, options, watcher(report))?))
        })?;
        Ok(answer.into_ts()?)
    }

    /// The skills that still fit.
    pub fn fitting(&self, request: Ts<Request>, report: &Function) -> Result<Ts<Fitting>, JsError> {
        let extras = self.ask(request, |query, options| self.0.extra(query, options, watcher(report)))?;
        Ok(Fitting::from(extras).into_ts()?)
    }

    /// The charms to hunt for.
    pub fn needs(&self, request: Ts<Request>, report: &Function) -> Result<Ts<Needs>, JsError> {
        let needs = self.ask(request, |query, options| self.0.charm_needs(query, options, watcher(report)))?;
        Ok(Needs::from(needs).into_ts()?)
    }

    /// Charms that wait to be mended sit the search out. They are sought only after a refusal, as most lists have none.
    fn ask<T>(
        &self,
        request: Ts<Request>,
        run: impl Fn(&Query, &Options) -> Result<T, InputError>,
    ) -> Result<T, JsError> {
        let (mut query, options) = request.to_rust()?.split();
        Ok(run(&query, &options).or_else(|_| {
            query.charms.retain(|charm| self.0.is_legal(charm).is_ok());
            run(&query, &options)
        })?)
    }
}
