//! Sizes of memory: as users write them, and as the machine allows them.

use puzzle_text::quoted;
use std::fs::read_to_string;
use std::path::Path;

/// Assumed where the system does not say.
const FALLBACK_BYTES: u64 = 2 << 30;

/// Half of what this process can still get.
pub fn default_memory_limit() -> usize {
    available_bytes() / 2
}

/// `wanted`, or less if that much would get the process killed.
pub(crate) fn safe_memory_limit(wanted: usize) -> usize {
    wanted.min(available_bytes() / 10 * 9)
}

fn available_bytes() -> usize {
    let read = |path| read_to_string(path).unwrap_or_default();
    let free = system_memory().filter(|&bytes| bytes > 0).unwrap_or(FALLBACK_BYTES);
    let caps = [
        free_in_control_group(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup")),
        resource_limit(&read("/proc/self/limits")),
    ];
    usize::try_from(caps.into_iter().flatten().fold(free, u64::min)).unwrap_or(usize::MAX)
}

#[cfg(target_os = "linux")]
fn system_memory() -> Option<u64> {
    Some(number_after("MemAvailable:", &read_to_string("/proc/meminfo").ok()?)? << 10)
}

#[cfg(not(target_os = "linux"))]
fn system_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    [system.available_memory(), system.total_memory() / 2].into_iter().find(|&bytes| bytes > 0)
}

fn number_after(label: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The least that is free in this process's Linux control group and those above it, in either
/// version. Cached files give way, so they count as free.
fn free_in_control_group(membership: &str, root: &Path) -> Option<u64> {
    let free_by_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limits, usage, total) = match controllers {
            "" => (root.to_owned(), ["max", "high"], "current", ""),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), ["limit_in_bytes"; 2], "usage_in_bytes", "total_")
            }
            _ => return None,
        };
        let free = |group: &Path| {
            let number = |name: &str, label: &str| {
                let file = mount.join(group).join(format!("memory.{name}"));
                number_after(label, &read_to_string(file).ok()?)
            };
            let files = |age| number("stat", &format!("{total}{age}_file ")).unwrap_or(0);
            let limit = limits.into_iter().filter_map(|name| number(name, "")).min()?;
            let used = number(usage, "").unwrap_or(0);
            Some(limit.saturating_sub(used.saturating_sub(files("active") + files("inactive"))))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(free).min()
    };
    membership.lines().filter_map(free_by_line).min()
}

/// What `ulimit -v` and `ulimit -d` leave, after the room that the program and its threads take.
fn resource_limit(limits: &str) -> Option<u64> {
    let names = ["Max address space", "Max data size"];
    let least = names.into_iter().filter_map(|name| number_after(name, limits)).min()?;
    Some(least - (least / 2).min(160 << 20))
}

/// Reads a size such as `512M`, `1.5G` or `2GiB`. The units are powers of 1024.
pub(crate) fn parse_bytes(text: &str) -> Result<usize, String> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix);
    let bytes = number
        .trim()
        .parse()
        .ok()
        .zip(power)
        .map(|(number, power): (f64, _)| number * 1024f64.powi(power as i32));
    let fault = || format!("{} is no size; expected one such as 512M or 2G", quoted(text));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as usize).ok_or_else(fault)
}

/// A size for a person to read.
pub fn format_bytes(bytes: usize) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(3);
    let (number, unit) =
        (bytes as f64 / f64::from(1 << (10 * power)), ["B", "KiB", "MiB", "GiB"][power as usize]);
    format!("{number:.*} {unit}", usize::from(power > 0 && number < 10.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_written() {
        for (text, bytes) in
            [("512M", 512 << 20), ("1.5 GiB", 3 << 29), ("64kb", 1 << 16), ("7", 7)]
        {
            assert_eq!(parse_bytes(text), Ok(bytes));
        }
        for text in ["", "M", "-1G", "0", "nan", "inf", "2X", "1e3", "2é"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
        assert_eq!([0, 1536, 512 << 20].map(format_bytes), ["0 B", "1.5 KiB", "512 MiB"]);
    }

    #[test]
    fn the_tightest_control_group_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("a/b/memory.max", "max\n"),
            ("a/memory.max", "3000\n"),
            ("memory.max", "5000\n"),
            ("memory/memory.limit_in_bytes", "2000\n"),
            ("busy/memory.max", "200\n"),
            ("busy/memory.current", "180\n"),
            ("busy/memory.stat", "file 30\ninactive_file 4\nactive_file 1\n"),
            ("slow/memory.high", "70\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, limit).unwrap();
        }
        assert_eq!(free_in_control_group("0::/a/b\n", root.path()), Some(3000));
        assert_eq!(free_in_control_group("4:memory:/docker/x\n1:cpu:/", root.path()), Some(2000));
        assert_eq!(free_in_control_group("0::/busy", root.path()), Some(25));
        assert_eq!(free_in_control_group("0::/slow", root.path()), Some(70));
        assert_eq!(free_in_control_group("", root.path()), None);
    }

    #[test]
    fn a_ulimit_counts() {
        let limits =
            "Max data size  unlimited  unlimited  bytes\nMax address space  1000  2000  bytes";
        assert_eq!(resource_limit(limits), Some(500));
    }
}
