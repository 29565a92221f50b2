//! `tables/*.toml`.

use super::{AssetKind, record};
use crate::Name;

record! {
    /// Montages by action tag. Rows that share a tag are the steps of a chain.
    pub struct TableFile {
        /// Its rows, in the order of the steps.
        rows: Vec<RowFile> = list(table::<RowFile>()),
    }

    /// One step of one action.
    pub struct RowFile {
        /// A label for people.
        name: Option<Name> = text(),
        /// The action that it serves.
        tag: Name = tag("InputTag.").required(),
        /// Its variants, of which play picks one at random.
        montages: Vec<Name> = list(asset(AssetKind::Montage)).required(),
    }
}

impl TableFile {
    /// The rows of `tag`, each with its index in the file.
    pub fn steps<'a>(&'a self, tag: &str) -> impl Iterator<Item = (usize, &'a RowFile)> {
        self.rows.iter().enumerate().filter(move |(_, row)| row.tag == tag)
    }
}
