//! Replacements of byte ranges, and the lines around a place in a text.

use super::layout::Span;

pub struct Patch {
    pub span: Span,
    pub text: String,
}

impl Patch {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { span: at..at, text: text.into() }
    }

    pub fn delete(span: Span) -> Self {
        Self { span, text: String::new() }
    }
}

/// `text` with every patch made. Patches at one place keep their order, and deletions may overlap.
pub fn apply(text: &str, mut patches: Vec<Patch>) -> String {
    patches.sort_by_key(|patch| patch.span.start);
    let mut patched = String::with_capacity(text.len() + patches.iter().map(|patch| patch.text.len()).sum::<usize>());
    let mut copied = 0;
    for patch in patches {
        patched += &text[copied..patch.span.start.max(copied)];
        patched += &patch.text;
        copied = copied.max(patch.span.end);
    }
    patched + &text[copied..]
}

/// New text, with the line ends that `file` uses.
pub fn in_style_of(file: &str, fresh: &str) -> String {
    let uses_crlf = file.find('\n').is_some_and(|at| file[..at].ends_with('\r'));
    if uses_crlf { fresh.replace("\r\n", "\n").replace('\n', "\r\n") } else { fresh.to_owned() }
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Past the line break, if there is one.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1)
}

/// The whole lines that `span` touches.
pub fn lines_of(text: &str, span: &Span) -> Span {
    line_start(text, span.start)..line_end(text, span.end)
}

/// What is on the line before `at`, if it is only white space.
pub fn indent(text: &str, at: usize) -> Option<&str> {
    Some(&text[line_start(text, at)..at]).filter(|before| is_blank(before))
}

/// Whole lines, put in at the start of a line or at the end of a text that may lack its last line break.
pub fn insert_lines(text: &str, at: usize, lines: &str) -> Patch {
    let opening = if at == 0 || text[..at].ends_with('\n') { "" } else { "\n" };
    Patch::insert(at, in_style_of(text, &format!("{opening}{lines}")))
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The start of the run of `wanted` lines that ends where `between` does.
pub fn run_above(text: &str, between: Span, wanted: fn(&str) -> bool) -> usize {
    let run = text[between.clone()].split_inclusive('\n').rev().take_while(|line| wanted(line));
    between.end - run.map(str::len).sum::<usize>()
}

/// The end of the run of `wanted` lines that starts at `from`.
pub fn run_below(text: &str, from: usize, wanted: fn(&str) -> bool) -> usize {
    from + text[from..].split_inclusive('\n').take_while(|line| wanted(line)).map(str::len).sum::<usize>()
}
