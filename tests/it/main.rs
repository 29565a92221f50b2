//! The `quillon` program, run as a person or a script would run it.

mod commands;
mod models;
mod program;
mod scenarios;
