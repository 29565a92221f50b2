//! The playtest's fighters, as the runtime poses them.

use glam::Vec3;
use quillon_runtime::internals::data::{BuiltIn, Family};
use quillon_runtime::internals::stage::Striker;
use quillon_runtime::internals::world::inspect;
use quillon_runtime::{FighterId, Pose};

use super::arena::{Arena, Body};
use crate::app::View;
use crate::viewport::{Finish, Scene};

/// How far towards the dummy the camera looks, at most.
const LEAN_METRES: f32 = 1.0;

pub fn build(view: &View, arena: &Arena, shows_hitboxes: bool) -> Scene {
    let mut scene = Scene::default();
    for fighter in arena.fighters() {
        add_fighter(&mut scene, view, arena, fighter, shows_hitboxes);
    }
    if let Some(post) = arena.dummy_body().filter(|_| arena.dummy().is_none()) {
        add_body(&mut scene, post, view.theme.hues.grey);
    }
    if let Some(player) = arena.player() {
        let Body { feet, height, .. } = arena.body(player);
        let lean = (arena.gap().unwrap_or_default() / 2.0).clamp_length_max(LEAN_METRES);
        let middle = feet + Vec3::new(lean.x, 0.0, lean.y);
        scene.camera.follow = Some(middle);
        scene.focus_on(middle + Vec3::Y * 0.55 * height, 0.62 * height);
        scene.set_subject(&player.kit.id);
    }
    scene
}

fn add_fighter(scene: &mut Scene, view: &View, arena: &Arena, id: FighterId, shows_hitboxes: bool) {
    let (theme, mut pose) = (view.theme, Pose::default());
    let world = &arena.take.run.world;
    let Some(fighter) = inspect::combatant(world, id).filter(|_| world.pose(id, &mut pose)) else { return };
    let pose = pose.as_ref();
    let added = scene.add_fighter(pose);
    if !shows_hitboxes {
        return;
    }
    let is_defended = fighter.is_invincible() || fighter.is_in(BuiltIn::HyperArmor);
    if let Some(body) = added.first_mut().filter(|_| is_defended) {
        body.finish = Finish::Tinted(theme.family_color(Family::Defence).gamma_multiply(0.5));
    }
    if !fighter.is_invincible() {
        add_body(scene, arena.body(fighter), theme.viewport.ghost.gamma_multiply(0.4));
    }
    let Some((montage, time)) = fighter.montage.as_ref().zip(fighter.montage_time(arena.now())) else { return };
    let hitbox = fighter.kit.moves(&fighter.state.choice).mode.hitbox;
    for striker in fighter
        .open_windows(BuiltIn::ComboHitWindow)
        .flat_map(|window| Striker::of_window(&fighter.kit, hitbox, &window.fields))
    {
        let capsule = striker.at(&fighter.kit, montage, time).moved(pose.world_from_fighter);
        scene.capsule(capsule.from, capsule.to, capsule.radius, theme.family_color(Family::Combat));
    }
}

fn add_body(scene: &mut Scene, Body { feet, radius, height }: Body, color: egui::Color32) {
    scene.capsule(feet + Vec3::Y * radius, feet + Vec3::Y * (height - radius).max(radius), radius, color);
}
