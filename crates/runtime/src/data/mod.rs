//! TOML text to typed files. Each table is described once, by [`record!`], which gives its struct, schema and reader.

mod dict;
mod from_node;
mod notify_kinds;
mod place;
mod problem;
mod reader;
mod record;
mod reparse;
pub mod schema;
mod text;
mod tree;
mod vocabulary;

mod character;
mod config;
mod graph;
mod montage;
mod moveset;
mod presentation;
mod scenario;
mod settings;
mod skeleton;
mod table;
mod weapon;

pub use character::*;
pub use config::*;
pub use dict::*;
pub use from_node::*;
pub use graph::*;
pub use montage::*;
pub use moveset::*;
pub use notify_kinds::*;
pub use place::*;
pub use presentation::*;
pub use problem::*;
pub use reader::*;
pub(crate) use record::{choices, record};
pub use scenario::*;
pub use schema::{Key, Record, Target, Type};
pub use settings::*;
pub use skeleton::*;
pub use table::*;
pub use text::*;
pub use tree::*;
pub use vocabulary::*;
pub use weapon::*;

#[cfg(test)]
mod tests;
