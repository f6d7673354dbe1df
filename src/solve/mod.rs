//! Searches for a run that wins a level.
