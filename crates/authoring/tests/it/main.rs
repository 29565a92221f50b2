//! Tests of whole operations, on real files.

mod generated;
mod mutations;
mod outside;
mod packing;
mod renaming;
