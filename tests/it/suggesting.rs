//! `quillon suggest hits`.

use std::fs;

use crate::program::quillon;

#[test]
fn a_hit_window_is_planned_for_an_attack_that_lacks_one_and_written_only_when_asked() {
    let home = tempfile::tempdir().unwrap();
    quillon(home.path(), &["new", "demo", "--demo"]).exits_with(0);
    let bare = |clip: &str| format!("skeleton = \"mannequin\"\n\n[[segments]]\nclip = \"{clip}\"\n");
    let file = |name: &str| home.path().join(format!("demo/montages/{name}.toml"));
    fs::write(file("cut"), bare("slash_1")).unwrap();
    fs::write(file("rest"), bare("idle")).unwrap();

    let plan = quillon(home.path(), &["suggest", "hits", "demo", "--json"]).exits_with(0).json();
    let changed: Vec<_> =
        plan["changes"].as_array().unwrap().iter().map(|change| change["id"].as_str().unwrap()).collect();
    assert!(changed.contains(&"cut") && !changed.contains(&"rest") && !changed.contains(&"dodge"), "{changed:?}");
    assert_eq!(fs::read_to_string(file("cut")).unwrap(), bare("slash_1"));

    quillon(home.path(), &["suggest", "hits", "demo", "--write"]).exits_with(0);
    assert!(fs::read_to_string(file("cut")).unwrap().contains("kind = \"ComboHitWindow\""));
    assert_eq!(fs::read_to_string(file("rest")).unwrap(), bare("idle"));

    quillon(home.path(), &["suggest", "hits", "demo", "--clips", "great_1", "--write"]).exits_with(0);
    assert!(fs::read_to_string(file("great_1_2")).unwrap().contains("ComboHitWindow"));
    quillon(home.path(), &["validate", "demo", "--deny-warnings"]).exits_with(0);
    quillon(home.path(), &["suggest", "hits", "demo", "--montage", "nothing"]).exits_with(2);
}
