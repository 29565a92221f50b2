//! Parsing only the `[[elements]]` that an edit has touched, so that a drag in a long montage stays quick.

use std::ops::Range;

use super::{Node, NodeValue};

impl Node {
    /// The tree of `new`, given that this is the tree of `old`. `None` where it takes a whole parse to tell.
    pub fn reparse(&self, old: &str, new: &str) -> Option<Self> {
        let changed = changed_range(old.as_bytes(), new.as_bytes());
        let (place, replaced, lines) = self.elements_around(old, &changed)?;
        let (key, list) = &self.entries()[place];
        let moved = |offset: usize| offset + new.len() - old.len();

        // Both texts must hold just elements of this list there, or the change could reach another table.
        let fresh_text = new
            .get(lines.start..moved(lines.end))
            .filter(|text| lines.end == old.len() || text.trim_end_matches([' ', '\t']).ends_with('\n'))?;
        let [stale, mut fresh] = [elements_in(&old[lines.clone()], key)?, elements_in(fresh_text, key)?];
        fresh.iter_mut().for_each(|element| element.shift(0, &|offset| offset + lines.start));
        (stale.len() == replaced.len() && list.items()[0].span.start < lines.start).then_some(())?;

        let mut tree = self.clone();
        tree.shift(lines.end, &moved);
        let NodeValue::Table(entries) = &mut tree.value else { return None };
        let NodeValue::List(elements) = &mut entries[place].1.value else { return None };
        elements.splice(replaced, fresh);
        Some(tree)
    }

    /// Which top-level list has the change, which of its elements, and the bytes from the first of them to the next.
    fn elements_around(&self, text: &str, changed: &Range<usize>) -> Option<(usize, Range<usize>, Range<usize>)> {
        let is_before = |element: &Self| element.span.end < changed.start;
        let lists = self.entries().iter().enumerate().map(|(place, (_, list))| (place, list.items()));
        let lists =
            lists.filter(|(_, items)| items.first().is_some_and(|first| is_header(text, first) && is_before(first)));
        let (place, items) = lists.max_by_key(|(_, items)| items[items.partition_point(is_before) - 1].span.start)?;
        let replaced =
            items.partition_point(is_before) - 1..items.partition_point(|element| element.span.start < changed.end);
        let end = items.get(replaced.end).map_or(text.len(), |next| next.span.start);
        (!replaced.is_empty()).then(|| (place, replaced.clone(), items[replaced.start].span.start..end))
    }

    /// Moves every span that starts at `from` or later.
    fn shift(&mut self, from: usize, moved: &impl Fn(usize) -> usize) {
        for span in [&mut self.span, &mut self.key_span].into_iter().filter(|span| span.start >= from) {
            *span = moved(span.start)..moved(span.end);
        }
        match &mut self.value {
            NodeValue::List(items) => items.iter_mut().for_each(|item| item.shift(from, moved)),
            NodeValue::Table(entries) => entries.iter_mut().for_each(|(_, node)| node.shift(from, moved)),
            _ => {}
        }
    }
}

fn is_header(text: &str, element: &Node) -> bool {
    matches!(element.value, NodeValue::Table(_)) && text[element.span.clone()].starts_with("[[")
}

/// The elements in `text`, if it has nothing but `[[key]]` tables.
fn elements_in(text: &str, key: &str) -> Option<Vec<Node>> {
    let NodeValue::Table(mut entries) = Node::parse(text).ok()?.value else { return None };
    match (entries.pop()?, entries.is_empty()) {
        ((name, Node { value: NodeValue::List(elements), .. }), true) if name == key => Some(elements),
        _ => None,
    }
}

/// The bytes of `old` between what the two texts start with and end with.
fn changed_range(old: &[u8], new: &[u8]) -> Range<usize> {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let same_at_end =
        old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    start..old.len() - same_at_end
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TEXT: &str = "a = 1\n[[n]]\nx = 1\n[[n]]\nx = 2 # é\n[n.sub]\ny = [1]\n\n  [[n]]\nx = '3'\n[[n]]\n[t]\nz = 1\n[n.late]\n[[n]]\nx = 5\n[[m]]\n[[m]]\nx = 6";
    const PIECES: [&str; 14] = [
        "",
        "7",
        "\n",
        "#",
        "'''",
        "[",
        "]",
        "é",
        "x = 0\n",
        "[[n]]\n",
        "[[m]]\n",
        "[t]\n",
        "[n.sub]\n",
        "\n[[n]]\nw = 1",
    ];

    #[test]
    fn a_change_inside_an_element_takes_the_short_way() {
        let new = TEXT.replace("x = 2", "x = 22");
        assert_eq!(Node::parse(TEXT).unwrap().reparse(TEXT, &new), Some(Node::parse(&new).unwrap()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 8000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_short_way_never_differs_from_a_whole_parse(start in 0..=TEXT.len(), cut in prop_oneof![0..2_usize, 0..30_usize], piece in 0..PIECES.len()) {
            let mut new = TEXT.to_owned();
            new.replace_range(TEXT.floor_char_boundary(start)..TEXT.floor_char_boundary(start + cut), PIECES[piece]);
            if let Some(tree) = Node::parse(TEXT).unwrap().reparse(TEXT, &new) {
                prop_assert_eq!(Ok(tree), Node::parse(&new), "{}", new);
            }
        }
    }
}
