//! The everyday work: timing a hit and fitting a weapon.

use crate::harness::Window;

const MONTAGE: &str = "project/montages/sword/slash_1.toml";
const SKELETON: &str = "project/skeletons/mannequin.toml";

/// The lines of `after` that differ from `before`, which must have as many.
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    assert_eq!(before.lines().count(), after.lines().count(), "{after}");
    before.lines().zip(after.lines()).filter(|(old, new)| old != new).map(|(_, new)| new).collect()
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_notify_and_the_gizmo_are_dragged_validated_and_saved() {
    let window = Window::demo();
    let (montage, skeleton) = (window.read(MONTAGE), window.read(SKELETON));

    let hit =
        window.find_by("the hit window", |widget| widget.label.starts_with("Hit ") && widget.label.contains("f to "));
    let frames: Vec<u8> = hit.label.split([' ', 'f']).filter_map(|word| word.parse().ok()).collect();
    let ([x, y], frame_width) = (hit.center(), (hit.rect[2] - hit.rect[0]) / f32::from(frames[1] - frames[0]));
    window.drag([x, y], [x - frame_width, y]);
    let (start, end) = (frames[0] - 1, frames[1] - 1);
    window.find(&format!("Hit {start}f to {end}f"));

    window.click("Fit workspace");
    let [x, y] = window.hover("Gizmo");
    window.drag([x, y], [x + 8.0, y - 4.0]);

    window.click("Validate");
    window.find_by("the verdict", |widget| widget.label.starts_with("Validate found"));
    assert_eq!(window.read(MONTAGE), montage, "nothing is written before Save");
    window.click("Save");
    window.wait_until("both files", || window.read(MONTAGE) != montage && window.read(SKELETON) != skeleton);
    assert_eq!(
        changed_lines(&montage, &window.read(MONTAGE)),
        [format!(r#"start = "{start}f""#), format!(r#"end = "{end}f""#)]
    );
    let saved = window.read(SKELETON);
    assert!(matches!(changed_lines(&skeleton, &saved)[..], [line] if line.starts_with("translation = ")), "{saved}");
    window.run(&["validate", "project"]);

    // Each drag was one step.
    window.press("ctrl+z");
    window.press("ctrl+z");
    window.press("ctrl+s");
    window
        .wait_until("the files as they were", || window.read(MONTAGE) == montage && window.read(SKELETON) == skeleton);
}
