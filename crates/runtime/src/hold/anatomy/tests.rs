//! One figure under every naming convention, and under none.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::{Anatomy, HandEvidence, Side};
use crate::data::{BoneRole, Settings};
use crate::hold::Frame;
use crate::hold::figure::{Figure, plain, unnamed};
use crate::model::Transform;
use crate::pose::Rig;

impl Figure {
    fn detect(&self) -> (Rig, Anatomy) {
        let rig = Rig::new(&self.model);
        let anatomy = Anatomy::detect(&self.model, &rig, &[], &Settings::default());
        (rig, anatomy)
    }

    fn part(&self, role: BoneRole) -> Option<&str> {
        let (rig, anatomy) = self.detect();
        anatomy.joint(role).map(|joint| self.parts[rig.node(joint)].as_str())
    }

    fn palm(&self, side: Side) -> Frame {
        let (rig, anatomy) = self.detect();
        let hand = anatomy.hand(side).expect("it has that hand");
        Frame::of(self.model.rest_matrices()[rig.node(hand.anchor)]) * hand.anchor_from_palm
    }

    fn assert_arms(&self) {
        let arms = Side::BOTH.map(|side| side.arm_roles().map(|role| self.part(role).unwrap_or("none")));
        let hand = &self.model.nodes[11].name;
        assert_eq!(
            arms,
            [["upper.R", "lower.R", "hand.R"], ["upper.L", "lower.L", "hand.L"]],
            "with a hand called {hand:?}"
        );
    }
}

#[test]
fn arms_are_found_under_each_convention() {
    let conventions = [
        ["mixamorig:SIDEShoulder", "mixamorig:SIDEArm", "mixamorig:SIDEForeArm", "mixamorig:SIDEHand", "SIDEHandIK"],
        ["clavicle_#", "upperarm_#", "lowerarm_#", "hand_#", "ik_hand_#"],
        ["DEF-shoulder.#", "DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#", "MCH-hand_ik.#"],
        ["Bip01 # Clavicle", "Bip01 # UpperArm", "Bip01 # Forearm", "Bip01 # Hand", "Bip01 # Hand Target"],
        ["Scapula_#", "Shoulder_#", "Elbow_#", "Wrist_#", "IKArm_#"],
        ["J_Bip_#_Shoulder", "J_Bip_#_UpperArm", "J_Bip_#_LowerArm", "J_Bip_#_Hand", "#_hand_ctrl"],
    ];
    for names in conventions {
        let name = |part: &str, side: &str| {
            let index = ["clavicle", "upper", "lower", "hand", "decoy"].iter().position(|named| *named == part);
            let long = if side == "L" { "Left" } else { "Right" };
            Some(index.map_or(part.to_owned(), |index| names[index].replace("SIDE", long).replace('#', side)))
        };
        Figure::new(Transform::IDENTITY, name).assert_arms();
    }
}

#[test]
fn a_rig_with_no_names_is_read_from_its_shape() {
    let figure = Figure::new(Transform::IDENTITY, unnamed);
    figure.assert_arms();
    let trunk = [BoneRole::Hips, BoneRole::UpperBody, BoneRole::UpperSpine].map(|role| figure.part(role));
    assert_eq!(trunk, [Some("hips"), Some("spine"), Some("chest")]);
    assert!((figure.palm(Side::Right).rotation * Vec3::Z).y > 0.95, "the back of the hand is up");
}

#[test]
fn a_model_that_faces_away_keeps_its_right_hand() {
    let away = Transform { rotation: Quat::from_rotation_y(PI), ..Transform::IDENTITY };
    for name in [unnamed, plain] {
        let figure = Figure::new(away, name);
        figure.assert_arms();
        assert_eq!(figure.detect().1.turn(), 180.0);
    }
}

#[test]
fn the_palm_is_under_the_knuckles_at_any_scale_and_in_a_mirror() {
    for scale in [Vec3::ONE, Vec3::splat(0.01), Vec3::new(-1.0, 1.0, 1.0)] {
        let figure = Figure::new(Transform { scale, ..Transform::IDENTITY }, plain);
        assert_eq!(figure.detect().1.turn(), 0.0);
        for side in Side::BOTH {
            let palm = figure.palm(side);
            let wanted = Vec3::new(-0.835 * side.sign(), 1.375, 0.0);
            assert!((palm.translation / scale).distance(wanted) < 0.01, "{scale} {side:?}: {palm:?}");
            assert!((palm.rotation * Vec3::Z).y > 0.95, "{scale} {side:?}: {palm:?}");
        }
    }
}

#[test]
fn a_hand_with_no_fingers_follows_its_forearm() {
    let digit = |part: &str| ["thumb", "index", "pinky"].contains(&part);
    let figure = Figure::new(Transform::IDENTITY, |part, side| plain(part, side).filter(|_| !digit(part)));
    assert_eq!(figure.detect().1.hand(Side::Right).map(|hand| hand.evidence), Some(HandEvidence::Forearm));
    let palm = figure.palm(Side::Right);
    assert!((palm.rotation * Vec3::X).x < -0.95 && (palm.rotation * Vec3::Y).z > 0.95, "{palm:?}");
}

#[test]
fn a_rig_with_no_arms_has_no_hands() {
    let figure = Figure::new(Transform::IDENTITY, |part, side| plain(part, side).filter(|_| part != "clavicle"));
    assert_eq!([figure.part(BoneRole::RightHand), figure.part(BoneRole::Hips)], [None, Some("hips")]);
}
