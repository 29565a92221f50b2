//! Loading, for a game.

use std::path::Path;

use crate::data::AssetKind;
use crate::project::{self, Loader};
use crate::source::Folder;
use crate::{Error, Source};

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

    /// The path of the glTF file to draw for a character, and the names of the nodes in it to hide.
    pub fn character_model(&self, character: &str) -> Option<(&str, &[crate::Name])> {
        Some((&self.0.skeleton_of(character)?.file.source, &self.0.characters.file(character)?.hide))
    }

    /// The path of the glTF file to draw for a weapon, and the one node of it to draw, if not all. `None` for fists.
    pub fn weapon_model(&self, weapon: &str) -> Option<(&str, Option<usize>)> {
        let weapon = self.0.weapon(weapon)?;
        Some((weapon.file.mesh.as_ref()?, weapon.node))
    }
}

#[cfg(feature = "internals")]
#[doc(hidden)]
impl From<project::Project> for Project {
    fn from(project: project::Project) -> Self {
        Self(project)
    }
}
