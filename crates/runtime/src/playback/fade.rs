//! How much of a montage's pose shows. Weight never gates an event.

use serde::{Deserialize, Serialize};

use super::Playhead;
use super::clock::ease;
use crate::project::{Montage, Then};
use crate::{Name, Time};

/// Rises over `blend_in` from `started`, and falls over the last `blend_out` before the montage would end.
pub fn weight_of(montage: &Montage, playhead: &Playhead, started: Time, time: Time) -> f32 {
    let (blend_in, blend_out) = (montage.file.blend_in, montage.file.blend_out);
    let mut section = &montage.sections[playhead.section()];
    let mut left = section.end - playhead.position(montage, time);
    while let Then::Section(next) = section.then
        && left < blend_out
    {
        section = &montage.sections[next];
        left += section.end - section.start;
    }
    ease(time - started, blend_in) * ease(left, blend_out)
}

/// The pose of a montage that was cut short. It plays on as it fades, and sends nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fade {
    pub montage: Name,
    playhead: Playhead,
    weight: f32,
    since: Time,
    duration: Time,
}

impl Fade {
    pub fn new(montage: &Montage, playhead: Playhead, started: Time, time: Time) -> Self {
        let weight = weight_of(montage, &playhead, started, time);
        Self { montage: montage.id.clone(), playhead, weight, since: time, duration: montage.file.blend_out }
    }

    /// Keeps it until a successor has faded in, so that the base pose does not show between the two.
    pub fn last_for(&mut self, time: Time, duration: Time) {
        if self.since == time {
            self.duration = self.duration.max(duration);
        }
    }

    pub fn weight(&self, time: Time) -> f32 {
        self.weight * (1.0 - ease(time - self.since, self.duration))
    }

    pub fn position(&self, montage: &Montage, time: Time) -> Time {
        self.playhead.position(montage, time)
    }
}
