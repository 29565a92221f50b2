//! The parts of glTF's JSON that Quillon uses.
//!
//! The `gltf` crate's types refuse files that viewers open, such as one with a channel that has no node or a scene that
//! has no list, and they can't stop at a limit. Here whatever can be left out may be, and what only affects looks stays
//! loose JSON, so that an exporter's mistake there costs a colour and not the file.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::budget::{Budget, MOST_NODES};
use super::{Problem, Result, damaged};

/// About the most that parsing takes for one JSON object, and for one item of a list.
const BYTES_PER_OBJECT: usize = 512;
const BYTES_PER_ITEM: usize = 32;
const TOO_MANY_NODES: &str = "the number of nodes";

macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub struct $name { $($(#[$attribute])* pub $field: $type),* }
    )*};
}

objects! {
    Document {
        asset: Value,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        #[serde(deserialize_with = "nodes_within_limit")]
        nodes: Vec<Node>,
        skins: Vec<Skin>,
        meshes: Vec<Mesh>,
        animations: Vec<Animation>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Value>,
        textures: Vec<Value>,
        samplers: Vec<Value>,
        images: Vec<Image>,
        extensions: Value,
    }
    Scene { nodes: Vec<usize> }
    Node {
        name: Option<String>,
        children: Vec<usize>,
        matrix: Option<[f32; 16]>,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        weights: Option<Vec<f32>>,
    }
    Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize> }
    Mesh { name: Option<String>, primitives: Vec<Primitive>, weights: Vec<f32> }
    Primitive {
        attributes: Value,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Value>,
        extensions: Value,
    }
    Animation { name: Option<String>, channels: Vec<Channel>, samplers: Vec<Sampler> }
    Channel { sampler: usize, target: Target }
    Target { node: Option<usize>, path: String }
    Sampler { input: usize, output: usize, interpolation: String }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        r#type: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: SparsePart, values: SparsePart }
    SparsePart { buffer_view: usize, byte_offset: usize, component_type: u32 }
    View { buffer: usize, byte_offset: usize, byte_length: usize, byte_stride: usize, extensions: Value }
    Buffer { uri: Option<String>, extensions: Value }
    Image { name: Option<String>, uri: Option<String>, buffer_view: Option<usize> }
}

impl Document {
    pub fn parse(json: &str, budget: &Budget) -> Result<Self> {
        budget.spend(json.matches('{').count(), BYTES_PER_OBJECT, || "its JSON".to_owned())?;
        budget.spend(json.matches(',').count(), BYTES_PER_ITEM, || "its JSON".to_owned())?;
        // Some exporters pad the chunk with zeros, where the format asks for spaces.
        let document: Self =
            serde_json::from_str(json.trim_end_matches('\0')).or_else(|error| explain(&error, json))?;
        match document.asset["version"].as_str() {
            Some(version) if version.starts_with(['0', '1']) => {
                Err(Problem::NotGltf(format!("it is glTF version {version}, not 2")))
            }
            _ if document.asset.is_null() => Err(Problem::NotGltf("it is JSON with no `asset`".to_owned())),
            _ => Ok(document),
        }
    }
}

/// Loose JSON as an index or a count.
pub fn index(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

fn explain<T>(error: &serde_json::Error, json: &str) -> Result<T> {
    let (line, column, message) = (error.line(), error.column(), error.to_string());
    let rest = json.lines().nth(line.saturating_sub(1)).and_then(|text| text.get(column.saturating_sub(1)..));
    let is_not_finite = rest.is_some_and(|rest| rest.starts_with("NaN") || rest.starts_with("Infinity"));
    if message.starts_with(TOO_MANY_NODES) {
        Err(Problem::OverLimit { what: TOO_MANY_NODES.to_owned(), limit: "100,000" })
    } else if is_not_finite || message.starts_with("number out of range") {
        damaged(format!("the number at line {line} column {column} of its JSON is not finite"))
    } else if message.starts_with("invalid type: map, expected a sequence") {
        Err(Problem::NotGltf(format!("it has an object for a list at line {line}, as glTF version 1 does")))
    } else {
        damaged(format!("its JSON can't be read: {message}"))
    }
}

fn nodes_within_limit<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<Node>, D::Error> {
    struct Nodes;
    impl<'de> Visitor<'de> for Nodes {
        type Value = Vec<Node>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a sequence")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Vec<Node>, A::Error> {
            let mut nodes = Vec::new();
            while let Some(node) = items.next_element()? {
                if nodes.len() == MOST_NODES {
                    return Err(de::Error::custom(TOO_MANY_NODES));
                }
                nodes.push(node);
            }
            Ok(nodes)
        }
    }
    deserializer.deserialize_seq(Nodes)
}
