//! How attacks look and sound.

mod built_in;
mod library;
mod surface;

pub use built_in::{BuiltInPresentation, DEFAULT_MELEE, DEFAULT_RANGED, built_in_presentation, built_in_presentations};
pub use library::Presentation;
pub use surface::{impact, nearest_entry, world_surface};
