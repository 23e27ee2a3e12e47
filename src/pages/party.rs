//! The party page.
