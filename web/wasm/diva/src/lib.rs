//! The route planner's engine, for the browser. The page keeps each chart as canonical CSV, and passes that in.

mod charts;
mod player;
mod routes;
mod settings;
