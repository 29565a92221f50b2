//! A fighter's state, as layers of the pose chain.

use super::Combatant;
use crate::Time;
use crate::hold::{HoldOptions, Recoil};
use crate::playback::weight_of;
use crate::present::Bearing;
use crate::stage::{Base, Layers, MontageLayer, Pose, compose};

impl Combatant {
    /// With no `base`, the character's own idle, walk and run.
    pub fn pose(
        &self,
        now: Time,
        base: Option<Base>,
        bearing: Option<&Bearing>,
        options: HoldOptions,
        pose: &mut Pose,
    ) {
        let (time, movement) = (self.local(now), &self.state.movement);
        let locomotion = Base::Locomotion {
            moving: movement.gait.at(time),
            speed: movement.gait_speed,
            distance: movement.walked(time),
        };
        let layers = Layers {
            world_from_fighter: self.place(now).matrix(),
            clock: time,
            base: base.unwrap_or(locomotion),
            blocking: self.state.guard.at(time),
            stance: 1.0 - self.state.out_of_stance.at(time),
            gesture: bearing.and_then(|bearing| bearing.gesture(&self.kit, now)),
            montages: &self.montage_layers(now),
            recoil: bearing.map_or(0.0, |bearing| bearing.recoil(&self.kit, now)),
            options,
        };
        compose(&self.kit, &layers, pose);
    }

    /// Those that fade out, then the one that plays.
    pub fn montage_layers(&self, now: Time) -> [Option<MontageLayer<'_>>; 3] {
        let time = self.local(now);
        let [older, newer] = self.state.fades.each_ref().map(|fade| {
            let fade = fade.as_ref().filter(|fade| fade.weight(time) > 0.0)?;
            let montage = self.kit.project.montage(&fade.montage)?;
            Some(MontageLayer { montage, time: fade.position(montage, time), weight: fade.weight(time) })
        });
        let playing = self.now_playing().map(|(playing, montage)| MontageLayer {
            montage,
            time: playing.playhead.position(montage, time),
            weight: weight_of(montage, &playing.playhead, playing.started, time),
        });
        [older, newer, playing]
    }

    /// The kick of the active weapon's hold.
    pub fn recoil(&self) -> Option<&Recoil> {
        self.kit.active().map(|held| &self.kit.skeleton.body.profile(held.holding.hold).recoil)
    }

    /// Whether nothing about it changes any more, but for its looping idle.
    pub fn is_still(&self, now: Time) -> bool {
        let (state, time) = (&self.state, self.local(now));
        let is_easing =
            state.guard.is_moving(time) || state.out_of_stance.is_moving(time) || state.movement.is_moving(time);
        let is_waiting = self.next_wake().is_some() || state.clock.is_frozen(now);
        !(is_easing || is_waiting) && self.montage_layers(now).iter().all(Option::is_none)
    }
}
