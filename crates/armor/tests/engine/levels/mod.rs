//! World, Rise and Wilds, through the public interface. Their slow twin is among the crate's own tests.

mod lists;
mod queries;
mod real;

use minmaxer_armor::{LevelGame, LevelQuery};

use crate::real_files;

fn real(name: &str) -> Option<LevelGame> {
    real_files::find(name).map(|folder| LevelGame::load(&real_files::read(&folder)).unwrap())
}

fn query(json: &str) -> LevelQuery {
    LevelQuery::from_json(json, 1).unwrap()
}
