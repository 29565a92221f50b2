//! From an empty desktop to a saved project.

use crate::harness::Window;

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_project_is_started_filled_and_saved() {
    let mut window = Window::desktop();
    window.run(&["new", "source", "--demo"]);
    std::fs::rename(window.path("source/art"), window.path("art")).unwrap();
    window.launch(&["edit", "art/mannequin.glb"]);
    window.enter("Name", "game");
    window.click("Import");

    window.press("ctrl+i");
    window.enter("Path", &window.path("art/sword.glb").to_string_lossy());
    window.click("Import");
    window.command("slash_1");
    window.click("Make a montage");
    window.enter("Blend in", "200ms");

    window.press("ctrl+q");
    // Until the question is up, "Save" is the top bar's.
    window.find("Don't save");
    window.click("Save");
    window.wait_for_exit();
    assert!(window.read("art/game/montages/slash_1.toml").contains(r#"blend_in = "6f""#));
    assert!(window.read("art/game/weapons/sword.toml").contains(r#"mesh = "../sword.glb""#));
    window.run(&["validate", "art/game"]);
}
