//! The `[settings]` of `quillon.toml`.

use super::record;

record! {
    /// Names, word lists and defaults for holding and classifying weapons.
    pub struct Settings {
        /// Whether a mesh shaped like a pistol is one, whatever its name.
        shape_overrides_name: bool = flag().or(false),
    }
}
