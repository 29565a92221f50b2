//! `quillon audit`.

use quillon_authoring::fitting::{AuditRow, Fault, grip_audit};
use quillon_runtime::internals::data::AssetKind;
use serde_json::json;

use super::project::ProjectArg;
use super::table::Table;
use super::{Failure, Outcome, output, progress};

/// List where a hand is off its weapon, over every character, weapon, montage and frame, worst first
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let workbench = self.project.open()?;
        let project = workbench.project();
        let mut audited = project.assets(AssetKind::Character).chain(project.assets(AssetKind::Weapon));
        audited.try_for_each(|asset| project.check(asset)).map_err(Failure::data)?;
        let rows = grip_audit(project, &progress::bar("Auditing"));
        if self.json {
            return output::json(&json!({ "faults": rows.iter().map(as_json).collect::<Vec<_>>() }));
        }
        if rows.is_empty() {
            return output::line("Every hand is on its weapon, in every frame.");
        }
        let mut table =
            Table::new(["Off by (cm)", "Fault", "Character", "Weapon", "Montage", "Worst frame", "Frames off"]);
        for AuditRow { character, weapon, montage, fault, metres, frame, frames: (off, all), .. } in rows {
            let names = [&*character, &*weapon, montage.as_deref().unwrap_or("(idle)")].map(str::to_owned);
            let start = [format!("{:.1}", metres * 100.0), fault.to_string()];
            table.row(start.into_iter().chain(names).chain([frame.to_string(), format!("{off} of {all}")]));
        }
        output::line(table)
    }
}

fn as_json(row: &AuditRow) -> serde_json::Value {
    json!({
        "rule": if row.fault == Fault::GripOffHand { "grip-off-hand" } else { "support-out-of-reach" },
        "character": row.character,
        "weapon": row.weapon,
        "montage": row.montage,
        "distance": (f64::from(row.metres) * 1e4).round() / 1e4,
        "time": row.time.seconds(),
        "frame": row.frame,
        "frames_off": row.frames.0,
        "frames": row.frames.1,
    })
}
