//! Plays the montages, combos and weapon holds that the Quillon editor writes, in any engine.

#![forbid(unsafe_code)]
// Without `internals`, whatever only the editor calls looks unused.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod api;
mod combat;
mod data;
mod error;
mod event;
mod hold;
mod model;
mod name;
mod playback;
mod pose;
mod present;
mod project;
mod scenario;
mod source;
mod stage;
mod time;
mod world;

pub use api::{Pose, Project, Transform};
pub use combat::Swap;
pub use data::{FieldValue, Fields, Grip, Hand, Look, Missile, Role, WeaponHand, WeaponSet};
pub use error::{Error, ErrorKind};
pub use event::{
    Charge, ChargeStage, EndReason, Event, EventKind, Hit, HitTaken, Input, Message, Notify, Playback, Shot, Swapped,
    Sweep, Target, Verdict, Why,
};
pub use hold::HoldOptions;
pub use name::Name;
pub use present::{Approach, Attack, Contact, Cue, Effect, Projectile, Purpose};
pub use source::Source;
pub use stage::MovesetChoice;
pub use time::Time;
pub use world::{Aim, CapsuleId, Fighter, FighterId, Snapshot, Status, World};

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
    expose!(combat, data, hold, model, pose, present, project, scenario, source, stage, time, world);
}
