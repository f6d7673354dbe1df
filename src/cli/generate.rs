//! `tilehop generate`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use crate::game::generate::{DIFFICULTIES, generate};
use crate::game::output::{Output, OutputGuard};
use crate::support::printable;

#[derive(clap::Args)]
pub struct Args {
    /// Any whole number. The same seed and difficulty give the same level on every machine
    #[arg(long, value_name = "N")]
    seed: u64,
    /// From 1 to 5
    #[arg(long, default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u8).range(i64::from(*DIFFICULTIES.start())..=i64::from(*DIFFICULTIES.end())))]
    difficulty: u8,
    /// The file to write
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Args { seed, difficulty, output, force }: Args) -> anyhow::Result<()> {
    let guard = OutputGuard::without_inputs(force);
    guard.check(&output, Output::Work)?;
    let level = generate(seed, difficulty, "", &AtomicBool::new(false))?;
    guard.write_all(&[(output.clone(), level.source.text())])?;
    println!("wrote {}: {}", printable(&output.to_string_lossy()), level.level.name);
    Ok(())
}
