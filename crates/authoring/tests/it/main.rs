//! Tests of whole operations, on real files.

mod outside;
mod packing;
mod renaming;
