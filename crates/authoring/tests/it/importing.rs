//! Importing characters, weapons and clips.

use glam::{Mat4, Vec3};
use quillon_authoring::fixture::Fixture;
use quillon_authoring::import::{self, ImportError, Options, Role};
use quillon_authoring::{Plan, Progress};
use quillon_runtime::internals::model::fixture::{Gltf, humanoid, humanoid_in, sword};

fn import_as(fixture: &Fixture, treat_as: Option<Role>, paths: &[&str]) -> Result<Plan, ImportError> {
    let mut workbench = fixture.workbench();
    let files: Vec<_> = paths.iter().map(|path| fixture.root().join(path)).collect();
    let plan = import::plan(
        workbench.project(),
        workbench.root(),
        &files,
        &Options { treat_as, ..Options::default() },
        &Progress::default(),
    )?;
    workbench.apply(plan.edit.clone()).unwrap();
    workbench.save().unwrap();
    assert_eq!(workbench.findings(), []);
    Ok(plan)
}

fn import(fixture: &Fixture, paths: &[&str]) -> Result<Plan, ImportError> {
    import_as(fixture, None, paths)
}

/// One clip under the name that every such export has.
fn export(mut gltf: Gltf, with_skin: bool) -> Vec<u8> {
    gltf.json["animations"].as_array_mut().unwrap().truncate(1);
    gltf.json["animations"][0]["name"] = "mixamo.com".into();
    if !with_skin {
        *gltf.json["nodes"].as_array_mut().unwrap().last_mut().unwrap() = serde_json::json!({});
    }
    gltf.glb()
}

#[test]
fn a_character_gets_a_skeleton_its_turn_and_its_animation_set() {
    let mut facing_away = humanoid();
    facing_away.json["nodes"][0]["matrix"] = Mat4::from_rotation_y(std::f32::consts::PI).to_cols_array().into();
    let fixture = Fixture::new().with("art/Dark Knight.glb", facing_away.glb());
    import(&fixture, &["art/Dark Knight.glb"]).unwrap();
    assert_eq!(fixture.text("skeletons/dark knight.toml"), "source = \"art/Dark Knight.glb\"\n");
    let character = "skeleton = \"dark knight\"\nturn = 180\nanimations = { idle = \"idle\", walk = \"walk\" }\n";
    assert_eq!(fixture.text("characters/dark knight.toml"), character);
}

#[test]
fn a_weapon_is_imported_once_and_never_over_another() {
    let fixture = Fixture::new().with("more/Sword.gltf", sword().text());
    import(&fixture, &["art/sword.glb", "more"]).unwrap();
    assert!(fixture.text("weapons/sword.toml").starts_with("mesh = \"art/sword.glb\"\nkind = \"Sword\"\nhold = "));
    assert!(fixture.text("weapons/sword_2.toml").starts_with("mesh = \"more/Sword.gltf\"\n"));

    let again = import(&fixture, &["art"]).unwrap();
    assert!(again.edit.is_empty() && again.notes.len() == 2, "{again:?}");
}

#[test]
fn a_folder_of_single_clip_exports_joins_the_skeleton_that_it_fits() {
    let fixture = Fixture::new()
        .with("characters/hero.toml", "skeleton = 'hero'\nanimations.idle = 'swing'\n")
        .with("moves/Idle.glb", export(humanoid(), true))
        .with("moves/Running.glb", export(humanoid_in("mixamorig:", Mat4::from_scale(Vec3::splat(0.01))), false));
    import(&fixture, &["moves"]).unwrap();
    assert_eq!(
        fixture.text("skeletons/hero.toml"),
        "source = \"art/hero.glb\"\nclips = [\"moves/Idle.glb\", \"moves/Running.glb\"]\n"
    );
    assert_eq!(
        fixture.text("characters/hero.toml"),
        "skeleton = 'hero'\nanimations.idle = 'swing'\nanimations.run = \"Running\"\n"
    );
}

#[test]
fn a_person_can_overrule_the_guess() {
    let fixture = Fixture::new().with("art/twin.glb", export(humanoid(), true));
    import_as(&fixture, Some(Role::Character), &["art/twin.glb"]).unwrap();
    assert!(fixture.text("characters/twin.toml").starts_with("skeleton = \"twin\""));
}

#[test]
fn what_cannot_be_imported_says_why() {
    let mut tail = Gltf::default();
    let bone = tail.node(None, serde_json::json!({ "name": "Tail" }));
    tail.animate("wag", bone, "translation", &[(0.0, [0.0; 3]), (1.0, [1.0; 3])]);
    let fixture = Fixture::new().with("tail.glb", tail.glb()).with("empty.glb", "").with("notes/a.txt", "");
    for (path, reason) in
        [("tail.glb", "no skeleton"), ("empty.glb", "empty.glb: "), ("notes", "holds no"), ("gone.glb", "no file")]
    {
        let error = import(&fixture, &["art/sword.glb", path]).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_weapon_is_sized_for_the_character_that_is_named_else_not_for_the_giant() {
    let fixture = Fixture::new().with("characters/giant.toml", "skeleton = 'hero'\nscale = 4");
    let note = |wielder: Option<&str>| {
        let (options, files) = (Options { wielder: wielder.map(Into::into), ..Options::default() }, ["art/sword.glb"]);
        let files = files.map(|file| fixture.root().join(file));
        let plan = import::plan(&fixture.project(), fixture.root(), &files, &options, &Progress::default());
        plan.map_or_else(|error| error.to_string(), |plan| plan.rows[0].note.clone())
    };
    assert!(!note(None).contains("scaled"), "{}", note(None));
    assert!(note(Some("giant")).ends_with("to suit giant"), "{}", note(Some("giant")));
    assert_eq!(note(Some("nobody")), "there is no character `nobody` to size weapons for");
}
