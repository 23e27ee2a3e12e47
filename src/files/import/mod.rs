//! Characters and monsters from other tools' files.
