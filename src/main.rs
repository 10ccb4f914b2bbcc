//! Built natively this is the `wavepool` command; built for wasm it is the site.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    wavepool::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    wavepool::ui::start();
}
