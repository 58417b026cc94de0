use std::{env, process::Command};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    assert_eq!(arguments, ["--release"], "run it as cargo xtask --release");
    assert_eq!(env::var("CARGO_TERM_COLOR").as_deref(), Ok("always"), "CARGO_TERM_COLOR");
    let hip = env::var("HIP_PATH").expect("HIP_PATH");
    assert!(!cfg!(windows) || hip.ends_with('\\'), "HIP_PATH should end in a backslash");

    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--workspace", "--exclude", "xtask"])
        .status()
        .expect("cargo should start");
    std::process::exit(status.code().unwrap_or(1));
}
