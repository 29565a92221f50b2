//! Takes each fist to its key, and finds the shoulder, the elbow and the roll of the wrist that get it there at ease.

use glam::{Quat, Vec3, vec3};

use super::controls::{Controls, HandControls};
use super::limb::{Bent, Limb};
use crate::grip::{Frame, Grip, aim, hand_from_fist};
use crate::skeleton::{Bone, Pose, Side};

/// The wrist follows the forearm and the forearm the wrist, so the two are settled in turns.
const PASSES: usize = 10;
/// In the chest's space, for the left arm: a comfortable way to reach, and where the elbow then points.
const EASY_REACH: Vec3 = vec3(0.45, -0.2, 0.85);
const EASY_ELBOW: Vec3 = vec3(0.5, -1.0, -0.3);
/// How far the shoulder follows the hand up and forward.
const SHRUG: f32 = 0.5;
/// How far the elbow swings to keep the wrist straight.
const ELBOW_YIELD: f32 = 0.7;
/// The share of the hand's twist that the forearm takes.
const FOREARM_TWIST: f32 = 0.6;
/// A support hand keeps this much reach in hand, for the frames between ours and for blends.
const SUPPORT_SLACK: f32 = 0.025;

pub fn place(pose: &mut Pose, controls: &Controls, grip: Grip) {
    let [mut lead, mut other] = [grip.lead(), grip.lead().other()].map(|side| Arm::new(pose, side, controls));
    let lead_from_support = grip.lead_from_support();
    for _ in 0..PASSES {
        let roll_from_other = lead.fist.rotation * other.fist.rotation.inverse() * other.forearm();
        lead.reach_for(lead.keyed_fist(roll_from_other * controls.support), pose);
        let support = lead.held_fist().then(lead_from_support);
        other.reach_for(other.keyed_fist(Vec3::ZERO).blend(support, controls.support), pose);
        // Where the support hand would fall short, the weapon comes to it.
        let to_wrist = other.hand().position - pose.position(Bone::UpperArm(other.side));
        lead.goal -= (to_wrist - to_wrist.clamp_length_max(other.limb.reach() - SUPPORT_SLACK)) * controls.support;
    }
    lead.write(pose);
    other.write(pose);
}

struct Arm<'a> {
    side: Side,
    controls: &'a HandControls,
    limb: Limb,
    goal: Vec3,
    fist: Frame,
    bent: Bent,
}

impl<'a> Arm<'a> {
    fn new(pose: &Pose, side: Side, all: &'a Controls) -> Self {
        let controls = &all.hands[side as usize];
        let shoulder = (Bone::UpperArm(side).rest() - Bone::CHEST.rest()) * vec3(1.0 - all.centred, 1.0, 1.0);
        let goal = pose.position(Bone::CHEST) + all.chest * shoulder + controls.reach;
        let limb = Limb { middle: Bone::LowerArm(side), end: Bone::Hand(side), rest_pole: Vec3::NEG_Z };
        let bent = limb.bend(controls.reach * 0.85, easy_pole(side, all.chest, controls.reach));
        let fist = Frame { position: goal, rotation: bent.lower * hand_from_fist(side).rotation };
        Self { side, controls, limb, goal, fist, bent }
    }

    fn forearm(&self) -> Vec3 {
        self.bent.lower * self.limb.end.offset().normalize()
    }

    fn hand(&self) -> Frame {
        self.fist.then(hand_from_fist(self.side).inverse())
    }

    /// Where the fist really is, if the arm fell short.
    fn held_fist(&self) -> Frame {
        Frame { position: self.fist.position + self.bent.miss, ..self.fist }
    }

    /// The fist as keyed. What is left free follows the forearm, and `roll_hint`.
    fn keyed_fist(&self, roll_hint: Vec3) -> Frame {
        let or_else = |keyed: Vec3, free: Vec3| keyed + free * (1.0 - keyed.length());
        let blade = or_else(self.controls.blade, self.bent.lower * hand_from_fist(self.side).rotation * Vec3::Y);
        let edge = or_else(self.controls.edge, (self.forearm() + roll_hint).normalize());
        Frame { position: self.goal, rotation: aim(blade, edge) }
    }

    fn reach_for(&mut self, fist: Frame, pose: &mut Pose) {
        self.fist = fist;
        let (hand, chest, outward) = (self.hand(), pose.rotation(Bone::CHEST), self.side.mirror(Vec3::X));
        let pull = chest.inverse() * (hand.position - pose.position(Bone::Clavicle(self.side)));
        let collar = outward + vec3(0.0, pull.y.max(pull.y * 0.5), pull.z) * SHRUG;
        pose.rotate(Bone::Clavicle(self.side), chest * Quat::from_rotation_arc(outward, collar.normalize()));

        let to_wrist = hand.position - pose.position(Bone::UpperArm(self.side));
        let swivel = Quat::from_axis_angle(to_wrist.normalize(), self.controls.elbow * self.side.sign());
        let straight_wrist = (hand.rotation * -outward).reject_from(to_wrist) * self.controls.blade.length();
        self.bent =
            self.limb.bend(to_wrist, swivel * easy_pole(self.side, chest, to_wrist) + straight_wrist * ELBOW_YIELD);
    }

    fn write(&self, pose: &mut Pose) {
        let hand = self.hand().rotation;
        let axis = self.limb.end.offset().normalize();
        let wrist = self.bent.lower.inverse() * hand;
        let wrist = if wrist.w < 0.0 { -wrist } else { wrist };
        let twist = 2.0 * wrist.xyz().dot(axis).atan2(wrist.w);
        pose.rotate(Bone::UpperArm(self.side), self.bent.upper);
        pose.rotate(Bone::LowerArm(self.side), self.bent.lower * Quat::from_axis_angle(axis, twist * FOREARM_TWIST));
        pose.rotate(Bone::Hand(self.side), hand);
    }
}

/// Carries the easy elbow along with the reach. That is continuous for every reach but one through the body's own back.
fn easy_pole(side: Side, chest: Quat, reach: Vec3) -> Vec3 {
    let easy_reach = chest * side.mirror(EASY_REACH).normalize();
    let easy_elbow = (chest * side.mirror(EASY_ELBOW)).reject_from_normalized(easy_reach).normalize();
    Quat::from_rotation_arc(easy_reach, reach.normalize()) * easy_elbow
}
