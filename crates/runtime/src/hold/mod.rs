//! Puts weapons into hands.
