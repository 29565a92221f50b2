//! What a schema can't say: which keys matter most, and what people call them.

use quillon_runtime::internals::data::{Node, Place, Step};
use quillon_runtime::internals::project::Project;

use crate::app::widgets::sentence_case;

/// The keys whose value says which entry of a list this is, best first.
const NAMING_KEYS: [&str; 8] = ["name", "kind", "clip", "hand", "tag", "press", "play", "release"];

pub fn name_of(key: &str) -> String {
    match key {
        "fps" => "Frame rate".into(),
        "main" => "Main hand".into(),
        "off" => "Off hand".into(),
        "hide" => "Hidden nodes".into(),
        "weapon_sets" => "WeaponSets".into(),
        _ => sentence_case(key),
    }
}

/// Whether a key goes under "More", where it is there for those who look for it.
pub fn is_secondary(record: &str, key: &str, is_written: bool) -> bool {
    match (record, key) {
        ("MontageFile", "fps" | "root_turning" | "tracks" | "muted")
        | ("SegmentFile", "length" | "motion")
        | ("ConfigFile", "format")
        | ("ExpectedFile", "events")
        | ("CharacterFile", "hide")
        | ("GraphNode" | "Junction", "position") => true,
        ("CharacterFile", "turn" | "grip" | "surface" | "radius" | "height" | "walk_speed" | "run_speed")
        | ("WeaponFile", "node" | "versatile")
        | ("SkeletonFile", "clip_overrides")
        | ("FieldFile", "min" | "max" | "unit")
        | ("WeaponFile" | "MovesetFile" | "ScenarioFile" | "PresentationFile", "fps")
        | ("EffectFile", "decal" | "decal_file") => !is_written,
        // A step uses one or two of its twenty keys.
        ("StepFile", key) => key != "at" && !is_written,
        _ => false,
    }
}

/// What tells this entry of a list from the others.
pub fn identity(node: &Node) -> Option<&str> {
    NAMING_KEYS.iter().find_map(|key| node.get(key)?.text()).map(|name| name.as_str())
}

/// The values of a folded table, in a line.
pub fn summary(node: &Node, title: &str) -> String {
    let plain = |node: &Node| node.text().map(ToString::to_string).or_else(|| Some(node.number()?.to_string()));
    let values = node.entries().iter().filter(|(key, _)| key != "motion").filter_map(|(_, node)| plain(node));
    values.chain(plain(node)).filter(|value| value != title).take(3).collect::<Vec<_>>().join(" · ")
}

/// What to call the table at `place`: the asset's name, a notify's kind, a socket's name.
pub fn title_of(project: &Project, place: &Place) -> String {
    let node = crate::app::assets::tree(project, &place.asset).and_then(|tree| tree.at(&place.path));
    match &place.path.0[..] {
        [] => place.asset.name.to_string(),
        [.., Step::Key(list), Step::Index(index)] => {
            node.and_then(identity).map_or_else(|| format!("{} {}", name_of(list), index + 1), str::to_owned)
        }
        [.., Step::Key(key)] => name_of(key),
        [.., Step::Index(index)] => (index + 1).to_string(),
    }
}
