//! The theme's colours as a picture needs them: a plain value, so that a change of theme is a change of frame.

use egui::Color32;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct ViewColors {
    pub sky: Color32,
    pub horizon: Color32,
    pub floor: Color32,
    pub grid: Color32,
    pub axes: [Color32; 3],
    pub text: Color32,
    /// Behind labels, and around markers.
    pub plate: Color32,
    /// The share of the ground's light that a shadow takes.
    pub shadow_darkness: f32,
}

impl ViewColors {
    pub fn of(ctx: &egui::Context) -> Self {
        let visuals = ctx.global_style().visuals.clone();
        let grey = |share| visuals.panel_fill.lerp_to_gamma(visuals.text_color(), share);
        Self {
            sky: grey(0.0),
            horizon: grey(0.15),
            floor: grey(0.25),
            grid: grey(0.5),
            axes: [Color32::LIGHT_RED, Color32::LIGHT_GREEN, Color32::LIGHT_BLUE],
            text: visuals.strong_text_color(),
            plate: visuals.panel_fill.gamma_multiply(0.85),
            shadow_darkness: if visuals.dark_mode { 0.5 } else { 0.3 },
        }
    }
}
