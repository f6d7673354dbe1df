//! What Linux knows of a process, and a little statistics.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::Pid;

pub fn resident_megabytes(pid: Pid) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let kibibytes = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kibibytes.unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The percentage of one core that the process takes over the next `period`.
pub fn percent_of_a_core(pid: Pid, period: Duration) -> f64 {
    let nanoseconds = || -> f64 {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap();
        let lines = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        lines.map(|line| line.split(' ').next().unwrap().parse::<f64>().unwrap()).sum()
    };
    let before = nanoseconds();
    thread::sleep(period);
    (nanoseconds() - before) / period.as_nanos() as f64 * 100.0
}

/// Waits for `condition`, looking far more often than the tests do.
pub fn time_until(start: Instant, mut condition: impl FnMut() -> bool) -> Duration {
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting");
        thread::sleep(Duration::from_micros(200));
    }
    start.elapsed()
}

/// The median and the worst.
pub fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.1?}, worst {:.1?}, of {}", times[times.len() / 2], times[times.len() - 1], times.len())
}
