//! The terminal: modes, capabilities and the frame encoder.
