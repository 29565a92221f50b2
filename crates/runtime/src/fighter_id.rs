//! The handle of a fighter.

/// One fighter of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct FighterId(pub(crate) u32);
