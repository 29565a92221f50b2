//! What was struck, and the impact that it gives.

use super::built_in::{DEFAULT_MELEE, built_in_presentation};
use crate::Name;
use crate::data::{Dict, EffectFile, PresentationFile, PresentationSettings};

/// The surface of a part of the world that the game calls `material`.
pub fn world_surface<'a>(settings: &'a PresentationSettings, material: Option<&str>) -> &'a Name {
    material.and_then(|material| settings.materials.get(material)).unwrap_or(&settings.world_surface)
}

/// The entry for `tag`, else for the nearest tag above it.
pub fn nearest_entry<'a>(entries: &'a Dict<Name, EffectFile>, tag: &str) -> Option<&'a EffectFile> {
    std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once('.')?.0)).find_map(|tag| entries.get(tag))
}

/// What `presentation` does on `surface`. Where it says nothing, `shared` does: the project's default presentation.
pub fn impact<'a>(
    presentation: &'a PresentationFile,
    shared: &'a PresentationFile,
    surface: &str,
) -> Option<&'a EffectFile> {
    let built_in = built_in_presentation(DEFAULT_MELEE).map(|built_in| &built_in.file);
    let of = |file: &'a PresentationFile| nearest_entry(&file.impacts, surface).or(file.default_impact.as_ref());
    [presentation, shared].into_iter().chain(built_in).find_map(of)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Look;
    use crate::present::built_in::read;

    #[test]
    fn an_impact_falls_back_to_the_parent_tag_then_the_default_then_the_shared_ones() {
        let look = |own: &str, shared: &str, surface| impact(&read(own).0, &read(shared).0, surface).unwrap().look;
        let (metal, plate) =
            ("impacts.'Surface.Metal'.look = 'glow'\n", "impacts.'Surface.Metal.Plate'.look = 'flash'\n");
        let default = "default_impact.look = 'energy'\n";
        assert_eq!(look(&format!("{metal}{plate}{default}"), "", "Surface.Metal.Plate"), Look::Flash);
        assert_eq!(look(&format!("{metal}{default}"), "", "Surface.Metal.Plate"), Look::Glow);
        assert_eq!(look(default, metal, "Surface.Metal.Plate"), Look::Energy);
        assert_eq!(look("", metal, "Surface.Metal.Plate"), Look::Glow);
        assert_eq!(look("", "", "Surface.Metal.Plate"), Look::Sparks);
        assert_eq!(look(metal, "", "Surface.Metallic"), Look::Dust);
    }
}
