//! `presentations/*.toml`.

use super::record;

record! {
    /// How attacks with a weapon look and sound.
    pub struct PresentationFile {
        /// The frame rate of this file's times, if not the project's.
        fps: Option<f64> = fps(),
    }
}
