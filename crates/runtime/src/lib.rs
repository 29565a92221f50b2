//! Plays the montages, combos and weapon holds that the Quillon editor writes, in any engine.

#![forbid(unsafe_code)]
// Without `internals`, whatever only the editor calls looks unused.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod data;
mod error;
mod fighter_id;
mod hold;
mod model;
mod name;
mod pose;
mod present;
mod project;
mod source;
mod stage;
mod time;

pub use data::{FieldValue, Fields, Grip, Hand, Look, Missile, Role, WeaponHand, WeaponSet};
pub use error::{Error, ErrorKind};
pub use fighter_id::FighterId;
pub use name::Name;
pub use present::{Approach, Attack, Contact, Cue, Effect, Projectile, Purpose};
pub use source::Source;
pub use time::Time;

// `key_path!` names this type, in whichever crate it expands.
#[cfg(not(feature = "internals"))]
use data::KeyPath as __KeyPath;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use data::KeyPath as __KeyPath;

/// What the editor is built on. Any release may change it, so a game must not use it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(data, hold, model, pose, present, project, source, stage, time);
}
