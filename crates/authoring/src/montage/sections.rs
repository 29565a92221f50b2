//! Adding and linking sections.

use quillon_runtime::Time;
use quillon_runtime::internals::data::{SectionFile, key_path};
use quillon_runtime::internals::project::Montage;

use super::{Addition, Part, place, time, unused_name};
use crate::{Edit, table};

/// What happens at a section's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link<'a> {
    /// The section after it plays.
    Onward,
    /// The section of this name plays; its own, for a loop.
    To(&'a str),
    Stop,
}

impl<'a> Link<'a> {
    pub fn of(section: &'a SectionFile) -> Self {
        if section.stop { Self::Stop } else { section.next.as_deref().map_or(Self::Onward, Self::To) }
    }
}

/// Starts a section at `start`. `None` if one starts there already.
pub fn add(montage: &Montage, start: Time) -> Option<Addition> {
    let (sections, start) = (&montage.file.sections, start.clamp(Time::ZERO, montage.length));
    if sections.iter().any(|section| section.start == start) {
        return None;
    }
    let name = unused_name("Section", |name| sections.iter().any(|section| section.name == name));
    let index = sections.iter().take_while(|section| section.start < start).count();
    let section = table! { "name" => name, "start" => time(montage, start) };
    let edit = Edit::new("Add section").insert(place(montage, key_path!["sections"]), index, section);
    Some(Addition { edit, parts: vec![Part::Section(index)] })
}

pub fn link(montage: &Montage, index: usize, link: Link) -> Edit {
    let key = |key| Part::Section(index).key(montage, key);
    let next = if let Link::To(name) = link { Some(name) } else { None };
    let edit = Edit::new("Link section").set_or_remove(key("next"), next);
    edit.set_or_remove(key("stop"), (link == Link::Stop).then_some(true))
}
