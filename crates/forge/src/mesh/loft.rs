//! Shapes drawn as cross-sections along +Y.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::Shape;
use crate::spline::{Ends, Spline};

/// A cross-section: its height, its half width, and the Z of its front and of its back.
pub type Row = [f32; 4];

/// A smooth surface through rows. It closes in a dome at a row of no size.
pub struct Loft {
    // Squares are interpolated because an ellipsoid's are smooth at its poles, and its radii are not.
    half_width_squared: Spline<f32>,
    half_depth_squared: Spline<f32>,
    middle: Spline<f32>,
    bottom: f32,
    top: f32,
    squareness: f32,
}

impl Loft {
    /// A `squareness` of 2 gives ellipses, and more gives rounded boxes.
    pub fn new(squareness: f32, rows: &[Row]) -> Self {
        let spline =
            |of: fn(&Row) -> f32| Spline::new(rows.iter().map(|row| (row[0], of(row))).collect(), Ends::Straight);
        Self {
            half_width_squared: spline(|row| row[1].powi(2)),
            half_depth_squared: spline(|row| ((row[2] - row[3]) / 2.0).powi(2)),
            middle: spline(|row| (row[2] + row[3]) / 2.0),
            bottom: rows[0][0],
            top: rows[rows.len() - 1][0],
            squareness,
        }
    }

    /// The point at height `y`, `degrees` round from the front towards +X.
    pub fn point(&self, degrees: f32, y: f32) -> Vec3 {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let unit = vec2(sin, cos)
            / (sin.abs().powf(self.squareness) + cos.abs().powf(self.squareness)).powf(self.squareness.recip());
        let radius = |squared: &Spline<f32>| squared.at(y).max(0.0).sqrt();
        vec3(
            unit.x * radius(&self.half_width_squared),
            y,
            self.middle.at(y) + unit.y * radius(&self.half_depth_squared),
        )
    }

    /// The whole surface, its rings closer together at the ends, where it curves most.
    pub fn shape(&self, sides: usize, rings: usize) -> Shape {
        let ring = |ring: usize| {
            let y = self.bottom + (self.top - self.bottom) * (1.0 - (PI * ring as f32 / rings as f32).cos()) / 2.0;
            self.ring(sides, |_| if ring == rings { self.top } else { y })
        };
        Shape::from_rings(&(0..=rings).map(ring).collect::<Vec<_>>())
    }

    /// A casing `thickness` proud of the surface, between two hems whose heights vary with the angle.
    pub fn casing(&self, sides: usize, rings: usize, thickness: f32, hems: impl Fn(f32) -> [f32; 2]) -> Shape {
        let ring = |share: f32, inset: f32, lift: f32| {
            let height = |degrees: f32| {
                let [low, high] = hems(degrees);
                low + inset + (high - low - 2.0 * inset) * share
            };
            let lifted =
                |point: Vec3| point + (point - vec3(0.0, point.y, self.middle.at(point.y))).normalize_or_zero() * lift;
            self.ring(sides, height).into_iter().map(lifted).collect::<Vec<_>>()
        };
        let bevel = thickness * 0.6;
        let mut all = vec![ring(0.0, 0.0, -thickness), ring(0.0, 0.0, thickness * 0.5)];
        all.extend((0..=rings).map(|step| ring(step as f32 / rings as f32, bevel, thickness)));
        all.extend([ring(1.0, 0.0, thickness * 0.5), ring(1.0, 0.0, -thickness)]);
        Shape::from_rings(&all)
    }

    fn ring(&self, sides: usize, height: impl Fn(f32) -> f32) -> Vec<Vec3> {
        let angles = (0..sides).map(|side| 360.0 * side as f32 / sides as f32);
        angles.map(|degrees| self.point(degrees, height(degrees))).collect()
    }
}

/// Rows joined by straight lines, for machined things. `outline` is their section, from -1 to 1 in X and Z.
pub fn stack(outline: &[Vec2], rows: &[Row]) -> Shape {
    let ring = |&[y, half_width, front, back]: &Row| {
        outline
            .iter()
            .map(|unit| vec3(unit.x * half_width, y, (front + back + unit.y * (front - back)) / 2.0))
            .collect()
    };
    Shape::from_rings(&rows.iter().map(ring).collect::<Vec<_>>()).creased(38.0)
}

pub fn round(sides: usize) -> Vec<Vec2> {
    (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32)).collect()
}

/// A square with its corners cut off by `chamfer` of its half width.
pub fn boxy(chamfer: f32) -> Vec<Vec2> {
    let corner = [vec2(1.0, 1.0 - chamfer), vec2(1.0 - chamfer, 1.0)];
    [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().flat_map(|turn| corner.map(|point| turn.rotate(point))).collect()
}

pub fn ball(radius: f32, sides: usize) -> Shape {
    let ring = |ring: usize| {
        let (sin, cos) = (TAU * ring as f32 / sides as f32).sin_cos();
        round(sides).iter().map(|unit| vec3(unit.x * sin, -cos, unit.y * sin) * radius).collect()
    };
    Shape::from_rings(&(0..=sides / 2).map(ring).collect::<Vec<_>>())
}

/// A smooth rod through points in the YZ plane, each `[y, z, half width in X, half thickness]`.
pub fn tube(sides: usize, steps_a_span: usize, points: &[[f32; 4]]) -> Shape {
    let keys = points.iter().enumerate().map(|(index, &point)| (index as f32, glam::Vec4::from(point))).collect();
    let path = Spline::new(keys, Ends::Straight);
    let ring = |step: usize| {
        let place = step as f32 / steps_a_span as f32;
        let (here, along) = (path.at(place), path.at(place + 0.02) - path.at(place - 0.02));
        let lean = Quat::from_rotation_x(along.y.atan2(along.x));
        round(sides)
            .iter()
            .map(|unit| vec3(0.0, here.x, here.y) + lean * vec3(unit.x * here.z, 0.0, unit.y * here.w))
            .collect()
    };
    Shape::from_rings(&(0..=(points.len() - 1) * steps_a_span).map(ring).collect::<Vec<_>>())
}
