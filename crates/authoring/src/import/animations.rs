//! Picking a character's idle, walk and run from the names of its clips.

use quillon_runtime::Name;
use quillon_runtime::internals::hold::Words;
use quillon_runtime::internals::model::Model;
use quillon_runtime::internals::source::stem;

/// Each part of an animation set, with the words for it, the best first.
const PARTS: [(&str, &[&str]); 3] = [
    ("idle", &["idle", "breathing"]),
    ("walk", &["walk", "walking"]),
    ("run", &["run", "running", "jog", "jogging", "sprint"]),
];
/// Words for a variant that would look wrong as the plain way to stand or to move.
const SPECIAL: &str = "back backward backwards bwd left right strafe turn start stop to jump fall crouch prone crawl sit sitting lie \
    lying swim climb death hit attack shoot aim talking";

/// Pairs of a part, and the name by which a file would ask for its clip.
pub fn guess(path: &str, model: &Model, is_skeletons_own: bool) -> Vec<(Name, Name)> {
    let file = stem(path);
    let named = model.clips.iter().filter_map(|clip| clip.name.as_deref());
    // Where every export names its one clip alike, the file's name says what it is.
    let names: Vec<_> =
        if model.clips.len() == 1 { [file].into_iter().chain(named).collect() } else { named.collect() };
    let reference =
        |name: &str| if is_skeletons_own || name == file { name.into() } else { format!("{file}#{name}").into() };
    PARTS.iter().filter_map(|&(part, words)| Some((part.into(), reference(plainest(&names, words)?)))).collect()
}

fn plainest<'a>(names: &[&'a str], wanted: &[&str]) -> Option<&'a str> {
    let rank = |name: &&'a str| {
        let words = Words::of(name);
        let is_special = SPECIAL.split(' ').any(|word| words.has(word));
        Some((wanted.iter().position(|word| words.has(word)).filter(|_| !is_special)?, words.count(), *name))
    };
    names.iter().filter_map(rank).min().map(|(.., name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plainest_name_wins() {
        let names = [
            "Jump_Idle",
            "2H_Melee_Idle",
            "Idle",
            "Walking_Backwards",
            "Walking_B",
            "Walking_A",
            "Trunk",
            "Jog_Fwd_Loop",
        ];
        assert_eq!(
            PARTS.map(|(_, words)| plainest(&names, words)),
            [Some("Idle"), Some("Walking_A"), Some("Jog_Fwd_Loop")]
        );
        assert_eq!(plainest(&["Crouch_Idle"], PARTS[0].1), None);
    }
}
