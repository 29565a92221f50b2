//! `quillon new`.

use std::path::PathBuf;

use super::{Failure, Outcome, output};
use crate::templates;

/// Start a project
#[derive(clap::Args)]
pub struct Args {
    /// The folder for it, made if it is missing. It may already hold art
    dir: PathBuf,
    /// Start from a copy of the demo
    #[arg(long)]
    demo: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        if self.demo { templates::demo(&self.dir) } else { templates::empty(&self.dir) }.map_err(Failure::usage)?;
        let next =
            if self.demo { "`quillon edit` opens it" } else { "`quillon import FILE...` adds characters and weapons" };
        output::note(format_args!("Started a project in {}. From there, {next}.", self.dir.display()));
        Ok(())
    }
}
