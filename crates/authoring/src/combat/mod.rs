//! What weapons do in each hand: reading it for people, changing it, measuring it, and holding it to a recording.

mod branching;
mod cell;
mod context;
pub mod frames;
pub mod graph;
pub mod replay;
pub mod tuning;

pub use self::cell::{Attack, Cell, Origin, Part, Role};
pub use self::context::Context;

/// The last word of a tag: `LMB` of `InputTag.LMB`.
pub fn leaf(tag: &str) -> &str {
    tag.rsplit('.').next().unwrap_or(tag)
}
