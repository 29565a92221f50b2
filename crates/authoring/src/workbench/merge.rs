//! Joining two people's changes to one text, where they touch different lines.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// Past this the difference is only coarser, and a coarser one can only refuse more.
pub const PATIENCE: Duration = Duration::from_millis(200);

/// Lines of the base, and what takes their place.
#[derive(PartialEq)]
struct Hunk<'a> {
    replaced: Range<usize>,
    lines: &'a [&'a str],
}

/// `base` with both sets of changes, or `None` if they meet.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Option<String> {
    let [base, mine, theirs] = [base, mine, theirs].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut hunks: Vec<_> = hunks(&base, &mine).chain(hunks(&base, &theirs)).collect();
    hunks.sort_by_key(|hunk| (hunk.replaced.start, hunk.replaced.end));
    hunks.dedup();
    if hunks.windows(2).any(|pair| meet(&pair[0], &pair[1])) {
        return None;
    }
    let (mut merged, mut copied) = (String::new(), 0);
    for Hunk { replaced, lines } in hunks {
        merged.extend(base[copied..replaced.start].iter().chain(lines).copied());
        copied = replaced.end;
    }
    Some(merged + &base[copied..].concat())
}

/// Neighbours may both be changed, line for line. Beside an added or removed line, which table is meant is a guess.
fn meet(first: &Hunk, second: &Hunk) -> bool {
    let is_line_for_line = |hunk: &Hunk| hunk.replaced.len() == hunk.lines.len();
    let touch = first.replaced.end == second.replaced.start;
    first.replaced.end > second.replaced.start || touch && !(is_line_for_line(first) && is_line_for_line(second))
}

fn hunks<'a>(base: &[&'a str], side: &'a [&'a str]) -> impl Iterator<Item = Hunk<'a>> + use<'a> {
    let operations = capture_diff_slices_deadline(Algorithm::Patience, base, side, Some(Instant::now() + PATIENCE));
    let changes = operations.into_iter().filter(|operation| operation.tag() != DiffTag::Equal);
    changes.map(|change| Hunk { replaced: change.old_range(), lines: &side[change.new_range()] })
}

#[cfg(test)]
mod tests {
    use super::merge;

    #[test]
    fn changes_to_different_lines_are_both_kept() {
        assert_eq!(merge("a\nb\nc\nd\n", "A\nb\nc\nd\n", "a\nB\nc\nd\ne\n").as_deref(), Some("A\nB\nc\nd\ne\n"));
        assert_eq!(merge("a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n").as_deref(), Some("A\nb\nC\n"));
    }

    #[test]
    fn changes_that_meet_are_left_to_a_person() {
        assert_eq!(merge("a\nb\n", "a\nmine\n", "a\ntheirs\n"), None);
        assert_eq!(merge("a\n", "a\nmine\n", "a\ntheirs\n"), None);
        assert_eq!(merge("a\nb\nc\n", "a\nc\n", "a\nb\ntheirs\nc\n"), None);
    }
}
