//! Things in flight. Each points along +Z, with its point at the origin. The shell tumbles, so it is centred.

use std::f32::consts::TAU;

use glam::Quat;

use super::blades::blade;
use super::{BRASS, DARK_STEEL, ENAMEL, IVORY, LIGHT, Prop, STEEL, WOOD, turned};
use crate::mesh::{Loft, Material, Shape, boxy, stack};

/// A drop with its round end leading.
fn streak(length: f32, radius: f32) -> Shape {
    let profile = [(-0.5, 0.0), (-0.42, 0.12), (0.0, 0.55), (0.32, 1.0), (0.5, 0.0)];
    Loft::new(2.0, &profile.map(|(y, r)| [(y - 0.5) * length, r * radius, r * radius, -r * radius]))
        .shape(10, 12)
        .along_z()
}

pub fn tracer() -> Prop {
    Prop::default().with(Material::glowing("Tracer", 0xFFD27A), streak(1.0, 0.012))
}

pub fn projectile() -> Prop {
    Prop::default().with(LIGHT, streak(0.3, 0.06))
}

/// A shaft with its vanes; the head is left to the caller.
fn fletched(length: f32, radius: f32, vanes: usize, feather: Material) -> Prop {
    let tail = -length;
    let vane = [(0.02, 0.004), (0.03, 0.02), (0.08, 0.017), (0.13, 0.001)]
        .map(|(y, height)| [tail + y, 0.0007, radius + height, 0.0]);
    let shaft = Prop::default().with(WOOD, turned(8, &[(tail, radius), (-0.04, radius)]).creased(60.0).along_z());
    (0..vanes).fold(shaft, |shaft, index| {
        let turn = Quat::from_rotation_y(TAU * index as f32 / vanes as f32);
        shaft.with(feather, stack(&boxy(0.2), &vane).turned(turn).along_z())
    })
}

pub fn arrow() -> Prop {
    fletched(0.76, 0.0045, 3, IVORY).with(STEEL, blade(&[(-0.07, 0.005), (-0.058, 0.017), (0.0, 0.0)]).along_z())
}

pub fn bolt() -> Prop {
    fletched(0.4, 0.006, 2, ENAMEL).with(DARK_STEEL, turned(4, &[(-0.06, 0.007), (-0.04, 0.013), (0.0, 0.0)]).along_z())
}

pub fn shell() -> Prop {
    let case = [
        (-0.022, 0.0058),
        (-0.02, 0.0058),
        (-0.019, 0.0046),
        (-0.017, 0.0058),
        (0.011, 0.0054),
        (0.015, 0.0038),
        (0.022, 0.0038),
    ];
    Prop::default().with(BRASS, turned(10, &case).along_z())
}
