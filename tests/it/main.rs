//! The `quillon` program, run as a person or a script would run it.

mod commands;
mod format_1;
mod models;
mod program;
mod scenarios;
mod suggesting;
