//! Clips. The files in `motion/` key the hips, the feet and the weapon's path; the limbs are solved to follow.

mod arms;
mod controls;
mod fingers;
mod limb;
mod script;
mod solve;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::skeleton::Pose;
use controls::Tracks;
use script::Script;

pub const FPS: f32 = 30.0;

pub struct Clip {
    pub name: String,
    /// One for each frame, the first and the last included.
    pub poses: Vec<Pose>,
}

pub fn clips(folder: &Path) -> Result<Vec<Clip>, String> {
    Ok(script::read_folder(folder)?
        .into_iter()
        .map(|script| Clip { poses: bake(&script), name: script.name })
        .collect())
}

fn bake(script: &Script) -> Vec<Pose> {
    let tracks = Tracks::new(script);
    (0..=script.frames).map(|frame| solve::pose(&tracks.at(frame as f32), script.grip)).collect()
}
