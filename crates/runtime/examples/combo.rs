//! Plays a combo against a post, and prints what a game would act on.
//!
//! `cargo run -p quillon-runtime --example combo -- [PROJECT [CHARACTER [WEAPON]]]`

use quillon_runtime::{Error, EventKind, Hand, Pose, Project, World};

fn main() -> Result<(), Error> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or_else(|| default.into());

    let mut world = World::new(Project::load(argument(1, "projects/demo"))?, 1);
    let hero = world.spawn(&argument(2, "hero"))?;
    world.fighter(hero).equip(Some(&argument(3, "sword")), None)?;
    world.add_capsule([0.0, 0.0, 1.4], 0.4, 1.8, Some("Surface.Wood"))?;

    let (mut events, mut pose) = (Vec::new(), Pose::default());
    for frame in 0..180 {
        // A player who taps five times a second, for a second and a half.
        if frame < 90 && frame % 12 == 0 {
            world.fighter(hero).press("InputTag.LMB")?;
        }
        world.advance(1.0 / 60.0, &mut events)?;
        for event in events.drain(..) {
            let time = event.time.seconds();
            match event.kind {
                EventKind::MontageStarted(playback) => println!("{time:.3} s  plays {}", playback.montage),
                EventKind::Hit(hit) => println!("{time:.3} s  hits {} for {}", hit.surface, hit.damage),
                _ => {}
            }
        }
        world.pose(hero, &mut pose);
    }

    // An engine copies `pose.local(joint)` to the glTF node `pose.node(joint)`, and puts the weapon here.
    if let Some([.., x, y, z, _]) = pose.world_from_weapon(Hand::Main) {
        println!("{} joints; the weapon is at {x:.2}, {y:.2}, {z:.2}", pose.joint_count());
    }
    Ok(())
}
