//! Gathering a project and only the art that it uses into one folder, which needs nothing outside itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use quillon_runtime::Source;
use quillon_runtime::internals::data::AssetId;
use quillon_runtime::internals::model::Model;
use quillon_runtime::internals::project::Project;
use quillon_runtime::internals::source::{Folder, folder_of, is_absolute, join};

use crate::{Edit, EditError, Progress, Workbench, art, paths, rename};

/// Lists a pack's files, so that the next pack can replace them and nothing else.
const MANIFEST: &str = ".quillon-pack";
/// Where art from outside the project goes.
const EXTERNAL: &str = "external";

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("a game could not load this project; `quillon validate` shows its errors, of which the first is\n  {0}")]
    Errors(String),
    #[error("{} has other files in it; choose a new or empty folder", .0.display())]
    NotEmpty(PathBuf),
    #[error("{} is where the project keeps its own files; choose another folder", .0.display())]
    AmongAssets(PathBuf),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error("can't pack {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

#[derive(Debug, Default)]
pub struct Packed {
    pub files: usize,
    pub bytes: usize,
    /// Textures and sounds that the project names but doesn't have.
    pub missing: Vec<String>,
}

/// Packs the project into `out`. The workbench is used up, since paths are rewritten in it that must not be saved.
pub fn pack(mut workbench: Workbench, out: &Path, progress: &Progress) -> Result<Packed, PackError> {
    let (project, source) = (workbench.project().clone(), Folder(workbench.root().to_path_buf()));
    refuse_errors(&project)?;
    let (art, rewrite) = gather_art(&project, &source.0);
    workbench.apply(rewrite)?;
    let texts: BTreeMap<_, _> =
        workbench.project().documents().map(|document| (document.path.to_string(), &*document.text)).collect();
    prepare_folder(out, &source.0, art.keys().chain(texts.keys()))?;

    progress.expect(art.len() + texts.len());
    let mut packed = Packed::default();
    for (to, from) in &art {
        match source.read(from) {
            Ok(bytes) => packed.write(&out.join(to), &bytes)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => packed.missing.push(from.clone()),
            Err(error) => return Err(PackError::Io(source.locate(from), error)),
        }
        progress.step();
    }
    for (path, text) in texts {
        packed.write(&out.join(path), text.as_bytes())?;
        progress.step();
    }
    Ok(packed)
}

impl Packed {
    fn write(&mut self, file: &Path, bytes: &[u8]) -> Result<(), PackError> {
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
        written.map_err(|error| PackError::Io(file.to_path_buf(), error))?;
        self.files += 1;
        self.bytes += bytes.len();
        Ok(())
    }
}

fn refuse_errors(project: &Project) -> Result<(), PackError> {
    for document in project.documents() {
        if let Some(problem) =
            document.problems.iter().chain(&project.link_problems(document)).find(|problem| problem.kind.is_error())
        {
            return Err(PackError::Errors(document.error(problem).to_string()));
        }
    }
    Ok(())
}

/// Each file's path in the pack with its path in the project, and the edit that makes the data agree.
fn gather_art(project: &Project, root: &Path) -> (BTreeMap<String, String>, Edit) {
    let named =
        project.documents().flat_map(|document| art::named_in(project, document).map(|named| (&document.id, named)));
    let uses = named.map(|(asset, (reference, files))| (asset, reference, with_their_parts(project, root, &files)));
    // A glTF finds its buffers and textures by relative paths, so they all move together or not at all.
    let is_outside = |path: &str| path.starts_with("../") || is_absolute(path);
    let (moving, staying): (Vec<_>, Vec<_>) =
        uses.partition(|(_, found, files)| is_outside(&found.name) || files.iter().any(|file| is_outside(file)));

    let absolute = |path: &str| join(&root.to_string_lossy(), path);
    let moved =
        moving.iter().flat_map(|(_, found, files)| files.iter().map(String::as_str).chain([found.name.as_str()]));
    let top = common_folder(moved.map(absolute));
    let relocated =
        |path: &str| format!("{EXTERNAL}/{}", absolute(path)[top.len()..].trim_start_matches('/').replace(':', ""));

    let mut art: BTreeMap<_, _> =
        staying.into_iter().flat_map(|(.., files)| files).map(|file| (file.clone(), file)).collect();
    let mut rewrite = Edit::new("Pack");
    for (asset, reference, files) in &moving {
        art.extend(files.iter().map(|file| (relocated(file), file.clone())));
        rewrite.changes.push(rename::retarget(asset, reference, &relocated(&reference.name)));
    }
    (art, rewrite)
}

/// `files`, and the buffers and textures of the glTF files among them.
fn with_their_parts(project: &Project, root: &Path, files: &[&str]) -> BTreeSet<String> {
    let parts = |path: &&str| match project.model(path) {
        Some(loaded) => loaded.as_ref().map(|model| model.files.clone()).unwrap_or_default(),
        None => Model::load(path, &Folder(root.to_path_buf())).map(|model| model.files).unwrap_or_default(),
    };
    files.iter().flat_map(parts).chain(files.iter().map(ToString::to_string)).collect()
}

/// The deepest folder that holds every one of `paths`.
fn common_folder(paths: impl Iterator<Item = String>) -> String {
    let shared = |one: String, other: String| {
        let parts = one.split('/').zip(other.split('/')).take_while(|(one, other)| one == other);
        parts.map(|(part, _)| part).collect::<Vec<_>>().join("/")
    };
    paths.map(|path| folder_of(&path).to_owned()).reduce(shared).unwrap_or_default()
}

/// Clears an earlier pack out of `out`, and lists the files to come.
fn prepare_folder<'a>(out: &Path, root: &Path, files: impl Iterator<Item = &'a String>) -> Result<(), PackError> {
    let inside = paths::relative(root, out);
    if inside.is_empty() || AssetId::of_path(&format!("{inside}/any.toml")).is_some() {
        return Err(PackError::AmongAssets(out.to_path_buf()));
    }
    let failed = |error| PackError::Io(out.to_path_buf(), error);
    let earlier: BTreeSet<String> =
        fs::read(out.join(MANIFEST)).ok().and_then(|list| serde_json::from_slice(&list).ok()).unwrap_or_default();
    let present = Folder(out.to_path_buf()).list("").map_err(failed)?;
    if !present.iter().all(|path| earlier.contains(path)) {
        return Err(PackError::NotEmpty(out.to_path_buf()));
    }
    present.iter().try_for_each(|path| fs::remove_file(out.join(path))).map_err(failed)?;
    let list = serde_json::to_vec_pretty(&files.collect::<Vec<_>>()).map_err(io::Error::other);
    fs::create_dir_all(out).and_then(|()| fs::write(out.join(MANIFEST), list?)).map_err(failed)
}
