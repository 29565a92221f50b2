//! A combo graph, for walking.

use std::sync::Arc;

use crate::Name;
use crate::data::{Condition, GraphFile, GraphNode};

pub struct Graph {
    file: Arc<GraphFile>,
}

/// Where an edge leads.
pub struct GraphEdge<'a> {
    pub name: &'a Name,
    pub node: &'a GraphNode,
}

impl Graph {
    pub(super) fn resolve(file: &Arc<GraphFile>) -> Self {
        Self { file: file.clone() }
    }

    /// Where `input` leads from the node `from`, or from the root, given whether the last attack hit.
    pub fn follow(&self, from: Option<&str>, input: &str, has_hit: bool) -> Option<GraphEdge<'_>> {
        let file = &self.file;
        let own = from.and_then(|node| file.nodes.get(node)).map_or(&file.root.next, |node| &node.next);
        let mut edges = [own, &file.any.next].into_iter().filter_map(|edges| edges.get(input));
        let edge = edges.find(|edge| edge.when == Condition::Always || (edge.when == Condition::Hit) == has_hit)?;
        Some(GraphEdge { name: &edge.node, node: file.nodes.get(edge.node.as_str())? })
    }
}
