//! The Quillon editor and its commands. This library is internal: any release may change it.

pub mod app;
pub mod cli;
pub mod panels;
pub mod templates;
pub mod viewport;
