//! What takes a shell, signals, links or permissions to test.

use super::*;
use std::io::{BufRead, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

#[test]
fn output_goes_through_links_and_streams_without_replacing_them() {
    let folder = Folder::new(SAMPLE);
    let path = |name| folder.0.path().join(name);
    std::os::unix::fs::symlink("target.txt", path("link")).unwrap();
    assert_eq!(folder.run("-o link").code, 0);
    assert!(path("link").is_symlink() && folder.read("target.txt").starts_with(ANSWER));
    assert!(folder.run("-o /dev/stdout").out.starts_with(ANSWER));

    assert!(Command::new("mkfifo").arg(path("fifo")).status().unwrap().success());
    let mut writer = folder.command("-o fifo").spawn().unwrap();
    assert!(folder.read("fifo").starts_with(ANSWER) && writer.wait().unwrap().success());
    assert!(!path("fifo").is_file());

    fs::hard_link(path("input.txt"), path("twin")).unwrap();
    std::os::unix::fs::symlink("input.txt", path("alias")).unwrap();
    folder.assert_fails("-o twin", 2, &["is the input file"]);
    folder.assert_fails("-o alias", 2, &["is the input file"]);
}

#[test]
fn endless_input_and_a_full_disk_are_reported() {
    let folder = Folder::new(SAMPLE);
    folder.assert_fails("/dev/zero", 2, &["larger than 4 MiB"]);
    folder.assert_fails("--batch /dev/zero", 2, &["line 1", "longer than 1 MiB"]);
    folder.assert_fails("-o /dev/full", 1, &["cannot write /dev/full"]);
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let folder = Folder::deep();
    folder.write("input.txt", folder.read("input.txt").replace("no open", "with open"));
    let mut child = folder.command("").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr, folder.read("output.txt")),
        (Some(1), vec![], "old".into())
    );
}

fn kill(child: &Child, signal: &str) {
    let mut shell = Command::new("sh");
    assert!(
        shell.args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success()
    );
}

/// Runs the program from a shell, which then has `$0` as its path.
fn shell(folder: &Folder, script: &str) -> Command {
    let mut shell = Command::new("bash");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_fixme-cli")]).current_dir(folder.0.path());
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

/// A search that has begun and never ends. A runner of tests may have ignored a signal.
fn endless(folder: &Folder, signals: &str, flags: &str) -> Child {
    let script = format!("exec env {signals} \"$0\" --algorithm dfid --timeout 60 {flags}");
    let mut child = shell(folder, &script).spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn a_signal_kills_the_process_and_leaves_the_output_alone() {
    let folder = Folder::deep();
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let child = endless(&folder, "--default-signal", "--progress");
        kill(&child, name);
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.signal(), folder.read("output.txt")),
            (Some(number), "old".into())
        );
        assert!(String::from_utf8_lossy(&output.stderr).contains("output.txt was left untouched"));
    }
}

#[test]
fn process_1_of_a_container_exits_with_the_signals_code() {
    const CONTAINER: &str = "unshare --map-root-user --pid --fork";
    let folder = Folder::deep();
    if !shell(&folder, &format!("{CONTAINER} true")).status().unwrap().success() {
        return eprintln!("skipped: this system gives no namespaces");
    }
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let mut outer = endless(&folder, &format!("--default-signal {CONTAINER}"), "--progress");
        let inner = fs::read_to_string(format!("/proc/{0}/task/{0}/children", outer.id()));
        let kill = format!("kill -{name} {}", inner.unwrap());
        assert!(shell(&folder, &kill).status().unwrap().success());
        assert_eq!(outer.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn ctrl_c_works_with_a_full_pipe_and_stays_ignored_if_it_was() {
    let folder = Folder::deep();
    let mut deaf = endless(&folder, "--default-signal=TERM --ignore-signal=INT", "--progress");
    folder.write("input.txt", folder.read("input.txt").replace("no open", "with open"));
    let mut blocked = endless(&folder, "--default-signal", "--json");
    kill(&deaf, "INT");
    std::thread::sleep(std::time::Duration::from_millis(500));
    kill(&deaf, "TERM");
    kill(&blocked, "INT");
    assert_eq!(
        [deaf.wait().unwrap().signal(), blocked.wait().unwrap().signal()],
        [Some(15), Some(2)]
    );
}

#[test]
fn a_killed_runs_draft_is_removed_and_one_in_use_is_not() {
    let folder = Folder::new(SAMPLE);
    let names = [".draft-search-cli-dead", ".draft-search-cli-live", ".draft-letter"];
    for name in names {
        folder.write(name, "half");
    }
    assert!(shell(&folder, "flock .draft-search-cli-live \"$0\"").status().unwrap().success());
    assert_eq!(names.map(|name| folder.0.path().join(name).exists()), [false, true, true]);
}

#[test]
fn output_keeps_its_links_and_its_owner_and_spares_a_read_only_file() {
    let folder = Folder::new(SAMPLE);
    let path = |name| folder.0.path().join(name);
    for old in ["short".to_owned(), "long".repeat(100)] {
        folder.write("one", old);
        let _ = fs::hard_link(path("one"), path("two"));
        assert_eq!(folder.run("-o one").code, 0);
        assert!(
            folder.read("two").starts_with(ANSWER) && folder.read("two").ends_with(" seconds\n")
        );
    }
    folder.write("theirs", "old");
    // Only root can give a file away.
    let _ = std::os::unix::fs::chown(path("theirs"), Some(4321), Some(4321));
    let owner = || fs::metadata(path("theirs")).unwrap().uid();
    assert_eq!((owner(), folder.run("-o theirs").code), (owner(), 0));

    fs::set_permissions(path("output.txt"), fs::Permissions::from_mode(0o444)).unwrap();
    folder.assert_fails("", 1, &["cannot write output.txt"]);
    folder.assert_fails("generate --size small -o output.txt", 1, &["cannot write output.txt"]);
}

#[test]
fn a_batch_on_standard_input_is_read_once() {
    let folder = Folder::new(&format!("My boards\nstart,goal\n{EASY_LINE}\n{EASY_LINE}\n"));
    for script in ["\"$0\" --batch /dev/stdin <input.txt", "tail -n 3 input.txt | \"$0\" --batch -"]
    {
        let output = shell(&folder, script).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.lines().count()), (Some(0), 2));
    }
}

#[test]
fn many_threads_fit_a_ulimit() {
    let folder = Folder::new(&format!("{EASY_LINE}\n").repeat(500));
    let script = "ulimit -v 400000; exec \"$0\" --batch input.txt --algorithm bfs --threads 1000";
    assert_eq!(shell(&folder, script).output().unwrap().status.code(), Some(0));
}

#[test]
fn the_default_memory_limit_fits_a_ulimit() {
    let folder = Folder::deep();
    let output = shell(&folder, "ulimit -v 300000; exec \"$0\"").output().unwrap();
    assert_eq!(output.status.code(), Some(3));
}
