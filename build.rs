//! A release build of the site is split into modules that load on demand. See `docs/size.md`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(split)");
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("PROFILE", "release") {
        println!("cargo::rustc-cfg=split");
        // The splitter learns from the linker's relocations what refers to what.
        println!("cargo::rustc-link-arg-bin=wavepool=--emit-relocs");
    }
}
