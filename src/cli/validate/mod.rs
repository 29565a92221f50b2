//! `quillon validate`.

mod sarif;
mod text;

use quillon_authoring::rules::apply_safe_fixes;
use quillon_authoring::{Finding, Severity, Workbench};
use serde_json::json;

use super::project::ProjectArg;
use super::{Failure, Outcome, output, progress};

/// Run every rule, as the Validate button does
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArg,
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    /// Make the fixes that are safe, then report what remains
    #[arg(long)]
    fix: bool,
    /// Fail on a warning too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people, with the lines of the source
    Text,
    /// For scripts
    Json,
    /// For code scanning: SARIF 2.1.0
    Sarif,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut workbench = self.project.open()?;
        workbench.validate(&progress::bar("Validating"));
        if self.fix {
            let fixes = apply_safe_fixes(&mut workbench, &progress::bar("Fixing"));
            let files = workbench.save().map_err(Failure::usage)?;
            output::note(format_args!(
                "Fixed {} in {}.",
                output::counted(fixes, "finding"),
                output::counted(files, "file")
            ));
        }
        match self.format {
            Format::Text => text::print(&workbench)?,
            Format::Json => output::json(&as_json(&workbench))?,
            Format::Sarif => output::json(&sarif::log(&workbench))?,
        }
        let fails = |finding: &Finding| self.deny_warnings || finding.severity == Severity::Error;
        if workbench.findings().iter().any(fails) { Err(Failure::reported()) } else { Ok(()) }
    }
}

fn as_json(workbench: &Workbench) -> serde_json::Value {
    let diagnostics = workbench.findings().iter().map(|finding| {
        let location = finding.location(workbench.project());
        json!({
            "rule": finding.rule.name,
            "severity": finding.severity,
            "file": finding.file,
            "line": location.line,
            "column": location.column,
            "key": finding.place.path.to_string(),
            "message": finding.message,
            "fixable": finding.safe_fix().is_some(),
        })
    });
    json!({ "diagnostics": diagnostics.collect::<Vec<_>>() })
}
