//! `quillon suggest`: plans that fill in what a project lacks.

mod hits;
mod stances;

use super::Outcome;

/// Plan hit windows or stance clips
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    Hits(hits::Args),
    Stances(stances::Args),
}

impl Args {
    pub fn run(self) -> Outcome {
        match self.what {
            What::Hits(args) => args.run(),
            What::Stances(args) => args.run(),
        }
    }
}
