//! `quillon suggest stances`.

use quillon_authoring::library;
use quillon_runtime::internals::data::{AssetId, AssetKind};

use crate::cli::project::ProjectArg;
use crate::cli::{Failure, Outcome, plan, progress};

/// Plan clips for the empty stance slots of each skeleton, from the clips' names
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArg,
    /// Only for this skeleton
    #[arg(long)]
    skeleton: Option<String>,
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
        let (project, skeleton) = (workbench.project(), self.skeleton.as_deref());
        if let Some(name) = skeleton {
            project.require(&AssetId::new(AssetKind::Skeleton, name)).map_err(Failure::usage)?;
        }
        let plan = library::suggest_stances(project, skeleton, &progress::bar("Suggesting"));
        plan::carry_out(&mut workbench, plan, self.write, self.json)
    }
}
