//! Names the macOS library by where a program looks for it. Its name would otherwise be its path on the build machine.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libminmaxer_director_ffi.dylib");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
