//! Timing, and a count of the memory in use.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// Samples of some work and of its baseline, taken in turn.
#[derive(Default)]
pub struct Pair {
    pub ours: Vec<f64>,
    pub baseline: Vec<f64>,
}

impl Pair {
    pub fn side(&mut self, is_ours: bool) -> &mut Vec<f64> {
        if is_ours { &mut self.ours } else { &mut self.baseline }
    }

    pub fn print(&mut self, name: &str) {
        let (ours, baseline) = (median(&mut self.ours), median(&mut self.baseline));
        let ratio = if ours < baseline / 2.0 {
            format!("1/{:.1}", baseline / ours)
        } else {
            format!("{:.2}", ours / baseline)
        };
        println!("{name:<58}{ours:>10.2}{baseline:>10.2}{ratio:>9}");
    }
}

fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}

pub async fn timed<T>(samples: &mut Vec<f64>, work: impl IntoFuture<Output = T>) -> T {
    let started = Instant::now();
    let result = work.await;
    samples.push(started.elapsed().as_secs_f64() * 1000.0);
    result
}

pub fn timed_now<T>(samples: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    samples.push(started.elapsed().as_secs_f64() * 1000.0);
    result
}

/// How far the heap grew during the work, in megabytes.
pub async fn peak_memory<T>(samples: &mut Vec<f64>, work: impl IntoFuture<Output = T>) -> T {
    IN_USE.store(OFFSET, Relaxed);
    PEAK.store(OFFSET, Relaxed);
    let result = work.await;
    samples.push((PEAK.swap(0, Relaxed) - OFFSET) as f64 / 1e6);
    result
}

/// Keeps the count above zero when older memory is freed.
const OFFSET: usize = 1 << 30;
static IN_USE: AtomicUsize = AtomicUsize::new(0);
/// Zero while nothing is being counted, so that timings do not pay for it.
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: every call is passed to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if PEAK.load(Relaxed) != 0 {
            PEAK.fetch_max(IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if PEAK.load(Relaxed) != 0 {
            IN_USE.fetch_sub(layout.size(), Relaxed);
        }
        unsafe { System.dealloc(pointer, layout) }
    }
}
