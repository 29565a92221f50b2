//! Turning a weapon's straight chains into a graph that plays the same, for a designer to branch from.

use std::collections::BTreeSet;

use quillon_runtime::internals::data::{AssetId, AssetKind, key_path, tags};

use super::cell::input_name;
use super::{Cell, Role};
use crate::{Edit, Value, names, table};

impl Cell<'_> {
    /// Gives a weapon with no moveset one, whose graph has a node for each attack. Returns that graph too.
    pub fn make_graph(&self) -> (Edit, AssetId) {
        let project = self.project;
        let [graph, moveset] = [AssetKind::Graph, AssetKind::Moveset]
            .map(|kind| AssetId::new(kind, names::free_name(project, kind, &self.weapon.id)));
        let (mut edit, mut nodes) = (Edit::new("Make a graph"), Value::EMPTY_TABLE);
        let (mut root, mut any) = (Value::EMPTY_TABLE, Value::EMPTY_TABLE);
        let mut new_rows = Vec::new();
        for (input, length) in self.chains() {
            let is_main = input == self.input();
            let name = |step: usize| match (is_main, step) {
                (true, _) => format!("Light{}", step + 1),
                (false, 0) => input_name(input).to_owned(),
                (false, _) => format!("{}{}", input_name(input), step + 1),
            };
            for step in 0..length {
                // A node plays the first row of its tag, so every later step needs a tag of its own.
                let tag = if step == 0 { input.to_owned() } else { format!("Moveset.Attack.{}", name(step)) };
                let next = (step + 1 < length).then(|| table! { input => name(step + 1) });
                nodes = nodes.with(&name(step), table! { "attack" => tag.as_str() }.with_some("next", next));
                new_rows.extend((step > 0).then_some((input, step, tag)));
            }
            if is_main { root = root.with(input, name(0)) } else { any = any.with(input, name(0)) }
        }

        let tables: BTreeSet<_> = self.weapon.file.hands.iter().filter_map(|entry| entry.table.as_ref()).collect();
        for (name, file) in tables.into_iter().filter_map(|name| Some((name, project.tables.file(name)?))) {
            let lacking = new_rows.iter().filter(|(.., tag)| file.steps(tag).next().is_none());
            let rows = lacking.filter_map(|(input, step, tag)| Some((tag, file.steps(input).nth(*step)?.1)));
            for (added, (tag, row)) in rows.enumerate() {
                let row = table! { "tag" => tag.as_str(), "montages" => Value::list(&row.montages) };
                edit = edit.insert(
                    AssetId::new(AssetKind::Table, name).at(key_path!["rows"]),
                    file.rows.len() + added,
                    row,
                );
            }
        }
        let declared = &project.config().tags;
        let is_new = |tag: &&String| {
            !tags::BUILT_IN.contains(&tag.as_str()) && declared.iter().all(|known| known != tag.as_str())
        };
        for (added, tag) in new_rows.iter().map(|(.., tag)| tag).filter(is_new).enumerate() {
            edit = edit.insert(AssetId::config().at(key_path!["tags"]), declared.len() + added, tag.as_str());
        }

        let junction = |edges: Value| (!edges.entries().is_empty()).then(|| table! { "next" => edges });
        let file = Value::EMPTY_TABLE.with_some("root", junction(root)).with_some("any", junction(any));
        let edit = edit
            .create(graph.clone(), file.with("nodes", nodes))
            .create(moveset.clone(), table! { "default" => table! { "graph" => &graph.name } })
            .set(self.asset().at(key_path!["moveset"]), &moveset.name);
        (edit, graph)
    }

    /// Each input that does something, a dodge of a character's own too, and how many steps it has.
    fn chains(&self) -> Vec<(&str, usize)> {
        let mut chains: Vec<(&str, usize)> = Vec::new();
        for attack in self.attacks().iter().filter(|attack| attack.role != Role::Charged) {
            match chains.last_mut().filter(|(input, _)| *input == attack.tag) {
                Some((_, length)) => *length += 1,
                None => chains.push((attack.tag, 1)),
            }
        }
        let own_tables = self.project.characters.iter().filter_map(|character| character.file.table.as_ref());
        for row in own_tables.filter_map(|table| self.project.tables.file(table)).flat_map(|table| &table.rows) {
            if row.tag.starts_with("InputTag.") && chains.iter().all(|(input, _)| row.tag != *input) {
                chains.push((&row.tag, 1));
            }
        }
        chains
    }
}

#[cfg(test)]
mod tests {
    use quillon_runtime::{EventKind, Time, World};

    use super::*;
    use crate::Workbench;
    use crate::combat::Context;
    use crate::fixture::Fixture;

    fn played(workbench: &Workbench) -> Vec<String> {
        let (mut world, mut events) = (World::new(workbench.project().clone().into(), 1), Vec::new());
        let hero = world.spawn("hero").unwrap();
        let inputs = [[tags::LIGHT; 5].as_slice(), &[tags::HEAVY, tags::HEAVY, tags::DODGE]].concat();
        for (press, input) in (0..).zip(inputs) {
            world.fighter(hero).at(Time::from_seconds(0.7) * press).press(input).unwrap();
        }
        world.advance(8.0, &mut events).unwrap();
        let started = |kind| if let EventKind::MontageStarted(playback) = kind { Some(playback.montage) } else { None };
        events.into_iter().filter_map(|event| started(event.kind)).map(|name| name.to_string()).collect()
    }

    #[test]
    fn the_graph_plays_what_the_chains_did_and_raises_no_finding() {
        let notifies = "[[notifies]]\nkind = 'ComboHitWindow'\nstart = 0.2\nend = 0.4\n\
            [[notifies]]\nkind = 'ComboInputWindow'\nstart = 0.5\nend = 0.9";
        let row = |tag: &str, montage: &str| format!("[[rows]]\ntag = 'InputTag.{tag}'\nmontages = ['{montage}']\n");
        let rows =
            ["a", "b", "c", "b", "a"].map(|name| row("LMB", name)).concat() + &row("RMB", "c") + &row("RMB", "a");
        let fixture = ["a", "b", "c"].into_iter().fold(Fixture::new(), |all, name| all.with_montage(name, notifies));
        let fixture = fixture
            .with("tables/sword.toml", rows)
            .with("tables/hero.toml", row("Dodge", "b"))
            .with("characters/hero.toml", "skeleton = 'hero'\ntable = 'hero'\nmain = 'sword'")
            .with("weapons/sword.toml", "kind = 'Sword'\nhands = [{ hand = 'Right', table = 'sword' }]");
        let mut workbench = fixture.workbench();
        assert_eq!(played(&workbench).concat(), "abcbacab");

        let project = workbench.project().clone();
        workbench.apply(Cell::new(&project, project.weapon("sword").unwrap(), Context::RIGHT).make_graph().0).unwrap();
        assert_eq!(workbench.project().graphs.file("sword").unwrap().nodes.keys().count(), 8);
        assert_eq!((played(&workbench).concat().as_str(), workbench.findings()), ("abcbacab", &[][..]));
    }
}
