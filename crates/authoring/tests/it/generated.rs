//! The committed schemas and reference pages say what the code says.
//!
//! `QUILLON_REGENERATE=1 cargo test -p quillon-authoring --test it generated` rewrites them.

use std::path::Path;
use std::{env, fs};

use quillon_authoring::reference::{file_kinds, json_schema, key_reference, rule_reference, schema_file_name};
use quillon_runtime::internals::data::NotifyKinds;

/// What a page has above this line is written by hand.
const MARKER: &str =
    "<!-- The rest is generated: QUILLON_REGENERATE=1 cargo test -p quillon-authoring --test it generated -->\n";

#[track_caller]
fn assert_current(path: &str, generated: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let committed = fs::read_to_string(&file).unwrap_or_default().replace("\r\n", "\n");
    let by_hand = committed.find(MARKER).map_or("", |at| &committed[..at + MARKER.len()]);
    let expected = format!("{by_hand}{generated}");
    if env::var_os("QUILLON_REGENERATE").is_some() {
        fs::write(&file, &expected).unwrap();
    } else {
        assert!(committed == expected, "{path} is out of date; run this test with QUILLON_REGENERATE=1");
    }
}

#[test]
fn the_schemas_are_current() {
    for kind in file_kinds() {
        assert_current(&format!("schemas/{}", schema_file_name(kind)), &json_schema(kind, &NotifyKinds::built_in()));
    }
}

#[test]
fn the_key_reference_is_current() {
    assert_current("docs/format.md", &key_reference());
}

#[test]
fn the_rule_reference_is_current() {
    assert_current("docs/rules.md", &rule_reference());
}
