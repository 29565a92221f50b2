//! Which clip an attack takes, and what it does to the pose.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::anchors::BodyAnchors;
use crate::data::Hold;
use crate::hold::{StanceSlot, rejection};
use crate::stage::{Gesture, Kit};
use crate::{Name, Time};

/// How long a clip that a presentation plays takes to fade in, and out, in seconds.
const FADE_IN: f32 = 0.12;
const FADE_OUT: f32 = 0.15;

/// What presenting works out about a kit, the first time that it needs to.
#[derive(Default)]
pub struct KitFindings {
    anchors: OnceLock<BodyAnchors>,
}

impl KitFindings {
    pub(super) fn anchors(&self, kit: &Kit) -> &BodyAnchors {
        self.anchors
            .get_or_init(|| BodyAnchors::find(&kit.skeleton, &kit.character, &kit.project.config().presentation))
    }
}

/// The presentation's clip if the skeleton has it, else the profile's, else one of the character's animation set.
/// `roll`, from 0 up to 1, picks among a profile's variants.
pub fn attack_clip<'a>(
    kit: &'a Kit,
    own: Option<&'a Name>,
    hold: Option<Hold>,
    slot: StanceSlot,
    roll: f32,
) -> Option<&'a Name> {
    let is_rejected = |name: &str| {
        hold.is_some_and(|hold| rejection(name, hold, slot, &kit.project.config().settings.clips).is_some())
    };
    let plays = |name: &&Name| kit.skeleton.clips.index_of(name).is_some() && !is_rejected(name);
    let profile = hold.and_then(|hold| kit.skeleton.file.holds.get(&hold));
    let of_profile = |slot: StanceSlot| {
        let mut variants = slot.clips(profile?).iter().filter(plays);
        variants.nth((roll * variants.clone().count() as f32) as usize)
    };
    let keys: &[&str] = match slot {
        StanceSlot::Fire => &["fire", "recoil"],
        StanceSlot::Aim => &["aim"],
        StanceSlot::Cast => &["cast"],
        StanceSlot::Heavy => &["heavy", "attack"],
        _ => &["attack"],
    };
    own.filter(plays)
        .or_else(|| of_profile(slot))
        .or_else(|| of_profile(StanceSlot::Attack).filter(|_| slot == StanceSlot::Heavy))
        .or_else(|| keys.iter().filter_map(|key| kit.character.animations.get(*key)).find(plays))
}

/// What a presentation adds to the pose. No hit is ever traced through it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bearing {
    /// When the last shot with no clip kicked, and whether it was its burst's first.
    kick: Option<(Time, bool)>,
    gesture: Option<Played>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Played {
    clip: Name,
    /// When the body began to fade from its stance. One clip after another doesn't fade again.
    raised: Time,
    /// Until then the clip holds its first frame.
    starts: Time,
}

impl Bearing {
    pub fn kick(&mut self, now: Time, is_later_shot: bool) {
        self.kick = Some((now, !is_later_shot));
    }

    /// How far into a kick the body is.
    pub fn recoil(&self, kit: &Kit, now: Time) -> f32 {
        self.kick.zip(kit.active()).map_or(0.0, |((began, is_first), held)| {
            let recoil = &kit.skeleton.body.profile(held.holding.hold).recoil;
            recoil.amount(now - began) * if is_first { 1.0 } else { recoil.later_shots }
        })
    }

    pub fn is_still(&self, kit: &Kit, now: Time) -> bool {
        let has_just_begun = self.kick.is_some_and(|(began, _)| began == now)
            || self.gesture.as_ref().is_some_and(|played| played.raised == now);
        !has_just_begun && self.recoil(kit, now) == 0.0 && self.gesture(kit, now).is_none()
    }

    pub(super) fn play(&mut self, kit: &Kit, clip: &Name, now: Time, starts: Time) {
        let showing = self.gesture.as_ref().filter(|_| self.gesture(kit, now).is_some());
        let raised = showing.map_or(now, |played| played.raised);
        self.gesture = Some(Played { clip: clip.clone(), raised, starts });
    }

    pub fn gesture(&self, kit: &Kit, now: Time) -> Option<Gesture> {
        let played = self.gesture.as_ref()?;
        let clip = kit.skeleton.clips.index_of(&played.clip)?;
        let seconds = (now - played.starts).seconds().max(0.0) as f32;
        let left = kit.skeleton.clips.at(clip).clip().duration.max(FADE_IN) + FADE_OUT - seconds;
        let weight = ((now - played.raised).seconds() as f32 / FADE_IN).min(left / FADE_OUT).min(1.0);
        (weight > 0.0).then_some(Gesture { clip, seconds, weight })
    }
}
