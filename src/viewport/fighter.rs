//! Puts the runtime's poses into a scene.

use egui::Color32;
use quillon_runtime::Hand;
use quillon_runtime::internals::stage::Pose;

use super::{Finish, ModelInstance, Scene};

impl Scene {
    /// Adds a character and what it holds. Returns what was added, the body first.
    pub fn add_fighter(&mut self, pose: &Pose) -> &mut [ModelInstance] {
        let first = self.models.len();
        if let Some(kit) = &pose.kit {
            let (model, mut matrices) = (&kit.skeleton.model, Vec::new());
            kit.skeleton.rig.node_matrices(model, &pose.model, &mut matrices);
            let is_hidden = |node: &usize| {
                model.nodes[*node]
                    .name
                    .as_deref()
                    .is_some_and(|name| kit.character.hide.iter().any(|hide| hide == name))
            };
            self.add_posed(model, pose.world_from_model, matrices).hidden =
                (0..model.nodes.len()).filter(is_hidden).collect();
        }
        for (held, world_from_mesh) in [Hand::Main, Hand::Off].into_iter().filter_map(|hand| pose.weapon(hand)) {
            if let Some(model) = &held.weapon.model {
                self.add_posed(model, world_from_mesh, model.rest_matrices()).only_under = held.weapon.node;
            }
        }
        &mut self.models[first..]
    }

    /// Adds a character and what it holds as a see-through silhouette.
    pub fn add_ghost(&mut self, pose: &Pose, color: Color32) {
        self.add_fighter(pose).iter_mut().for_each(|instance| instance.finish = Finish::Ghost(color));
    }
}
