//! Reads glTF files.
