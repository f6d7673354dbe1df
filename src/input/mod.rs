//! Key events to held keys to one input a tick.
