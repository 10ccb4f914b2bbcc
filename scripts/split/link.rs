//! Cargo's build script. It keeps the linker's relocations, which tell the splitter what refers to what.
//! As a rustflag this would reach debug builds and other binaries too.

fn main() {
    println!("cargo::rerun-if-changed=scripts/split/link.rs");
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("PROFILE", "release") {
        println!("cargo::rustc-link-arg-bin=wavepool=--emit-relocs");
    }
}
