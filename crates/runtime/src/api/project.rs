//! Loading, for a game.

use std::fmt;
use std::path::Path;

use crate::data::AssetKind;
use crate::project::{self, Loader};
use crate::source::Folder;
use crate::{Error, Name, Source};

/// A project's data and art, loaded. Cloning it is cheap, and worlds can share it.
#[derive(Clone)]
pub struct Project(pub(crate) project::Project);

impl Project {
    /// Loads the folder that holds `quillon.toml`.
    ///
    /// # Errors
    /// If there is no project there, or its format is newer than this release. A mistake in any other file fails only
    /// what needs that file; [`errors`](Self::errors) lists them all.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        Self::from_source(&Folder(folder.into())).map_err(|error| error.in_folder(folder))
    }

    /// Loads from any store of bytes, as [`load`](Self::load) does from a folder.
    pub fn from_source(source: &dyn Source) -> Result<Self, Error> {
        Loader::default().load(source).map(Self)
    }

    /// Every mistake that would stop something from playing. `quillon validate` knows many more rules.
    pub fn errors(&self) -> Vec<Error> {
        self.0.documents().flat_map(|document| self.0.errors_in(document)).collect()
    }

    /// The id of each character.
    pub fn characters(&self) -> impl Iterator<Item = &str> {
        self.0.assets(AssetKind::Character).map(|asset| asset.name.as_str())
    }

    /// The id of each weapon.
    pub fn weapons(&self) -> impl Iterator<Item = &str> {
        self.0.assets(AssetKind::Weapon).map(|asset| asset.name.as_str())
    }

    /// What to draw for a character.
    pub fn character_model(&self, character: &str) -> Option<ModelFile<'_>> {
        let (skeleton, file) = (self.0.skeleton_of(character)?, self.0.characters.file(character)?);
        Some(ModelFile { path: &skeleton.file.source, node: None, hidden: &file.hide })
    }

    /// What to draw for a weapon; `None` for one with no mesh, such as fists.
    pub fn weapon_model(&self, weapon: &str) -> Option<ModelFile<'_>> {
        let weapon = self.0.weapon(weapon)?;
        Some(ModelFile { path: weapon.file.mesh.as_ref()?, node: weapon.node, hidden: &[] })
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").field("name", &self.0.config().name).finish_non_exhaustive()
    }
}

/// A glTF file for the engine to load, and which parts of it to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelFile<'p> {
    /// Relative to the project.
    pub path: &'p str,
    /// The index of the one node to draw, with what is below it; `None` for the whole scene.
    pub node: Option<usize>,
    /// The names of nodes to leave out.
    pub hidden: &'p [Name],
}

#[cfg(feature = "internals")]
#[doc(hidden)]
impl From<project::Project> for Project {
    fn from(project: project::Project) -> Self {
        Self(project)
    }
}
