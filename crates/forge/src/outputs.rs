//! The list of files that are generated.

use std::path::Path;

use crate::props::{Prop, blades, guns, hafted, missiles, wooden};
use crate::{figure, glb, motion, sound};

type NamedProp = (&'static str, fn() -> Prop);

const DEMO_WEAPONS: [NamedProp; 10] = [
    ("sword", blades::sword),
    ("greatsword", blades::greatsword),
    ("dagger", blades::dagger),
    ("axe", hafted::axe),
    ("spear", hafted::spear),
    ("staff", hafted::staff),
    ("shield", wooden::shield),
    ("bow", wooden::bow),
    ("pistol", guns::pistol),
    ("rifle", guns::rifle),
];

const BUILT_IN_MESHES: [NamedProp; 8] = [
    ("tracer", missiles::tracer),
    ("projectile", missiles::projectile),
    ("arrow", missiles::arrow),
    ("bolt", missiles::bolt),
    ("shell", missiles::shell),
    ("sword", blades::sword),
    ("rifle", guns::rifle),
    ("gunblade", guns::gunblade),
];

pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

pub fn motion_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/motion"))
}

/// Each file's path in the repository, and its bytes.
pub fn all() -> Result<Vec<(String, Vec<u8>)>, String> {
    let clips = motion::clips(motion_folder())?;
    let mut files = vec![
        ("projects/demo/art/mannequin.glb".into(), glb::character("Mannequin", &figure::mannequin(), &clips)),
        ("projects/demo/art/dummy.glb".into(), glb::character("Dummy", &figure::dummy(), &[])),
    ];
    for (folder, props) in [("projects/demo/art", &DEMO_WEAPONS[..]), ("assets/meshes", &BUILT_IN_MESHES)] {
        files.extend(props.iter().map(|(name, make)| (format!("{folder}/{name}.glb"), glb::prop(name, &make()))));
    }
    files.extend(sound::all().into_iter().map(|(name, wav)| (format!("assets/sounds/{name}.wav"), wav)));
    Ok(files)
}
