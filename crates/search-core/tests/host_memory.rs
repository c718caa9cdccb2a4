//! Alone in its process, because any other test's blocks would teach the allocator too.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use search_core::compat::dijkstra;
use std::hint::black_box;

fn resident_mib() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10
}

#[test]
fn the_host_gets_its_large_blocks_back_after_a_search() {
    let steps = |&(x, y): &(i32, i32)| {
        let onward = [(x + 1, y), (x, y + 1)].into_iter();
        onward.filter(|&(x, y)| x < 1000 && y < 1000).map(|next| (next, 1u32))
    };
    assert_eq!(dijkstra(&(0, 0), steps, |&at| at == (999, 999)).unwrap().1, 1998);
    let pairs = (0..10).map(|_| black_box((vec![1u8; 28 << 20], vec![1u8; 1 << 20])));
    let (large, small): (Vec<_>, Vec<_>) = pairs.unzip();
    drop(large);
    assert!(resident_mib() < 100, "{} MiB beside {} small blocks", resident_mib(), small.len());
}
