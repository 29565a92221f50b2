//! The joints of a model, in the order in which poses hold them.

use std::ops::Range;

use glam::Mat4;

use super::quad::LANES;
use super::{LocalPose, ModelPose, local_to_model};
use crate::model::{Model, Property};

/// Every node that can matter to a pose: all but the meshes that only ride on their parents.
///
/// Joints are numbered depth first, so a parent comes before its children and a subtree is a range.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    joints: Vec<Joint>,
    joint_of_node: Vec<Option<usize>>,
    /// For each quad, where its joints' parents are in a [`ModelPose`].
    pub(super) parent_slots: Vec<[u32; LANES]>,
    rest: LocalPose,
    rest_model: ModelPose,
}

#[derive(Clone, Debug)]
struct Joint {
    name: String,
    node: usize,
    parent: Option<usize>,
    subtree_end: usize,
    is_skinned: bool,
}

impl Rig {
    pub fn new(model: &Model) -> Self {
        let (mut is_skinned, mut is_animated) = (vec![false; model.nodes.len()], vec![false; model.nodes.len()]);
        model.skins.iter().flat_map(|skin| &skin.joints).for_each(|&node| is_skinned[node] = true);
        for channel in model.clips.iter().flat_map(|clip| &clip.channels) {
            is_animated[channel.node] |= channel.property != Property::MorphWeights;
        }

        let mut rig = Self { joint_of_node: vec![None; model.nodes.len()], ..Self::default() };
        for index in model.walk(None) {
            let node = &model.nodes[index];
            // In a model with no skin, the meshes are the limbs.
            let only_rides = node.mesh.is_some() && node.children.is_empty() && !model.skins.is_empty();
            if !only_rides || is_skinned[index] || is_animated[index] {
                rig.joint_of_node[index] = Some(rig.joints.len());
                rig.joints.push(Joint {
                    name: node.name.clone().unwrap_or_default(),
                    node: index,
                    parent: node.parent.and_then(|parent| rig.joint_of_node[parent]),
                    subtree_end: rig.joints.len() + 1,
                    is_skinned: is_skinned[index],
                });
            }
        }
        rig.link(model);
        rig
    }

    fn link(&mut self, model: &Model) {
        self.parent_slots = vec![[0; LANES]; self.len().div_ceil(LANES)];
        self.rest = LocalPose::identity(self.len());
        for joint in (0..self.len()).rev() {
            let Joint { node, parent, subtree_end, .. } = self.joints[joint];
            self.rest.set(joint, model.nodes[node].rest);
            if let Some(parent) = parent {
                self.parent_slots.as_flattened_mut()[joint] = parent as u32 + 1;
                self.joints[parent].subtree_end = self.joints[parent].subtree_end.max(subtree_end);
            }
        }
        let mut rest_model = ModelPose::default();
        local_to_model(self, &self.rest, &mut rest_model);
        self.rest_model = rest_model;
    }

    pub fn len(&self) -> usize {
        self.joints.len()
    }

    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.joints[joint].parent
    }

    pub fn children(&self, joint: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| self.subtree(joint).contains(&child).then_some(child);
        std::iter::successors(inside(joint + 1), move |&child| inside(self.subtree(child).end))
    }

    /// `joint` and all below it.
    pub fn subtree(&self, joint: usize) -> Range<usize> {
        joint..self.joints[joint].subtree_end
    }

    /// Whether `joint` is below `ancestor`. No joint is its own ancestor.
    pub fn is_ancestor(&self, ancestor: usize, joint: usize) -> bool {
        ancestor != joint && self.subtree(ancestor).contains(&joint)
    }

    /// Empty for a node that has none.
    pub fn name(&self, joint: usize) -> &str {
        &self.joints[joint].name
    }

    /// The joint called `name`. Of several, the first that a skin uses, else the first.
    pub fn find(&self, name: &str) -> Option<usize> {
        let named = (0..self.len()).filter(|&joint| !name.is_empty() && self.name(joint) == name);
        named.min_by_key(|&joint| !self.is_skinned(joint))
    }

    /// Whether a skin lists it, which sets a bone apart from an armature object or a marker.
    pub fn is_skinned(&self, joint: usize) -> bool {
        self.joints[joint].is_skinned
    }

    pub fn node(&self, joint: usize) -> usize {
        self.joints[joint].node
    }

    pub fn joint_of_node(&self, node: usize) -> Option<usize> {
        self.joint_of_node.get(node).copied().flatten()
    }

    pub fn rest(&self) -> &LocalPose {
        &self.rest
    }

    pub fn rest_model(&self) -> &ModelPose {
        &self.rest_model
    }

    /// The matrix of every node of `model`, the one that this rig was made from.
    pub fn node_matrices(&self, model: &Model, pose: &ModelPose, matrices: &mut Vec<Mat4>) {
        matrices.clear();
        matrices.extend(model.nodes.iter().zip(&self.joint_of_node).map(|(node, joint)| match *joint {
            Some(joint) => pose.matrix(joint),
            None => {
                let parent = node.parent.and_then(|parent| self.joint_of_node[parent]);
                parent.map_or(Mat4::IDENTITY, |parent| pose.matrix(parent)) * node.rest.matrix()
            }
        }));
    }

    /// The matrix of `joint`'s parent in `pose`; the identity for a root.
    #[inline]
    pub(super) fn parent_matrix<'a>(&self, pose: &'a ModelPose, joint: usize) -> &'a Mat4 {
        &pose.slots[self.parent_slots.as_flattened()[joint] as usize]
    }
}
