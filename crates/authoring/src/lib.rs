//! Documents, undo, saving, rules and tools. This crate is internal: any release may change it.

pub mod disk;
mod edit;
pub mod media;
pub mod paths;
mod plan;
pub mod progress;
pub mod reference;
pub mod splice;
mod value;

pub use edit::{Change, Edit};
pub use plan::{Plan, PlanRow};
pub use progress::Progress;
pub use value::Value;
