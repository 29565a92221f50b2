//! Findings as SARIF 2.1.0, which code hosts show on a pull request's lines.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use quillon_authoring::{paths, rules};
use quillon_runtime::internals::source::join;
use serde_json::{Value, json};

use super::Diagnostic;

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn log(root: &Path, diagnostics: &[Diagnostic]) -> Value {
    let rules = rules::all().map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": rule.summary },
            "help": { "text": rule.explanation, "markdown": rule.explanation },
            "defaultConfiguration": { "level": rule.level },
        })
    });
    let folder = folder_in_repository(root);
    let results = diagnostics.iter().map(|finding| result(&folder, finding));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "quillon", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() } },
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    })
}

/// Code hosts look for each file from the top of the repository, wherever the project is in it.
fn folder_in_repository(root: &Path) -> String {
    let repository = root.ancestors().find(|folder| folder.join(".git").exists());
    repository.map(|repository| paths::relative(repository, root)).unwrap_or_default()
}

fn result(folder: &str, finding: &Diagnostic) -> Value {
    json!({
        "ruleId": finding.rule,
        "level": finding.severity,
        // Square brackets would start a link.
        "message": { "text": finding.message.replace('[', r"\[").replace(']', r"\]") },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": utf8_percent_encode(&join(folder, &finding.file), NOT_IN_A_PATH).to_string() },
                "region": { "startLine": finding.line, "startColumn": finding.column, "endColumn": finding.column + finding.width },
            },
        }],
    })
}
