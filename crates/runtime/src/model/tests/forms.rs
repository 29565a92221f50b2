//! Every form that a sound file may take.

use glam::{Mat4, Vec2, Vec3, vec3};
use serde_json::{Value, json};

use super::{load, png, with};
use crate::model::fixture::{Gltf, humanoid, humanoid_in, sword};
use crate::model::{Model, Primitive};

const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

/// One triangle; its positions are accessor 0.
fn triangle() -> Gltf {
    let mut gltf = Gltf::default();
    let positions = gltf.floats(&CORNERS);
    gltf.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions } }] }));
    gltf.node(None, json!({ "mesh": 0 }));
    gltf
}

fn textured(image: Value, reference: Value) -> Gltf {
    let mut gltf = with(triangle(), "meshes/0/primitives/0/material", json!(0));
    gltf.push("images", image);
    gltf.push("textures", json!({ "source": 0 }));
    gltf.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": reference } }));
    gltf
}

fn first(model: &Model) -> &Primitive {
    &model.meshes[0].primitives[0]
}

#[test]
fn every_container_gives_the_same_model() {
    let gltf = sword();
    let want = first(&gltf.model()).positions.clone();
    let utf16: Vec<u8> = format!("\u{feff}{}", gltf.text()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [gltf.text().into_bytes(), format!("\u{feff}\r\n{}", gltf.text()).into_bytes(), utf16] {
        assert_eq!(first(&load(&[("a.gltf", &bytes)]).unwrap()).positions, want);
    }
    for (uri, file) in [("d%C3%A9%20j.bin", "art/dé j.bin"), ("a%20b.bin", "art/a%20b.bin"), (r"..\x\a.bin", "x/a.bin")]
    {
        let text = with(sword(), "buffers", json!([{ "uri": uri }])).text();
        let model = load(&[("art/a.gltf", text.as_bytes()), (file, &gltf.data)]).unwrap();
        assert_eq!((&first(&model).positions, &model.files), (&want, &vec![file.to_owned()]));
    }
}

#[test]
fn quantised_and_strided_positions_are_read() {
    let mut gltf = triangle();
    let view = gltf.view(&[0, 0, 0, 9, 127, 0, 0, 9, 0, 0x80, 0]);
    gltf.json["bufferViews"][view]["byteStride"] = json!(4);
    let accessor = json!({ "bufferView": view, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC3" });
    assert_eq!(first(&with(gltf, "accessors/0", accessor).model()).positions, [Vec3::ZERO, Vec3::X, Vec3::NEG_Y]);
}

#[test]
fn sparse_values_replace_dense_ones_or_zeros() {
    let mut gltf = triangle();
    let (indices, values) = (gltf.view(&[2]), gltf.view(bytemuck::cast_slice(&[5.0_f32; 3])));
    let sparse = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    let gltf = with(gltf, "accessors/0/sparse", sparse);
    assert_eq!(first(&gltf.model()).positions[1..], [Vec3::X, Vec3::splat(5.0)]);
    assert_eq!(
        first(&with(gltf, "accessors/0/bufferView", Value::Null).model()).positions[1..],
        [Vec3::ZERO, Vec3::splat(5.0)]
    );
}

#[test]
fn strips_and_fans_become_triangles_that_face_one_way() {
    for (mode, want) in [(5, vec![0, 1, 2, 1, 3, 2]), (6, vec![0, 1, 2, 0, 2, 3]), (1, vec![])] {
        let mut gltf = Gltf::default();
        let positions = gltf.floats(&[[0.0; 3]; 4]);
        gltf.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions }, "mode": mode }] }));
        assert_eq!(first(&gltf.model()).indices, want);
    }
}

#[test]
fn missing_normals_are_worked_out() {
    assert_eq!(first(&triangle().model()).normals, [Vec3::Z; 3]);
    let model = sword().model();
    assert!(first(&model).normals[7].cmpgt(Vec3::ZERO).all(), "a box's greatest corner faces outwards");
}

#[test]
fn eight_weights_that_do_not_sum_to_one_are_normalised_together() {
    let mut gltf = triangle();
    let joints = [0.0, 4.0].map(|z| gltf.node(None, json!({ "translation": [0.0, 0.0, z] })));
    gltf.push("skins", json!({ "joints": joints }));
    for (set, weight) in [(0, 3.0), (1, 1.0)] {
        let (joints, weights) = (gltf.shorts(&[[set, 999, 0, 0]; 3]), gltf.floats(&[[weight, 0.0, 0.0, 0.0]; 3]));
        gltf = with(gltf, &format!("meshes/0/primitives/0/attributes/JOINTS_{set}"), json!(joints));
        gltf = with(gltf, &format!("meshes/0/primitives/0/attributes/WEIGHTS_{set}"), json!(weights));
    }
    let model = with(gltf, "nodes/0", json!({ "mesh": 0, "skin": 0, "translation": [50, 0, 0] })).model();
    assert_eq!(model.posed_triangles(&model.rest_matrices(), None)[0][1], vec3(1.0, 0.0, 1.0));
}

#[test]
fn morph_weights_come_from_the_clip_else_the_mesh() {
    let mut gltf = triangle();
    let lift = gltf.floats(&[[0.0, 0.0, 2.0]; 3]);
    gltf.animate("rise", 0, "weights", &[(0.0, [0.0]), (1.0, [1.0])]);
    let gltf = with(gltf, "meshes/0/primitives/0/targets", json!([{ "POSITION": lift }]));
    let model = with(gltf, "meshes/0/weights", json!([0.25])).model();
    let matrices = model.rest_matrices();
    assert_eq!(model.bounds(&matrices, None).unwrap().max.z, 0.5);
    assert_eq!(model.morphed_bounds(&matrices, &model.clips[0], 0.75).unwrap().max.z, 1.5);
}

#[test]
fn an_armature_in_centimetres_or_mirrored_stands_the_same() {
    let bounds = |gltf: Gltf| {
        let model = gltf.model();
        model.bounds(&model.rest_matrices(), None).unwrap()
    };
    let want = bounds(humanoid());
    for scale in [Vec3::splat(0.01), vec3(-1.0, 1.0, 1.0)] {
        let got = bounds(humanoid_in("", Mat4::from_scale(scale) * Mat4::from_rotation_x(1.0)));
        assert!(got.min.abs_diff_eq(want.min, 1e-4) && got.max.abs_diff_eq(want.max, 1e-4), "{got:?}");
    }
}

#[test]
fn only_the_default_scene_is_shown() {
    let mut gltf = triangle();
    gltf.node(None, json!({ "mesh": 0 }));
    let gltf = with(gltf, "scenes", json!([{}, { "nodes": [1] }]));
    let shown = |gltf: Gltf| gltf.model().primitives(None).map(|(node, _)| node).collect::<Vec<_>>();
    assert_eq!(shown(gltf.clone()), [0, 1]);
    assert_eq!(shown(with(gltf, "scene", json!(1))), [1]);
}

#[test]
fn a_channel_of_no_node_is_passed_over() {
    let model = with(humanoid(), "animations/0/channels/0/target", json!({ "path": "rotation" })).model();
    assert_eq!((model.clips[0].channels.len(), model.clips[0].duration), (0, 0.0));
}

#[test]
fn a_texture_transform_moves_the_uv_set_that_it_names() {
    let transform =
        json!({ "texCoord": 1, "offset": [0.0, 1.0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5] });
    let mut gltf = textured(json!({}), json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } }));
    let uvs = gltf.floats(&[[1.0, 0.0]; 3]);
    let model = with(gltf, "meshes/0/primitives/0/attributes/TEXCOORD_1", json!(uvs)).model();
    assert!(first(&model).uvs[0].abs_diff_eq(Vec2::new(0.0, 0.5), 1e-6));
}

#[test]
fn a_texture_that_can_not_be_had_is_a_warning_and_a_plain_colour() {
    let cases = [
        ("gone.png", "missing"),
        ("https://example.invalid/a.png", "local"),
        ("huge.png", "16,384"),
        ("text.png", "decoded"),
    ];
    for (uri, word) in cases {
        let glb = textured(json!({ "uri": uri }), json!({ "index": 0 })).glb();
        let model = load(&[("a.glb", &glb), ("huge.png", &png(1, 16_385)), ("text.png", b"hello")]).unwrap();
        assert_eq!(model.materials[0].base_color_texture, None);
        assert!(
            matches!(&model.warnings[..], [only] if only.contains(uri) && only.contains(word)),
            "{:?}",
            model.warnings
        );
    }
}

#[test]
fn a_texture_may_have_only_a_webp_source() {
    let gltf = textured(json!({ "uri": "a.webp" }), json!({ "index": 0 }));
    let glb = with(gltf, "textures/0", json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } })).glb();
    let model = load(&[("a.glb", &glb), ("a.webp", b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2F\0\0\0\0")]).unwrap();
    assert_eq!(model.images[model.materials[0].base_color_texture.unwrap().image].name, "a.webp");
}

#[test]
fn both_versions_of_vrm_name_their_bones() {
    let old = json!({ "VRM": { "humanoid": { "humanBones": [{ "bone": "hips", "node": 1 }, { "bone": "jaw", "node": -1 }] } } });
    let new =
        json!({ "VRMC_vrm": { "humanoid": { "humanBones": { "hips": { "node": 1 }, "jaw": { "node": 999 } } } } });
    for extensions in [old, new] {
        assert_eq!(
            Vec::from_iter(with(humanoid(), "extensions", extensions).model().humanoid),
            [("hips".to_owned(), 1)]
        );
    }
}

#[test]
fn a_chain_as_long_as_the_limit_does_not_overflow_the_stack() {
    let links: Vec<_> = (1..100_000).map(|child| format!(r#"{{"children":[{child}]}},"#)).collect();
    let text = format!(r#"{{"asset":{{}},"nodes":[{}{{}}]}}"#, links.concat());
    assert_eq!(load(&[("a.gltf", text.as_bytes())]).unwrap().walk(None).count(), 100_000);
}
