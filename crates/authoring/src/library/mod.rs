//! Tools for a whole library of weapons and clips. Each gives a [`Plan`](crate::Plan), and never replaces what a
//! person set.

mod describe;
mod dress;
mod presentations;
mod size;
mod stances;

pub use describe::{Description, describe_character, describe_weapon, held_weapons};
pub use dress::{classify_weapons, dress};
pub use size::{
    USUAL_STATURE, middling_character, oddness, project_stature, sensible_scale, stature, statures, usual_length,
};
pub use stances::suggest_stances;
