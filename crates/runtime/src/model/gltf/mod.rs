//! The glTF reader. It forgives what viewers forgive, and checks every index and length before using it.

mod accessor;
mod budget;
mod clips;
mod container;
mod document;
#[cfg(feature = "draco")]
mod draco;
mod files;
mod image_size;
mod materials;
mod meshes;
#[cfg(feature = "meshopt")]
mod meshopt;
mod nodes;

use std::collections::BTreeMap;

use accessor::Data;
use budget::Budget;
use document::Document;
use files::Files;

use super::{Model, Problem};
use crate::source::Source;

type Result<T> = std::result::Result<T, Problem>;

pub(super) fn load(path: &str, source: &dyn Source) -> Result<Model> {
    let bytes = source.read(path).map_err(|error| {
        let is_missing = error.kind() == std::io::ErrorKind::NotFound;
        let reason = if is_missing { "there is no such file".to_owned() } else { error.to_string() };
        Problem::Unreadable { kind: error.kind(), reason }
    })?;
    let budget = Budget::default();
    let (json, binary) = container::split(&bytes)?;
    let document = Document::parse(&json, &budget)?;

    let mut model = Model { nodes: nodes::read(&document)?, ..Model::default() };
    nodes::check_places(&model)?;
    nodes::mark_scene(&document, &mut model)?;
    let mut files = Files::beside(path, source);
    let data = Data::new(&document, binary, &mut files, &budget)?;
    model.skins = nodes::read_skins(&data)?;
    (model.materials, model.images) = materials::read(&data, &mut files)?;
    model.meshes = meshes::read(&data)?;
    meshes::check_instances(&model, &budget)?;
    model.clips = clips::read(&data)?;
    model.humanoid = humanoid(&document);
    (model.files, model.warnings) = files.finish();
    Ok(model)
}

/// VRM 1.0 maps roles to bones; VRM 0.x lists them.
fn humanoid(document: &Document) -> BTreeMap<String, usize> {
    let extensions = &document.extensions;
    let mapped = extensions["VRMC_vrm"]["humanoid"]["humanBones"].as_object().into_iter().flatten();
    let listed = extensions["VRM"]["humanoid"]["humanBones"].as_array().into_iter().flatten();
    let bones = listed.filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    bones
        .chain(mapped.map(|(role, bone)| (role.as_str(), bone)))
        .filter_map(|(role, bone)| Some((role.to_owned(), document::index(&bone["node"])?)))
        .filter(|&(_, node)| node < document.nodes.len())
        .collect()
}

fn damaged<T>(what: impl Into<String>) -> Result<T> {
    Err(Problem::Damaged(what.into()))
}

/// The `index`th of the file's `kind`s.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    let missing = || format!("{kind} {index} is out of range, as the file has {}", list.len());
    list.get(index).ok_or_else(|| Problem::Damaged(missing()))
}

/// Says where damage was found.
trait Within {
    fn within(self, kind: &str, index: usize) -> Self;
}

impl<T> Within for Result<T> {
    fn within(self, kind: &str, index: usize) -> Self {
        self.map_err(|problem| match problem {
            Problem::Damaged(what) => Problem::Damaged(format!("{kind} {index}: {what}")),
            other => other,
        })
    }
}

/// Reads each of a list of `kind`s.
fn each<'a, T, U>(list: &'a [T], kind: &str, mut read: impl FnMut(&'a T) -> Result<U>) -> Result<Vec<U>> {
    list.iter().enumerate().map(|(index, item)| read(item).within(kind, index)).collect()
}
