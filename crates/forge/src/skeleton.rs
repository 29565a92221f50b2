//! The humanoid's bones, and poses of them.
//!
//! At rest it stands in a T, facing +Z with its left on +X and its palms down, and no bone is rotated.

use glam::{Quat, Vec3, vec3};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn sign(self) -> f32 {
        [1.0, -1.0][self as usize]
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn suffix(self) -> &'static str {
        ["l", "r"][self as usize]
    }

    /// Takes a point or a direction described on the left to this side.
    pub fn mirror(self, on_left: Vec3) -> Vec3 {
        on_left * vec3(self.sign(), 1.0, 1.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Finger {
    Thumb,
    Index,
    Middle,
    Ring,
    Pinky,
}

impl Finger {
    pub const ALL: [Self; 5] = [Self::Thumb, Self::Index, Self::Middle, Self::Ring, Self::Pinky];

    /// Its three joints and its tip on the left hand at rest, from the wrist.
    pub fn points(self) -> [Vec3; 4] {
        let (knuckle, along, length) = match self {
            Self::Thumb => (vec3(0.022, -0.008, 0.022), vec3(0.72, -0.2, 0.66), 0.105),
            Self::Index => (vec3(0.099, 0.0, 0.032), Vec3::X, 0.094),
            Self::Middle => (vec3(0.1, 0.002, 0.0105), Vec3::X, 0.101),
            Self::Ring => (vec3(0.095, 0.0, -0.011), Vec3::X, 0.095),
            Self::Pinky => (vec3(0.087, -0.003, -0.031), Vec3::X, 0.079),
        };
        [0.0, 0.44, 0.74, 1.0].map(|share| knuckle + along.normalize() * length * share)
    }

    pub fn radius(self) -> f32 {
        [0.0125, 0.0104, 0.0106, 0.0102, 0.0094][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bone {
    Root,
    Pelvis,
    /// 0 to 2, from the waist up.
    Spine(usize),
    Neck,
    Head,
    Clavicle(Side),
    UpperArm(Side),
    LowerArm(Side),
    Hand(Side),
    /// 0 to 2, from the knuckle out.
    Phalanx(Side, Finger, usize),
    Thigh(Side),
    Calf(Side),
    Foot(Side),
    Ball(Side),
}

const TRUNK_BONES: usize = 7;
const BONES_A_SIDE: usize = 23;

impl Bone {
    pub const COUNT: usize = TRUNK_BONES + 2 * BONES_A_SIDE;
    pub const CHEST: Self = Self::Spine(2);

    /// Every bone, in the order of [`Self::index`]: parents first.
    pub fn all() -> impl Iterator<Item = Self> {
        let trunk = [Self::Root, Self::Pelvis, Self::Spine(0), Self::Spine(1), Self::CHEST, Self::Neck, Self::Head];
        trunk.into_iter().chain(Side::BOTH.into_iter().flat_map(|side| {
            let arm = [Self::Clavicle, Self::UpperArm, Self::LowerArm, Self::Hand].map(|bone| bone(side));
            let fingers = Finger::ALL.map(|finger| [0, 1, 2].map(|joint| Self::Phalanx(side, finger, joint)));
            let leg = [Self::Thigh, Self::Calf, Self::Foot, Self::Ball].map(|bone| bone(side));
            arm.into_iter().chain(fingers.into_iter().flatten()).chain(leg)
        }))
    }

    pub fn index(self) -> usize {
        let on = |side: Side, place: usize| TRUNK_BONES + side as usize * BONES_A_SIDE + place;
        match self {
            Self::Root => 0,
            Self::Pelvis => 1,
            Self::Spine(joint) => 2 + joint,
            Self::Neck => 5,
            Self::Head => 6,
            Self::Clavicle(side) => on(side, 0),
            Self::UpperArm(side) => on(side, 1),
            Self::LowerArm(side) => on(side, 2),
            Self::Hand(side) => on(side, 3),
            Self::Phalanx(side, finger, joint) => on(side, 4 + finger as usize * 3 + joint),
            Self::Thigh(side) => on(side, 19),
            Self::Calf(side) => on(side, 20),
            Self::Foot(side) => on(side, 21),
            Self::Ball(side) => on(side, 22),
        }
    }

    pub fn name(self) -> String {
        let sided = |name: &str, side: Side| format!("{name}_{}", side.suffix());
        match self {
            Self::Root => "root".into(),
            Self::Pelvis => "pelvis".into(),
            Self::Spine(joint) => format!("spine_0{}", joint + 1),
            Self::Neck => "neck_01".into(),
            Self::Head => "head".into(),
            Self::Clavicle(side) => sided("clavicle", side),
            Self::UpperArm(side) => sided("upperarm", side),
            Self::LowerArm(side) => sided("lowerarm", side),
            Self::Hand(side) => sided("hand", side),
            Self::Phalanx(side, finger, joint) => sided(&format!("{finger:?}_0{}", joint + 1).to_lowercase(), side),
            Self::Thigh(side) => sided("thigh", side),
            Self::Calf(side) => sided("calf", side),
            Self::Foot(side) => sided("foot", side),
            Self::Ball(side) => sided("ball", side),
        }
    }

    pub fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Root => return None,
            Self::Pelvis => Self::Root,
            Self::Spine(0) | Self::Thigh(_) => Self::Pelvis,
            Self::Spine(joint) => Self::Spine(joint - 1),
            Self::Neck | Self::Clavicle(_) => Self::CHEST,
            Self::Head => Self::Neck,
            Self::UpperArm(side) => Self::Clavicle(side),
            Self::LowerArm(side) => Self::UpperArm(side),
            Self::Hand(side) => Self::LowerArm(side),
            Self::Phalanx(side, _, 0) => Self::Hand(side),
            Self::Phalanx(side, finger, joint) => Self::Phalanx(side, finger, joint - 1),
            Self::Calf(side) => Self::Thigh(side),
            Self::Foot(side) => Self::Calf(side),
            Self::Ball(side) => Self::Foot(side),
        })
    }

    /// Where the joint is at rest. Elbows and knees are a little bent, which tells an IK solver which way they fold.
    pub fn rest(self) -> Vec3 {
        match self {
            Self::Root => Vec3::ZERO,
            Self::Pelvis => vec3(0.0, 0.98, 0.0),
            Self::Spine(joint) => vec3(0.0, [1.06, 1.17, 1.29][joint], -0.01),
            Self::Neck => vec3(0.0, 1.51, -0.025),
            Self::Head => vec3(0.0, 1.62, -0.01),
            Self::Clavicle(side) => side.mirror(vec3(0.03, 1.45, -0.015)),
            Self::UpperArm(side) => side.mirror(vec3(0.195, 1.45, -0.015)),
            Self::LowerArm(side) => side.mirror(vec3(0.485, 1.45, -0.027)),
            Self::Hand(side) => side.mirror(vec3(0.75, 1.45, -0.015)),
            Self::Phalanx(side, finger, joint) => Self::Hand(side).rest() + side.mirror(finger.points()[joint]),
            Self::Thigh(side) => side.mirror(vec3(0.095, 0.94, 0.0)),
            Self::Calf(side) => side.mirror(vec3(0.095, 0.51, 0.012)),
            Self::Foot(side) => side.mirror(vec3(0.095, 0.085, -0.02)),
            Self::Ball(side) => side.mirror(vec3(0.095, 0.025, 0.115)),
        }
    }

    /// Where the joint is at rest, from its parent.
    pub fn offset(self) -> Vec3 {
        self.rest() - self.parent().map_or(Vec3::ZERO, Self::rest)
    }
}

/// One frame, all in the model's space.
#[derive(Clone)]
pub struct Pose {
    pub root: Vec3,
    pub pelvis: Vec3,
    rotations: [Quat; Bone::COUNT],
}

impl Pose {
    pub fn new(root: Vec3, pelvis: Vec3) -> Self {
        Self { root, pelvis, rotations: [Quat::IDENTITY; Bone::COUNT] }
    }

    pub fn rotation(&self, bone: Bone) -> Quat {
        self.rotations[bone.index()]
    }

    pub fn rotate(&mut self, bone: Bone, rotation: Quat) {
        self.rotations[bone.index()] = rotation.normalize();
    }

    pub fn local_rotation(&self, bone: Bone) -> Quat {
        bone.parent().map_or(Quat::IDENTITY, |parent| self.rotation(parent).inverse()) * self.rotation(bone)
    }

    pub fn position(&self, bone: Bone) -> Vec3 {
        match bone.parent() {
            None => self.root,
            Some(Bone::Root) => self.pelvis,
            Some(parent) => self.position(parent) + self.rotation(parent) * bone.offset(),
        }
    }

    /// Turns the whole body about the vertical through its root, which itself keeps facing forward.
    pub fn spin(&mut self, radians: f32) {
        let turn = Quat::from_rotation_y(radians);
        self.pelvis = self.root + turn * (self.pelvis - self.root);
        for rotation in &mut self.rotations[1..] {
            *rotation = turn * *rotation;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_are_listed_by_index_with_parents_first() {
        assert!(Bone::all().map(Bone::index).eq(0..Bone::COUNT));
        assert!(Bone::all().all(|bone| bone.parent().is_none_or(|parent| parent.index() < bone.index())));
    }
}
