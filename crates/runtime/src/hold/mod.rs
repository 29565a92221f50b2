//! Puts any weapon in any hand: what a rig's bones are, where a weapon is gripped, and how the two meet.
//!
//! A [`Body`] and an [`Item`] are worked out once, at load. [`place`] joins them, and [`Posing`] finishes each frame's
//! pose around the weapon; neither allocates.

mod anatomy;
mod body;
mod carry;
mod classify;
#[cfg(test)]
mod figure;
mod frame;
mod item;
mod placement;
mod recoil;
mod shape;
mod side;
mod stance;
mod support;
#[cfg(test)]
mod tests;
mod words;

pub use anatomy::{Anatomy, HandEvidence, HandShape};
pub use body::{Body, BoneSocket, Profile};
pub use classify::{Classification, classify, weapon_names};
pub use frame::Frame;
pub use item::{Item, SocketSource, WeaponSocket};
pub use placement::{HoldOptions, Holding, Placement, PlacementSource, place};
pub use recoil::Recoil;
pub use shape::{WeaponMesh, WeaponShape};
pub use side::Side;
pub use stance::{Rejection, StanceSlot, rejection};
pub use support::{Posing, Support};
pub use words::Words;
