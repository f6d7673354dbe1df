//! Tests that run the real `tilehop` binary.
#![cfg(unix)]

mod doctor;
mod harness;
mod serve;
mod terminal;
