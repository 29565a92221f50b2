//! The art that a project's files name.

use quillon_runtime::internals::data::schema::MODEL_EXTENSIONS;
use quillon_runtime::internals::data::{Reference, Target};
use quillon_runtime::internals::project::{Document, Project};

/// Whether `path` ends as a glTF file's does.
pub fn is_model(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| MODEL_EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// Each path or pattern in `document`, with the files that it stands for.
pub fn named_in<'a>(
    project: &'a Project,
    document: &'a Document,
) -> impl Iterator<Item = (&'a Reference, Vec<&'a str>)> {
    let paths = document.references.iter().filter(|reference| matches!(reference.target, Target::File(_)));
    paths.map(|reference| {
        match reference.path.index_in("clips").zip(project.skeleton_in_scope(&document.id, &reference.path)) {
            Some((entry, skeleton)) if reference.name.contains(['*', '?']) => {
                let matches = skeleton.clips.files.iter().filter(|file| file.entry == Some(entry));
                (reference, matches.map(|file| file.path.as_str()).collect())
            }
            _ => (reference, vec![reference.name.as_str()]),
        }
    })
}
