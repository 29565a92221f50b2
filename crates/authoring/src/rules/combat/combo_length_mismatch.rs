//! `combo-length-mismatch`.

use quillon_runtime::internals::data::{AssetId, AssetKind, key_path};
use quillon_runtime::internals::project::Project;

use crate::Edit;
use crate::combat::tuning::{Stat, numbers, resized};
use crate::rules::{Check, Report, Rule, Severity};

pub const RULE: Rule = Rule {
    name: "combo-length-mismatch",
    level: Severity::Error,
    summary: "A combo's `damage`, `poise` or `knockback` list whose length is not its `steps`.",
    explanation: "\
A list that is too short repeats its last value, and one that is too long holds values that were meant for steps that \
are gone. Either way, a step was added or removed and its numbers were forgotten.

Give the list one value for each step, or change `steps`. A list that is left out is fine: its steps deal none.",
    checks: &[Check::quick(AssetKind::Weapon, check)],
};

fn check(project: &Project, weapon: &AssetId, report: &mut Report) {
    for (index, entry) in super::hands(project, weapon).iter().enumerate() {
        let Some((combo, steps)) = entry.combo.as_ref().and_then(|combo| Some((combo, combo.steps? as usize))) else {
            continue;
        };
        for stat in Stat::ALL {
            let (values, key) = (stat.by_step(combo), stat.key());
            if values.is_empty() || values.len() == steps {
                continue;
            }
            let place = weapon.at(key_path!["hands", index, "combo", key]);
            let label = if values.len() < steps { "Repeat the last value" } else { "Drop the spare values" };
            let message = format!("`steps` is {steps} for {}, but `{key}` lists {}", entry.hand, values.len());
            report.add(place.clone(), message).offer(Edit::new(label).set(place, numbers(resized(values, steps))));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::Fixture;

    #[test]
    fn each_list_that_is_written_needs_a_value_for_each_step() {
        let weapon = "hands = [{ hand = \"Right\", combo = { steps = 2, damage = [1], poise = [1, 2, 3] } }]";
        let fixture = Fixture::new().with("weapons/sword.toml", weapon);
        let findings = fixture.findings(super::RULE.name);
        assert_eq!(findings.len(), 2);
        let mut workbench = fixture.workbench();
        findings.iter().for_each(|finding| workbench.apply(finding.fixes[0].edit.clone()).unwrap());
        assert!(workbench.text(&findings[0].place.asset).unwrap().contains("damage = [1, 1], poise = [1, 2] }"));
    }
}
