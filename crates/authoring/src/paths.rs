//! Between paths on this machine and paths as a project writes them.

use std::path::{Component, Path, PathBuf};

/// `path` made absolute with its links resolved, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
    match (absolute.canonicalize(), absolute.parent().zip(absolute.file_name())) {
        (Ok(canonical), _) => without_verbatim_prefix(canonical),
        (Err(_), Some((folder, name))) => real(folder).join(name),
        (Err(_), None) => absolute,
    }
}

/// Windows resolves to `\\?\C:\…`, under which neither `/` nor `..` works.
fn without_verbatim_prefix(path: PathBuf) -> PathBuf {
    let Some(rest) = path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return path };
    rest.strip_prefix("UNC").map_or_else(|| rest.into(), |share| format!(r"\{share}").into())
}

/// How a project in `root` writes `path`: relative and with `/`, or absolute where it is on another drive.
pub fn relative(root: &Path, path: &Path) -> String {
    // A link inside the project is the same on every machine, and where it leads may not be.
    let as_given = std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
    let root = real(root);
    let is_plainly_inside = as_given.starts_with(&root) && !as_given.components().any(|c| c == Component::ParentDir);
    let path = if is_plainly_inside { as_given } else { real(path) };

    let shared = root.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().replace('\\', "/");
    }
    let up = root.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_inside_and_outside_the_project() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("game/combat");
        std::fs::create_dir_all(&root).unwrap();
        assert_eq!(relative(&root, &root.join("art/hero.glb")), "art/hero.glb");
        assert_eq!(relative(&root, &root.join("../art/hero.glb")), "../art/hero.glb");
        assert_eq!(relative(&root, &folder.path().join("hero.glb")), "../../hero.glb");
    }
}
