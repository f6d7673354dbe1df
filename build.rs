//! `include_dir!` notices a changed file but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=packs");
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=starter");
}
