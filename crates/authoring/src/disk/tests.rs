use std::collections::BTreeMap;
use std::process::{self, Command, Stdio};
use std::{env, fs, thread};

use tempfile::TempDir;

use super::save::{patiently, save_in_steps};
use super::*;

type Files = BTreeMap<String, String>;

const BEFORE: [(&str, &str); 3] =
    [("montages/old.toml", "moved"), ("tables/a.toml", "a: old"), ("tables/b.toml", "b: old")];
const AFTER: [(&str, &str); 3] =
    [("montages/new.toml", "moved"), ("tables/a.toml", "a: new"), ("tables/b.toml", "b: new")];

fn files(list: &[(&str, &str)]) -> Files {
    list.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect()
}

fn project() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in BEFORE {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    }
    root
}

/// A rename: one file goes, one comes and two change.
fn rename() -> Vec<Write> {
    let content = |list, path: &str| files(list).get(path).map(|text| text.as_bytes().into());
    let write =
        |path: &str| Write { path: path.to_owned(), expected: content(&BEFORE, path), content: content(&AFTER, path) };
    ["montages/old.toml", "montages/new.toml", "tables/a.toml", "tables/b.toml"].map(write).into()
}

/// Every file, the hidden ones too.
fn on_disk(root: &Path) -> Files {
    let mut found = Files::new();
    for path in fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            found.extend(on_disk(&path).into_iter().map(|(inner, text)| (format!("{name}/{inner}"), text)));
        } else {
            found.insert(name.to_owned(), fs::read_to_string(&path).unwrap());
        }
    }
    found
}

fn save_failing_at(root: &Path, step: usize, fail: fn() -> io::Error) -> Result<(), SaveError> {
    let mut steps = 0..;
    save_in_steps(root, &rename(), &mut || if steps.next() == Some(step) { Err(fail()) } else { Ok(()) })
}

fn count_steps() -> usize {
    let mut steps = 0;
    let mut count = || {
        steps += 1;
        Ok(())
    };
    save_in_steps(project().path(), &rename(), &mut count).unwrap();
    steps
}

#[test]
fn a_file_that_is_held_open_is_waited_for_but_not_for_ever() {
    let outcome = |refusals: usize, kind: io::ErrorKind| {
        let mut tries = 0;
        let done = patiently(&[0, 0], || {
            tries += 1;
            if tries > refusals { Ok(()) } else { Err(kind.into()) }
        });
        (done.is_ok(), tries)
    };
    assert_eq!(outcome(2, io::ErrorKind::PermissionDenied), (true, 3));
    assert_eq!(outcome(3, io::ErrorKind::PermissionDenied), (false, 3));
    assert_eq!(outcome(1, io::ErrorKind::StorageFull), (false, 1));
}

#[test]
fn a_save_makes_every_change_and_leaves_nothing_else() {
    let root = project();
    save(root.path(), &rename()).unwrap();
    assert_eq!(on_disk(root.path()), files(&AFTER));
}

#[test]
fn a_disk_that_fills_at_any_step_is_named_and_saving_again_works() {
    for step in 0..count_steps() - 1 {
        let root = project();
        let error = save_failing_at(root.path(), step, || io::ErrorKind::StorageFull.into()).unwrap_err();
        assert!(error.to_string().contains("the disk is full"), "{error}");
        let left = on_disk(root.path());
        assert!(left == files(&BEFORE) || left.contains_key(".quillon-save"), "step {step} left {left:?}");

        save(root.path(), &rename()).unwrap();
        assert_eq!(on_disk(root.path()), files(&AFTER), "step {step}");
    }
}

/// Runs itself as the program that dies, which runs no destructor on its way out.
#[test]
fn a_save_killed_at_any_step_is_all_or_nothing_at_the_next_start() {
    const VICTIM: &str = "QUILLON_TEST_DIE_AT";
    if let Ok(step) = env::var(VICTIM) {
        save_failing_at(&env::current_dir().unwrap(), step.parse().unwrap(), || process::exit(9)).unwrap();
        panic!("the save had no step {step}");
    }
    let outcome = |step: usize| {
        let root = project();
        let mut victim = Command::new(env::current_exe().unwrap());
        victim.args(["--exact", thread::current().name().unwrap()]).env(VICTIM, step.to_string());
        assert_eq!(victim.current_dir(&root).stdout(Stdio::null()).status().unwrap().code(), Some(9));

        let is_finished = finish_interrupted(root.path()).unwrap().is_some();
        assert_eq!(on_disk(root.path()), files(if is_finished { &AFTER } else { &BEFORE }), "step {step}");
        is_finished
    };
    let finished: Vec<bool> = (0..count_steps()).map(outcome).collect();
    assert!(finished.is_sorted() && finished.contains(&false) && finished.contains(&true), "{finished:?}");
}

#[test]
fn an_interrupted_save_is_not_finished_over_a_later_change() {
    let root = project();
    save_failing_at(root.path(), count_steps() - 4, || io::Error::other("power cut")).unwrap_err();
    fs::write(root.path().join("tables/b.toml"), "b: pulled").unwrap();

    let outcome = finish_interrupted(root.path()).unwrap().unwrap();
    assert!(outcome.to_string().contains("tables/b.toml has changed"), "{outcome}");
    let left = on_disk(root.path());
    assert_eq!(
        [&left["tables/b.toml"], &left["tables/b.toml.unsaved"], &left["montages/old.toml"]],
        ["b: pulled", "b: new", "moved"]
    );
}

#[test]
fn what_was_never_read_is_never_overwritten() {
    for path in ["tables/b.toml", "montages/new.toml", "montages/old.toml"] {
        let root = project();
        fs::write(root.path().join(path), "a colleague's").unwrap();
        let before = on_disk(root.path());
        let error = save(root.path(), &rename()).unwrap_err();
        assert!(matches!(error.problem, SaveProblem::Changed) && error.path == path, "{error}");
        assert_eq!(on_disk(root.path()), before);
    }
}

#[test]
fn one_read_only_file_stops_the_whole_save() {
    let root = project();
    let locked = root.path().join("tables/b.toml");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(matches!(save(root.path(), &rename()).unwrap_err().problem, SaveProblem::ReadOnly));
    assert_eq!(on_disk(root.path()), files(&BEFORE));
}

#[test]
fn of_two_savers_at_once_one_wins_and_the_other_is_told() {
    let root = project();
    let write = |text: &str| Write { content: Some(text.as_bytes().into()), ..rename().remove(2) };
    let saved = thread::scope(|scope| {
        let savers = ["first", "second"].map(|text| {
            let (root, write) = (root.path(), write(text));
            scope.spawn(move || save(root, &[write]).ok().map(|()| text))
        });
        savers.into_iter().filter_map(|saver| saver.join().unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(saved, [&on_disk(root.path())["tables/a.toml"]]);
}

#[test]
fn a_record_that_reaches_outside_the_project_is_ignored() {
    let outside = project();
    let root = outside.path().join("tables");
    let plan = format!(r#"[{{"path": "../montages/old.toml", "before": {}, "after": null}}]"#, fingerprint(b"moved"));
    fs::write(root.join(".quillon-save"), plan + "\nready\n").unwrap();
    assert_eq!(finish_interrupted(&root).unwrap(), None);
    assert_eq!(on_disk(outside.path()), files(&BEFORE));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (root, elsewhere) = (project(), tempfile::tempdir().unwrap());
    let (link, real) = (root.path().join("tables/a.toml"), elsewhere.path().join("a.toml"));
    fs::rename(&link, &real).unwrap();
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o660)).unwrap();

    save(root.path(), &rename()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(on_disk(elsewhere.path()), files(&[("a.toml", "a: new")]));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o660);
}
