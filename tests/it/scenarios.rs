//! `quillon test` and `quillon frames`.

use std::fs;

use quillon_authoring::fixture::Fixture;

use crate::program::quillon;

const SCENARIO: &str = "# One cut.\ncharacter = \"hero\"\nmain = \"sword\"\nduration = 1\ndummy = { radius = 3 }\n\n\
    [[steps]]\nat = 0\npress = \"InputTag.LMB\"\n";

fn sword(damage: u32) -> String {
    format!("kind = \"Sword\"\nhands = [{{ hand = \"Right\", table = \"t\", combo = {{ damage = [{damage}] }} }}]\n")
}

fn armed() -> Fixture {
    Fixture::new()
        .with_montage("cut", "\n[[notifies]]\nkind = \"ComboHitWindow\"\nstart = \"6f\"\nend = \"9f\"\n")
        .with("tables/t.toml", "rows = [{ tag = \"InputTag.LMB\", montages = [\"cut\"] }]\n")
        .with("weapons/sword.toml", sword(10))
        .with("scenarios/one.toml", SCENARIO)
}

#[test]
fn a_scenario_fails_until_it_is_recorded_and_again_when_a_number_changes() {
    let project = armed();
    let test = |flags: &[&str], code| quillon(project.root(), &[&["test"], flags].concat()).exits_with(code).stdout;
    assert!(test(&[], 1).contains("no recorded events"));
    test(&["--update"], 0);
    let recorded = project.text("scenarios/one.toml");
    assert!(
        recorded.starts_with(SCENARIO)
            && recorded.contains("\n  { t = 0, event = \"montage_started\", montage = \"cut\" },\n"),
        "{recorded}"
    );
    assert!(test(&["--update"], 0).contains("1 passed") && project.text("scenarios/one.toml") == recorded);

    project.write("weapons/sword.toml", sword(11));
    assert!(test(&[], 1).contains("~   0.200 s  hit cut: damage 10 → 11\n"));
    test(&["--update"], 0);
    assert_eq!(project.text("scenarios/one.toml"), recorded.replace("damage = 10", "damage = 11"));
    test(&["--only", "two"], 2);
}

#[test]
fn a_missing_montage_is_named_and_updates_nothing() {
    let project = armed();
    fs::remove_file(project.root().join("montages/cut.toml")).unwrap();
    assert!(quillon(project.root(), &["test", "--update"]).exits_with(1).stdout.contains("there is no montage `cut`"));
    assert!(quillon(project.root(), &["frames"]).exits_with(1).stderr.contains("there is no montage `cut`"));
    assert_eq!(project.text("scenarios/one.toml"), SCENARIO);
}

#[test]
fn frame_data_comes_as_json() {
    let project = armed();
    let first = &quillon(project.root(), &["frames", "--format", "json"]).exits_with(0).json()["attacks"][0];
    assert_eq!(["startup", "active", "recovery", "damage"].map(|key| first[key].as_u64().unwrap()), [6, 3, 21, 10]);
}
