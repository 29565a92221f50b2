//! A progress bar on standard error, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quillon_authoring::Progress;

/// A [`Progress`] that shows as a bar, and clears itself when it is dropped.
pub fn bar(label: &str) -> Progress {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}").unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(0).with_style(style).with_message(label.to_owned());
    let bar = bar.with_finish(ProgressFinish::AndClear);
    Progress::observed(move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}
