//! `weapon-set-unmapped`.

use quillon_runtime::WeaponSet;
use quillon_runtime::internals::data::schema::Choices;
use quillon_runtime::internals::data::{AssetId, AssetKind, key_path};
use quillon_runtime::internals::project::Project;

use crate::rules::{Check, Report, Rule, Severity};
use crate::{Edit, Value};

pub const RULE: Rule = Rule {
    name: "weapon-set-unmapped",
    level: Severity::Warning,
    summary: "A WeaponSet that the project's overlay map leaves out.",
    explanation: "\
A fighter with that combination of weapons gets no locomotion overlay and no block overlay, while the other \
combinations do. A project with no `weapon_sets` at all is left alone.

Add the set under `weapon_sets` in quillon.toml. An empty entry says that it has no overlays on purpose.",
    checks: &[Check::quick(AssetKind::Config, check)],
};

fn check(project: &Project, config: &AssetId, report: &mut Report) {
    let map = &project.config().weapon_sets;
    for set in WeaponSet::ALL.iter().filter(|set| !map.is_empty() && map.get(set).is_none()) {
        let place = config.at(key_path!["weapon_sets", set.name()]);
        let message = format!("WeaponSet `{set}` is not in `weapon_sets`, so it has no overlays");
        report.add(place.clone(), message).offer(Edit::new("Add it with no overlays").set(place, Value::EMPTY_TABLE));
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::Fixture;

    #[test]
    fn a_map_that_is_begun_must_be_finished() {
        for (map, found) in [("", 0), ("[weapon_sets.1H]\n[weapon_sets.2h]\n", 3)] {
            let fixture = Fixture::new().with("quillon.toml", format!("format = 1\n{map}"));
            assert_eq!(fixture.findings(super::RULE.name).len(), found, "{map}");
        }
    }
}
