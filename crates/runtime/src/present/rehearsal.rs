//! One attack's cues, worked out for a character that is in no world, so that an editor can show any moment of it.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::director::{Authored, Director, Stage};
use super::mark::Mark;
use super::timeline::Playing;
use super::{Approach, Attack, Bearing, Contact, Cue, Presentation, Presenter};
use crate::combat::{standing, sweep_against};
use crate::data::{BuiltIn, Style};
use crate::hold::HoldOptions;
use crate::project::{EdgeKind, Montage, Notify};
use crate::stage::{Capsule, Kit, Layers, MontageLayer, Pose, Striker, compose, root_motion};
use crate::time::scaled;
use crate::{Name, Time};

/// In how many steps a blade is swept through a hit window.
const STEPS: u16 = 48;

/// What to rehearse.
#[derive(Clone)]
pub struct Script {
    pub kit: Arc<Kit>,
    /// Walked once from start to end, whatever its sections and its rate. With none, the weapon's own attack.
    pub montage: Option<Arc<Montage>>,
    /// A presentation to use in place of the weapon's.
    pub presentation: Option<Name>,
    pub target: Option<Post>,
    pub heavy: bool,
    pub options: HoldOptions,
}

/// Something to strike.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
    pub surface: Name,
}

pub struct Rehearsal {
    pub script: Script,
    /// In order of time.
    pub cues: Vec<(Time, Cue)>,
    bearings: Vec<(Time, Bearing)>,
}

impl Script {
    /// With no target, and the weapon's own presentation.
    pub fn new(kit: Arc<Kit>, montage: Option<Arc<Montage>>) -> Self {
        Self { kit, montage, presentation: None, target: None, heavy: false, options: HoldOptions::default() }
    }

    fn world_from_fighter(&self, time: Time) -> Mat4 {
        let moved = |montage: &Arc<Montage>| root_motion(&self.kit, montage, time.min(montage.length)).matrix();
        self.montage.as_ref().map_or(Mat4::IDENTITY, moved)
    }

    fn pose(&self, time: Time, bearing: &Bearing, pose: &mut Pose) {
        let montage = self.montage.as_deref().map(|montage| MontageLayer {
            montage,
            time: time.min(montage.length),
            weight: 1.0,
        });
        let layers = Layers {
            world_from_fighter: self.world_from_fighter(time),
            clock: time,
            stance: if montage.is_some() { 0.0 } else { 1.0 },
            gesture: bearing.gesture(&self.kit, time),
            montages: &[montage],
            recoil: bearing.recoil(&self.kit, time),
            options: self.options,
            ..Layers::default()
        };
        compose(&self.kit, &layers, pose);
    }

    /// The way that each hitbox of `window` goes through the world, in even steps: when each ends, and the capsule
    /// before and after it.
    pub fn sweep<'a>(
        &'a self,
        montage: &'a Montage,
        window: &'a Notify,
    ) -> impl Iterator<Item = (Time, [Capsule; 2])> + 'a {
        let (kit, start, end) = (&*self.kit, window.timing.start(), window.timing.end());
        let strikers: Vec<_> = Striker::of_window(kit, kit.moves(&kit.choice()).mode.hitbox, &window.fields).collect();
        let time = move |step| start + scaled(end - start, f64::from(step) / f64::from(STEPS));
        (0..STEPS).flat_map(move |step| {
            let times = [time(step), time(step + 1)];
            let way = move |striker: Striker| {
                times.map(|time| striker.at(kit, montage, time).moved(self.world_from_fighter(time)))
            };
            strikers.clone().into_iter().map(move |striker| (times[1], way(striker)))
        })
    }

    fn first_contact(&self, montage: &Montage, window: &Notify) -> Option<(Time, Contact)> {
        let post = self.target.as_ref()?;
        self.sweep(montage, window).find_map(|(time, [before, after])| {
            let at = sweep_against(before, after, standing(post.feet, post.radius, post.height))?;
            Some((time, post.mark().contact(at, (after.to - before.to).normalize_or(Vec3::Z))))
        })
    }
}

impl Post {
    fn mark(&self) -> Mark<'_> {
        Mark { fighter: None, feet: self.feet, radius: self.radius, height: self.height, surface: &self.surface }
    }
}

enum Step<'a> {
    Edge(EdgeKind, &'a Notify),
    Hit(Contact),
}

impl Rehearsal {
    pub fn new(script: Script) -> Self {
        let mut presenter = Presenter::new(1);
        presenter.forced.clone_from(&script.presentation);
        let stage = Boards { script: &script, now: Time::ZERO, pose: Pose::default(), cues: Vec::new() };
        let mut run = Run { presenter, stage, bearings: Vec::new() };
        match script.montage.as_deref() {
            Some(montage) => run.play(montage),
            None => run.attack(),
        }
        run.wait_until(Time::from_units(i64::MAX));
        let (cues, bearings) = (run.stage.cues, run.bearings);
        Self { script, cues, bearings }
    }

    /// Until the montage's end, or its last cue if that is later. No cue starts afterwards.
    pub fn length(&self) -> Time {
        let montage = self.script.montage.as_ref().map_or(Time::ZERO, |montage| montage.length);
        montage.max(self.cues.last().map_or(Time::ZERO, |(time, _)| *time))
    }

    /// The presentation of its first attack.
    pub fn presentation(&self) -> Option<Presentation<'_>> {
        self.cues.iter().find_map(|(_, cue)| match cue {
            Cue::Attack { presentation, .. } => Some(self.script.kit.project.presentation(presentation)),
            _ => None,
        })
    }

    /// The pose at `time`, with what the presentation adds to it.
    pub fn pose(&self, time: Time) -> Pose {
        let (mut pose, at_rest) = (Pose::default(), Bearing::default());
        let bearing = self.bearings.iter().rfind(|(since, _)| *since <= time).map_or(&at_rest, |(_, bearing)| bearing);
        self.script.pose(time, bearing, &mut pose);
        pose
    }
}

struct Boards<'a> {
    script: &'a Script,
    now: Time,
    pose: Pose,
    cues: Vec<(Time, Cue)>,
}

impl Stage for Boards<'_> {
    fn world_from_fighter(&self) -> Mat4 {
        self.script.world_from_fighter(self.now)
    }

    fn is_local(&self) -> bool {
        true
    }

    fn is_in_montage(&self) -> bool {
        self.script.montage.is_some()
    }

    fn pose(&mut self, bearing: &Bearing) -> &Pose {
        self.script.pose(self.now, bearing, &mut self.pose);
        &self.pose
    }

    fn marks(&mut self, _: [Vec3; 2]) -> impl Iterator<Item = Mark<'_>> {
        self.script.target.iter().map(Post::mark)
    }

    fn emit(&mut self, cue: Cue) {
        self.cues.push((self.now, cue));
    }
}

struct Run<'a> {
    presenter: Presenter,
    stage: Boards<'a>,
    bearings: Vec<(Time, Bearing)>,
}

impl<'a> Run<'a> {
    fn direct(&mut self, now: Time, act: impl FnOnce(&mut Director<'_, 'a, Boards<'a>>)) {
        self.stage.now = now;
        let kit = &*self.stage.script.kit;
        act(&mut Director { presenter: &mut self.presenter, stage: &mut self.stage, kit, now });
        if self.bearings.last().is_none_or(|(_, last)| *last != self.presenter.bearing) {
            self.bearings.push((now, self.presenter.bearing.clone()));
        }
    }

    fn wait_until(&mut self, time: Time) {
        while let Some(due) = self.presenter.next_due().filter(|due| *due <= time) {
            self.direct(due, |director| director.catch_up());
        }
    }

    fn attack(&mut self) {
        let script = self.stage.script;
        let style = script.presentation.as_ref().map(|id| script.kit.project.presentation(id).file.style);
        let approach = if style == Some(Style::Ranged) { Approach::Ranged } else { Approach::Melee };
        // A cast that lets nothing fly would never show its projectile or its impacts.
        let shots = (style == Some(Style::Cast)).then_some(1);
        let attack = Attack { approach, shots, heavy: script.heavy, ..Attack::default() };
        self.direct(Time::ZERO, |director| director.attack(&attack, None, Authored::default()));
    }

    fn play(&mut self, montage: &Montage) {
        let script = self.stage.script;
        let playing = |position| Playing { montage, position, rate: 1.0 };
        let is_muted = |notify: &Notify| {
            montage.file.notifies[notify.index]
                .keys
                .track
                .as_ref()
                .is_some_and(|track| montage.file.muted.contains(track))
        };
        let edges = montage
            .edges
            .iter()
            .map(|edge| (edge, &montage.notifies[edge.notify]))
            .filter(|(_, notify)| !is_muted(notify));
        let mut steps: Vec<_> = edges.map(|(edge, notify)| (edge.time, Step::Edge(edge.kind, notify))).collect();
        let windows = montage.notifies.iter().filter(|notify| notify.is(BuiltIn::ComboHitWindow) && !is_muted(notify));
        let contacts = windows.filter_map(|window| script.first_contact(montage, window));
        steps.extend(contacts.map(|(time, contact)| (time, Step::Hit(contact))));
        steps.sort_by_key(|(time, _)| *time);

        self.direct(Time::ZERO, |director| director.montage_started(playing(Time::ZERO), false, script.heavy));
        for (time, step) in steps {
            self.wait_until(time);
            self.direct(time, |director| match step {
                Step::Edge(EdgeKind::Begin, notify) => director.window_began(playing(time), notify),
                Step::Edge(EdgeKind::End, notify) => director.window_ended(playing(time), notify),
                Step::Edge(EdgeKind::Instant, notify) => director.instant(playing(time), notify),
                Step::Hit(contact) => director.hit(contact),
            });
        }
    }
}
