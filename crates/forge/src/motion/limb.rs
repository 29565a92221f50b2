//! Two-bone IK for an arm or a leg.

use glam::{Quat, Vec3};

use crate::grip::aim;
use crate::skeleton::Bone;

/// A limb stops short of straight, where its middle joint would snap.
const MOST_STRETCH: f32 = 0.992;

pub struct Limb {
    pub middle: Bone,
    pub end: Bone,
    /// The way that the knee or the elbow points at rest.
    pub rest_pole: Vec3,
}

pub struct Bent {
    pub upper: Quat,
    pub lower: Quat,
    /// From the target to where the limb ends, when it can't get there.
    pub miss: Vec3,
}

impl Limb {
    pub fn reach(&self) -> f32 {
        (self.middle.offset().length() + self.end.offset().length()) * MOST_STRETCH
    }

    /// Bends the limb so that it spans `to_target`, its middle joint pointing towards `pole`.
    pub fn bend(&self, to_target: Vec3, pole: Vec3) -> Bent {
        let (upper, lower) = (self.middle.offset(), self.end.offset());
        let span = to_target.clamp_length(0.1, self.reach());
        let (axis, distance) = span.normalize_and_length();
        let along = (upper.length_squared() - lower.length_squared() + distance * distance) / (2.0 * distance);
        let out = (upper.length_squared() - along * along).max(0.0).sqrt();
        let pole = pole.reject_from_normalized(axis).normalize();
        let middle = axis * along + pole * out;

        let (hinge, rest_hinge) = (axis.cross(pole), (upper + lower).cross(self.rest_pole));
        let turn = |from: Vec3, to: Vec3| aim(to, hinge) * aim(from, rest_hinge).inverse();
        Bent { upper: turn(upper, middle), lower: turn(lower, span - middle), miss: span - to_target }
    }
}
