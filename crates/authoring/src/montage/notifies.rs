//! Adding notifies.

use quillon_runtime::Time;
use quillon_runtime::internals::data::{BuiltIn, NotifyKind, Shape, Timing, key_path};
use quillon_runtime::internals::project::Montage;

use super::{Addition, Part, frame, place, retime};
use crate::{Edit, Value, table};

/// How many frames a window lasts where nobody has said.
const NEW_WINDOW_FRAMES: i64 = 5;

/// A notify that is in no montage yet.
#[derive(Clone, Debug, PartialEq)]
pub struct NewNotify {
    pub kind: String,
    pub timing: Timing,
    /// A table of its other keys.
    pub rest: Value,
}

impl NewNotify {
    pub fn built_in(kind: BuiltIn, timing: Timing) -> Self {
        Self { kind: format!("{kind:?}"), timing, rest: Value::EMPTY_TABLE }
    }

    pub fn is(&self, kind: BuiltIn) -> bool {
        self.kind == format!("{kind:?}")
    }

    /// One of `kind` at `start`. A window lasts until `end`, or a few frames.
    pub fn of_kind(montage: &Montage, kind: &NotifyKind, start: Time, end: Option<Time>) -> Self {
        let timing = match kind.shape {
            Shape::Instant => Timing::Instant(start),
            Shape::Window => Timing::Window { start, end: end.unwrap_or(start + frame(montage) * NEW_WINDOW_FRAMES) },
        };
        Self {
            kind: kind.name.to_string(),
            timing: retime::fit(montage, timing, montage.length),
            rest: Value::EMPTY_TABLE,
        }
    }

    #[must_use]
    pub fn with(self, key: &str, value: impl Into<Value>) -> Self {
        Self { rest: self.rest.with(key, value), ..self }
    }

    /// As it is written in a file of that frame rate.
    pub fn table(&self, fps: f64) -> Value {
        let time = |time| Value::time(time, fps);
        let timed = match self.timing {
            Timing::Instant(at) => table! { "kind" => &self.kind, "at" => time(at) },
            Timing::Window { start, end } => {
                table! { "kind" => &self.kind, "start" => time(start), "end" => time(end) }
            }
        };
        self.rest.entries().iter().fold(timed, |table, (key, value)| table.with(key, value.clone()))
    }
}

/// Puts each in by its time and not at the end, so that two people's additions merge.
pub fn add(montage: &Montage, label: impl Into<String>, mut notifies: Vec<NewNotify>) -> Addition {
    notifies.sort_by_key(|notify| notify.timing.start());
    let mut addition = Addition { edit: Edit::new(label), parts: Vec::new() };
    for (added, notify) in notifies.iter().enumerate() {
        let is_later = |timing: Timing| timing.start() > notify.timing.start();
        let earlier = montage.file.notifies.iter().take_while(|other| !other.timing.is_some_and(is_later)).count();
        let list = place(montage, key_path!["notifies"]);
        addition.edit = addition.edit.insert(list, earlier + added, notify.table(montage.fps));
        addition.parts.push(Part::Notify(earlier + added));
    }
    addition
}
