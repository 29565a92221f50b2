//! Writes self-contained binary glTF: a prop with its sockets, or a skinned character with its clips.

use std::collections::HashMap;

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use crate::mesh::{Influence, Material, Mesh, Primitive};
use crate::motion::{Clip, FPS};
use crate::props::Prop;
use crate::skeleton::Bone;

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

pub fn prop(name: &str, prop: &Prop) -> Vec<u8> {
    let mut root = json!({ "name": name, "mesh": 0 });
    if !prop.sockets.is_empty() {
        root["children"] = (1..=prop.sockets.len()).collect();
    }
    let sockets = prop.sockets.iter().map(|(name, frame)| {
        json!({ "name": name, "translation": tidy(&frame.position.to_array()), "rotation": tidy(&frame.rotation.to_array()) })
    });
    let nodes: Vec<Value> = [root].into_iter().chain(sockets).collect();
    Writer::default().finish(name, &prop.mesh, json!({ "scenes": [{ "nodes": [0] }], "nodes": nodes }))
}

pub fn character(name: &str, mesh: &Mesh, clips: &[Clip]) -> Vec<u8> {
    let mut writer = Writer::default();
    let nodes: Vec<Value> = Bone::all().map(bone_node).chain([json!({ "name": name, "mesh": 0, "skin": 0 })]).collect();
    let binds: Vec<[f32; 16]> = Bone::all().map(|bone| Mat4::from_translation(-bone.rest()).to_cols_array()).collect();
    let joints: Vec<usize> = (0..Bone::COUNT).collect();
    let skin = json!({ "joints": joints, "skeleton": 0, "inverseBindMatrices": writer.floats(&binds, None, false) });
    let mut document = json!({ "scenes": [{ "nodes": [0, Bone::COUNT] }], "nodes": nodes, "skins": [skin] });
    if !clips.is_empty() {
        document["animations"] = clips.iter().map(|clip| writer.animation(clip)).collect();
    }
    writer.finish(name, mesh, document)
}

fn bone_node(bone: Bone) -> Value {
    let mut node = json!({ "name": bone.name(), "translation": tidy(&bone.offset().to_array()) });
    let children: Vec<usize> = Bone::all().filter(|child| child.parent() == Some(bone)).map(Bone::index).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

fn material(material: Material) -> Value {
    let colour = material.linear_colour();
    let factors = tidy(&[material.metallic, material.roughness]);
    json!({
        "name": material.name,
        "emissiveFactor": tidy(&(colour * material.glow).to_array()),
        "pbrMetallicRoughness": {
            "baseColorFactor": tidy(&colour.extend(1.0).to_array()),
            "metallicFactor": factors[0],
            "roughnessFactor": factors[1],
        },
    })
}

/// Rounds to six places, without the noise that widening an `f32` adds.
fn tidy(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| (f64::from(value) * 1e6).round() / 1e6 + 0.0).collect()
}

#[derive(Default)]
struct Writer {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    /// Many tracks are alike (a closed fist, a clip's times), and are stored once.
    written: HashMap<(String, Vec<u8>), usize>,
}

impl Writer {
    fn accessor(&mut self, mut accessor: Value, bytes: Vec<u8>, target: Option<u32>) -> usize {
        *self.written.entry((accessor.to_string(), bytes)).or_insert_with_key(|(_, bytes)| {
            let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
            if let Some(target) = target {
                view["target"] = target.into();
            }
            self.binary.extend(bytes);
            self.binary.resize(self.binary.len().next_multiple_of(4), 0);
            accessor["bufferView"] = self.views.len().into();
            self.views.push(view);
            self.accessors.push(accessor);
            self.accessors.len() - 1
        })
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]], target: Option<u32>, with_bounds: bool) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let mut accessor = json!({ "componentType": FLOAT, "type": kind, "count": values.len() });
        if with_bounds {
            let bound = |pick: fn(f32, f32) -> f32| -> Value {
                (0..N).map(|axis| values.iter().map(|value| value[axis]).fold(values[0][axis], pick)).collect()
            };
            (accessor["min"], accessor["max"]) = (bound(f32::min), bound(f32::max));
        }
        self.accessor(accessor, values.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect(), target)
    }

    fn primitive(&mut self, primitive: &Primitive, material: usize) -> Value {
        let arrays = |vectors: &[Vec3]| vectors.iter().map(Vec3::to_array).collect::<Vec<_>>();
        let mut attributes = json!({
            "POSITION": self.floats(&arrays(&primitive.positions), Some(VERTEX_BUFFER), true),
            "NORMAL": self.floats(&arrays(&primitive.normals), Some(VERTEX_BUFFER), false),
        });
        if !primitive.influences.is_empty() {
            let (joints, weights): (Vec<_>, Vec<_>) = primitive.influences.iter().map(joints_and_weights).unzip();
            for (name, values, normalized) in [("JOINTS_0", joints, false), ("WEIGHTS_0", weights, true)] {
                let accessor = json!({ "componentType": UNSIGNED_BYTE, "type": "VEC4", "count": values.len(), "normalized": normalized });
                attributes[name] = self.accessor(accessor, values.into_flattened(), Some(VERTEX_BUFFER)).into();
            }
        }
        let short = |&index: &usize| u16::try_from(index).expect("a material has under 65,536 vertices").to_le_bytes();
        let accessor = json!({ "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": primitive.indices.len() });
        let indices = self.accessor(accessor, primitive.indices.iter().flat_map(short).collect(), Some(INDEX_BUFFER));
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn animation(&mut self, clip: &Clip) -> Value {
        let mut tracks = Vec::new();
        for bone in Bone::all().skip(1) {
            let rotations = clip.poses.iter().scan(Quat::IDENTITY, |previous, pose| {
                let rotation = pose.local_rotation(bone).normalize();
                *previous = if rotation.dot(*previous) < 0.0 { -rotation } else { rotation };
                Some(previous.to_array())
            });
            tracks.push((bone, "rotation", self.sampler(rotations.collect())));
        }
        let root = clip.poses.iter().map(|pose| pose.root.to_array());
        tracks.push((Bone::Root, "translation", self.sampler(root.collect())));
        let pelvis = clip.poses.iter().map(|pose| (pose.pelvis - pose.root).to_array());
        tracks.push((Bone::Pelvis, "translation", self.sampler(pelvis.collect())));

        let (channels, samplers): (Vec<Value>, Vec<Value>) = (tracks.into_iter().enumerate())
            .map(|(index, (bone, path, sampler))| {
                (json!({ "sampler": index, "target": { "node": bone.index(), "path": path } }), sampler)
            })
            .unzip();
        json!({ "name": clip.name, "channels": channels, "samplers": samplers })
    }

    /// One key a frame, or a single key for a track that never moves.
    fn sampler<const N: usize>(&mut self, mut keys: Vec<[f32; N]>) -> Value {
        if keys.iter().all(|key| key.iter().zip(keys[0]).all(|(value, first)| (value - first).abs() < 1e-5)) {
            keys = vec![keys[0].map(|value| (value * 1e5).round() / 1e5 + 0.0)];
        }
        let times: Vec<[f32; 1]> = (0..keys.len()).map(|frame| [frame as f32 / FPS]).collect();
        json!({ "input": self.floats(&times, None, true), "output": self.floats(&keys, None, false) })
    }

    fn finish(mut self, name: &str, mesh: &Mesh, mut document: Value) -> Vec<u8> {
        let primitives: Value =
            mesh.primitives.iter().enumerate().map(|(index, each)| self.primitive(each, index)).collect();
        document["asset"] = json!({ "version": "2.0", "generator": "Quillon forge" });
        document["scene"] = 0.into();
        document["meshes"] = json!([{ "name": name, "primitives": primitives }]);
        document["materials"] = mesh.primitives.iter().map(|primitive| material(primitive.material)).collect();
        document["accessors"] = self.accessors.into();
        document["bufferViews"] = self.views.into();
        document["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        // The order of keys would otherwise depend on which of `serde_json`'s features the rest of the build turned on.
        document.sort_all_objects();

        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.binary.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}

fn joints_and_weights(influence: &Influence) -> ([u8; 4], [u8; 4]) {
    let [first, second] = influence.bones.map(|bone| bone.index() as u8);
    match (influence.share * 255.0).round() as u8 {
        weight if weight == 0 || first == second => ([first, 0, 0, 0], [255, 0, 0, 0]),
        255 => ([second, 0, 0, 0], [255, 0, 0, 0]),
        weight => ([first, second, 0, 0], [255 - weight, weight, 0, 0]),
    }
}
