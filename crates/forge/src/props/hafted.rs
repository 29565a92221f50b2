//! A head on a wooden shaft: the axe, the spear and the staff.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use super::blades::blade;
use super::{BRASS, DARK_STEEL, ENAMEL, LEATHER, LIGHT, Prop, STEEL, WOOD, binding, ferrule, turned};
use crate::grip::Grip;
use crate::mesh::{Row, Shape, boxy, stack, tube};

const SHAFT_RADIUS: f32 = 0.0148;

fn shaft(bottom: f32, top: f32) -> Shape {
    turned(12, &[(bottom, SHAFT_RADIUS), (top, SHAFT_RADIUS)])
}

/// Part of an axe's head, from rows along Z, bowed so that the edge is a crescent.
fn bit(rows: &[Row]) -> Shape {
    let side = (0..=8).map(|step| step as f32 / 4.0 - 1.0);
    let outline: Vec<_> = side.clone().map(|z| glam::vec2(1.0, z)).chain(side.map(|z| glam::vec2(-1.0, -z))).collect();
    let bow = |point: Vec3| point - Vec3::Z * 14.0 * point.z.max(0.0) * (point.y - 0.585).powi(2);
    stack(&outline, rows).along_z().map(bow)
}

pub fn axe() -> Prop {
    let cheek = [
        [0.015, 0.016, 0.635, 0.565],
        [0.06, 0.011, 0.636, 0.562],
        [0.1, 0.008, 0.648, 0.54],
        [0.135, 0.0065, 0.668, 0.495],
        [0.165, 0.005, 0.69, 0.462],
    ];
    (Prop::held_in_both(Grip::Hilt).socket("Base", [0.0, 0.3, 0.03]).socket("Tip", [0.0, 0.68, 0.16]))
        .with(WOOD, shaft(-0.19, 0.67))
        .with(LEATHER, binding(-0.165, 0.075))
        .with(BRASS, turned(12, &[(-0.21, 0.012), (-0.198, 0.023), (-0.17, 0.017)]))
        .with(BRASS, ferrule(0.082, 0.019, 0.008))
        .with(ENAMEL, ferrule(0.5, 0.018, 0.035))
        .with(
            DARK_STEEL,
            stack(
                &boxy(0.4),
                &[
                    [0.55, 0.018, 0.022, -0.022],
                    [0.56, 0.022, 0.027, -0.027],
                    [0.64, 0.022, 0.027, -0.027],
                    [0.65, 0.018, 0.022, -0.022],
                ],
            ),
        )
        .with(DARK_STEEL, bit(&cheek))
        .with(STEEL, bit(&[cheek[4], [0.2, 0.0004, 0.712, 0.44]]))
        .with(
            STEEL,
            stack(&boxy(0.5), &[[-0.11, 0.0, 0.585, 0.585], [-0.06, 0.01, 0.618, 0.582], [-0.02, 0.015, 0.628, 0.572]])
                .along_z(),
        )
}

pub fn spear() -> Prop {
    (Prop::held_in_both(Grip::Polearm).striking(0.9, 1.62))
        .with(WOOD, shaft(-0.42, 1.25))
        .with(LEATHER, binding(-0.09, 0.09))
        .with(LEATHER, binding(0.39, 0.57))
        .with(DARK_STEEL, turned(12, &[(-0.5, 0.0), (-0.44, 0.018), (-0.39, 0.017)]))
        .with(ENAMEL, binding(1.08, 1.19))
        .with(BRASS, turned(12, &[(1.19, 0.017), (1.2, 0.021), (1.215, 0.017), (1.3, 0.011)]))
        .with(
            BRASS,
            tube(
                6,
                3,
                &[
                    [1.285, -0.07, 0.001, 0.001],
                    [1.25, -0.04, 0.005, 0.008],
                    [1.24, 0.0, 0.008, 0.012],
                    [1.25, 0.04, 0.005, 0.008],
                    [1.285, 0.07, 0.001, 0.001],
                ],
            ),
        )
        .with(STEEL, blade(&[(1.28, 0.012), (1.33, 0.036), (1.38, 0.042), (1.5, 0.026), (1.62, 0.0)]))
}

pub fn staff() -> Prop {
    let claw = tube(
        6,
        4,
        &[
            [0.9, 0.008, 0.009, 0.009],
            [0.96, 0.045, 0.01, 0.007],
            [1.04, 0.068, 0.009, 0.006],
            [1.12, 0.048, 0.006, 0.004],
            [1.17, 0.018, 0.001, 0.001],
        ],
    );
    let staff = (Prop::held_in_both(Grip::Staff).striking(0.6, 1.05))
        .with(WOOD, shaft(-0.58, 0.9))
        .with(LEATHER, binding(-0.09, 0.09))
        .with(LEATHER, binding(0.33, 0.51))
        .with(BRASS, turned(12, &[(-0.63, 0.008), (-0.6, 0.019), (-0.54, 0.017)]))
        .with(ENAMEL, binding(0.72, 0.83))
        .with(
            BRASS,
            turned(12, &[(0.83, 0.017), (0.845, 0.024), (0.86, 0.017), (0.9, 0.02), (0.925, 0.03), (0.935, 0.01)]),
        )
        .with(
            LIGHT,
            turned(6, &[(0.96, 0.0), (1.02, 0.036), (1.07, 0.032), (1.14, 0.0)])
                .creased(10.0)
                .map(|point| point * vec3(0.9, 1.0, 0.9)),
        );
    (0..3).fold(staff, |staff, third| {
        staff.with(BRASS, claw.clone().turned(Quat::from_rotation_y(TAU * third as f32 / 3.0)))
    })
}
