//! Time and peak memory of the solver: on the scenes in `benches/scenes`, and as a scene grows tenfold.

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use overboard::Scene;

/// A scene is solved again and again for this long, and its best time is taken.
const PATIENCE: Duration = Duration::from_secs(1);

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(freed: usize, taken: usize) {
    HELD.fetch_sub(freed, Relaxed);
    PEAK.fetch_max(HELD.fetch_add(taken, Relaxed) + taken, Relaxed);
}

// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }
}

struct Cost {
    milliseconds: f64,
    megabytes: f64,
}

fn cost(toml: &str) -> Cost {
    let (scene, began, mut best) = (Scene::from_toml(toml).unwrap(), Instant::now(), Duration::MAX);
    PEAK.store(HELD.load(Relaxed), Relaxed);
    while began.elapsed() < PATIENCE {
        let start = Instant::now();
        std::hint::black_box(scene.odds().unwrap());
        best = best.min(start.elapsed());
    }
    Cost { milliseconds: best.as_secs_f64() * 1e3, megabytes: PEAK.load(Relaxed) as f64 / f64::from(1 << 20) }
}

/// The name and text of each scene in a folder, in order.
fn scenes(folder: &str) -> Vec<(String, String)> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let files = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let read = |path: &Path| (path.file_stem().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap());
    let mut scenes: Vec<_> = files.map(|path| read(&path)).collect();
    scenes.sort();
    scenes
}

/// The scene with ten times the number that follows this key.
fn tenfold(toml: &str, key: &str) -> String {
    let (before, rest) = toml.split_once(key).unwrap();
    let (number, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap());
    format!("{before}{key}{number}0{after}")
}

fn main() {
    println!("{:<18} {:>9} {:>8}   times as long with 10 times the duration, the hit points", "", "ms", "peak MB");
    for (name, toml) in [scenes("benches/scenes"), scenes("benches/scenes/hard")].concat() {
        let Cost { milliseconds, megabytes } = cost(&toml);
        print!("{name:<18} {milliseconds:>9.2} {megabytes:>8.1}");
        if !toml.contains("plan = \"best\"") {
            for key in ["duration = \"", "\nhp = "] {
                print!(" {:>8.1}", cost(&tenfold(&toml, key)).milliseconds / milliseconds);
            }
        }
        println!();
    }
}
