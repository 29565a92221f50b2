//! Undo and redo. A step holds whole files before and after, so no kind of edit can lack one.

use std::collections::VecDeque;

use crate::disk::Content;

/// The oldest steps are forgotten once the texts that they hold are this large.
const MOST_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct FileChange {
    pub path: String,
    pub before: Content,
    pub after: Content,
}

#[derive(Clone)]
pub struct Step {
    pub label: String,
    pub files: Vec<FileChange>,
}

impl Step {
    fn bytes(&self) -> usize {
        self.files.iter().filter_map(|file| file.before.as_ref()).map(|bytes| bytes.len()).sum()
    }

    pub fn before(&self) -> Vec<(String, Content)> {
        self.files.iter().map(|file| (file.path.clone(), file.before.clone())).collect()
    }

    pub fn after(&self) -> Vec<(String, Content)> {
        self.files.iter().map(|file| (file.path.clone(), file.after.clone())).collect()
    }
}

#[derive(Default)]
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    bytes: usize,
}

impl History {
    /// A step that changes no file is not one.
    pub fn push(&mut self, mut step: Step) {
        step.files.retain(|file| file.before != file.after);
        if step.files.is_empty() {
            return;
        }
        self.bytes -= self.undone.drain(..).map(|step| step.bytes()).sum::<usize>();
        while self.bytes > MOST_BYTES
            && let Some(oldest) = self.done.pop_front()
        {
            self.bytes -= oldest.bytes();
        }
        self.bytes += step.bytes();
        self.done.push_back(step);
    }

    pub fn undo(&mut self) -> Option<&Step> {
        self.undone.push(self.done.pop_back()?);
        self.undone.last()
    }

    pub fn redo(&mut self) -> Option<&Step> {
        self.done.push_back(self.undone.pop()?);
        self.done.back()
    }

    pub fn next_undo(&self) -> Option<&Step> {
        self.done.back()
    }

    pub fn next_redo(&self) -> Option<&Step> {
        self.undone.last()
    }
}
