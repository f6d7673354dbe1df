//! Tests that run the real `tilehop` binary.
#![cfg(unix)]

mod docs;
mod doctor;
mod files;
mod harness;
mod live;
mod serve;
mod terminal;
