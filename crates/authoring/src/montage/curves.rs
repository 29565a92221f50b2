//! Adding curves and their keys.

use quillon_runtime::Time;
use quillon_runtime::internals::data::key_path;
use quillon_runtime::internals::project::Montage;

use super::{Addition, Part, place, time, unused_name};
use crate::{Edit, Value, table};

/// Adds a curve that is 0 throughout.
pub fn add(montage: &Montage, name: &str) -> Addition {
    let curves = &montage.file.curves;
    let name = unused_name(name, |name| curves.iter().any(|curve| curve.name == name));
    let curve = table! { "name" => name, "keys" => [key(montage, Time::ZERO, 0.0)] };
    let edit = Edit::new("Add curve").insert(place(montage, key_path!["curves"]), curves.len(), curve);
    Addition { edit, parts: vec![Part::Curve(curves.len())] }
}

/// Gives a curve `value` at `at`, through the key that is there or a new one.
pub fn set_key(montage: &Montage, curve: usize, at: Time, value: f32) -> Addition {
    let keys = montage.file.curves.get(curve).map_or(&[][..], |curve| &curve.keys);
    let index = keys.iter().take_while(|key| key.0 < at).count();
    let edit = if keys.get(index).is_some_and(|key| key.0 == at) {
        set_value(montage, curve, index, value)
    } else {
        Edit::new("Add key").insert(Part::Curve(curve).key(montage, "keys"), index, key(montage, at, value))
    };
    Addition { edit, parts: vec![Part::Key { curve, key: index }] }
}

pub fn set_value(montage: &Montage, curve: usize, key: usize, value: f32) -> Edit {
    Edit::new("Set key").set(place(montage, Part::Key { curve, key }.path().with(1)), Value::rounded(value, 3))
}

fn key(montage: &Montage, at: Time, value: f32) -> Value {
    Value::list([time(montage, at), Value::rounded(value, 3)])
}
