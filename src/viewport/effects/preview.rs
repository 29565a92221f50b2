//! One attack, ready to be shown at any moment: against a post, if it has a target.

use glam::{Mat4, Vec3};
use quillon_runtime::internals::data::{BuiltIn, Style};
use quillon_runtime::internals::present::{Post, Rehearsal, Script, blade};
use quillon_runtime::{Hand, Name, Time};

use super::{Reel, target};
use crate::viewport::{Bounds, Scene};

/// How far away the post stands from someone who shoots, in metres.
const FIRING_RANGE: f32 = 3.6;
/// How long after its last cue an attack is still worth watching, in seconds.
const AFTERMATH: f64 = 0.7;

pub struct Preview {
    pub rehearsal: Rehearsal,
    pub reel: Reel,
    /// Holds the whole attack.
    pub bounds: Option<Bounds>,
}

impl Preview {
    /// With a `surface`, a post of it is put where the attack will strike it.
    pub fn new(script: Script, surface: Option<&str>) -> Self {
        let target = surface.map(|surface| Post {
            feet: place_for_post(&script),
            radius: target::RADIUS,
            height: target::HEIGHT,
            surface: Name::from(surface),
        });
        let rehearsal = Rehearsal::new(Script { target, ..script });
        let preview = Self { reel: Reel::of(&rehearsal), rehearsal, bounds: None };
        Self { bounds: preview.measure(), ..preview }
    }

    /// Until the montage is over and the last sparks are out.
    pub fn length(&self) -> Time {
        let last_cue = self.rehearsal.cues.last().map_or(Time::ZERO, |(time, _)| *time);
        let montage = self.rehearsal.script.montage.as_ref().map_or(Time::ZERO, |montage| montage.length);
        montage.max(last_cue.min(montage + Time::from_seconds(10.0)) + Time::from_seconds(AFTERMATH))
    }

    /// The fighter and the post at `time`, for the reel to draw on.
    pub fn stage(&self, time: Time) -> Scene {
        let mut scene = Scene::default();
        scene.add_fighter(&self.rehearsal.pose(time));
        if let Some(post) = &self.rehearsal.script.target {
            scene.add_model(target::post(&post.surface)).world_from_model = Mat4::from_translation(post.feet);
        }
        scene
    }

    fn measure(&self) -> Option<Bounds> {
        let (script, length) = (&self.rehearsal.script, self.length().seconds());
        let (radius, height) = script.kit.size();
        let poses = (0..12_u8).map(|step| self.rehearsal.pose(Time::from_seconds(length * f64::from(step) / 12.0)));
        let fighter = poses.flat_map(|pose| {
            let feet = pose.world_from_fighter.w_axis.truncate();
            [feet - Vec3::Z * radius - Vec3::Y * 0.1, feet + Vec3::Y * height, blade(&script.kit, &pose, Hand::Main)[1]]
        });
        let post = script
            .target
            .iter()
            .flat_map(|post| [post.feet + Vec3::Z * post.radius, post.feet + Vec3::Y * post.height]);
        Bounds::around(fighter.chain(post).chain(self.reel.flight_paths(1.5)))
    }
}

/// Where a blade passes furthest ahead; at a distance, for a shot or a cast.
fn place_for_post(script: &Script) -> Vec3 {
    let reached = script.montage.as_deref().and_then(|montage| {
        let window = montage.notifies.iter().find(|notify| notify.is(BuiltIn::ComboHitWindow))?;
        let points = script.sweep(montage, window).map(|(_, [_, capsule])| capsule.from.lerp(capsule.to, 0.8));
        points.filter(|point| point.y < target::HEIGHT - target::RADIUS).max_by(|a, b| a.z.total_cmp(&b.z))
    });
    let untargeted = Rehearsal::new(script.clone());
    let is_melee = untargeted.presentation().is_none_or(|presentation| presentation.file.style == Style::Melee);
    let arms_length = Vec3::Z * script.kit.size().1 * 0.55;
    reached
        .or(is_melee.then_some(arms_length))
        .map_or(Vec3::Z * FIRING_RANGE, |at| at.with_y(0.0) + Vec3::Z * target::RADIUS * 0.7)
}
