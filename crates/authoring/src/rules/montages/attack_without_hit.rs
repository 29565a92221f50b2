//! `attack-without-hit`.

use quillon_runtime::internals::data::{AssetId, AssetKind};
use quillon_runtime::internals::project::Project;

use crate::montage::{self, suggest, uses};
use crate::rules::{Check, Report, Rule, Severity};

pub const RULE: Rule = Rule {
    name: "attack-without-hit",
    level: Severity::Warning,
    summary: "A melee attack with no hit window.",
    explanation: "\
Damage is dealt only while a `ComboHitWindow` is open, so this attack passes through everyone. An attack is a \
montage that a melee weapon or an unarmed character plays for a light, heavy or charged input, or for a \
`Moveset.Attack` tag. One that has a `Fire` notify counts as a shot.

Add a hit window. Suggest hit window in the timeline, or `quillon suggest hits`, finds the strike for you.",
    checks: &[Check::quick(AssetKind::Weapon, check), Check::quick(AssetKind::Character, check)],
};

fn check(project: &Project, asset: &AssetId, report: &mut Report) {
    let weapon = project.weapon(&asset.name).filter(|_| asset.kind == AssetKind::Weapon);
    if weapon.is_some_and(|weapon| weapon.item.kind.is_ranged()) {
        return;
    }
    for attack in uses::of(project, asset).iter().filter(|used| used.is_attack && !suggest::deals_damage(used.montage))
    {
        let message =
            format!("this is the attack for `{}`, but it has no `ComboHitWindow`, so it can't hit", attack.tag);
        report.add(montage::id(attack.montage).into(), message);
    }
}
