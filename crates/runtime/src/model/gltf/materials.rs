//! Reads materials and the images that they use. What is wrong with a texture is only ever a warning.

use glam::{Affine2, Vec2, Vec3, Vec4};
use serde_json::Value;

use super::budget::LONGEST_IMAGE_SIDE;
use super::document::{self, Document, index};
use super::image_size::image_size;
use super::{Data, Files, Result};
use crate::model::{Alpha, Image, Material, Texture, Wrap};

const NEAREST: u64 = 9728;
const CLAMP_TO_EDGE: u64 = 33071;
const MIRRORED_REPEAT: u64 = 33648;

pub fn read(data: &Data, files: &mut Files) -> Result<(Vec<Material>, Vec<Image>)> {
    let mut images = Vec::new();
    let mut kept_as = Vec::new();
    for (number, image) in data.document.images.iter().enumerate() {
        let image = read_image(data, files, number, image)?;
        kept_as.push(image.is_some().then_some(images.len()));
        images.extend(image);
    }
    let mut textures = Textures { document: data.document, kept_as, files };
    Ok((data.document.materials.iter().map(|material| read_material(material, &mut textures)).collect(), images))
}

/// Which UV set a material's colour texture reads, and how it is moved.
pub fn uv_mapping(material: &Value) -> (usize, Affine2) {
    let texture = color_texture(material);
    let transform = &texture["extensions"]["KHR_texture_transform"];
    let set = index(&transform["texCoord"]).or_else(|| index(&texture["texCoord"])).unwrap_or(0);
    let scale = numbers(&transform["scale"]).map_or(Vec2::ONE, Vec2::from);
    let offset = numbers(&transform["offset"]).map_or(Vec2::ZERO, Vec2::from);
    // V runs down, so glTF's anticlockwise turn is a negative angle.
    (set, Affine2::from_scale_angle_translation(scale, -number(&transform["rotation"]).unwrap_or(0.0), offset))
}

fn read_image(data: &Data, files: &mut Files, number: usize, image: &document::Image) -> Result<Option<Image>> {
    let embedded = || image.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("image {number}"));
    let (name, bytes) = match (image.buffer_view, &image.uri) {
        (Some(view), _) => {
            (embedded(), data.view(view).map(<[u8]>::to_vec).map_err(|_| "lies outside the file's data".to_owned()))
        }
        (None, Some(uri)) => {
            let fetched = files.fetch(uri);
            (fetched.file.unwrap_or_else(embedded), fetched.bytes)
        }
        (None, None) => (embedded(), Err("has no data".to_owned())),
    };
    match bytes.and_then(check_image) {
        Ok(bytes) => {
            data.budget.spend(bytes.len(), 1, || format!("the texture {name}"))?;
            Ok(Some(Image { name, bytes }))
        }
        Err(reason) => {
            files.warn(format!("the texture {name} {reason}"));
            Ok(None)
        }
    }
}

/// An error completes a sentence that starts with the image's name.
fn check_image(bytes: Vec<u8>) -> std::result::Result<Vec<u8>, String> {
    match image_size(&bytes) {
        None => Err("can't be decoded. Save it as PNG, JPEG or WebP".to_owned()),
        Some([width, height]) if width.max(height) > LONGEST_IMAGE_SIDE => {
            Err(format!("is {width} by {height}, over the limit of 16,384 a side. Scale it down"))
        }
        Some(_) => Ok(bytes),
    }
}

fn read_material(material: &Value, textures: &mut Textures) -> Material {
    let (pbr, glossy) = (&material["pbrMetallicRoughness"], specular_glossiness(material));
    let base_color = glossy.map_or(&pbr["baseColorFactor"], |glossy| &glossy["diffuseFactor"]);
    let emissive_texture = textures.get(&material["emissiveTexture"]);
    // Without its mask the whole surface would glow.
    let lost_its_mask = emissive_texture.is_none() && !material["emissiveTexture"].is_null();
    Material {
        name: material["name"].as_str().map(str::to_owned),
        base_color: numbers(base_color).map_or(Vec4::ONE, Vec4::from),
        base_color_texture: textures.get(color_texture(material)),
        metallic: if glossy.is_some() { 0.0 } else { number(&pbr["metallicFactor"]).unwrap_or(1.0) },
        roughness: match glossy {
            Some(glossy) => 1.0 - number(&glossy["glossinessFactor"]).unwrap_or(1.0),
            None => number(&pbr["roughnessFactor"]).unwrap_or(1.0),
        },
        metallic_roughness_texture: textures.get(&pbr["metallicRoughnessTexture"]),
        emissive: numbers(&material["emissiveFactor"]).filter(|_| !lost_its_mask).map_or(Vec3::ZERO, Vec3::from),
        emissive_texture,
        alpha: match material["alphaMode"].as_str() {
            Some("MASK") => Alpha::Mask(number(&material["alphaCutoff"]).unwrap_or(0.5)),
            Some("BLEND") => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        double_sided: material["doubleSided"] == true,
        unlit: material["extensions"].get("KHR_materials_unlit").is_some(),
    }
}

fn specular_glossiness(material: &Value) -> Option<&Value> {
    material["extensions"].get("KHR_materials_pbrSpecularGlossiness")
}

fn color_texture(material: &Value) -> &Value {
    let diffuse = specular_glossiness(material).and_then(|glossy| glossy.get("diffuseTexture"));
    diffuse.unwrap_or(&material["pbrMetallicRoughness"]["baseColorTexture"])
}

struct Textures<'a, 'f> {
    document: &'a Document,
    /// By the file's image: its place among those that could be read.
    kept_as: Vec<Option<usize>>,
    files: &'a mut Files<'f>,
}

impl Textures<'_, '_> {
    fn get(&mut self, reference: &Value) -> Option<Texture> {
        let number = index(&reference["index"])?;
        let texture = self.document.textures.get(number).unwrap_or(&Value::Null);
        let sources = [&texture["extensions"]["EXT_texture_webp"]["source"], &texture["source"]];
        let images: Vec<_> = sources.into_iter().filter_map(|source| self.kept_as.get(index(source)?)).collect();
        if images.is_empty() {
            self.files.warn(format!("texture {number} has no PNG, JPEG or WebP image, so a plain colour is shown"));
        }
        let sampler = index(&texture["sampler"]).and_then(|at| self.document.samplers.get(at)).unwrap_or(&Value::Null);
        let wrap = ["wrapS", "wrapT"].map(|axis| match sampler[axis].as_u64() {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Some(Texture {
            image: images.into_iter().find_map(|image| *image)?,
            wrap,
            nearest: sampler["magFilter"] == NEAREST,
        })
    }
}

fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite())
}

fn numbers<const N: usize>(value: &Value) -> Option<[f32; N]> {
    value.as_array()?.iter().take(N).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}
