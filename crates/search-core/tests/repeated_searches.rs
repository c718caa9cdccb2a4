//! Alone in its process, because any other test's blocks would teach the allocator too.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use search_core::compat::dijkstra;

fn page_faults() -> u64 {
    let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
    stat.rsplit_once(')').unwrap().1.split_whitespace().nth(7).unwrap().parse().unwrap()
}

#[test]
fn a_later_search_finds_the_pages_of_the_earlier_ones() {
    let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1)].map(|next| (next, 1u32));
    let faults = [(); 6].map(|()| {
        let before = page_faults();
        assert_eq!(dijkstra(&(0, 0), steps, |&at| at == (150, 150)).unwrap().1, 300);
        page_faults() - before
    });
    assert!(faults[5] <= faults[0] / 10, "{faults:?}");
}
