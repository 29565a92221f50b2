//! `quillon dress`.

use std::path::PathBuf;

use quillon_authoring::{library, paths};
use quillon_runtime::internals::source::Folder;

use super::plan::PlanArgs;
use super::project::ProjectArg;
use super::{Failure, Outcome, progress};

/// Plan weapons and presentations for the meshes of a folder that have none
#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArg,
    /// A folder of glTF files, with any effects and sounds. Its subfolders count too
    folder: PathBuf,
    #[command(flatten)]
    plan: PlanArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut workbench = self.project.open()?;
        let root = workbench.root().to_owned();
        // As the shell has it, else as the project's own files would spell it.
        let found = [self.folder.clone(), root.join(&self.folder)].into_iter().find(|folder| folder.is_dir());
        let folder = found.ok_or_else(|| Failure::usage(format!("there is no folder {}", self.folder.display())))?;
        let folder = paths::relative(&root, &folder);
        let plan = library::dress(workbench.project(), &Folder(root), &folder, &progress::bar("Dressing"));
        let plan = plan.map_err(|error| Failure::usage(format!("can't list {folder}: {error}")))?;
        self.plan.carry_out(&mut workbench, plan)
    }
}
