//! Which clip a fighter takes for an attack that no montage describes.

use super::Kit;
use crate::data::Hold;
use crate::hold::{HoldOptions, StanceSlot, rejection};
use crate::project::Montage;
use crate::{Name, Time};

impl Kit {
    /// The hold whose stance clips it uses.
    pub fn stance(&self) -> Option<Hold> {
        self.active().map(|held| held.weapon.file.stance.unwrap_or(held.holding.hold))
    }

    pub fn ready_clip(&self) -> Option<usize> {
        self.clips.ready.map(|(clip, _)| clip)
    }

    pub fn idle_clip(&self) -> Option<usize> {
        self.clips.idle
    }

    /// Whether its skeleton has every clip of a montage, which may have been made on another.
    pub fn can_play(&self, montage: &Montage) -> bool {
        let segments = montage.file.segments.iter();
        segments.map(|segment| self.skeleton.clip_for(&montage.file.skeleton, &segment.clip)).all(|clip| clip.is_some())
    }

    /// The first that may play of: the presentation's clip, the hold profile's, and the character's `animations`.
    ///
    /// `variant` picks among a profile's attacks. For a shot, `None` calls for the procedural [`kick`](Self::kick).
    pub fn action_clip(&self, slot: StanceSlot, presented: Option<&str>, variant: u64) -> Option<usize> {
        let hold = self.stance().unwrap_or(Hold::OneHand);
        let playable = |name: &str| {
            let allowed = rejection(name, hold, slot, &self.project.config().settings.clips).is_none();
            self.skeleton.clips.index_of(name).filter(|_| allowed)
        };
        let of_profile = |slot: StanceSlot| {
            let clips =
                slot.clips(self.skeleton.file.holds.get(&self.stance()?)?).iter().filter_map(|name| playable(name));
            let count = clips.clone().count() as u64;
            clips.clone().nth(variant.checked_rem(count)? as usize)
        };
        let (lighter, animations): (_, &[&str]) = match slot {
            StanceSlot::Fire => (None, &["fire", "recoil"]),
            StanceSlot::Heavy => (Some(StanceSlot::Attack), &["heavy", "attack"]),
            StanceSlot::Attack => (None, &["attack"]),
            _ => (None, &[slot.key()]),
        };
        let of_character = |key: &&str| playable(self.character.animations.get(*key).map(Name::as_str)?);
        presented
            .and_then(playable)
            .or_else(|| of_profile(slot))
            .or_else(|| of_profile(lighter?))
            .or_else(|| animations.iter().find_map(of_character))
    }

    /// The strength and the duration of the kick of a burst's `shot`, counted from 0. Both are 0 when recoil is off.
    pub fn kick(&self, shot: usize, options: HoldOptions) -> (f32, Time) {
        let held = self.active().filter(|_| options.recoil);
        let recoil = held.map(|held| &self.skeleton.body.profile(held.holding.hold).recoil);
        recoil.map_or((0.0, Time::ZERO), |recoil| (if shot == 0 { 1.0 } else { recoil.later_shots }, recoil.duration))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::model::fixture::humanoid;
    use crate::project::Loader;
    use crate::stage::Equipment;

    fn kit(kind: &str, profile: &str, animations: &str) -> Kit {
        let mut figure = humanoid();
        for clip in ["Slash", "Shoot", "Flinch", "Crouch_Aim"] {
            figure.animate(clip, 1, "scale", &[(0.0, [1.0; 3])]);
        }
        let files = [
            ("quillon.toml", "format = 1".into()),
            ("hero.gltf", figure.text()),
            ("skeletons/hero.toml", format!("source = 'hero.gltf'\n{profile}")),
            ("characters/hero.toml", format!("skeleton = 'hero'\nanimations = {{ {animations} }}")),
            ("weapons/it.toml", format!("kind = '{kind}'")),
        ];
        let files: BTreeMap<_, _> =
            files.into_iter().map(|(path, text)| (path.to_owned(), text.into_bytes())).collect();
        let project = Loader::default().load(&files).expect("it loads");
        Kit::new(&project, "hero", &Equipment { main: Some("it".into()), ..Equipment::default() }).expect("it is held")
    }

    fn clip(kit: &Kit, slot: StanceSlot, presented: Option<&str>, variant: u64) -> Option<String> {
        kit.action_clip(slot, presented, variant).map(|clip| kit.skeleton.clips.at(clip).name.to_string())
    }

    #[test]
    fn a_shot_falls_back_in_order_and_never_takes_a_melee_clip() {
        let shot =
            |presented, profile, animations| clip(&kit("Rifle", profile, animations), StanceSlot::Fire, presented, 0);
        let (profile, animations) = ("holds.Rifle.fire = 'Shoot'", "fire = 'walk', recoil = 'Flinch'");
        assert_eq!(shot(Some("idle"), profile, animations).as_deref(), Some("idle"));
        assert_eq!(shot(Some("Slash"), profile, animations).as_deref(), Some("Shoot"));
        assert_eq!(shot(Some("of another skeleton"), "", animations).as_deref(), Some("walk"));
        assert_eq!(
            shot(None, "holds.Rifle.fire = 'swing'", "fire = 'Slash', recoil = 'Flinch'").as_deref(),
            Some("Flinch")
        );
        assert_eq!(shot(None, "", ""), None);
    }

    #[test]
    fn a_heavy_attack_with_no_clip_takes_a_seeded_variant() {
        let kit = kit("Sword", "holds.OneHand.attacks = ['Slash', 'missing', 'swing']", "");
        let picked = [0, 1, 2].map(|variant| clip(&kit, StanceSlot::Heavy, None, variant).unwrap_or_default());
        assert_eq!(picked, ["Slash", "swing", "Slash"]);
    }

    #[test]
    fn a_stance_with_a_reject_word_is_passed_over() {
        assert_eq!(kit("Rifle", "holds.Rifle.ready = 'Crouch_Aim'", "").ready_clip(), None);
    }

    #[test]
    fn later_shots_kick_less_and_none_kicks_when_recoil_is_off() {
        let (kit, on) = (kit("Pistol", "", ""), HoldOptions::default());
        assert_eq!([kit.kick(0, on).0, kit.kick(1, on).0], [1.0, 0.6]);
        assert_eq!(kit.kick(0, HoldOptions { recoil: false, ..on }), (0.0, Time::ZERO));
    }
}
