//! The entry points of the one-file page.
