//! `movesets/*.toml`.

use super::{AssetKind, Dict, record};
use crate::{Name, Time};

record! {
    /// How a type of weapon fights.
    pub struct MovesetFile {
        /// The frame rate of this file's times, if not the project's.
        fps: Option<f64> = fps(),
        /// The mode that serves where no other does.
        default: ModeFile = table::<ModeFile>(),
        /// Alternate modes, by tag. What one leaves out comes from the default.
        modes: Dict<Name, ModeFile> = map(tag("Moveset.Mode."), table::<ModeFile>()),
    }

    /// One way of fighting with a moveset.
    pub struct ModeFile {
        /// Its combo graph. With none, the weapon's straight chains serve.
        graph: Option<Name> = asset(AssetKind::Graph),
        /// The table that turns the graph's attack tags into montages.
        chooser: Option<Name> = asset(AssetKind::Table),
        /// The part of the weapon that hits.
        hitbox: Option<Hitbox> = table::<Hitbox>(),
        /// Its tuning.
        config: ModeConfig = table::<ModeConfig>(),
    }

    /// A capsule between two sockets of the weapon.
    pub struct Hitbox {
        /// The socket at one end.
        from: Name = reference(Target::WeaponSocket).or("Base"),
        /// The socket at the other end.
        to: Name = reference(Target::WeaponSocket).or("Tip"),
        /// Its radius.
        radius: f32 = number(0.0, 100.0, "m").or(0.05),
    }

    /// A mode's tuning.
    pub struct ModeConfig {
        /// Multiplies the rate of its attacks.
        rate: Option<f64> = rate(),
        /// The freeze of a landed hit, before any HitStopWeight.
        hit_stop: Option<Time> = time(),
        /// The inputs that it binds. Left out, all of them.
        inputs: Option<Vec<Name>> = list(tag("InputTag.")),
    }
}
