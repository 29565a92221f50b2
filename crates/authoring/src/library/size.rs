//! Judges a weapon's size against whoever will wield it.

use quillon_runtime::Name;
use quillon_runtime::internals::data::{Hold, Settings, WeaponKind};
use quillon_runtime::internals::hold::{Anatomy, Classification, Side, WeaponShape};
use quillon_runtime::internals::project::Project;

/// The stature to judge by in a project with no character yet, in metres.
pub const USUAL_STATURE: f32 = 1.8;
/// A two-handed sword or axe is this many times as long as a one-handed one.
const TWO_HANDED_LENGTH: f32 = 1.45;
/// The thickest handle that looks held, as a share of the wielder's stature.
const THICKEST_HANDLE: f32 = 0.04;
/// Metres in a centimetre, a millimetre and an inch, and the reverse mistake.
const UNITS: [f32; 4] = [0.01, 0.001, 0.0254, 100.0];

/// The height, in metres, that a character's weapons are drawn for. Cartoon fists call for cartoon swords.
pub fn stature(anatomy: &Anatomy, scale: f32) -> f32 {
    /// The depth of a life-like hand, as a share of the body's height.
    const LIFELIKE: f32 = 0.028;
    let depth = Side::BOTH.into_iter().find_map(|side| anatomy.hand(side)).map(|hand| hand.depth / anatomy.height);
    let stature = anatomy.height * scale * depth.map_or(1.0, |depth| (depth / LIFELIKE).clamp(1.0, 3.0).powf(0.3));
    if stature.is_normal() { stature } else { USUAL_STATURE }
}

/// Each character of a project, with its stature.
pub fn statures(project: &Project) -> impl Iterator<Item = (Name, f32)> {
    project.characters.iter().filter_map(|character| {
        let anatomy = &project.skeleton(&character.file.skeleton)?.body.anatomy;
        Some((character.id().clone(), stature(anatomy, character.file.scale)))
    })
}

/// The character of median stature. Of a hero and a giant, that is the hero.
pub fn middling_character(project: &Project) -> Option<(Name, f32)> {
    let mut statures: Vec<_> = statures(project).collect();
    statures.sort_by(|a, b| a.1.total_cmp(&b.1));
    statures.get(statures.len().saturating_sub(1) / 2).cloned()
}

pub fn project_stature(project: &Project) -> f32 {
    middling_character(project).map_or(USUAL_STATURE, |(_, stature)| stature)
}

/// In metres.
pub fn usual_length(kind: WeaponKind, hold: Hold, stature: f32, settings: &Settings) -> f32 {
    let enlarged = hold == Hold::TwoHand && *settings.holds.of(kind) == Hold::OneHand;
    settings.lengths.of(kind) * stature * if enlarged { TWO_HANDED_LENGTH } else { 1.0 }
}

/// How many times longer or shorter than `usual` a length is; at least 1.
pub fn oddness(length: f32, usual: f32) -> f32 {
    (length / usual).max(usual / length)
}

/// The scale that suits a shape to a wielder: 1 or a change of unit if that will do, else a round number.
pub fn sensible_scale(shape: &WeaponShape, usual_length: f32, stature: f32, settings: &Settings) -> f32 {
    // A chunky weapon at the usual length would have a handle too thick to hold, so it stays shorter.
    let by_length = usual_length / shape.length;
    let ideal = (THICKEST_HANDLE * stature / shape.girth).clamp(0.65 * by_length, by_length);
    let unit = [1.0].into_iter().chain(UNITS).find(|&scale| oddness(scale, ideal) <= settings.tolerances.import_scale);
    unit.unwrap_or_else(|| format!("{:.1e}", ideal.clamp(1e-6, 1e6)).parse().unwrap_or(1.0))
}

/// The hold and the scale for a mesh of that shape.
pub fn judge(what: Classification, shape: &WeaponShape, stature: f32, settings: &Settings) -> (Hold, f32) {
    let by_kind = *settings.holds.of(what.kind);
    let scale = |hold| sensible_scale(shape, usual_length(what.kind, hold, stature, settings), stature, settings);
    if by_kind != Hold::OneHand || what.two_handed == Some(false) {
        return (by_kind, scale(by_kind));
    }
    // Its size says something only if it was modelled to scale, in one unit or another.
    let large_scale = scale(Hold::TwoHand);
    let to_scale = large_scale == 1.0 || UNITS.contains(&large_scale);
    let large = to_scale && shape.length * large_scale > settings.tolerances.two_handed * stature;
    if large || what.two_handed == Some(true) { (Hold::TwoHand, large_scale) } else { (by_kind, scale(by_kind)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sword(length: f32, two_handed: Option<bool>) -> (Hold, f32) {
        let what = Classification { kind: WeaponKind::Sword, two_handed, by_name: true };
        judge(what, &WeaponShape { length, ..WeaponShape::BARE }, USUAL_STATURE, &Settings::default())
    }

    #[test]
    fn a_sword_of_a_usual_size_is_left_alone_and_a_large_one_takes_both_hands() {
        assert_eq!([sword(0.9, None), sword(1.6, None)], [(Hold::OneHand, 1.0), (Hold::TwoHand, 1.0)]);
    }

    #[test]
    fn centimetres_become_metres_and_any_other_size_a_round_scale() {
        assert_eq!([sword(95.0, None), sword(160.0, None)], [(Hold::OneHand, 0.01), (Hold::TwoHand, 0.01)]);
        assert_eq!(sword(5.5, None), (Hold::OneHand, 0.18));
    }

    #[test]
    fn a_chunky_weapon_is_sized_by_its_handle() {
        let shape = WeaponShape { length: 0.5, girth: 0.02, ..WeaponShape::BARE };
        let scale = |girth| sensible_scale(&WeaponShape { girth, ..shape }, 2.0, USUAL_STATURE, &Settings::default());
        assert_eq!([scale(0.01), scale(0.02), scale(0.2)], [4.0, 3.6, 2.6]);
    }

    #[test]
    fn a_name_outweighs_a_size() {
        assert_eq!([sword(1.8, Some(false)).0, sword(1.0, Some(true)).0], [Hold::OneHand, Hold::TwoHand]);
    }
}
