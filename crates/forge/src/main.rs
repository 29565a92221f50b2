//! Generates the demo's art and the built-in meshes and sounds, and writes those that changed into the repository.

mod figure;
mod glb;
mod grip;
mod mesh;
mod motion;
mod outputs;
mod props;
mod skeleton;
mod sound;
mod spline;

use std::process::ExitCode;
use std::{fs, io};

fn main() -> ExitCode {
    match write_all() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn write_all() -> Result<(), String> {
    for (name, bytes) in outputs::all()? {
        if write_if_changed(&name, &bytes).map_err(|error| format!("{name}: {error}"))? {
            println!("{name} ({} kB)", bytes.len().div_ceil(1000));
        }
    }
    Ok(())
}

fn write_if_changed(name: &str, bytes: &[u8]) -> io::Result<bool> {
    let path = outputs::repository().join(name);
    if fs::read(&path).is_ok_and(|old| old == bytes) {
        return Ok(false);
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes).map(|()| true)
}
