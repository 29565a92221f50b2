//! The two characters: one body of hard casings over a soft core, in two finishes.

mod head;
mod limbs;
mod torso;

use glam::Vec3;

use crate::mesh::{Material, Mesh};
use crate::skeleton::Side;

struct Finish {
    casing: Material,
    core: Material,
    accent: Material,
}

pub fn mannequin() -> Mesh {
    let finish = Finish {
        casing: Material::new("Porcelain", 0xE4E1DA, 0.0, 0.42),
        core: Material::new("Graphite", 0x3A3F4A, 0.1, 0.6),
        accent: Material::new("Azure", 0x1F8FD6, 0.1, 0.35),
    };
    let light = Material::glowing("Light", 0x6FDCFF);
    let mut mesh = body(&finish);
    torso::add_emblem(&mut mesh, &finish, light);
    head::add_visor(&mut mesh, &finish, light);
    mesh
}

pub fn dummy() -> Mesh {
    let finish = Finish {
        casing: Material::new("Beech", 0xC9985F, 0.0, 0.7),
        core: Material::new("Leather", 0x54392A, 0.0, 0.8),
        accent: Material::new("Red paint", 0xBF3A30, 0.0, 0.6),
    };
    let mut mesh = body(&finish);
    torso::add_targets(&mut mesh, &finish, Material::new("White paint", 0xF0E8D8, 0.0, 0.6));
    head::add_carved_face(&mut mesh, &finish);
    mesh
}

fn body(finish: &Finish) -> Mesh {
    let mut mesh = Mesh::default();
    torso::add(&mut mesh, finish);
    for side in Side::BOTH {
        limbs::add(&mut mesh, finish, side);
    }
    mesh
}

/// 1 at `centre`, falling smoothly to about a third at `spread` from it. Sculpting is sums of these.
fn swell(point: Vec3, centre: [f32; 3], spread: [f32; 3]) -> f32 {
    let folded = point.with_x(point.x.abs());
    (-((folded - Vec3::from(centre)) / Vec3::from(spread)).length_squared()).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mannequin_stands_on_the_ground_and_is_1_8_metres_tall() {
        let mesh = mannequin();
        let heights = || mesh.primitives.iter().flat_map(|primitive| &primitive.positions).map(|position| position.y);
        assert!(heights().fold(f32::MAX, f32::min).abs() < 0.005);
        assert!((heights().fold(f32::MIN, f32::max) - 1.8).abs() < 0.01);
    }
}
