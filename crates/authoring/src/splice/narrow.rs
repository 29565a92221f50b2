//! Reading only the part of a long file that a drag changes.

use std::ops::Range;

use quillon_runtime::internals::data::Node;

use super::{Action, Path, SpliceError, Step, splice};
use crate::Value;

/// As [`splice`], given that `tree` is the tree of `text`.
pub fn splice_parsed(text: &str, tree: &Node, mut actions: Vec<(Path, Action)>) -> Result<String, SpliceError> {
    let is_plain = |(_, action): &(Path, Action)| matches!(action, Action::Set(value) if !matches!(value, Value::List(_) | Value::Table(_)));
    let part = actions
        .iter()
        .all(is_plain)
        .then(|| at_top(text, tree, &actions).or_else(|| in_elements(text, tree, &mut actions)));
    let part = part.flatten().unwrap_or(0..text.len());
    Ok([&text[..part.start], &splice(&text[part.clone()], actions)?, &text[part.end..]].concat())
}

/// Whether `key` is absent from `table`, or is one value on one line of it.
fn is_simple(table: &Node, key: &Step) -> bool {
    key.name().is_some_and(|key| table.get(key).is_none_or(|node| !node.is_table() && node.items().is_empty()))
}

/// The text up to the second element of a list, if the actions are all on keys at the top of the file.
fn at_top(text: &str, tree: &Node, actions: &[(Path, Action)]) -> Option<Range<usize>> {
    actions.iter().all(|(path, _)| matches!(&path[..], [key] if is_simple(tree, key))).then_some(())?;
    let seconds = tree.entries().iter().filter_map(|(_, list)| list.elements(text).get(1));
    seconds.map(|second| 0..second.span.start).next()
}

/// The text of a run of one list's `[[elements]]`, if the actions are all on their keys. They then count from its first.
fn in_elements(text: &str, tree: &Node, actions: &mut [(Path, Action)]) -> Option<Range<usize>> {
    let name = actions.first()?.0.first()?.name()?;
    let elements = tree.get(name)?.elements(text);
    let index_of = |(path, _): &(Path, Action)| match &path[..] {
        [list, Step::Index(index), key] if list.name() == Some(name) && is_simple(elements.get(*index)?, key) => {
            Some(*index)
        }
        _ => None,
    };
    let indices = actions.iter().map(index_of).collect::<Option<Vec<_>>>()?;
    let (first, last) = (*indices.iter().min()?, *indices.iter().max()?);
    let part = elements[first].span.start..elements.get(last + 1).map_or(text.len(), |next| next.span.start);
    // Without a line end, the part would not show which kind the file has.
    text[part.clone()].find('\n')?;
    for ((path, _), index) in actions.iter_mut().zip(indices) {
        path[1] = Step::Index(index - first);
    }
    Some(part)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TEXTS: [&str; 3] = [
        "# top\na = 1\n\n[[n]]\na = 1 # one\n[n.b]\na = 2\n\n# next\n  [[n]]\n  c = [1]\n[[m]]\n[t]\n[[n]]\nb.x = 1\n[[m]]\n[[n]]",
        "[[n]]\r\na = 'x'\r\n\r\n[[n]]\r\n\r\n[[n]]\r\nb = 2\r\n[[n]]",
        "n = [{ a = 1 }, { b = 2 }]\nm = [[1], [2]]\n",
    ];

    fn key(choice: usize) -> Step<'static> {
        Step::Name(["a", "b", "c", "t", "n", "m"][choice].into())
    }

    #[test]
    fn a_change_to_one_element_reads_only_that_element() {
        let (text, tree) = (TEXTS[1], Node::parse(TEXTS[1]).unwrap());
        let mut actions = [(vec![key(4), Step::Index(2), key(1)], Action::Set(3.into()))];
        assert_eq!(&text[in_elements(text, &tree, &mut actions).unwrap()], "[[n]]\r\nb = 2\r\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_short_way_never_differs_from_the_whole(
            text in 0..TEXTS.len(),
            list in proptest::option::weighted(0.7, 4..6_usize),
            keys in proptest::collection::vec((0..5_usize, 0..6_usize), 1..4),
        ) {
            let path = |index, choice| list.into_iter().flat_map(|list| [key(list), Step::Index(index)]).chain([key(choice)]).collect();
            let actions: Vec<_> = keys.into_iter().map(|(index, choice)| (path(index, choice), Action::Set(7.into()))).collect();
            let (text, tree) = (TEXTS[text], Node::parse(TEXTS[text]).unwrap());
            prop_assert_eq!(splice_parsed(text, &tree, actions.clone()), splice(text, actions));
        }
    }
}
