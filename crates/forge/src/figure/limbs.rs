//! Arms, hands, legs and feet. Each part is modelled on the left, from its own joint, and mirrored into place.

use glam::{Quat, Vec3, vec3};

use super::Finish;
use crate::mesh::{Influence, Loft, Material, Mesh, Shape, ball, plate};
use crate::skeleton::{Bone, Finger, Side};

struct Limbs<'a> {
    mesh: &'a mut Mesh,
    finish: &'a Finish,
    side: Side,
}

pub(super) fn add(mesh: &mut Mesh, finish: &Finish, side: Side) {
    let mut limbs = Limbs { mesh, finish, side };
    limbs.upper_arm();
    limbs.forearm();
    limbs.hand();
    limbs.thigh();
    limbs.calf();
    limbs.foot();
}

/// Hems that dip towards the front by `dips`, and rise as much towards the back.
fn slanted(heights: [f32; 2], dips: [f32; 2]) -> impl Fn(f32) -> [f32; 2] {
    move |degrees| [0, 1].map(|hem| heights[hem] - dips[hem] * degrees.to_radians().cos())
}

impl Limbs<'_> {
    fn placed(&self, shape: Shape, bone: Bone) -> Shape {
        shape.map(|point| bone.rest() + self.side.mirror(point))
    }

    fn attach(&mut self, material: Material, shape: Shape, bone: Bone) {
        let shape = self.placed(shape, bone);
        self.mesh.add_on_bone(material, shape, bone);
    }

    /// Attaches a shape made along +Y so that it runs from `bone` to `end`, out along the arm.
    fn attach_to_arm(&mut self, material: Material, shape: Shape, bone: Bone, end: Bone) {
        let lean = Quat::from_rotation_arc(Vec3::X, self.side.mirror(end.offset()).normalize());
        self.attach(material, shape.along_x().turned(lean), bone);
    }

    fn upper_arm(&mut self) {
        let (bone, end) = (Bone::UpperArm(self.side), Bone::LowerArm(self.side));
        let arm = Loft::new(
            2.0,
            &[
                [-0.05, 0.0, 0.0, 0.0],
                [0.0, 0.05, 0.052, -0.052],
                [0.09, 0.044, 0.047, -0.051],
                [0.17, 0.043, 0.052, -0.048],
                [0.25, 0.034, 0.034, -0.037],
                [0.3, 0.03, 0.028, -0.03],
            ],
        );
        self.attach_to_arm(self.finish.core, arm.shape(16, 12), bone, end);
        self.attach_to_arm(
            self.finish.casing,
            arm.casing(20, 8, 0.005, slanted([0.1, 0.255], [0.0, 0.014])),
            bone,
            end,
        );
        let deltoid = Loft::new(
            2.1,
            &[
                [-0.058, 0.0, 0.0, 0.0],
                [0.0, 0.059, 0.065, -0.065],
                [0.05, 0.06, 0.066, -0.066],
                [0.16, 0.04, 0.046, -0.046],
            ],
        );
        // The cap runs furthest down the outside of the arm, which is -X before it is laid along the bone.
        let hem = |degrees: f32| 0.07 - 0.048 * degrees.to_radians().sin();
        let cap = deltoid.casing(24, 12, 0.004, |degrees| [-0.058, hem(degrees)]);
        self.attach_to_arm(self.finish.casing, cap, bone, end);
        let trim = deltoid.casing(24, 1, 0.005, |degrees| [hem(degrees) - 0.002, hem(degrees) + 0.016]);
        self.attach_to_arm(self.finish.accent, trim, bone, end);
    }

    fn forearm(&mut self) {
        let (bone, end) = (Bone::LowerArm(self.side), Bone::Hand(self.side));
        let forearm = Loft::new(
            2.1,
            &[
                [0.0, 0.03, 0.03, -0.03],
                [0.075, 0.04, 0.044, -0.043],
                [0.17, 0.028, 0.034, -0.033],
                [0.262, 0.018, 0.025, -0.025],
            ],
        );
        self.attach(self.finish.core, ball(0.037, 16), bone);
        self.attach_to_arm(self.finish.core, forearm.shape(12, 6), bone, end);
        self.attach_to_arm(
            self.finish.casing,
            forearm.casing(20, 9, 0.005, slanted([0.03, 0.228], [-0.016, 0.0])),
            bone,
            end,
        );
        self.attach_to_arm(self.finish.accent, forearm.casing(20, 1, 0.006, |_| [0.226, 0.243]), bone, end);
    }

    fn hand(&mut self) {
        let bone = Bone::Hand(self.side);
        let palm = Loft::new(
            2.8,
            &[
                [-0.005, 0.014, 0.02, -0.02],
                [0.035, 0.018, 0.038, -0.036],
                [0.08, 0.0145, 0.043, -0.041],
                [0.106, 0.0, 0.012, 0.012],
            ],
        );
        self.attach(self.finish.core, ball(0.025, 12), bone);
        self.attach(self.finish.core, palm.shape(16, 10).along_x(), bone);
        let back = [[-125.0, 0.02], [-148.0, 0.086], [-32.0, 0.092], [-55.0, 0.02]];
        self.attach(self.finish.casing, plate(|degrees, y| palm.point(degrees, y), 0.004, &back).along_x(), bone);
        for finger in Finger::ALL {
            let points = finger.points();
            for joint in 0..3 {
                let along = points[joint + 1] - points[joint];
                let root = if (finger, joint) == (Finger::Thumb, 0) { 1.5 } else { 1.0 };
                let [near, far] =
                    [root - 0.07 * joint as f32, 0.93 - 0.07 * joint as f32].map(|share| share * finger.radius());
                let end = along.length() - if joint == 2 { far } else { 0.0 };
                let rows = [(-near, 0.0), (0.0, near), (end, far), (end + far, 0.0)].map(|(y, r)| [y, r, r, -r]);
                let shape =
                    Loft::new(2.2, &rows).shape(8, 8).turned(Quat::from_rotation_arc(Vec3::Y, along.normalize()));
                let material =
                    if joint == 0 && finger != Finger::Thumb { self.finish.casing } else { self.finish.core };
                self.attach(material, shape, Bone::Phalanx(self.side, finger, joint));
            }
        }
    }

    fn thigh(&mut self) {
        let bone = Bone::Thigh(self.side);
        let thigh = Loft::new(
            2.1,
            &[
                [-0.44, 0.04, 0.052, -0.026],
                [-0.36, 0.051, 0.066, -0.042],
                [-0.24, 0.069, 0.084, -0.064],
                [-0.11, 0.078, 0.088, -0.08],
                [-0.01, 0.072, 0.074, -0.08],
                [0.07, 0.0, 0.0, 0.0],
            ],
        );
        self.attach(self.finish.core, thigh.shape(18, 14), bone);
        let hems = |degrees: f32| {
            let (outward, forward) = degrees.to_radians().sin_cos();
            [-0.372 - 0.018 * forward, -0.075 + 0.055 * outward]
        };
        self.attach(self.finish.casing, thigh.casing(24, 12, 0.006, hems), bone);
        let flash = [[82.0, -0.3], [68.0, -0.06], [100.0, -0.05], [92.0, -0.3]];
        self.attach(self.finish.accent, plate(|degrees, y| thigh.point(degrees, y), 0.0085, &flash), bone);
    }

    fn calf(&mut self) {
        let bone = Bone::Calf(self.side);
        let calf = Loft::new(
            2.0,
            &[
                [-0.43, 0.028, 0.0, -0.064],
                [-0.34, 0.029, 0.008, -0.06],
                [-0.24, 0.042, 0.024, -0.072],
                [-0.13, 0.054, 0.04, -0.08],
                [-0.05, 0.046, 0.043, -0.054],
                [0.0, 0.04, 0.04, -0.038],
            ],
        );
        self.attach(self.finish.core, ball(0.049, 16), bone);
        self.attach(self.finish.core, calf.shape(12, 10), bone);
        self.attach(self.finish.casing, calf.casing(22, 12, 0.006, slanted([-0.368, -0.06], [0.0, -0.024])), bone);
        self.attach(self.finish.accent, calf.casing(22, 1, 0.007, |_| [-0.384, -0.366]), bone);
        let kneecap = ball(1.0, 14).map(|point| point * vec3(0.034 + 0.006 * point.y, 0.044, 0.022));
        self.attach(self.finish.casing, kneecap.moved(0.0, 0.0, 0.037), bone);
    }

    fn foot(&mut self) {
        let (bone, toes) = (Bone::Foot(self.side), Bone::Ball(self.side));
        let ground = -bone.rest().y;
        // From heel to toe: the half width, and the height of the top.
        let profile = [
            (-0.07, 0.0, 0.03),
            (-0.045, 0.032, 0.075),
            (0.02, 0.038, 0.098),
            (0.08, 0.044, 0.066),
            (0.14, 0.048, 0.045),
            (0.185, 0.037, 0.036),
            (0.208, 0.0, 0.016),
        ];
        let last = |extra: f32, top: fn(f32) -> f32| {
            let row = |(z, half_width, height): (f32, f32, f32)| match half_width > 0.0 {
                true => [z, half_width + extra, ground + top(height), ground + 0.003 - extra],
                false => [z * (1.0 + 8.0 * extra), 0.0, ground + top(height) * 0.7, ground + top(height) * 0.7],
            };
            profile.map(row)
        };
        let chain = [(toes.rest().z - 0.02, bone), (toes.rest().z + 0.02, toes)];
        let upper = (self.finish.casing, Loft::new(2.7, &last(0.0, |height| height)));
        let sole = (self.finish.core, Loft::new(5.0, &last(0.003, |_| 0.02)));
        for (material, loft) in [upper, sole] {
            let shape = self.placed(loft.shape(16, 16).along_z(), bone);
            self.mesh.add_skinned(material, shape, |point| Influence::along(&chain, point.z));
        }
        self.attach(self.finish.core, ball(0.037, 14), bone);
    }
}
