//! `characters/*.toml`.

use super::{AnchorsFile, AssetKind, ComboFile, Dict, Grip, Hold, WeaponKind, record};
use crate::Name;

record! {
    /// Someone who fights.
    pub struct CharacterFile {
        /// Its body.
        skeleton: Name = asset(AssetKind::Skeleton).required(),
        /// Its size, as a multiple of the model's.
        scale: f32 = number(1e-6, LARGE, "×").or(1),
        /// The turn about Y that makes the model face +Z.
        turn: f32 = number(-360.0, 360.0, "°").or(0),
        /// Nodes not to draw, such as weapons modelled in its hands.
        hide: Vec<Name> = list(reference(Target::ModelNode)),
        /// Its own montages: unarmed attacks, dodges, hit reactions.
        table: Option<Name> = asset(AssetKind::Table),
        /// What the attacks of that table deal while it holds no weapon.
        combo: Option<ComboFile> = table::<ComboFile>(),
        /// The weapon that starts in its main hand.
        main: Option<Name> = asset(AssetKind::Weapon),
        /// The weapon or shield that starts in its off hand.
        off: Option<Name> = asset(AssetKind::Weapon),
        /// How it grips the main weapon, if not as that weapon's hold says.
        grip: Option<Grip> = choice::<Grip>(),
        /// The kinds of weapon that it holds in a way of its own, as a giant takes a spear in one hand.
        holds: Dict<WeaponKind, Hold> = map(choice::<WeaponKind>(), choice::<Hold>()),
        /// The poise damage that its hyper-armor takes before it breaks.
        poise: f64 = amount("").or(50),
        /// What a hit on it strikes.
        surface: Option<Name> = tag("Surface."),
        /// The radius of the capsule that hits are tested against. Left out, it follows from the height.
        radius: Option<f32> = amount("m"),
        /// The height of that capsule. Left out, the model's.
        height: Option<f32> = amount("m"),
        /// The speed at which its `walk` clip matches the ground.
        walk_speed: f32 = amount("m/s").or(1.4),
        /// Its speed at full movement input, at which its `run` clip matches the ground.
        run_speed: f32 = amount("m/s").or(3.5),
        /// Where its attacks leave from when it holds no weapon.
        anchors: AnchorsFile = table::<AnchorsFile>(),
        /// Its animation set: `idle`, `walk`, `run`, `ready`, `fire` and others.
        animations: Dict<Name, Name> = map(text(), reference(Target::Clip)),
    }
}
