//! How the benchmarks print their times.

use std::time::Duration;

pub fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, p99, max] = [50, 99, 100].map(|share| times[(times.len() * share).div_ceil(100) - 1]);
    println!("{} {name}: median {median:.2?}, p99 {p99:.2?}, max {max:.2?}", times.len());
}
