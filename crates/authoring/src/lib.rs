//! Documents, undo, saving, rules and tools. This crate is internal: any release may change it.

pub mod disk;
pub mod paths;
pub mod progress;
pub mod splice;
mod value;

pub use progress::Progress;
pub use value::Value;
