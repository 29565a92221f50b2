//! Shows what importing files would add, and lets a person correct what they were taken for.

use std::path::PathBuf;

use egui::{Context, Ui};
use quillon_authoring::import::{self, Options, Role};
use quillon_authoring::{Change, Plan, Value, Workbench};
use quillon_runtime::internals::data::{AssetId, AssetKind};

use super::plan::show_plan;
use super::{Answer, Dialog, Sheet};
use crate::app::theme::Theme;
use crate::app::widgets::{self, Icon};
use crate::app::{App, Outbox, Task};

const ROLES: [(Option<Role>, &str); 4] = [
    (None, "What it looks like"),
    (Some(Role::Character), "Character"),
    (Some(Role::Weapon), "Weapon"),
    (Some(Role::Clips), "Clips"),
];

pub(in crate::app) struct ImportReview {
    files: Vec<PathBuf>,
    options: Options,
    planning: Task<Result<Plan, String>>,
    outcome: Option<Result<Plan, String>>,
    takes_scales: bool,
}

impl ImportReview {
    pub fn new(files: Vec<PathBuf>, workbench: &Workbench, out: &mut Outbox) -> Self {
        let mut review =
            Self { files, options: Options::default(), planning: Task::default(), outcome: None, takes_scales: true };
        review.plan(workbench, out);
        review
    }

    fn plan(&mut self, workbench: &Workbench, out: &mut Outbox) {
        let (project, root) = (workbench.project().clone(), workbench.root().to_owned());
        let (files, options) = (self.files.clone(), self.options.clone());
        self.outcome = None;
        self.planning = out.job("Reading", move |progress| {
            import::plan(&project, &root, &files, &options, progress).map_err(|error| error.to_string())
        });
    }

    /// Returns whether the role was changed.
    fn body(&mut self, ui: &mut Ui) -> bool {
        let role = ui.horizontal(|ui| {
            ui.weak("Import as");
            widgets::segmented(ui, self.options.treat_as, &ROLES)
        });
        match &self.outcome {
            None => drop(ui.weak("Reading the files…")),
            Some(Err(reason)) => {
                drop(widgets::callout(ui, Icon::CircleX, Theme::of(ui.ctx()).error, &widgets::sentence(reason)))
            }
            Some(Ok(plan)) => {
                show_plan(ui, plan);
                let scales: Vec<_> = plan.edit.changes.iter().filter_map(offered_scale).collect();
                if !scales.is_empty() {
                    let label = format!("Resize to a believable size: {}", scales.join(", "));
                    ui.horizontal(|ui| {
                        self.takes_scales =
                            widgets::checkbox(ui, "Resize", Some(self.takes_scales)).unwrap_or(self.takes_scales);
                        ui.add(egui::Label::new(label).truncate());
                    });
                }
            }
        }
        role.inner.map(|role| self.options.treat_as = role).is_some()
    }

    fn carry_out(&self, mut plan: Plan, out: &mut Outbox) {
        let mut created = Vec::new();
        for change in &mut plan.edit.changes {
            if let Change::Create { asset, value: Value::Table(entries) } = change {
                entries.retain(|(key, _)| self.takes_scales || key != "scale");
                created.push(asset.clone());
            }
        }
        out.edit(plan.edit);
        // Selecting puts it on stage, which is what a person wants to see next.
        let first = |kind| created.iter().find(|asset: &&AssetId| asset.kind == kind).cloned();
        [AssetKind::Character, AssetKind::Weapon].into_iter().filter_map(first).for_each(|asset| out.select(asset));
    }
}

fn offered_scale(change: &Change) -> Option<String> {
    let Change::Create { asset, value } = change else { return None };
    Some(format!("{} ×{}", asset.name, value.get("scale")?))
}

impl Dialog for ImportReview {
    fn show(&mut self, ctx: &Context, app: &mut App) -> bool {
        let Some(session) = &app.session else { return false };
        self.outcome = self.planning.take().or(self.outcome.take());
        let title = match &self.files[..] {
            [file] => format!("Import {}", file.file_name().unwrap_or_default().to_string_lossy()),
            files => format!("Import {}", widgets::count(files.len(), "file")),
        };
        let is_ready = matches!(&self.outcome, Some(Ok(plan)) if !plan.edit.is_empty());
        let mut role_changed = false;
        let answer = Sheet::new(&title)
            .width(600.0)
            .confirm("Import")
            .can_confirm(is_ready)
            .show(ctx, |ui| role_changed = self.body(ui));
        if role_changed {
            self.plan(&session.workbench, &mut app.out);
        }
        if answer == Some(Answer::Confirm)
            && let Some(Ok(plan)) = self.outcome.take()
        {
            self.carry_out(plan, &mut app.out);
        }
        answer.is_none()
    }
}
