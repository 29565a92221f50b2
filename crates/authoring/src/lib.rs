//! Documents, undo, saving, rules and tools. This crate is internal: any release may change it.
