//! Draws a world into a ratatui buffer.
