//! `quillon classify`.

use quillon_authoring::library;

use super::plan::PlanArgs;
use super::project::ProjectArg;
use super::{Outcome, progress};

/// Plan a kind for each weapon that has none, by its name and then its shape
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArg,
    #[command(flatten)]
    plan: PlanArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut workbench = self.project.open()?;
        let plan = library::classify_weapons(workbench.project(), &progress::bar("Classifying"));
        self.plan.carry_out(&mut workbench, plan)
    }
}
