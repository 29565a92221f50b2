//! Swords and the dagger.

use glam::{Vec2, vec2, vec3};

use super::{BRASS, DARK_STEEL, ENAMEL, LEATHER, LIGHT, Prop, STEEL, binding, ferrule, turned};
use crate::grip::Grip;
use crate::mesh::{Shape, ball, boxy, stack, tube};

/// A double-edged blade from `(height, half width)` pairs. It thins as it narrows.
pub(super) fn blade(profile: &[(f32, f32)]) -> Shape {
    let section: [Vec2; 6] =
        [(0.0, 1.0), (1.0, 0.35), (1.0, -0.35), (0.0, -1.0), (-1.0, -0.35), (-1.0, 0.35)].map(|(x, z)| vec2(x, z));
    let rows: Vec<_> = profile.iter().map(|&(y, half_width)| [y, half_width * 0.17, half_width, -half_width]).collect();
    stack(&section, &rows).creased(10.0)
}

/// The dark groove down the middle of a blade whose half width is `blade_width` at the bottom.
fn fuller(bottom: f32, top: f32, blade_width: f32) -> Shape {
    let (proud, half) = (blade_width * 0.17 + 0.0004, blade_width * 0.24);
    stack(
        &boxy(0.05),
        &[
            [bottom, proud, half, -half],
            [top - 0.04, proud * 0.92, half * 0.8, -half * 0.8],
            [top, proud * 0.85, 0.0, 0.0],
        ],
    )
}

/// A cross-guard whose quillons sweep towards the point by `sweep`, and flare at their ends.
fn guard(y: f32, half_span: f32, sweep: f32) -> Shape {
    let arm = |out: f32, half_width: f32, half_thickness: f32| {
        [y + sweep * out * out, half_span * out, half_width, half_thickness]
    };
    let half = [(1.0, 0.002, 0.002), (0.92, 0.008, 0.013), (0.6, 0.007, 0.007), (0.25, 0.012, 0.01)];
    let back = half.map(|(out, width, thickness)| arm(-out, width, thickness));
    let front = half.map(|(out, width, thickness)| arm(out, width, thickness));
    tube(8, 3, &back.into_iter().chain([arm(0.0, 0.016, 0.014)]).chain(front.into_iter().rev()).collect::<Vec<_>>())
}

/// A lozenge set through the middle of a guard.
fn jewel(y: f32, size: f32, half_thickness: f32) -> Shape {
    ball(1.0, 4).map(|point| point * vec3(half_thickness, size * 1.5, size)).moved(0.0, y, 0.0).creased(10.0)
}

fn wheel_pommel(y: f32, radius: f32) -> Shape {
    turned(16, &[(-0.013, radius * 0.55), (-0.007, radius), (0.007, radius), (0.013, radius * 0.55)])
        .along_x()
        .moved(0.0, y, 0.0)
}

/// Long enough in the grip for a second hand.
pub fn sword() -> Prop {
    (Prop::held_in_both(Grip::Hilt).striking(0.09, 0.93))
        .with(STEEL, blade(&[(0.07, 0.031), (0.45, 0.028), (0.8, 0.023), (0.88, 0.014), (0.93, 0.0)]))
        .with(DARK_STEEL, fuller(0.08, 0.64, 0.031))
        .with(BRASS, guard(0.068, 0.115, 0.03))
        .with(ENAMEL, jewel(0.076, 0.02, 0.025))
        .with(LEATHER, binding(-0.16, 0.058))
        .with(BRASS, ferrule(-0.16, 0.018, 0.006))
        .with(BRASS, wheel_pommel(-0.186, 0.027))
}

pub fn greatsword() -> Prop {
    let profile = [
        (0.07, 0.036),
        (0.2, 0.034),
        (0.235, 0.064),
        (0.26, 0.047),
        (0.7, 0.044),
        (1.15, 0.039),
        (1.27, 0.022),
        (1.34, 0.0),
    ];
    (Prop::held_in_both(Grip::Hilt).striking(0.1, 1.34))
        .with(STEEL, blade(&profile))
        .with(ENAMEL, fuller(0.27, 1.0, 0.047))
        .with(DARK_STEEL, guard(0.072, 0.19, 0.05).map(|point| point * vec3(1.3, 1.0, 1.0)))
        .with(LIGHT, jewel(0.082, 0.024, 0.032))
        .with(LEATHER, binding(-0.22, 0.06))
        .with(BRASS, ferrule(-0.22, 0.02, 0.008))
        .with(DARK_STEEL, turned(8, &[(-0.3, 0.0), (-0.275, 0.028), (-0.255, 0.03), (-0.225, 0.014)]))
}

pub fn dagger() -> Prop {
    (Prop::held().striking(0.07, 0.37))
        .with(STEEL, blade(&[(0.06, 0.021), (0.12, 0.018), (0.22, 0.025), (0.3, 0.016), (0.37, 0.0)]))
        .with(BRASS, guard(0.062, 0.058, 0.018))
        .with(ENAMEL, jewel(0.066, 0.013, 0.022))
        .with(LEATHER, binding(-0.055, 0.054))
        .with(BRASS, turned(10, &[(-0.09, 0.0), (-0.078, 0.017), (-0.066, 0.021), (-0.053, 0.014)]))
}
