//! config.toml: defaults, validation and saving.
