//! The application: events in, a buffer out.
