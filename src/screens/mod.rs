//! The application: events in, a buffer out.

mod doctor;

pub use doctor::{Diagnosis, Doctor};
