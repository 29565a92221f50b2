//! Decoding images and sounds.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::{DynamicImage, ImageFormat, ImageReader};
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use quillon_runtime::Source;
use quillon_runtime::internals::source::Folder;

/// The widest or highest image that is read at all.
const LARGEST_SIDE: u32 = 16_384;
const SOUND_ENDINGS: [&str; 2] = [".wav", ".ogg"];

/// Reads a PNG, JPEG or WebP image. One past the size limit is refused from its header, before it takes the memory.
pub fn decode_image(bytes: &[u8]) -> Result<DynamicImage, String> {
    let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string());
    let (width, height) = reader()?.into_dimensions().map_err(|error| error.to_string())?;
    if width.max(height) > LARGEST_SIDE {
        return Err(format!("it is {width}×{height}, over the limit of {LARGEST_SIDE} a side"));
    }
    let mut reader = reader()?;
    reader.no_limits();
    reader.decode().map_err(|error| error.to_string())
}

/// Whether the decoder that plays sounds gets any samples out of `bytes`. It needs no audio device.
fn try_sound(bytes: &[u8]) -> Result<(), String> {
    let frames = DecoderBuilder::new_f32()
        .from_memory(bytes)
        .and_then(|mut decoder| decoder.read_pcm_frames_into(&mut [0.0; 4096]));
    if frames.is_ok_and(|frames| frames > 0) {
        Ok(())
    } else {
        Err("it is not WAV or Ogg Vorbis with sound in it".to_owned())
    }
}

type Verdict = Arc<OnceLock<Result<(), String>>>;

/// Tries out a project's images and sounds, each content once however many files share it.
pub(crate) struct Media {
    folder: Folder,
    hasher: RandomState,
    verdicts: Mutex<HashMap<(u64, &'static str), Verdict>>,
}

impl Media {
    pub fn new(root: PathBuf) -> Self {
        Self { folder: Folder(root), hasher: RandomState::new(), verdicts: Mutex::default() }
    }

    pub fn image_fault(&self, name: &str, bytes: &[u8]) -> Option<String> {
        self.fault("image", name, bytes, |bytes| decode_image(bytes).map(drop))
    }

    /// `None` also for a file that is missing, which loading reports, and for one that is neither image nor sound.
    pub fn file_fault(&self, path: &str) -> Option<String> {
        if SOUND_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending)) {
            return self.fault("sound", path, &self.folder.read(path).ok()?, try_sound);
        }
        ImageFormat::from_path(path).ok()?;
        self.image_fault(path, &self.folder.read(path).ok()?)
    }

    fn fault(
        &self,
        noun: &'static str,
        name: &str,
        bytes: &[u8],
        decode: fn(&[u8]) -> Result<(), String>,
    ) -> Option<String> {
        let key = (self.hasher.hash_one(bytes), noun);
        let verdict = Arc::clone(self.verdicts.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        let reason = verdict.get_or_init(|| decode(bytes)).as_ref().err()?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Some(format!("the {noun} {name} is only a Git LFS pointer; run `git lfs pull`"));
        }
        Some(format!("the {noun} {name} can't be decoded: {reason}"))
    }
}
