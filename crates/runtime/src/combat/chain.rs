//! Where a fighter is in its combo, and where a press leads. One cursor serves graphs and straight chains.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::playing::Action;
use super::{Combatant, Press, Turn};
use crate::project::Montage;
use crate::stage::{Deal, Moves, Row};
use crate::{EndReason, Name, Time};

/// The default is the root.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cursor {
    /// The graph's node; in a straight chain, its tag.
    pub node: Option<Name>,
    /// The step that the next attack would be.
    pub depth: usize,
    /// Whether the attack at the cursor has landed.
    pub has_hit: bool,
    /// When it goes back to the root, on the fighter's clock.
    pub expires: Option<Time>,
}

/// Where a press leads.
pub(super) struct Route<'a> {
    /// `None` leaves the cursor at the root.
    pub node: Option<Name>,
    pub step: usize,
    pub row: Row<'a>,
}

impl Cursor {
    pub(super) fn route<'a>(&self, moves: &Moves<'a>, input: &Name, has_hit: bool) -> Option<Route<'a>> {
        if moves.mode.graph.is_some() {
            let edge = moves.graph()?.follow(self.node.as_deref(), input, has_hit)?;
            let step = if edge.is_from_any { 0 } else { self.depth };
            return Some(Route { node: Some(edge.name.clone()), step, row: moves.lookup(&edge.node.attack, 0)? });
        }
        let step = if self.node.as_ref() == Some(input) { self.depth } else { 0 };
        let row = moves.lookup(input, step).filter(|_| step < moves.steps(input))?;
        Some(Route { node: Some(input.clone()), step, row })
    }
}

impl Combatant {
    /// Starts what `press` leads to from the cursor. Returns whether it leads anywhere.
    pub(super) fn follow(&mut self, press: &Press, turn: &mut Turn) -> bool {
        let kit = self.kit.clone();
        let route = self.state.cursor.route(&kit.moves(&self.state.choice), &press.input, self.state.cursor.has_hit);
        route.is_some_and(|route| self.act(route, press, None, turn))
    }

    pub(super) fn leads_anywhere(&self, input: &Name, has_hit: bool) -> bool {
        self.state.cursor.route(&self.moves(), input, has_hit).is_some()
    }

    /// Returns whether the route's row has a montage to play.
    pub(super) fn act(&mut self, route: Route, press: &Press, factors: Option<Deal>, turn: &mut Turn) -> bool {
        let Some(montage) = self.variant(&route.row) else { return false };
        let deal = self.moves().deal(&route.row.file.tag, route.step);
        self.cut(EndReason::Interrupted, turn);
        let depth = if route.node.is_some() { route.step + 1 } else { 0 };
        self.state.cursor = Cursor { node: route.node, depth, has_hit: false, expires: None };
        self.state.initial_input = None;
        let action = Action {
            step: route.step,
            deal: factors.map_or(deal, |factors| deal.times(factors)),
            // A ranged weapon attacks from where it stands.
            target: press.target.filter(|_| !self.kit.is_ranged()),
            rotation_handle: self.open_rotation(press.yaw, turn),
        };
        self.play(montage, Time::ZERO, Some(action), turn);
        true
    }

    pub(super) fn variant(&mut self, row: &Row) -> Option<Arc<Montage>> {
        let variant = self.pick(row.file.montages.len());
        self.kit.project.montage(row.file.montages.get(variant)?).cloned()
    }
}
