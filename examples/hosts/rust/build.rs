//! Compiles the kernels, and links them and the Warpfold that pkg-config finds.

use std::process::Command;

const KERNELS: &str = "../stats.mlir";

fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .args(arguments)
        .output()
        .unwrap_or_else(|error| panic!("{program}: {error}"));
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{program}: {complaint}");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn ask_pkg_config(option: &str) -> String {
    run("pkg-config", &[option, "warpfold-static"])
}

fn main() {
    let compiler = ask_pkg_config("--variable=bindir") + "/warpfold";
    let object = std::env::var("OUT_DIR").unwrap() + "/stats.o";
    run(
        &compiler,
        &["compile", KERNELS, "--emit=object", "-o", &object],
    );

    println!("cargo:rerun-if-changed={KERNELS}");
    println!("cargo:rerun-if-changed={compiler}");
    println!("cargo:rustc-link-arg={object}");
    for flag in ask_pkg_config("--libs").split_whitespace() {
        match flag.split_at(2) {
            ("-L", folder) => println!("cargo:rustc-link-search={folder}"),
            (_, ":libwarpfold.a") => println!("cargo:rustc-link-lib=static=warpfold"),
            (_, library) => println!("cargo:rustc-link-lib={library}"),
        }
    }
}
