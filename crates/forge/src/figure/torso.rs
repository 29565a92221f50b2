//! Hips, waist, chest and neck.

use glam::{Vec3, vec3};

use super::{Finish, swell};
use crate::mesh::{Influence, Loft, Material, Mesh, plate, round, stack};
use crate::skeleton::{Bone, Side};

const CHEST_CASING: f32 = 0.009;

fn core() -> Loft {
    Loft::new(
        2.35,
        &[
            [0.845, 0.0, -0.005, -0.005],
            [0.88, 0.075, 0.058, -0.075],
            [0.95, 0.142, 0.085, -0.112],
            [1.02, 0.142, 0.088, -0.097],
            [1.11, 0.12, 0.088, -0.074],
            [1.2, 0.134, 0.1, -0.085],
            [1.3, 0.16, 0.116, -0.108],
            [1.39, 0.172, 0.108, -0.118],
            [1.455, 0.165, 0.074, -0.106],
            [1.495, 0.115, 0.042, -0.088],
            [1.53, 0.056, 0.03, -0.072],
            [1.57, 0.046, 0.036, -0.06],
            [1.66, 0.046, 0.045, -0.055],
        ],
    )
}

/// Adds the chest's muscles, the shoulder blades, the groove of the spine and the seat.
fn sculpt(point: Vec3) -> Vec3 {
    let front = 0.016 * swell(point, [0.075, 1.36, 0.11], [0.06, 0.055, 0.08]);
    let back = 0.012 * swell(point, [0.08, 1.38, -0.11], [0.05, 0.07, 0.06])
        + 0.016 * swell(point, [0.07, 0.95, -0.11], [0.05, 0.06, 0.06])
        - 0.008 * swell(point, [0.0, 1.25, -0.1], [0.025, 0.2, 0.06]);
    point + Vec3::Z * (front - back)
}

fn influence(point: Vec3) -> Influence {
    let chain = [
        (1.01, Bone::Pelvis),
        (1.1, Bone::Spine(0)),
        (1.2, Bone::Spine(1)),
        (1.31, Bone::CHEST),
        (1.5, Bone::CHEST),
        (1.56, Bone::Neck),
        (1.64, Bone::Head),
    ];
    Influence::along(&chain, point.y)
}

pub(super) fn add(mesh: &mut Mesh, finish: &Finish) {
    let core = core();
    mesh.add_skinned(finish.core, core.shape(28, 40).map(sculpt), influence);

    let frontness = |degrees: f32| degrees.to_radians().cos();
    let ribs = |degrees: f32| {
        let arch = 0.075 * frontness(degrees).max(0.0).powi(6) + 0.025 * (-frontness(degrees)).max(0.0).powi(4);
        [1.2 + arch, 1.508 - 0.04 * frontness(degrees).max(0.0).powi(4)]
    };
    mesh.add_skinned(finish.casing, core.casing(48, 20, CHEST_CASING, ribs).map(sculpt), influence);

    let waist = |degrees: f32| 1.045 - 0.03 * frontness(degrees).max(0.0).powi(2);
    let briefs = |degrees: f32| [0.985 - 0.125 * frontness(degrees).abs().powf(2.5), waist(degrees)];
    mesh.add_skinned(finish.casing, core.casing(40, 8, 0.008, briefs).map(sculpt), influence);
    let belt = |degrees: f32| [waist(degrees) - 0.004, waist(degrees) + 0.016];
    mesh.add_skinned(finish.accent, core.casing(40, 1, 0.01, belt).map(sculpt), influence);

    for (low, high, half_width) in [(1.055, 1.11, 27.0), (1.117, 1.172, 30.0), (1.179, 1.235, 24.0)] {
        let outline = [[-half_width, high], [half_width, high], [half_width - 4.0, low], [4.0 - half_width, low]];
        mesh.add_skinned(finish.core, plate(|degrees, y| core.point(degrees, y), 0.007, &outline), influence);
    }
}

/// A chevron across the chest with a light at its point, and a stripe down the back.
pub(super) fn add_emblem(mesh: &mut Mesh, finish: &Finish, light: Material) {
    let core = core();
    let chest = |degrees: f32, y: f32| {
        let point = core.point(degrees, y);
        sculpt(point + point.with_y(0.0).normalize() * CHEST_CASING)
    };
    for side in Side::BOTH {
        let bar = plate(chest, 0.003, &[[6.0, 1.385], [6.0, 1.41], [48.0, 1.458], [52.0, 1.436]]);
        mesh.add_skinned(finish.accent, bar.map(|point| side.mirror(point)), influence);
    }
    mesh.add_skinned(light, plate(chest, 0.005, &[[0.0, 1.355], [-6.5, 1.385], [0.0, 1.412], [6.5, 1.385]]), influence);
    let stripe = [[176.0, 1.26], [170.0, 1.46], [190.0, 1.46], [184.0, 1.26]];
    mesh.add_skinned(finish.accent, plate(chest, 0.004, &stripe), influence);
}

/// A painted target on the chest, and one on the back.
pub(super) fn add_targets(mesh: &mut Mesh, finish: &Finish, white: Material) {
    let rings = [(0.098, finish.accent), (0.074, white), (0.05, finish.accent), (0.026, white)];
    for (layer, (radius, paint)) in rings.into_iter().enumerate() {
        let face = 0.142 + 0.0015 * layer as f32;
        let rows = [(0.09, radius), (face - 0.003, radius), (face, radius - 0.003)].map(|(y, r)| [y, r, r, -r]);
        for facing in [1.0, -1.0] {
            let disc = stack(&round(28), &rows).along_z().map(|point| point * vec3(1.0, 1.0, facing));
            mesh.add_on_bone(paint, disc.moved(0.0, 1.34, 0.0), Bone::CHEST);
        }
    }
}
