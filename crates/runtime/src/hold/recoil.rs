//! The kick of a shot, for a character with no clip for it.

use std::sync::LazyLock;

use glam::{Quat, Vec3};

use super::side::Side;
use super::support::Posing;
use crate::Time;
use crate::data::{BoneRole, Hold, RecoilFile, RecoilSettings, Settings};
use crate::pose::turn_joint;

#[derive(Clone, Debug, PartialEq)]
pub struct Recoil {
    pub spine_degrees: f32,
    pub arm_degrees: f32,
    pub duration: Time,
    pub peak: Time,
    /// Strength over the share of the duration that has passed, in place of the rise and recovery.
    curve: Vec<(f32, f32)>,
    /// The strength of a burst's later shots.
    pub later_shots: f32,
    /// How far a body with no spine or arm slides back, in metres.
    slide: f32,
}

impl Recoil {
    /// Each value is the profile's, else the project's for that hold, else the built-in one.
    pub(super) fn new(hold: Hold, own: Option<&RecoilFile>, settings: &Settings) -> Self {
        static BUILT_IN: LazyLock<RecoilSettings> = LazyLock::new(RecoilSettings::default);
        let layers = || own.into_iter().chain([settings.recoil.of(hold), BUILT_IN.of(hold)]);
        let duration = layers().find_map(|layer| layer.duration).unwrap_or(Time::ZERO);
        let mut curve = layers().map(|layer| &layer.curve).find(|curve| !curve.is_empty()).cloned().unwrap_or_default();
        curve.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self {
            spine_degrees: layers().find_map(|layer| layer.spine_pitch).unwrap_or(0.0),
            arm_degrees: layers().find_map(|layer| layer.arm_pitch).unwrap_or(0.0),
            duration,
            peak: layers().find_map(|layer| layer.peak).unwrap_or(Time::ZERO).min(duration),
            curve,
            later_shots: settings.recoil.later_shots,
            slide: settings.recoil.slide,
        }
    }

    /// How far into the kick the body is, `age` after the shot: 0 at both ends, and 1 at the peak.
    pub fn amount(&self, age: Time) -> f32 {
        if age < Time::ZERO || age >= self.duration {
            return 0.0;
        }
        let share = |part: Time, whole: Time| (part.seconds() / whole.seconds()) as f32;
        if !self.curve.is_empty() {
            return self.curve_at(share(age, self.duration));
        }
        if age < self.peak {
            1.0 - (1.0 - share(age, self.peak)).powi(2)
        } else {
            let left = share(self.duration - age, self.duration - self.peak);
            left * left * (3.0 - 2.0 * left)
        }
    }

    fn curve_at(&self, at: f32) -> f32 {
        let next = self.curve.partition_point(|key| key.0 <= at);
        let from = next.checked_sub(1).map_or((0.0, 0.0), |key| self.curve[key]);
        let to = self.curve.get(next).copied().unwrap_or((1.0, 0.0));
        from.1 + (to.1 - from.1) * (at - from.0) / (to.0 - from.0).max(f32::EPSILON)
    }
}

impl Posing<'_> {
    /// Pitches the spine back and raises the arm on `side`; with neither bone, slides the whole body back.
    pub fn recoil(&mut self, side: Side, recoil: &Recoil, amount: f32) {
        if amount == 0.0 {
            return;
        }
        let anatomy = &self.body.anatomy;
        let (spine, arm) = (anatomy.joint(BoneRole::UpperSpine), anatomy.joint(side.arm_roles()[0]));
        for (joint, degrees) in [(spine, recoil.spine_degrees), (arm, recoil.arm_degrees)] {
            if let Some(joint) = joint {
                let turn = Quat::from_axis_angle(anatomy.forward.cross(Vec3::Y), (degrees * amount).to_radians());
                turn_joint(self.rig, self.local, self.model, joint, turn);
            }
        }
        if spine.is_none() && arm.is_none() {
            self.slide(-anatomy.forward * recoil.slide * amount / self.world_from_model.y_axis.length());
        }
    }

    fn slide(&mut self, offset: Vec3) {
        for root in (0..self.rig.len()).filter(|&joint| self.rig.parent(joint).is_none()) {
            let mut transform = self.local.get(root);
            transform.translation += offset;
            self.local.set(root, transform);
        }
        crate::pose::local_to_model(self.rig, self.local, self.model);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kick_rises_to_its_peak_and_recovers() {
        let recoil = Recoil::new(Hold::Rifle, None, &Settings::default());
        let amounts = [Time::ZERO, recoil.peak, recoil.duration].map(|age| recoil.amount(age));
        assert_eq!(amounts, [0.0, 1.0, 0.0]);
    }

    #[test]
    fn a_profile_overrides_only_what_it_says() {
        let own = RecoilFile { arm_pitch: Some(40.0), curve: vec![(0.5, 2.0)], ..RecoilFile::default() };
        let [usual, tuned] = [None, Some(&own)].map(|own| Recoil::new(Hold::Pistol, own, &Settings::default()));
        assert_eq!((tuned.arm_degrees, tuned.spine_degrees), (40.0, usual.spine_degrees));
        let quarter = Time::from_seconds(tuned.duration.seconds() / 4.0);
        assert!((tuned.amount(quarter) - 1.0).abs() < 1e-3);
    }
}
