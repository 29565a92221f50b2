//! Hearing of changes that other programs make.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A pull or an export is many events, and has ended when this long passes without one.
const QUIET: Duration = Duration::from_millis(120);
/// A folder that is never quiet is still looked at this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// What a burst of events touched.
#[derive(Default)]
pub struct Touched {
    pub paths: BTreeSet<PathBuf>,
    /// The system dropped events, so anything may have changed.
    pub is_incomplete: bool,
}

/// Watches folders, not files, because most programs save by renaming a new file over the old.
pub struct Watcher {
    system: RecommendedWatcher,
    /// Each folder, and whether those inside it count.
    folders: BTreeMap<PathBuf, bool>,
    bursts: Receiver<Touched>,
}

impl Watcher {
    /// `wake` is called, on another thread, whenever [`Self::touched`] has something new.
    pub fn start(wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (event_sender, events) = mpsc::channel();
        let (burst_sender, bursts) = mpsc::channel();
        // Opening a file is an event too, and reloading on it would never end.
        let system = RecommendedWatcher::new(event_sender, Config::default().with_event_kinds(EventKindMask::CORE))?;
        thread::Builder::new().name("watcher".into()).spawn(move || {
            while next_burst(&events).is_some_and(|burst| burst_sender.send(burst).is_ok()) {
                wake();
            }
        })?;
        Ok(Self { system, folders: BTreeMap::new(), bursts })
    }

    /// Watches just these folders from now on.
    pub fn watch(&mut self, folders: &BTreeMap<PathBuf, bool>) {
        for (gone, _) in self.folders.extract_if(.., |folder, is_deep| folders.get(folder) != Some(is_deep)) {
            _ = self.system.unwatch(&gone);
        }
        for (folder, &is_deep) in folders {
            let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            if !self.folders.contains_key(folder) && self.system.watch(folder, mode).is_ok() {
                self.folders.insert(folder.clone(), is_deep);
            }
        }
    }

    /// What has been touched since the last call.
    pub fn touched(&mut self) -> Option<Touched> {
        let all = self.bursts.try_iter().reduce(|mut all, burst| {
            all.paths.extend(burst.paths);
            all.is_incomplete |= burst.is_incomplete;
            all
        })?;
        // A folder that was deleted and made again, as by a branch switch, has lost its watch.
        for (renewed, _) in
            self.folders.extract_if(.., |folder, _| all.paths.iter().any(|path| folder.starts_with(path)))
        {
            _ = self.system.unwatch(&renewed);
        }
        Some(all)
    }
}

fn next_burst(events: &Receiver<notify::Result<Event>>) -> Option<Touched> {
    let mut next = Some(events.recv().ok()?);
    let (started, mut burst) = (Instant::now(), Touched::default());
    while let Some(event) = next {
        burst.is_incomplete |= event.as_ref().map_or(true, Event::need_rescan);
        burst.paths.extend(event.into_iter().flat_map(|event| event.paths));
        next = (started.elapsed() < LONGEST_WAIT).then(|| events.recv_timeout(QUIET).ok()).flatten();
    }
    Some(burst)
}
