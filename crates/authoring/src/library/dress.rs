//! Dress makes weapons of a folder's meshes; Classify names the kind of those that have none.

use std::collections::HashSet;
use std::io;

use quillon_runtime::Name;
use quillon_runtime::internals::data::schema::Choices;
use quillon_runtime::internals::data::schema::MODEL_EXTENSIONS;
use quillon_runtime::internals::data::{AssetId, AssetKind, Settings, WeaponFile, WeaponKind, key_path};
use quillon_runtime::internals::hold::{Anatomy, Item, Side, SocketSource, classify, weapon_names};
use quillon_runtime::internals::model::Model;
use quillon_runtime::internals::pose::Rig;
use quillon_runtime::internals::project::Project;
use quillon_runtime::internals::source::{self, Source};
use rayon::prelude::*;

use super::describe::{Description, describe_weapon, evidence};
use super::presentations::{Pack, Wearer, has_extension};
use super::size::project_stature;
use crate::fitting::weapons;
use crate::names::free_name_among;
use crate::{Edit, Plan, Progress, Value, table};

/// `folder` is spelt as the project spells paths.
pub fn dress(project: &Project, files: &dyn Source, folder: &str, progress: &Progress) -> io::Result<Plan> {
    let mut listed = files.list(folder)?;
    listed.sort();
    let pack = Pack { project, paths: &listed };
    let is_weapon = |path: &&String| has_extension(path, MODEL_EXTENSIONS) && !pack.is_effect_mesh(path);
    let paths: Vec<_> = listed.iter().filter(is_weapon).cloned().collect();
    let used = used_files(project);
    let (dressed, bare): (Vec<_>, Vec<_>) = paths.iter().partition(|path| used.contains(&path.to_lowercase()));
    progress.expect(bare.len());
    let (stature, settings) = (project_stature(project), &project.config().settings);
    let describe = |path: &&String| {
        let described = (!progress.is_cancelled()).then(|| describe(path, files, stature, settings));
        progress.step();
        described
    };
    let described: Vec<_> = bare.par_iter().map(describe).collect();

    let (mut plan, mut planned) = (Plan::new("Dress"), Vec::new());
    for (path, described) in bare.into_iter().zip(described) {
        match described {
            Some(Ok(Description { file, note })) => {
                let name = free_name_among(project, AssetKind::Weapon, &source::stem(path).to_lowercase(), &planned);
                let id = AssetId::new(AssetKind::Weapon, &name);
                let kind = file.get("kind").and_then(Value::as_text).and_then(WeaponKind::parse);
                let presentation = kind.and_then(|kind| add_presentation(&mut plan, &pack, &name, path, kind));
                let file = file.with_some("presentation", presentation);
                plan.add(id.clone(), format!("create from {path}"), note, Edit::default().create(id, file));
                planned.push(name);
            }
            Some(Err(why)) => plan.notes.push(why),
            None => {}
        }
    }
    for weapon in project.weapons.iter().filter(|weapon| weapon.document.tree.get("presentation").is_none()) {
        if let Some(path) =
            weapon.file.mesh.as_deref().filter(|mesh| paths.iter().any(|path| path.eq_ignore_ascii_case(mesh)))
            && let Some(kind) = weapon.resolved.as_ref().map(|weapon| weapon.item.kind)
            && let Some(name) = add_presentation(&mut plan, &pack, weapon.id(), path, kind)
        {
            let (id, change) = (&weapon.document.id, format!("set presentation to {name}"));
            plan.add(id.clone(), change, "", Edit::default().set(id.at(key_path!["presentation"]), name));
        }
    }
    plan.notes.extend(dressed.iter().map(|path| format!("{path} is already in use.")));
    plan.notes.extend(paths.is_empty().then(|| format!("There is no .glb or .gltf file in {folder}.")));
    Ok(plan)
}

/// Plans a presentation for the weapon with the mesh at `path`, if the folder has parts for one, and returns its id.
fn add_presentation(plan: &mut Plan, pack: &Pack, weapon: &str, path: &str, kind: WeaponKind) -> Option<Name> {
    // The project's own presentation for the whole kind is something that a person set.
    if pack.project.presentations.get(kind.name()).is_some() {
        return None;
    }
    let (file, parts) = pack.presentation(Wearer { name: source::stem(path), kind })?;
    let planned = plan.rows.iter().filter(|row| row.asset.kind == AssetKind::Presentation);
    let planned: Vec<_> = planned.map(|row| row.asset.name.clone()).collect();
    let name = free_name_among(pack.project, AssetKind::Presentation, &format!("{weapon}_effects"), &planned);
    let id = AssetId::new(AssetKind::Presentation, &name);
    plan.add(id.clone(), format!("create from the built-in {kind}"), parts, Edit::default().create(id, file));
    Some(name)
}

/// Read from the files' text, so that a weapon which fails to load still counts.
fn used_files(project: &Project) -> HashSet<String> {
    let named = |kind, key| {
        let documents = project.assets(kind).filter_map(|id| project.document(id));
        documents.filter_map(move |document| Some(source::join("", document.tree.get(key)?.text()?).to_lowercase()))
    };
    named(AssetKind::Weapon, "mesh").chain(named(AssetKind::Skeleton, "source")).collect()
}

fn describe(path: &str, files: &dyn Source, stature: f32, settings: &Settings) -> Result<Description, String> {
    let model = Model::load(path, files).map_err(|error| error.to_string())?;
    if !model.skins.is_empty() && Anatomy::detect(&model, &Rig::new(&model), &[], settings).hand(Side::Right).is_some()
    {
        let name = classify(&weapon_names(path, &model, None)[..1], None, settings);
        // A rigged bow has a pair of limbs too.
        if !name.by_name {
            return Err(format!("{path} is a character, not a weapon."));
        }
    }
    let mut weapon =
        describe_weapon(path, &model, stature, settings).ok_or_else(|| format!("{path} has no triangles."))?;
    let kind = weapon.file.get("kind").and_then(Value::as_text).and_then(WeaponKind::parse);
    if kind.is_some_and(|kind| kind.is_ranged() && kind != WeaponKind::Thrown) {
        let item = Item::new("", &WeaponFile { kind, ..WeaponFile::default() }, Some(&model), settings, None);
        match item.socket(Item::MUZZLE).filter(|muzzle| muzzle.source == SocketSource::Measured) {
            Some(muzzle) => {
                weapon.file = weapon
                    .file
                    .with("sockets", table! { Item::MUZZLE => table! { "translation" => muzzle.translation } });
                weapon.note += "; muzzle by its shape";
            }
            None => weapon.note += "; muzzle from a node",
        }
    }
    Ok(weapon)
}

/// Writes the kind of each weapon whose file gives none.
pub fn classify_weapons(project: &Project, progress: &Progress) -> Plan {
    let mut plan = Plan::new("Classify weapons");
    let is_stated = |id: &AssetId| project.document(id).is_some_and(|document| document.tree.get("kind").is_some());
    let weapons = weapons(project).map(|weapon| (AssetId::new(AssetKind::Weapon, &weapon.id), weapon));
    let (stated, open): (Vec<_>, Vec<_>) = weapons.partition(|(id, _)| is_stated(id));
    progress.expect(open.len());
    for (id, weapon) in open.into_iter().take_while(|_| !progress.is_cancelled()) {
        let what = weapon.item.classification;
        let edit = Edit::default().set(id.at(key_path!["kind"]), weapon.item.kind.to_string());
        plan.add(id, format!("set kind to {}", weapon.item.kind), what.map_or("", evidence), edit);
        progress.step();
    }
    plan.notes
        .extend((!stated.is_empty()).then(|| format!("Weapons that have a kind, and keep it: {}.", stated.len())));
    plan
}

#[cfg(test)]
mod tests {
    use quillon_runtime::internals::source::Folder;

    use super::*;
    use crate::fitting::models;
    use crate::fixture::Fixture;

    #[test]
    fn dress_makes_weapons_only_of_meshes_that_have_none() {
        let fixture = Fixture::new()
            .with("art/pack/Katana.glb", models::sword(100.0))
            .with("art/pack/old/katana.glb", models::sword(1.0))
            .with("art/pack/villager.glb", models::humanoid(&[]))
            .with("art/pack/broken.glb", "not a model")
            .with("weapons/mine.toml", "mesh = 'art\\sword.glb'\nkind = 'Staff'\n");
        let mut workbench = fixture.workbench();
        let files = Folder(fixture.root().into());
        let plan = dress(workbench.project(), &files, "art", &Progress::default()).unwrap();
        assert_eq!(plan.rows.iter().map(|row| row.asset.name.as_str()).collect::<Vec<_>>(), ["katana", "katana_2"]);
        assert_eq!(plan.notes.len(), 4, "{:?}", plan.notes);
        workbench.apply(plan.edit).unwrap();
        assert_eq!(workbench.project().weapon("katana").unwrap().item.scale, 0.01);
        assert!(dress(workbench.project(), &files, "art", &Progress::default()).unwrap().rows.is_empty());
    }

    #[test]
    fn classify_keeps_a_kind_that_is_set() {
        let fixture = Fixture::new()
            .with("weapons/mine.toml", "mesh = 'art/sword.glb'\nkind = 'Staff'\n")
            .with("weapons/colt.toml", "mesh = 'art/sword.glb'\n");
        let plan = classify_weapons(&fixture.project(), &Progress::default());
        assert_eq!(plan.rows.iter().map(|row| row.change.as_str()).collect::<Vec<_>>(), ["set kind to Pistol"]);
    }
}
