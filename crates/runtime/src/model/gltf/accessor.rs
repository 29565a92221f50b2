//! The one way from an accessor to numbers: strided, sparse, normalised or compressed, and always in bounds.

use std::borrow::Cow;

use serde_json::Value;

use super::document::{Accessor, Buffer, Document, Sparse, View};
use super::{Budget, Files, Problem, Result, Within, damaged, each, item};

/// A document with its binary data at hand.
pub struct Data<'a> {
    pub document: &'a Document,
    pub budget: &'a Budget,
    buffers: Vec<Cow<'a, [u8]>>,
    /// By buffer view: its bytes, if they had to be decompressed.
    decompressed: Vec<Option<Vec<u8>>>,
}

impl<'a> Data<'a> {
    pub fn new(document: &'a Document, glb: Option<&'a [u8]>, files: &mut Files, budget: &'a Budget) -> Result<Self> {
        let buffers = each(&document.buffers, "buffer", |buffer| read_buffer(buffer, glb, files, budget))?;
        let mut data = Self { document, budget, buffers, decompressed: Vec::new() };
        data.decompressed = each(&document.buffer_views, "buffer view", |view| data.decompress(view))?;
        Ok(data)
    }

    pub fn accessor(&self, index: usize) -> Result<&'a Accessor> {
        item(&self.document.accessors, index, "accessor")
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        match &self.decompressed[index] {
            Some(bytes) => Ok(bytes),
            None => self.bytes(view.buffer, view.byte_offset, view.byte_length).within("buffer view", index),
        }
    }

    pub fn bytes(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let whole = item(&self.buffers, buffer, "buffer")?;
        let outside = || Problem::Damaged(format!("it runs past the {} bytes of buffer {buffer}", whole.len()));
        whole.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(outside)
    }

    /// All the numbers of an accessor that has `width` of them in each element. They are finite.
    pub fn floats(&self, index: usize, width: usize) -> Result<Vec<f32>> {
        let accessor = self.accessor(index)?;
        let component = Component::new(accessor.component_type).within("accessor", index)?;
        let numbers = self.read(index, width, |bytes| component.float(bytes, accessor.normalized))?;
        match numbers.iter().position(|number| !number.is_finite()) {
            Some(at) => damaged(format!("accessor {index}: element {} is not finite ({})", at / width, numbers[at])),
            None => Ok(numbers),
        }
    }

    pub fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let component = Component::new(self.accessor(index)?.component_type).within("accessor", index)?;
        self.read(index, 1, |bytes| component.integer(bytes))
    }

    fn read<T: Copy + Default>(&self, index: usize, width: usize, convert: impl Fn(&[u8]) -> T) -> Result<Vec<T>> {
        let accessor = self.accessor(index)?;
        if accessor.width() != Some(width) {
            return damaged(format!("accessor {index} is a {:?}, where {width} numbers are needed", accessor.r#type));
        }
        self.budget.spend(accessor.count, width * size_of::<T>(), || format!("accessor {index}"))?;
        self.gather(accessor, width, convert).within("accessor", index)
    }

    fn gather<T: Copy + Default>(
        &self,
        accessor: &Accessor,
        width: usize,
        convert: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>> {
        let size = Component::new(accessor.component_type)?.size();
        let put = |numbers: &mut [T], element: &[u8]| {
            numbers.iter_mut().zip(element.chunks_exact(size)).for_each(|(number, bytes)| *number = convert(bytes));
        };
        let elements = |view| self.elements(view, accessor.byte_offset, accessor.count, size * width);
        let dense = accessor.buffer_view.map(elements).transpose()?;
        let mut numbers = vec![T::default(); accessor.count * width];
        numbers.chunks_exact_mut(width).zip(dense.into_iter().flatten()).for_each(|(to, from)| put(to, from));

        if let Some(Sparse { count, indices, values }) = &accessor.sparse {
            let component = Component::new(indices.component_type)?;
            let places = self.elements(indices.buffer_view, indices.byte_offset, *count, component.size())?;
            let values = self.elements(values.buffer_view, values.byte_offset, *count, size * width)?;
            for (place, value) in places.map(|bytes| component.integer(bytes) as usize).zip(values).take(accessor.count)
            {
                let outside = || Problem::Damaged(format!("sparse index {place} is out of range"));
                put(numbers.chunks_exact_mut(width).nth(place).ok_or_else(outside)?, value);
            }
        }
        Ok(numbers)
    }

    /// The bytes of `count` elements of `size` bytes each.
    fn elements(&self, view: usize, offset: usize, count: usize, size: usize) -> Result<impl Iterator<Item = &[u8]>> {
        let bytes = self.view(view)?.get(offset..).unwrap_or_default();
        let stride = self.document.buffer_views[view].byte_stride.max(size);
        let room = bytes.len().checked_sub(size).map_or(0, |spare| spare / stride + 1);
        if count > room {
            return damaged(format!("it has {count} elements, but buffer view {view} holds {room}"));
        }
        Ok(bytes.chunks(stride).take(count).map(move |element| &element[..size]))
    }

    fn decompress(&self, view: &View) -> Result<Option<Vec<u8>>> {
        match meshopt_extension(&view.extensions) {
            None => Ok(None),
            #[cfg(feature = "meshopt")]
            Some(extension) => super::meshopt::decode(self, extension).map(Some),
            #[cfg(not(feature = "meshopt"))]
            Some(_) => Err(Problem::NeedsFeature("meshopt")),
        }
    }
}

impl Accessor {
    /// How many numbers an element has, for the types that Quillon has a use for.
    pub fn width(&self) -> Option<usize> {
        match self.r#type.as_str() {
            "SCALAR" => Some(1),
            "VEC2" => Some(2),
            "VEC3" => Some(3),
            "VEC4" => Some(4),
            "MAT4" => Some(16),
            _ => None,
        }
    }
}

fn meshopt_extension(extensions: &Value) -> Option<&Value> {
    extensions.get("EXT_meshopt_compression").or_else(|| extensions.get("KHR_meshopt_compression"))
}

fn read_buffer<'a>(
    buffer: &Buffer,
    glb: Option<&'a [u8]>,
    files: &mut Files,
    budget: &Budget,
) -> Result<Cow<'a, [u8]>> {
    if meshopt_extension(&buffer.extensions).is_some_and(|extension| extension["fallback"] == true) {
        return Ok(Cow::default());
    }
    let Some(uri) = &buffer.uri else { return Ok(Cow::Borrowed(glb.unwrap_or_default())) };
    let fetched = files.fetch(uri);
    let bytes = fetched.bytes.map_err(|reason| match fetched.file {
        Some(file) => Problem::DataFile { file, reason },
        None => Problem::Damaged(format!("its URI {reason}")),
    })?;
    budget.spend(bytes.len(), 1, || "its buffers".to_owned())?;
    Ok(Cow::Owned(bytes))
}

#[derive(Clone, Copy)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn new(code: u32) -> Result<Self> {
        match code {
            5120 => Ok(Self::I8),
            5121 => Ok(Self::U8),
            5122 => Ok(Self::I16),
            5123 => Ok(Self::U16),
            5125 => Ok(Self::U32),
            5126 => Ok(Self::F32),
            _ => damaged(format!("{code} is not a component type")),
        }
    }

    /// A stored number as a share of the type's range.
    pub fn normalize(self, number: f32) -> f32 {
        match self {
            Self::I8 => (number / 127.0).max(-1.0),
            Self::U8 => number / 255.0,
            Self::I16 => (number / 32767.0).max(-1.0),
            Self::U16 => number / 65535.0,
            Self::U32 => number / u32::MAX as f32,
            Self::F32 => number,
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn float(self, bytes: &[u8], normalized: bool) -> f32 {
        let number = match self {
            Self::I8 => f32::from(bytes[0].cast_signed()),
            Self::I16 => f32::from(i16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U8 | Self::U16 | Self::U32 => self.integer(bytes) as f32,
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        };
        if normalized { self.normalize(number) } else { number }
    }

    fn integer(self, bytes: &[u8]) -> u32 {
        match self {
            Self::I8 | Self::U8 => u32::from(bytes[0]),
            Self::I16 | Self::U16 => u32::from(u16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
            Self::F32 => self.float(bytes, false) as u32,
        }
    }
}
