use std::{env, process::Command};

fn main() {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap();
    assert!(cfg!(windows) || flags.contains("x86-64-v2"), "the project's own flags were replaced");

    let object = format!("{}/square.hsaco", env::var("OUT_DIR").unwrap());
    let status = Command::new(if cfg!(windows) { "hipcc.bat" } else { "hipcc" })
        .args(["--genco", "--offload-arch=gfx90a", "square.hip", "-o", &object])
        .status()
        .expect("hipcc should be on PATH");
    assert!(status.success(), "hipcc failed");

    // As in ZLUDA, a ROCm anywhere else has to be on the linker's search path.
    if cfg!(windows) {
        println!("cargo:rustc-link-search=native={}lib", env::var("HIP_PATH").unwrap());
    } else {
        println!("cargo:rustc-link-search=native=/opt/rocm/lib");
    }
    println!("cargo:rustc-link-lib=dylib=amdhip64");
}
