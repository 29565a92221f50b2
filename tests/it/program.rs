//! Running the program with no display.

use std::path::Path;
use std::process::Command;

pub struct Done {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quillon"));
    command.current_dir(folder).args(arguments);
    for inherited in ["DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "CLICOLOR_FORCE"] {
        command.env_remove(inherited);
    }
    command
}

/// Runs `quillon` in `folder`.
pub fn quillon(folder: &Path, arguments: &[&str]) -> Done {
    let output = command(folder, arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Done { code: output.status.code().unwrap(), stdout, stderr }
}

impl Done {
    #[track_caller]
    pub fn exits_with(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
