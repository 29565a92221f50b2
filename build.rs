//! The demo is embedded as a folder, whose files Cargo would not otherwise know to be inputs.

fn main() {
    println!("cargo::rerun-if-changed=projects/demo");
}
