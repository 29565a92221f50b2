//! A cubic through keys that never overshoots them, and stands still between two equal ones.

use std::ops::{Add, Mul, Sub};

use glam::Vec4;

pub trait Point: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {
    fn size(self) -> f32;
}

impl Point for f32 {
    fn size(self) -> f32 {
        self.abs()
    }
}

impl Point for Vec4 {
    fn size(self) -> f32 {
        self.length()
    }
}

/// How a spline leaves its first key and arrives at its last.
#[derive(Clone, Copy)]
pub enum Ends {
    Still,
    Straight,
    Looped,
}

pub struct Spline<T> {
    keys: Vec<(f32, T)>,
    ends: Ends,
}

impl<T: Point> Spline<T> {
    /// `keys` are in rising order, and there is at least one.
    pub fn new(keys: Vec<(f32, T)>, ends: Ends) -> Self {
        Self { keys, ends }
    }

    pub fn at(&self, time: f32) -> T {
        let Some((span, t)) = self.locate(time) else {
            return if time <= self.keys[0].0 { self.keys[0].1 } else { self.keys[self.keys.len() - 1].1 };
        };
        let ((start, from), (end, to)) = (self.keys[span], self.keys[span + 1]);
        let lean = self.tangent(span) * (t * (1.0 - t) * (1.0 - t)) - self.tangent(span + 1) * (t * t * (1.0 - t));
        from + (to - from) * (t * t * (3.0 - 2.0 * t)) + lean * (end - start)
    }

    /// The change between the two keys around `time`, and how far between them it is, from 0 to 1.
    pub fn leg(&self, time: f32) -> Option<(T, f32)> {
        self.locate(time).map(|(span, t)| (self.keys[span + 1].1 - self.keys[span].1, t))
    }

    fn locate(&self, time: f32) -> Option<(usize, f32)> {
        let span = self.keys.windows(2).position(|pair| (pair[0].0..pair[1].0).contains(&time))?;
        Some((span, (time - self.keys[span].0) / (self.keys[span + 1].0 - self.keys[span].0)))
    }

    fn slope(&self, span: usize) -> T {
        let ((start, from), (end, to)) = (self.keys[span], self.keys[span + 1]);
        (to - from) * (end - start).recip()
    }

    fn tangent(&self, key: usize) -> T {
        let last_span = self.keys.len() - 2;
        if (1..=last_span).contains(&key) {
            return favour_slower(self.slope(key - 1), self.slope(key));
        }
        match self.ends {
            Ends::Still => self.slope(0) * 0.0,
            Ends::Straight => self.slope(key.min(last_span)),
            Ends::Looped => favour_slower(self.slope(last_span), self.slope(0)),
        }
    }
}

/// The harmonic mean of two slopes that agree, and zero for two that oppose each other.
fn favour_slower<T: Point>(before: T, after: T) -> T {
    (before * after.size() + after * before.size()) * (before.size() + after.size()).max(1e-12).recip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_between_equal_keys_and_never_overshoots() {
        let spline = Spline::new(vec![(0.0, 0.0), (4.0, 0.0), (5.0, 9.0), (20.0, 10.0)], Ends::Still);
        let values: Vec<f32> = (0..=200).map(|tenth| spline.at(tenth as f32 / 10.0)).collect();
        assert!(values[..=40].iter().all(|&value| value == 0.0));
        assert!(values.is_sorted());
        assert_eq!((values[50], values[200]), (9.0, 10.0));
    }
}
