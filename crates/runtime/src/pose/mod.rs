//! Samples, blends and solves poses.
