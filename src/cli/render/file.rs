//! A glTF file on its own, as it is, outside any project.

use std::path::Path;
use std::sync::Arc;

use glam::Mat4;
use quillon_runtime::Time;
use quillon_runtime::internals::model::{Model, Property};
use quillon_runtime::internals::pose::{self, Clip, LocalPose, ModelPose, Rig};
use quillon_runtime::internals::time::clip_length;

use super::Subject;
use crate::cli::{Failure, Outcome};
use crate::viewport::Scene;

/// A file has no frame rate of its own, so it is given a new project's.
const FPS: f64 = 30.0;

pub struct ModelFile {
    name: String,
    model: Arc<Model>,
    rig: Rig,
    /// With its index among the model's clips.
    clip: Option<(usize, Clip)>,
    /// The lowest point at rest: a prop may lie anywhere around its origin.
    ground: f32,
}

impl ModelFile {
    pub fn open(path: &Path, clip: Option<&str>) -> Outcome<Self> {
        let model = Arc::new(load(path)?);
        let rig = Rig::new(&model);
        let index = clip.map(|name| find_clip(&model, name)).transpose()?;
        let clip_name = index.and_then(|index| model.clips[index].name.clone());
        Ok(Self {
            name: clip_name.unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into_owned()),
            clip: index.map(|index| (index, Clip::own(&model, index, &rig))),
            ground: model.bounds(&model.rest_matrices(), None).map_or(0.0, |bounds| bounds.min.y),
            model,
            rig,
        })
    }
}

impl Subject for ModelFile {
    fn title(&self) -> String {
        self.name.clone()
    }

    fn length(&self) -> Time {
        self.clip.as_ref().map_or(Time::ZERO, |(_, clip)| clip_length(clip.duration, FPS))
    }

    fn fps(&self) -> f64 {
        FPS
    }

    fn scene_at(&mut self, time: Time) -> Outcome<Scene> {
        let mut scene = Scene { ground: self.ground, ..Scene::default() };
        let Some((index, clip)) = &self.clip else {
            scene.add_model(&self.model);
            return Ok(scene);
        };
        let seconds = time.seconds() as f32;
        let (mut local, mut posed, mut matrices) = (LocalPose::default(), ModelPose::default(), Vec::new());
        pose::sample(clip, seconds, &mut local);
        pose::local_to_model(&self.rig, &local, &mut posed);
        self.rig.node_matrices(&self.model, &posed, &mut matrices);

        let morphs =
            self.model.clips[*index].channels.iter().filter(|channel| channel.property == Property::MorphWeights);
        scene.add_posed(&self.model, Mat4::IDENTITY, matrices).morph_weights =
            morphs.map(|channel| (channel.node, channel.weights_at(seconds))).collect();
        Ok(scene)
    }
}

fn load(path: &Path) -> Outcome<Model> {
    let folder = quillon_runtime::internals::source::Folder(".".into());
    Model::load(&path.to_string_lossy(), &folder).map_err(Failure::data)
}

fn find_clip(model: &Model, name: &str) -> Outcome<usize> {
    let by_index = || name.strip_prefix('#')?.parse().ok().filter(|index| *index < model.clips.len());
    let by_name = model.clips.iter().position(|clip| clip.name.as_deref() == Some(name));
    by_name.or_else(by_index).ok_or_else(|| Failure::usage(format!("there is no clip `{name}`")))
}
