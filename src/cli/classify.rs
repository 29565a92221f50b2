//! `quillon classify`.

use quillon_authoring::library;

use super::project::ProjectArg;
use super::{Outcome, plan, progress};

/// Plan a kind for each weapon that has none, by its name and then its shape
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArg,
    /// Carry the plan out
    #[arg(long)]
    write: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut workbench = self.project.open()?;
        let plan = library::classify_weapons(workbench.project(), &progress::bar("Classifying"));
        plan::carry_out(&mut workbench, plan, self.write, self.json)
    }
}
