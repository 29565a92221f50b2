//! Shows what a large edit would do, before it does.

use egui::{Context, Label, RichText, Ui};
use quillon_authoring::Plan;

use super::{Answer, Dialog, Sheet, well};
use crate::app::theme::Theme;
use crate::app::widgets::{self, Icon};
use crate::app::{App, assets};

/// Rows drawn; the rest are counted.
const MOST_ROWS: usize = 200;

pub(in crate::app) struct PlanReview {
    plan: Plan,
}

impl PlanReview {
    pub fn new(plan: Plan) -> Self {
        Self { plan }
    }
}

impl Dialog for PlanReview {
    fn show(&mut self, ctx: &Context, app: &mut App) -> bool {
        let plan = &self.plan;
        let action = format!("Make {}", widgets::count(plan.rows.len(), "change"));
        let sheet = Sheet::new(&plan.edit.label).width(600.0);
        let sheet = if plan.edit.is_empty() { sheet.cancel(Some("Close")) } else { sheet.confirm(&action) };
        let answer = sheet.show(ctx, |ui| {
            ui.weak(if plan.edit.is_empty() {
                "There is nothing to change."
            } else {
                "One Undo takes all of this back."
            });
            show_plan(ui, plan);
        });
        if answer == Some(Answer::Confirm) {
            app.out.edit(std::mem::take(&mut self.plan.edit));
        }
        answer.is_none()
    }
}

pub(super) fn show_plan(ui: &mut Ui, plan: &Plan) {
    let theme = Theme::of(ui.ctx());
    if plan.rows.is_empty() && plan.notes.is_empty() {
        return;
    }
    well(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for row in plan.rows.iter().take(MOST_ROWS) {
            ui.horizontal_top(|ui| {
                ui.label(widgets::icon(assets::icon(row.asset.kind)).color(theme.accent))
                    .accessible_name(row.asset.kind.noun());
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.horizontal_wrapped(|ui| {
                        ui.label(widgets::strong(row.asset.name.as_str()));
                        ui.label(widgets::plain(&row.change));
                    });
                    if !row.note.is_empty() {
                        ui.add(Label::new(RichText::new(widgets::sentence(&row.note)).small().weak()).wrap());
                    }
                });
            });
        }
        if plan.rows.len() > MOST_ROWS {
            ui.weak(format!("and {} more", plan.rows.len() - MOST_ROWS));
        }
        for note in plan.notes.iter().take(MOST_ROWS) {
            widgets::callout(ui, Icon::Info, theme.text_weak, &widgets::sentence(note));
        }
    });
}
