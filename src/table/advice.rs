//! The odds from where each creature is now.
