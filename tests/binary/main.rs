//! Tests that run the real `tilehop` binary.
