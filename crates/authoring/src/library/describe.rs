//! What to write in the file of a weapon or a character that is being brought in.

use quillon_runtime::internals::data::{Settings, WeaponKind};
use quillon_runtime::internals::hold::{
    Anatomy, Classification, HandEvidence, Side, WeaponMesh, classify, weapon_names,
};
use quillon_runtime::internals::model::Model;
use quillon_runtime::internals::pose::Rig;

use super::size;
use crate::{Value, table};

/// A new file, and what a person should know about it.
pub struct Description {
    pub file: Value,
    pub note: String,
}

/// The weapon in the glTF at `path`, sized for a wielder of that [`stature`](super::stature).
///
/// `None` if it has no triangles.
pub fn describe_weapon(path: &str, model: &Model, stature: f32, settings: &Settings) -> Option<Description> {
    let mesh = WeaponMesh::new(model, None)?;
    let what = classify(&weapon_names(path, model, None), Some(&mesh), settings);
    let shape = mesh.measure(what.kind, None);
    let (hold, scale) = size::judge(what, &shape, stature, settings);
    let file = table! { "mesh" => path, "kind" => what.kind.to_string(), "hold" => hold.to_string() };
    let mut note = format!("{} {}, held as {hold}", what.kind, evidence(what));
    if scale != 1.0 {
        note += &format!("; scaled from {:.2} m to {:.2} m", shape.length, shape.length * scale);
    }
    Some(Description { file: file.with_some("scale", (scale != 1.0).then_some(scale)), note })
}

pub(super) fn evidence(what: Classification) -> &'static str {
    if what.by_name { "by its name" } else { "by its shape" }
}

/// The character whose body is `model`, with its stature.
pub fn describe_character(skeleton: &str, model: &Model, settings: &Settings) -> (Description, f32) {
    let rig = Rig::new(model);
    let anatomy = Anatomy::detect(model, &rig, &[], settings);
    let scale = match anatomy.height {
        900.0.. => 0.001,
        30.0.. => 0.01,
        0.002..0.05 => 100.0,
        _ => 1.0_f32,
    };
    let hide = held_weapons(model, &rig, &anatomy, settings);
    let missing = Side::BOTH.into_iter().filter(|&side| anatomy.hand(side).is_none());
    let mut notes: Vec<_> =
        missing.map(|side| format!("no {} was found: pick it in the Bones tab", side.hand_role())).collect();
    notes.extend(
        (scale != 1.0).then(|| format!("scaled from {:.2} m to {:.2} m", anatomy.height, anatomy.height * scale)),
    );
    notes.extend((anatomy.turn() != 0.0).then(|| format!("turned {}° to face +Z", anatomy.turn())));
    notes.extend((!hide.is_empty()).then(|| format!("hides the weapons in its hands: {}", hide.join(", "))));
    let file = table! { "skeleton" => skeleton }
        .with_some("scale", (scale != 1.0).then_some(scale))
        .with_some("turn", (anatomy.turn() != 0.0).then(|| anatomy.turn() as i32))
        .with_some("hide", (!hide.is_empty()).then_some(hide));
    (Description { file, note: notes.join("; ") }, size::stature(&anatomy, scale))
}

/// The meshes that hang from a weapon slot, or that an arm carries and are named as weapons.
pub fn held_weapons<'a>(model: &'a Model, rig: &Rig, anatomy: &Anatomy, settings: &Settings) -> Vec<&'a str> {
    let below = |node: usize, joint: usize| {
        std::iter::successors(model.nodes[node].parent, |&node| model.nodes[node].parent)
            .any(|above| above == rig.node(joint))
    };
    let is_held = |node: usize, name: &str| {
        let what = classify(&[name], None, settings);
        let named = what.by_name && what.kind != WeaponKind::Fist;
        Side::BOTH.into_iter().filter_map(|side| Some((side, anatomy.hand(side)?))).any(|(side, hand)| {
            let arm = anatomy.joint(side.arm_roles()[1]).unwrap_or(hand.joint);
            hand.evidence == HandEvidence::WeaponSlot && below(node, hand.anchor) || named && below(node, arm)
        })
    };
    let meshes = model.walk(None).filter(|&node| model.nodes[node].mesh.is_some());
    meshes.filter_map(|node| model.nodes[node].name.as_deref().filter(|name| is_held(node, name))).collect()
}
