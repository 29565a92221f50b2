//! Finding the project that a command is about.

use std::path::{Path, PathBuf};

use quillon_authoring::{Severity, Workbench};
use quillon_runtime::Error;
use quillon_runtime::internals::data::{AssetId, CONFIG_FILE};

use super::{Failure, Outcome, output};

/// The optional `PROJECT`. Before another positional, the command needs `allow_missing_positional = true`.
#[derive(clap::Args, Default)]
pub struct ProjectArg {
    /// The project's folder, or any file in it [default: the nearest above the working folder]
    #[arg(value_name = "PROJECT")]
    pub project: Option<PathBuf>,
}

impl ProjectArg {
    /// The folder that holds `quillon.toml`.
    pub fn root(&self) -> Outcome<PathBuf> {
        let start = self.project.as_deref().unwrap_or(Path::new("."));
        if !start.exists() {
            return Err(Failure::usage(format!("there is no file or folder {}", start.display())));
        }
        root_above(start).ok_or_else(|| {
            let place = self.project.as_ref().map_or("the working folder".into(), |path| path.to_string_lossy());
            Failure::usage(format!("no {CONFIG_FILE} in {place} or above it; `quillon new DIR` starts a project"))
        })
    }

    /// Opens it for reading and editing.
    pub fn open(&self) -> Outcome<Workbench> {
        open_at(&self.root()?).map_err(Failure::data)
    }
}

/// Opens the project at `root`, and prints what opening it had to say.
pub fn open_at(root: &Path) -> Result<Workbench, Error> {
    let mut workbench = Workbench::open(root)?;
    workbench.poll().iter().for_each(output::note);
    Ok(workbench)
}

/// Fails with the first error in a file that `assets` need. Errors elsewhere don't stop a command.
pub fn require_sound(workbench: &Workbench, assets: impl IntoIterator<Item = AssetId>) -> Outcome {
    let project = workbench.project();
    let needed = project.needed_by(assets);
    let mut errors = workbench.findings().iter().filter(|finding| finding.severity == Severity::Error);
    match errors.find(|error| needed.iter().any(|document| document.path == error.file)) {
        Some(error) => {
            let (file, line) = (&error.file, error.location(project).line);
            Err(Failure::data(format_args!("{file}:{line}: {} [{}]", error.message, error.rule.name)))
        }
        None => Ok(()),
    }
}

/// The nearest project folder at or above `path`.
pub fn root_above(path: &Path) -> Option<PathBuf> {
    // A linked file belongs to the project that the link is in, so only its folder is resolved.
    let absolute = std::path::absolute(path).ok()?;
    let folder = if absolute.is_dir() { &absolute } else { absolute.parent()? };
    let folder = quillon_authoring::paths::real(folder);
    folder.ancestors().find(|folder| folder.join(CONFIG_FILE).is_file()).map(Path::to_path_buf)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn any_file_in_a_project_leads_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = quillon_authoring::paths::real(folder.path());
        fs::create_dir_all(root.join("montages/old")).unwrap();
        fs::write(root.join("montages/old/a.toml"), "").unwrap();
        assert_eq!(root_above(&root.join("montages/old/a.toml")), None);

        fs::write(root.join(CONFIG_FILE), "format = 1").unwrap();
        for inside in ["", CONFIG_FILE, "montages", "montages/old/a.toml", "montages/old/.."] {
            assert_eq!(root_above(&root.join(inside)).as_ref(), Some(&root), "{inside}");
        }
    }
}
