//! Frame data: how long each attack takes, how far it reaches, and what it deals.

mod export;

use std::cmp::Ordering;
use std::fmt;

use quillon_runtime::internals::data::BuiltIn;
use quillon_runtime::internals::project::{Montage, Notify, Project};
use quillon_runtime::internals::stage::{Kit, Striker, root_motion};
use quillon_runtime::{Name, Time};
use rayon::prelude::*;

pub use self::export::{to_csv, to_json, to_markdown};
use super::{Attack, Cell, Context, Role};
use crate::Progress;

/// How many poses of a hit window are measured for its reach.
const REACH_SAMPLES: i64 = 12;

/// One attack of one weapon in one context. Lengths of time are frames of the project, at the rate that it plays.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameRow {
    pub weapon: Name,
    pub context: Context,
    pub attack: String,
    /// From 0.
    pub step: usize,
    pub montage: Name,
    /// Startup, active and recovery; `None` for a move that neither hits nor shoots.
    pub phases: Option<[f64; 3]>,
    pub total: f64,
    /// When a press or a move can first end it.
    pub first_cancel: Option<f64>,
    /// In metres over the ground, from where the fighter stood to the far edge of the hitbox.
    pub reach: Option<f64>,
    /// With every hit window landing.
    pub damage: f64,
    /// Over the time until the next attack can start.
    pub damage_per_second: f64,
}

/// A value of the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Text(String),
    Number(f64),
    Absent,
}

pub struct Column {
    /// In CSV and JSON.
    pub key: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub is_text: bool,
    pub read: fn(&FrameRow) -> Figure,
}

const fn text(key: &'static str, title: &'static str, help: &'static str, read: fn(&FrameRow) -> Figure) -> Column {
    Column { key, title, help, is_text: true, read }
}

const fn number(key: &'static str, title: &'static str, help: &'static str, read: fn(&FrameRow) -> Figure) -> Column {
    Column { key, title, help, is_text: false, read }
}

pub const COLUMNS: [Column; 13] = [
    text("weapon", "Weapon", "The weapon whose tables serve.", |row| Figure::text(&row.weapon)),
    text("context", "Hand", "The WeaponHand, and for Both the WeaponSet.", |row| Figure::text(row.context)),
    text("attack", "Attack", "The graph's node, or the step of a straight chain.", |row| Figure::text(&row.attack)),
    text("montage", "Montage", "The first variant of its row.", |row| Figure::text(&row.montage)),
    number("step", "Step", "Its place in the chain, from 1.", |row| Figure::of(row.step as f64 + 1.0)),
    number("startup", "Startup", "Frames before the first hit window or shot.", |row| {
        Figure::of(row.phases.map(|all| all[0]))
    }),
    number("active", "Active", "Frames from then to the end of the last.", |row| {
        Figure::of(row.phases.map(|all| all[1]))
    }),
    number("recovery", "Recovery", "Frames from then to the end.", |row| Figure::of(row.phases.map(|all| all[2]))),
    number("total", "Total", "Frames from start to end.", |row| Figure::of(row.total)),
    number("first_cancel", "Cancel", "The frame at which a press or a move can first end it.", |row| {
        Figure::of(row.first_cancel)
    }),
    number("reach", "Reach", "Metres from where the fighter stood to the far edge of the hitbox.", |row| {
        Figure::of(row.reach)
    }),
    number("damage", "Damage", "With every hit window landing, and no charge level.", |row| Figure::of(row.damage)),
    number("damage_per_second", "DPS", "Damage over the time until the next attack can start.", |row| {
        Figure::of(row.damage_per_second)
    }),
];

impl Figure {
    fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    fn of(number: impl Into<Option<f64>>) -> Self {
        number.into().map_or(Self::Absent, |number| Self::Number((number * 100.0).round() / 100.0 + 0.0))
    }

    /// What is absent comes first.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Text(one), Self::Text(other)) => one.cmp(other),
            (Self::Number(one), Self::Number(other)) => one.total_cmp(other),
            _ => (*self != Self::Absent).cmp(&(*other != Self::Absent)),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Absent => Ok(()),
        }
    }
}

/// Every attack that a weapon brings. Reach is measured on `character`, else on one that has the montage's skeleton.
pub fn measure(project: &Project, character: Option<&str>, progress: &Progress) -> Vec<FrameRow> {
    let weapons = project.weapons.iter().filter_map(|weapon| weapon.resolved.as_deref());
    let cells: Vec<_> = weapons
        .flat_map(|weapon| Context::of(weapon).map(move |context| Cell::new(project, weapon, context)))
        .collect();
    progress.expect(cells.len());
    let of_cell = |cell: &Cell| {
        progress.step();
        let attacks = if progress.is_cancelled() { Vec::new() } else { cell.attacks() };
        let falls_back = |attack: &Attack| attack.role == Role::Charged && attack.row.is_none();
        let attacks: Vec<_> = attacks
            .into_iter()
            .filter_map(|attack| if falls_back(&attack) { cell.heavy() } else { Some(attack) })
            .collect();
        let montages = attacks.iter().filter_map(|attack| Some((attack, &**project.montage(attack.montage()?)?)));
        let montages: Vec<_> = montages.filter(|(_, montage)| montage.has_all_clips).collect();
        let kit = montages.first().and_then(|(_, montage)| kit_for(cell, character, montage));
        montages.iter().map(|(attack, montage)| row(cell, kit.as_ref(), attack, montage)).collect::<Vec<_>>()
    };
    cells.par_iter().flat_map_iter(of_cell).collect()
}

fn kit_for(cell: &Cell, character: Option<&str>, montage: &Montage) -> Option<Kit> {
    let wearers = cell.project.characters.iter().filter(|character| character.file.skeleton == montage.file.skeleton);
    let character = character
        .or_else(|| wearers.min_by_key(|wearer| wearer.file.main.is_none()).map(|wearer| wearer.id().as_str()))?;
    Kit::new(cell.project, character, &cell.context.equipment(cell.project, cell.weapon)).ok()
}

fn row(cell: &Cell, kit: Option<&Kit>, attack: &Attack, montage: &Montage) -> FrameRow {
    let fps = cell.project.config().fps;
    let rate = montage.file.rate * cell.moves.mode.rate;
    let frames = |time: Time| if rate > 0.0 { time.frames(fps) / rate } else { 0.0 };
    let blows = || montage.notifies_of(BuiltIn::ComboHitWindow).chain(montage.notifies_of(BuiltIn::Fire));
    let active = blows().map(|blow| blow.timing.start()).min().zip(blows().map(|blow| blow.timing.end()).max());
    let moving = montage.notifies_of(BuiltIn::MovementAnimationCancel).map(|window| window.timing.start());
    let damage = attack.deal.damage * blows().map(|blow| blow.fields.number("share").unwrap_or(1.0)).sum::<f64>();
    let takes_attack = |window: &Notify| {
        window
            .fields
            .list("inputs")
            .is_none_or(|only| only.is_empty() || only.iter().any(|input| input == cell.input()))
    };
    let cycle = frames(first_accepted(montage, takes_attack).unwrap_or(montage.length)) / fps;
    FrameRow {
        weapon: cell.weapon.id.clone(),
        context: cell.context,
        attack: attack.title(),
        step: attack.step,
        montage: montage.id.clone(),
        phases: active.map(|(start, end)| [start, end - start, montage.length - end].map(frames)),
        total: frames(montage.length),
        first_cancel: moving.chain(first_accepted(montage, |_| true)).min().map(frames),
        reach: kit.and_then(|kit| reach(cell, kit, montage)),
        damage,
        damage_per_second: if cycle > 0.0 { damage / cycle } else { 0.0 },
    }
}

/// The first time in one of the input windows that `counts` at which nothing blocks a press.
fn first_accepted(montage: &Montage, counts: impl Fn(&Notify) -> bool) -> Option<Time> {
    let covers = |window: &Notify, time: Time| (window.timing.start()..window.timing.end()).contains(&time);
    let (inputs, blocks) =
        (montage.notifies_of(BuiltIn::ComboInputWindow), montage.notifies_of(BuiltIn::BlockAbilityInput));
    let openings =
        inputs.clone().map(|window| window.timing.start()).chain(blocks.clone().map(|block| block.timing.end()));
    let is_open = |&time: &Time| {
        inputs.clone().any(|window| counts(window) && covers(window, time))
            && !blocks.clone().any(|block| covers(block, time))
    };
    openings.filter(is_open).min()
}

fn reach(cell: &Cell, kit: &Kit, montage: &Montage) -> Option<f64> {
    let of_window = |window: &Notify| {
        let (start, length) = (window.timing.start(), (window.timing.end() - window.timing.start()).units());
        let times = (0..=REACH_SAMPLES).map(move |sample| start + Time::from_units(length * sample / REACH_SAMPLES));
        let strikers = Striker::of_window(kit, cell.moves.mode.hitbox, &window.fields);
        strikers.flat_map(move |striker| {
            times
                .clone()
                .map(move |time| striker.at(kit, montage, time).moved(root_motion(kit, montage, time).matrix()))
        })
    };
    let capsules = montage.notifies_of(BuiltIn::ComboHitWindow).flat_map(of_window);
    capsules
        .map(|capsule| {
            f64::from(capsule.from.with_y(0.0).length().max(capsule.to.with_y(0.0).length()) + capsule.radius)
        })
        .reduce(f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    pub fn rows_of(weapon: &str) -> Vec<FrameRow> {
        let window = |kind: &str, start: u32, end: u32| {
            format!("\n[[notifies]]\nkind = \"{kind}\"\nstart = \"{start}f\"\nend = \"{end}f\"\n")
        };
        let notifies =
            [window("ComboHitWindow", 10, 14), window("ComboInputWindow", 16, 30), window("BlockAbilityInput", 0, 20)]
                .concat();
        let project = Fixture::new()
            .with_montage("cut", &notifies)
            .with("tables/t.toml", "rows = [{ tag = \"InputTag.LMB\", montages = [\"cut\"] }]")
            .with("movesets/m.toml", "[modes.\"Moveset.Mode.TwoHanded\"]\nconfig = { rate = 2 }")
            .with(
                &format!("weapons/{weapon}.toml"),
                "mesh = \"art/sword.glb\"\nkind = \"Sword\"\nmoveset = \"m\"\nhands = [{ hand = \"Right\", table = \"t\", combo = { damage = [12] } }]",
            )
            .project();
        measure(&project, None, &Progress::default())
    }

    #[test]
    fn a_charge_with_no_row_is_measured_on_the_heavy_attack() {
        let hand = "hand = 'Both', table = 't', combo.attacks.'InputTag.RMB'.damage = 30, charge = {}";
        let project = Fixture::new()
            .with_montage("smash", "[[notifies]]\nkind = 'ComboHitWindow'\nstart = '3f'\nend = '5f'")
            .with("tables/t.toml", "rows = [{ tag = 'InputTag.RMB', montages = ['smash'] }]")
            .with("weapons/spear.toml", format!("kind = 'Spear'\nhands = [{{ {hand} }}]"))
            .project();
        let rows = measure(&project, None, &Progress::default());
        let rows: Vec<_> = rows.iter().map(|row| (&*row.attack, &*row.montage, row.damage)).collect();
        assert_eq!(rows, [("Heavy", "smash", 30.0), ("Charged", "smash", 30.0)]);
    }

    #[test]
    fn frames_count_the_mode_s_rate_and_a_blocked_input_window() {
        let rows = rows_of("sword");
        let of = |context| rows.iter().find(|row| row.context == context).unwrap();
        let (right, both) = (of(Context::RIGHT), of(Context::TWO_HANDED));
        assert_eq!(
            (right.phases, right.first_cancel, right.damage_per_second),
            (Some([10.0, 4.0, 16.0]), Some(20.0), 18.0)
        );
        assert_eq!((both.phases, both.total, both.damage_per_second), (Some([5.0, 2.0, 8.0]), 15.0, 36.0));
        assert!((0.5..2.5).contains(&right.reach.unwrap()), "{right:?}");
    }
}
