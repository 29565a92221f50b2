//! Every rule, as Markdown.

use crate::rules::{Check, GROUPS, Rule};

/// For each group a table of its rules, then each rule's reasons.
pub fn rule_reference() -> String {
    let row = |rule: &Rule| {
        format!(
            "| [`{0}`](#{0}) | {1} | {2} | {3} |\n",
            rule.name,
            rule.level,
            when(rule),
            rule.summary.replace('|', r"\|")
        )
    };
    let section = |rule: &Rule| format!("\n### {}\n\n{}\n\n{}\n", rule.name, rule.summary, rule.explanation.trim());
    let group = |(heading, rules): &(&str, &[Rule])| {
        let (rows, sections): (String, String) = rules.iter().map(|rule| (row(rule), section(rule))).unzip();
        format!("\n## {heading}\n\n| Rule | Level | Runs | Finds |\n|---|---|---|---|\n{rows}{sections}")
    };
    GROUPS.iter().map(group).collect()
}

fn when(rule: &Rule) -> &'static str {
    match rule.checks.iter().filter(|check| matches!(check, Check::Slow(..))).count() {
        0 => "live",
        slow if slow == rule.checks.len() => "on Validate",
        _ => "live, and more on Validate",
    }
}
