//! Raised panels that follow a curved surface.

use glam::{Vec2, Vec3};

use super::Shape;

/// Each ring's size beside the outline's, and its height beside the plate's.
const RINGS: [(f32, f32); 7] = [(1.0, -1.0), (1.0, 0.5), (0.94, 1.0), (0.75, 1.0), (0.5, 1.0), (0.25, 1.0), (0.0, 1.0)];

/// A plate on `surface`, which takes degrees and a height. `outline` is in those terms, and its corners are rounded.
pub fn plate(surface: impl Fn(f32, f32) -> Vec3, thickness: f32, outline: &[[f32; 2]]) -> Shape {
    let corners: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
    let outline = cut_corners(&cut_corners(&cut_corners(&corners, 0.16), 0.25), 0.25);
    let centre = corners.iter().sum::<Vec2>() / corners.len() as f32;
    let lifted = |at: Vec2, height: f32| {
        let around = surface(at.x + 1.0, at.y) - surface(at.x - 1.0, at.y);
        let up = surface(at.x, at.y + 0.002) - surface(at.x, at.y - 0.002);
        surface(at.x, at.y) + around.cross(up).normalize_or_zero() * height
    };
    let ring = |(size, height): (f32, f32)| {
        outline.iter().map(|&at| lifted(centre.lerp(at, size), height * thickness)).collect()
    };
    Shape::from_rings(&RINGS.map(ring))
}

fn cut_corners(outline: &[Vec2], share: f32) -> Vec<Vec2> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.flat_map(|(&from, &to)| [from.lerp(to, share), from.lerp(to, 1.0 - share)]).collect()
}
