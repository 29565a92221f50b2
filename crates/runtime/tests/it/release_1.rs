//! A game as it could be written against the first release. Add to it, but change no line: if one stops compiling or
//! passing, so do games.

use std::collections::BTreeMap;

use quillon_runtime::*;

const LIGHT: &str = "InputTag.LMB";

fn demo() -> Project {
    Project::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../projects/demo")).unwrap()
}

/// The hero with a sword, and the dummy within its reach.
fn duel() -> Result<(World, FighterId, FighterId), Error> {
    let mut world = World::new(demo(), 1);
    let (hero, dummy) = (world.spawn("hero")?, world.spawn_as("dummy", Role::Standalone)?);
    world.fighter(hero).equip(Some("sword"), None)?;
    world.fighter(dummy).set_position([0.0, 0.0, 1.5])?;
    Ok((world, hero, dummy))
}

fn run(world: &mut World, seconds: f64) -> Vec<EventKind> {
    let mut events: Vec<Event> = Vec::new();
    world.advance(seconds, &mut events).unwrap();
    events.into_iter().map(|Event { time: _, fighter: _, kind, .. }| kind).collect()
}

#[test]
fn a_project_says_what_to_draw_and_why_it_does_not_load() {
    let project = demo();
    assert_eq!(project.errors(), []);
    assert!(project.characters().any(|id| id == "hero") && project.weapons().any(|id| id == "sword"));
    let ModelFile { path, node, hidden, .. } = project.character_model("hero").unwrap();
    assert!(path.ends_with(".glb") && node.is_none() && hidden.is_empty());
    assert!(project.weapon_model("sword").is_some_and(|model| model.path.ends_with("sword.glb")));

    struct Archive(BTreeMap<String, Vec<u8>>);
    impl Source for Archive {
        fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
            self.0.read(path)
        }
        fn list(&self, folder: &str) -> std::io::Result<Vec<String>> {
            self.0.list(folder)
        }
    }
    let error = Project::from_source(&Archive([("quillon.toml".into(), "format = 9999".into())].into())).unwrap_err();
    assert_eq!((error.kind(), error.file(), error.line()), (ErrorKind::Data, Some("quillon.toml"), Some(1)));
}

#[test]
fn an_attack_is_reported_from_its_press_to_its_end() -> Result<(), Error> {
    let (mut world, hero, dummy) = duel()?;
    world.report_sweeps(true);
    world.fighter(hero).at(Time::from_seconds(0.1)).aiming(Aim::Target(Target::Fighter(dummy))).press(LIGHT)?;
    let mut seen = Vec::new();
    for kind in run(&mut world, 3.0) {
        seen.push(match kind {
            EventKind::Input(Input { input, verdict: Verdict::Accepted, why: Why::Idle, .. }) if input == LIGHT => {
                "press"
            }
            EventKind::MontageStarted(Playback { montage: _, id: 1, .. }) => "start",
            EventKind::Begin(Notify { playback: _, kind, index: _, fields, .. }) if kind == "ComboHitWindow" => {
                assert_eq!((fields.number("share"), fields.text("hand").map(Name::as_str)), (Some(1.0), Some("main")));
                assert_eq!(fields.get("share"), Some(&FieldValue::Number(1.0)));
                "window"
            }
            EventKind::Sweep(Sweep { from: [_, _], to: [_, _], radius, damage, .. })
                if radius > 0.0 && damage > 0.0 =>
            {
                "sweep"
            }
            EventKind::Hit(Hit { hand: Some(Hand::Main), target, step: 0, .. }) if target == Target::Fighter(dummy) => {
                "hit"
            }
            EventKind::HitTaken(HitTaken { attacker, armored: false, .. }) if attacker == Some(hero) => "taken",
            EventKind::Cue(Cue::Impact { effect: Effect { look: _, .. }, contact: Contact { target, .. }, .. }) => {
                assert_eq!(target, Some(dummy));
                "impact"
            }
            EventKind::MontageEnded(_, EndReason::Elapsed) => "end",
            _ => continue,
        });
    }
    let firsts = ["press", "start", "window", "sweep", "hit", "taken", "impact", "end"]
        .map(|step| seen.iter().position(|other| *other == step));
    assert!(firsts[0].is_some() && firsts.is_sorted(), "{seen:?}");
    Ok(())
}

#[test]
fn the_game_deals_blows_and_presents_attacks_of_its_own() -> Result<(), Error> {
    let (mut world, hero, dummy) = duel()?;
    let barrel: CapsuleId = world.add_capsule([5.0, 0.0, 0.0], 0.4, 1.0, Some("Surface.Wood"))?;
    world.move_capsule(barrel, world.now(), [6.0, 0.0, 0.0])?;
    world.fighter(dummy).take_hit(Blow::new([0.0; 3], 7.0).poise(1.0).knockback(0.1).by(hero))?;
    let mut attack = Attack::default();
    (attack.approach, attack.purpose, attack.shots) = (Approach::Ranged, Purpose::Weapon, Some(1));
    world.fighter(hero).present(attack)?;
    let events = run(&mut world, 2.0);
    let is_blow = |taken: &HitTaken| taken.attacker == Some(hero) && taken.damage == 7.0;
    assert!(events.iter().any(|kind| matches!(kind, EventKind::HitTaken(taken) if is_blow(taken))));
    let is_flight = |flight: &Projectile| flight.mesh != Missile::Weapon && flight.position(0.0) == flight.from;
    assert!(events.iter().any(|kind| matches!(kind, EventKind::Cue(Cue::Projectile(flight)) if is_flight(flight))));

    world.remove_capsule(barrel);
    world.set_presenting(false);
    world.fighter(hero).press(LIGHT)?;
    assert!(!run(&mut world, 2.0).iter().any(|kind| matches!(kind, EventKind::Cue(_))));
    Ok(())
}

#[test]
fn a_fighter_takes_every_command_and_tells_its_state() -> Result<(), Error> {
    let (mut world, hero, dummy) = duel()?;
    let mut fighter: Fighter = world.fighter(hero);
    fighter.swap(Swap::new().equipment(Some("sword"), None, Some(Grip::Two)).preserve(false))?;
    fighter.face(90.0)?;
    fighter.steer([0.0; 2])?;
    fighter.set_fixed(true)?;
    fighter.set_surface(Some("Surface.Metal"))?;
    fighter.set_warp_target("Ledge", None)?;
    fighter.set_locomotion_action(None)?;
    fighter.hold("InputTag.Block")?;
    assert_eq!(fighter.play_from("no such montage", Time::ZERO).unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(fighter.set_rate(-1.0).unwrap_err().kind(), ErrorKind::OutOfRange);
    world.despawn(dummy);
    assert!(run(&mut world, 0.0).iter().any(|kind| matches!(kind, EventKind::Swapped(Swapped { off: None, .. }))));

    assert_eq!(world.fighters().collect::<Vec<_>>(), [hero]);
    let status: Status = world.status(hero).unwrap();
    assert_eq!((status.character(), status.weapon(Hand::Main)), ("hero", Some("sword")));
    assert_eq!((status.weapon_hand(), status.weapon_set()), (Some(WeaponHand::Both), WeaponSet::TwoHanded));
    assert_eq!((status.position(), status.yaw().round()), ([0.0; 3], 90.0));
    assert_eq!((status.playing(), status.curve("any"), status.locomotion_action()), (None, None, None));
    assert!(status.is_blocking() && status.overlay().is_some() && status.poise() > 0.0);
    assert!(!status.has_tag("State.Invincible"));
    let choice: MovesetChoice = status.moveset().clone();
    world.fighter(hero).release("InputTag.Block")?;
    world.fighter(hero).request_swap(Swap::new().choice(choice).then_press(LIGHT))?;
    run(&mut world, 0.1);
    assert!(world.status(hero).unwrap().playing().is_some());
    world.fighter(hero).stop()?;
    assert!(run(&mut world, 0.0).iter().any(|kind| matches!(kind, EventKind::MontageEnded(_, EndReason::Stopped))));
    Ok(())
}

#[test]
fn a_pose_goes_over_the_games_own_and_comes_back_from_a_snapshot() -> Result<(), Error> {
    let ((mut world, hero, _), mut pose) = (duel()?, Pose::default());
    let mut options = HoldOptions::default();
    options.stances = false;
    world.set_hold_options(options);
    world.advance_to(Time::from_frames(3.0, 30.0), &mut Vec::new())?;
    let snapshot: Snapshot = serde_json::from_value(serde_json::json!(world.snapshot())).unwrap();

    assert!(world.pose(hero, &mut pose));
    let last = pose.joint_count() - 1;
    let (node, before) = (pose.node(last), pose.model_from_joint(last));
    assert!(pose.world_from_socket(pose.name(last)).is_some() && pose.world_from_weapon(Hand::Off).is_none());
    let own = Transform { translation: [0.0, 2.0, 0.0], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] };
    world.pose_over(hero, |other| (other == node).then_some(own), &mut pose);
    assert_eq!(pose.local(last), own);

    run(&mut world, 0.5);
    world.reload(demo())?;
    world.restore(&snapshot)?;
    world.pose(hero, &mut pose);
    assert_eq!((world.now().units(), pose.model_from_joint(last)), (Time::UNITS_PER_SECOND / 10, before));
    Ok(())
}
