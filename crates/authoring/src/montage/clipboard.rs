//! Notifies as TOML, to carry between montages, projects and text editors.

use quillon_runtime::Time;
use quillon_runtime::internals::data::Timing;
use quillon_runtime::internals::project::{Montage, Project};
use quillon_runtime::internals::time::parse_time;

use super::notifies::{self, NewNotify};
use super::{Addition, Part, retime};
use crate::{Value, table};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the clipboard holds no notifies; copy some first, here or as `[[notifies]]` from a montage's file")]
pub struct NoNotifies;

/// The notifies among `parts`, as a piece of a montage's file. Keys and kinds that are unknown go along.
pub fn copy(project: &Project, montage: &Montage, parts: &[Part]) -> String {
    let mut parts: Vec<_> = parts.iter().filter(|part| part.notify().is_some()).collect();
    parts.sort();
    let tree = project.document(&super::id(montage)).map(|document| &document.tree);
    let notifies = parts.into_iter().filter_map(|part| tree?.at(&part.path()));
    table! { "fps" => Value::from(montage.fps).whole_if_exact(), "notifies" => Value::list(notifies) }.to_toml()
}

pub struct Pasted {
    pub addition: Addition,
    /// How many of them had to be moved or shortened to stay inside the montage.
    pub squeezed: usize,
}

/// Adds the notifies in `text`: with the first at `at`, or else at their own times.
pub fn paste(montage: &Montage, text: &str, at: Option<Time>) -> Result<Pasted, NoNotifies> {
    let copied = Value::from_toml(text).map_err(|_| NoNotifies)?;
    let fps = copied.get("fps").and_then(Value::as_number).filter(|fps| *fps > 0.0).unwrap_or(montage.fps);
    let tables = copied.get("notifies").map_or(std::slice::from_ref(&copied), Value::items);
    let mut pasted: Vec<_> = tables.iter().filter_map(|table| read(table, fps)).collect();
    let first = pasted.iter().map(|notify| notify.timing.start()).min().ok_or(NoNotifies)?;
    let by = at.map_or(Time::ZERO, |at| at - first);
    let mut squeezed = 0;
    for notify in &mut pasted {
        let wanted = retime::map_edges(notify.timing, |time| time + by);
        notify.timing = retime::fit(montage, wanted, montage.length);
        squeezed += usize::from(notify.timing != wanted);
    }
    Ok(Pasted { addition: notifies::add(montage, "Paste", pasted), squeezed })
}

/// Copies the notifies among `parts` to just after themselves, or as near to that as there is room for.
pub fn duplicate(project: &Project, montage: &Montage, parts: &[Part]) -> Option<Addition> {
    let parts: Vec<_> = parts.iter().copied().filter(|part| part.notify().is_some()).collect();
    let extent = retime::extent(montage, &parts)?;
    let by = retime::allowed_shift(montage, &parts, (extent.end - extent.start).max(super::frame(montage)));
    let mut addition = paste(montage, &copy(project, montage, &parts), Some(extent.start + by)).ok()?.addition;
    addition.edit.label = format!("Duplicate {}", Part::describe(&parts));
    Some(addition)
}

fn read(table: &Value, fps: f64) -> Option<NewNotify> {
    let time = |key| {
        let value = table.get(key)?;
        value.as_number().map(Time::from_seconds).or_else(|| parse_time(value.as_text()?, fps))
    };
    let window = || Some(Timing::Window { start: time("start")?, end: time("end")? });
    let rest = table.entries().iter().filter(|(key, _)| !["kind", "at", "start", "end"].contains(&key.as_str()));
    Some(NewNotify {
        kind: table.get("kind")?.as_text()?.to_owned(),
        timing: time("at").map(Timing::Instant).or_else(window)?,
        rest: Value::Table(rest.cloned().collect()),
    })
}
