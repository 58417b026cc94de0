use std::{env, process::Command};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    assert_eq!(arguments, ["--release"], "run it as cargo xtask --release");
    assert_eq!(env::var("CARGO_TERM_COLOR").as_deref(), Ok("always"), "CARGO_TERM_COLOR");
    let hip = env::var("HIP_PATH").expect("HIP_PATH");
    assert!(!cfg!(windows) || hip.ends_with('\\'), "HIP_PATH should end in a backslash");

    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package=zluda"]);
    if cfg!(windows) {
        build.arg("--package=zluda_inject");
    }
    assert!(build.status().expect("cargo should start").success(), "the build failed");

    #[cfg(unix)]
    std::os::unix::fs::symlink("libnvcuda.so", "target/release/libcuda.so.1").expect("the checkout should be clean");
}
