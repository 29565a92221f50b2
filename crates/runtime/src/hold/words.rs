//! Splits the names of bones, meshes and clips into words, whatever their convention.

use crate::Name;

/// The lower-case words of a name. `mixamorig:RightForeArm2` is `right`, `fore`, `arm`, `2`.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        Self(split(name).map(str::to_lowercase).collect())
    }

    /// Splits `lefthand` into `left` and `hand`, for each of `prefixes` that is a word rather than a letter or two.
    pub fn detaching<'a>(mut self, prefixes: impl IntoIterator<Item = &'a Name>) -> Self {
        for prefix in prefixes.into_iter().filter(|prefix| prefix.len() > 3) {
            let prefix = prefix.to_lowercase();
            if let Some(index) = self.0.iter().position(|word| word.len() > prefix.len() && word.starts_with(&prefix)) {
                let rest = self.0[index].split_off(prefix.len());
                self.0.insert(index + 1, rest);
            }
        }
        self
    }

    /// Whether whole words in a row spell `entry`: `fore_arm`, `ForeArm` and `forearm` all have `forearm`.
    pub fn has(&self, entry: &str) -> bool {
        spell(self.0.iter().map(String::as_str), entry)
    }

    /// Whether it is `entry` and nothing more, but for numbers and the word `socket`.
    pub fn is(&self, entry: &str) -> bool {
        let telling = self.0.iter().filter(|word| *word != "socket" && !word.chars().all(char::is_numeric));
        telling.map(String::as_str).collect::<String>() == squeezed(entry) || self.0.concat() == squeezed(entry)
    }

    pub fn has_any(&self, list: &[Name]) -> bool {
        self.rank(list).is_some()
    }

    /// The place in `list` of the first entry that it has.
    pub fn rank(&self, list: &[Name]) -> Option<usize> {
        list.iter().position(|entry| self.has(entry))
    }

    /// Whether a word is a compound or a plural of one in `list`, as `greatsword` and `daggers` are.
    pub fn has_compound(&self, list: &[Name]) -> bool {
        let ends_with =
            |entry: &str| self.0.iter().any(|word| word.ends_with(entry) || word.strip_suffix('s') == Some(entry));
        list.iter().map(|entry| squeezed(entry)).any(|entry| entry.len() > 2 && ends_with(&entry))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// [`Words::has`] for one question, with no allocation.
pub(super) fn has_word(name: &str, entry: &str) -> bool {
    spell(split(name), entry)
}

/// Words end at separators, at humps, and between letters and digits. A namespace is dropped.
fn split(name: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = name.rsplit([':', '|']).find(|part| !part.is_empty()).unwrap_or(name);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let mut pairs = rest.chars().zip(rest.char_indices().skip(1));
        let end = pairs.find(|&(before, (at, letter))| {
            let hump = letter.is_uppercase()
                && (before.is_lowercase() || rest[at + letter.len_utf8()..].starts_with(char::is_lowercase));
            hump || !letter.is_alphanumeric() || letter.is_numeric() != before.is_numeric()
        });
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |(_, (at, _))| at));
        (!word.is_empty()).then_some(word)
    })
}

fn spell<'a>(mut words: impl Iterator<Item = &'a str> + Clone, entry: &str) -> bool {
    loop {
        let mut wanted = letters(entry).peekable();
        for word in words.clone() {
            if !letters(word).all(|letter| wanted.next() == Some(letter)) {
                break;
            }
            if wanted.peek().is_none() {
                return true;
            }
        }
        if words.next().is_none() {
            return false;
        }
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

fn squeezed(entry: &str) -> String {
    letters(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_convention_gives_the_same_words() {
        for name in ["rig:mixamorig:RightForeArm", "DEF-forearm.R", "Bip01 R Forearm", "rForeArm", "R_fore_arm_01"] {
            assert!(Words::of(name).has("forearm"), "{name}");
        }
        assert_eq!(Words::of("handIK2.r").0, ["hand", "ik", "2", "r"]);
        assert_eq!(Words::of("RHand").0, ["r", "hand"]);
    }

    #[test]
    fn only_whole_words_match() {
        assert!(Words::of("Sit_Idle").has("sit"));
        assert!(!Words::of("Transit_Position").has("sit"));
        assert!(!Words::of("handslot").has("hand"));
        assert!(!Words::of("hand").has(""));
    }
}
