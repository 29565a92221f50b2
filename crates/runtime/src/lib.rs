//! Plays the montages, combos and weapon holds that the Quillon editor writes, in any engine.

#![forbid(unsafe_code)]
// Without `internals`, whatever only the editor calls looks unused.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod hold;
mod model;
mod pose;
mod source;
mod time;

pub use source::Source;
pub use time::Time;

/// What the editor is built on. Any release may change it, so a game must not use it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(hold, model, pose, source, time);
}
