//! Keeps the effects on stage in step with the montage, without holding a frame up.

use std::sync::Arc;

use quillon_runtime::internals::hold::HoldOptions;
use quillon_runtime::internals::present::{Rehearsal, Script};

use super::subject::Subject;
use crate::app::{Outbox, Task, View};
use crate::viewport::effects::Reel;

/// With more notifies than this, the effects are worked out on another thread, and not during a drag.
const MOST_REHEARSED_LIVE: usize = 40;

/// The effects of a subject.
type Rehearsed = (Arc<Subject>, Reel);

#[derive(Default)]
pub struct Rehearsals {
    latest: Option<Rehearsed>,
    coming: Task<Rehearsed>,
}

impl Rehearsals {
    /// The effects of `subject`, or until they are ready, those from before its last edit.
    pub fn reel(&mut self, subject: &Arc<Subject>, view: &View, out: &mut Outbox) -> Option<&mut Reel> {
        let (kit, montage) = (subject.kit.as_ref().ok()?, &subject.shown.as_ref()?.heard);
        self.latest = self.coming.take().or(self.latest.take()).filter(|(of, _)| of.has_stage_of(subject));
        if !self.latest.as_ref().is_some_and(|(of, _)| Arc::ptr_eq(of, subject)) {
            // The pose here is the montage's alone, and a flash has to be where its muzzle is.
            let mut options = HoldOptions::default();
            options.recoil = false;
            let (subject, script) =
                (subject.clone(), Script { options, ..Script::new(kit.clone(), Some(montage.clone())) });
            let rehearse = || (subject, Reel::of(&Rehearsal::new(script)));
            if montage.notifies.len() <= MOST_REHEARSED_LIVE {
                (self.latest, self.coming) = (Some(rehearse()), Task::default());
            } else if !self.coming.is_running() && !view.workbench.is_previewing() {
                self.coming = out.job("Rehearsing effects", |_| rehearse());
            }
        }
        self.latest.as_mut().map(|(_, reel)| reel)
    }
}
