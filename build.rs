//! Joins the files that `web/styles.list` and `web/scripts.list` name. `scripts/build-page` reads the same lists.

use std::path::Path;
use std::{env, fs};

fn read(name: &str) -> String {
    println!("cargo::rerun-if-changed=web/{name}");
    fs::read_to_string(Path::new("web").join(name)).unwrap_or_else(|error| panic!("cannot read web/{name}: {error}"))
}

fn main() {
    let out = env::var_os("OUT_DIR").expect("cargo names a folder");
    for (list, joined) in [("styles.list", "styles.css"), ("scripts.list", "scripts.js")] {
        let text: String = read(list).split_whitespace().map(read).collect();
        fs::write(Path::new(&out).join(joined), text).expect("cargo's folder can be written");
    }
}
