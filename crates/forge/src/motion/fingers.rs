//! Closes a hand: each finger curls, joint by joint, until it meets the handle.

use std::sync::LazyLock;

use glam::{Quat, Vec3, vec3};

use crate::grip::{HANDLE_RADIUS, hand_from_fist};
use crate::skeleton::{Bone, Finger, Pose, Side};

/// Where each bone of the left thumb points once it lies over the fingers.
const CLOSED_THUMB: [Vec3; 3] = [vec3(0.55, -0.68, 0.48), vec3(0.78, -0.62, 0.0), vec3(0.85, -0.2, -0.45)];
const MOST_CURL_DEGREES: u8 = 100;

/// For the left hand, each phalanx's rotation in the hand's space.
static CLOSED: LazyLock<[[Quat; 3]; 5]> = LazyLock::new(|| Finger::ALL.map(closed));

pub fn close(pose: &mut Pose, side: Side, amount: f32) {
    for finger in Finger::ALL {
        let (mut rotation, mut parent) = (pose.rotation(Bone::Hand(side)), Quat::IDENTITY);
        for (joint, closed) in CLOSED[finger as usize].into_iter().enumerate() {
            let curl = Quat::IDENTITY.slerp(parent.inverse() * closed, amount);
            rotation *= Quat::from_xyzw(curl.x, curl.y * side.sign(), curl.z * side.sign(), curl.w);
            pose.rotate(Bone::Phalanx(side, finger, joint), rotation);
            parent = closed;
        }
    }
}

fn closed(finger: Finger) -> [Quat; 3] {
    let points = finger.points();
    if finger == Finger::Thumb {
        return CLOSED_THUMB
            .map(|along| Quat::from_rotation_arc((points[1] - points[0]).normalize(), along.normalize()));
    }
    let fist_from_hand = hand_from_fist(Side::Left).inverse().affine();
    let touches = |point: Vec3| {
        fist_from_hand.transform_point3(point).with_y(0.0).length() < HANDLE_RADIUS + finger.radius() * 0.6
    };
    let (mut position, mut rotation) = (points[0], Quat::IDENTITY);
    [0, 1, 2].map(|joint| {
        let bone = points[joint + 1] - points[joint];
        let curled = |degrees: u8| rotation * Quat::from_rotation_z(-f32::from(degrees).to_radians());
        let meets =
            |&degrees: &u8| [0.5, 0.75, 1.0].iter().any(|&share| touches(position + curled(degrees) * bone * share));
        rotation = curled((0..MOST_CURL_DEGREES).find(meets).unwrap_or(MOST_CURL_DEGREES));
        position += rotation * bone;
        rotation
    })
}
