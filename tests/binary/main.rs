//! Tests that run the real `tilehop` binary.
#![cfg(unix)]

mod admin;
mod check;
mod docs;
mod doctor;
mod editor;
mod files;
mod frozen_66fa0e0;
mod frozen_7d01540;
mod frozen_files;
mod frozen_runs;
mod harness;
mod hosting;
mod import;
mod keyboards;
mod live;
mod loading;
mod names;
mod overwriting;
mod pixels;
mod play;
mod publishing;
mod serve;
mod sharing;
mod sound;
mod ssh_clients;
mod storage;
mod terminal;
mod together;
