//! Prints the milliseconds that it takes to read, replay and print the scenarios that are named. `scripts/bench` runs it.

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
#[expect(clippy::disallowed_methods, reason = "this measures the wall clock")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = std::time::Instant::now();
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        let (recording, _) = wavepool::cli::record(&std::fs::read_to_string(path)?)?;
        std::hint::black_box(format!("{recording:#}"));
    }
    println!("{}", start.elapsed().as_millis());
    Ok(())
}
