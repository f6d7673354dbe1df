//! Level and pack files.
