//! Plays another file's clip on a rig with the same bones.
//!
//! Bones are taken to point the same way in both files, as they do in exports of one skeleton. All else may differ:
//! the units, the transform of the armature, the bones in between, and the body's size and proportions.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use glam::{Affine3A, Mat4, Quat, Vec3};

use super::bake::{Binding, bake, moves};
use super::{Clip, Rig, names};
use crate::model::{Model, ModelClip, Property, Transform};

/// Two bones are alike if their lengths differ by less than this share, once the bodies are scaled to one size.
const ALIKE: f32 = 0.02;

pub fn retarget(model: &Model, clip: &ModelClip, target: &Rig) -> Clip {
    let source = Rig::new(model);
    let fit = Fit::new(&source, target, driven_pairs(model, &source, target));
    let bindings: Vec<_> = (0..source.len()).map(|joint| fit.binding(joint)).collect();

    // Exporters leave out the channels of a bone that stays as its own file has it, which may not be this rig's rest.
    let mut held = target.rest().clone();
    for (joint, binding) in bindings.iter().enumerate().filter_map(|(joint, binding)| Some((joint, (*binding)?))) {
        let rest = source.rest().get(joint);
        let (translation, rotation) = (binding.translation.transform_point3(rest.translation), rest.rotation);
        held.set(
            binding.joint,
            Transform { translation, rotation: binding.rotation * rotation, ..held.get(binding.joint) },
        );
    }

    let binding = |node| bindings[source.joint_of_node(node)?];
    let moving = clip.channels.iter().filter(|channel| channel.property != Property::MorphWeights && moves(channel));
    let unbound: BTreeSet<_> = moving.map(|channel| channel.node).filter(|&node| binding(node).is_none()).collect();
    let name = |node: usize| model.nodes[node].name.clone().unwrap_or_else(|| format!("node {node}"));
    Clip { unbound: unbound.into_iter().map(name).collect(), ..bake(clip, held, binding) }
}

/// The pairs by name, less the armature objects that stand still: those belong to their files, not to the motion.
fn driven_pairs(model: &Model, source: &Rig, target: &Rig) -> Vec<Option<usize>> {
    let channels = model.clips.iter().flat_map(|clip| &clip.channels);
    let moved: BTreeSet<_> = channels.filter(|channel| moves(channel)).map(|channel| channel.node).collect();
    let has_skin = (0..target.len()).any(|joint| target.is_skinned(joint));
    let mut pairs = names::pair(source, target);
    for (joint, pair) in pairs.iter_mut().enumerate() {
        let is_bone = |other: usize| if has_skin { target.is_skinned(other) } else { target.parent(other).is_some() };
        *pair = pair.filter(|&other| is_bone(other) || moved.contains(&source.node(joint)));
    }
    pairs
}

/// How one rig lies against another.
struct Fit<'a> {
    source: &'a Rig,
    target: &'a Rig,
    pairs: Vec<Option<usize>>,
    /// For each paired joint, the nearest pair above it in both rigs.
    anchors: Vec<Option<(usize, usize)>>,
    /// The target's size over the source's, in model space.
    size: f32,
    /// Whether the bodies differ in nothing but size.
    is_same_build: bool,
    /// A half turn, if the two face opposite ways.
    facing: Quat,
}

impl<'a> Fit<'a> {
    fn new(source: &'a Rig, target: &'a Rig, pairs: Vec<Option<usize>>) -> Self {
        let mut anchors: Vec<Option<(usize, usize)>> = Vec::with_capacity(source.len());
        for joint in 0..source.len() {
            let above =
                source.parent(joint).and_then(|parent| pairs[parent].map(|to| (parent, to)).or(anchors[parent]));
            anchors.push(above.filter(|&(_, to)| pairs[joint].is_none_or(|other| target.is_ancestor(to, other))));
        }
        let length = |rig: &Rig, from, to| rig.rest_model().position(from).distance(rig.rest_model().position(to));
        let ratio = |joint: usize| {
            let (source_anchor, target_anchor) = anchors[joint]?;
            Some(length(target, target_anchor, pairs[joint]?) / length(source, source_anchor, joint))
        };
        let mut ratios: Vec<f32> = (0..source.len()).filter_map(ratio).filter(|ratio| ratio.is_normal()).collect();
        ratios.sort_by(f32::total_cmp);
        let size = ratios.get(ratios.len() / 2).copied().unwrap_or(1.0);
        let alike = ratios.iter().filter(|&&ratio| (ratio / size - 1.0).abs() < ALIKE).count();

        let top = pairs.iter().enumerate().find_map(|(joint, pair)| Some((joint, (*pair)?)));
        let facing = top.map_or(Quat::IDENTITY, |(from, to)| {
            let turn = rigid(target.rest_model().matrix(to)).rotation
                * rigid(source.rest_model().matrix(from)).rotation.inverse();
            if turn.y.abs() > 0.95 { Quat::from_rotation_y(PI) } else { Quat::IDENTITY }
        });
        Self { source, target, pairs, anchors, size, is_same_build: alike * 10 >= ratios.len() * 9, facing }
    }

    fn binding(&self, joint: usize) -> Option<Binding> {
        let other = self.pairs[joint]?;
        let (source_pose, target_pose) = (self.source.rest_model(), self.target.rest_model());
        let source_parent = rigid(*self.source.parent_matrix(source_pose, joint));
        let target_parent = rigid(*self.target.parent_matrix(target_pose, other));
        let (source_anchor, target_anchor) = match self.anchors[joint] {
            Some((from, to)) => (rigid(source_pose.matrix(from)), rigid(target_pose.matrix(to))),
            None => (Transform::IDENTITY, Transform { rotation: self.facing, ..Transform::IDENTITY }),
        };

        // The source's model space is laid over the target's, so that the anchors meet and the sizes agree.
        let turn = target_anchor.rotation * source_anchor.rotation.inverse();
        let target_from_source =
            Affine3A::from_scale_rotation_translation(Vec3::splat(self.size), turn, target_anchor.translation)
                * Affine3A::from_translation(-source_anchor.translation);
        let mut translation = affine(target_parent).inverse() * target_from_source * affine(source_parent);
        let (source_rest, target_rest) = (self.source.rest().get(joint), self.target.rest().get(other));
        if !self.is_same_build {
            // The target keeps its own bone lengths, and takes only the movement away from rest.
            translation.translation +=
                glam::Vec3A::from(target_rest.translation - translation.transform_point3(source_rest.translation));
        }
        let rotation = (target_parent.rotation.inverse() * turn * source_parent.rotation).normalize();
        let scale = target_rest.scale / source_rest.scale;
        let is_sound = translation.is_finite() && rotation.is_finite() && scale.is_finite();
        Some(if is_sound { Binding { joint: other, translation, rotation, scale } } else { Binding::direct(other) })
    }
}

/// A matrix without its mirror, so that a mirrored rig plays the mirror image of the clip.
fn rigid(matrix: Mat4) -> Transform {
    let mirror = Vec3::new(if matrix.determinant() < 0.0 { -1.0 } else { 1.0 }, 1.0, 1.0);
    Transform::from_matrix(Mat4::from_scale(mirror) * matrix)
}

fn affine(transform: Transform) -> Affine3A {
    Affine3A::from_scale_rotation_translation(transform.scale, transform.rotation, transform.translation)
}
