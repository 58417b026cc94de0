//! Runs a program, as ZLUDA's launcher does. It gives the Windows archive an .exe to hold.
use std::{env, process};

fn main() {
    let mut words = env::args().skip(1);
    let program = words.next().expect("usage: zluda_inject PROGRAM [ARGUMENT]...");
    let status = process::Command::new(program).args(words).status().expect("the program should start");
    process::exit(status.code().unwrap_or(1));
}
