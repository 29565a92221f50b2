//! Playing a combo, recording it, and holding the project to it.

use crate::harness::Window;

const SCENARIO: &str = "project/scenarios/sword_combo.toml";

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_combo_is_played_recorded_and_replayed() {
    let window = Window::demo();
    let shows = |text: &str| window.widgets().iter().any(|widget| widget.label.contains(text));
    window.click("Playtest workspace");
    window.click("Record");
    window.move_to(window.find("Viewport").center());
    // However slowly the frames come, some of these clicks fall in a window.
    window.wait_until("the third step of the chain to land", || {
        window.act(&["click", "1"]);
        shows("Hit for 18")
    });
    window.click("Stop");
    window.press("ctrl+s");
    window.wait_until("the scenario to be saved", || {
        window.read(SCENARIO).contains(r#"event = "hit", montage = "slash_3""#)
    });
    assert!(window.run(&["test", "project", "--only", "sword_combo"]).contains("1 passed"));

    window.click("Replay");
    window.enter("Scenario to replay", "sword_combo");
    window.wait_until("the verdict", || shows("plays as it was recorded"));
    window.enter("Light3 damage", "40");
    window.wait_until("the difference", || shows("hit slash_3: damage 18 → 40"));
}
