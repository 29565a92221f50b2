//! A mono buffer that layers are mixed into.

use std::f32::consts::{PI, TAU};
use std::io::Cursor;

const RATE: f32 = 44_100.0;
const FADE_OUT_SECONDS: f32 = 0.04;

pub struct Sound {
    samples: Vec<f32>,
    /// The level of the loudest sample once written, from 0 to 1.
    peak: f32,
    noise: Noise,
}

impl Sound {
    pub fn new(seconds: f32, peak: f32) -> Self {
        Self { samples: vec![0.0; (seconds * RATE) as usize], peak, noise: Noise(0x2545_F491) }
    }

    /// Air rushing past: noise that swells until `loudest_at`, its pitch passing through the three in `hertz`.
    pub fn whoosh(mut self, loudest_at: f32, hertz: [f32; 3], resonance: f32, gain: f32) -> Self {
        let (mut filter, mut noise) = (BandPass::default(), self.noise.fork());
        let width = loudest_at.min(self.samples.len() as f32 / RATE / 3.0);
        self.layer(0.0, |t| {
            let from_peak = (t - loudest_at) / width;
            let swell = (-from_peak * from_peak * if from_peak < 0.0 { 5.0 } else { 1.6 }).exp();
            let far = if from_peak < 0.0 { hertz[0] } else { hertz[2] };
            filter.pass(noise.sample(), far + (hertz[1] - far) * swell, resonance) * swell * gain * 3.0
        })
    }

    /// A burst of noise around one pitch.
    pub fn crack(mut self, at: f32, hertz: f32, decay: f32, gain: f32) -> Self {
        let (mut filter, mut noise) = (BandPass::default(), self.noise.fork());
        self.layer(at, |t| filter.pass(noise.sample(), hertz, 0.8) * strike(t, decay) * gain * 2.0)
    }

    /// A tone that glides from one pitch to another as it dies.
    pub fn thump(self, at: f32, [from, to]: [f32; 2], decay: f32, gain: f32) -> Self {
        let turns = |t: f32| to * t + (from - to) * decay * (1.0 - (-t / decay).exp());
        self.layer(at, |t| (TAU * turns(t)).sin() * strike(t, decay) * gain)
    }

    /// A struck body. Its higher modes are quieter, and die sooner.
    pub fn ring(self, at: f32, modes: &[f32], decay: f32, gain: f32) -> Self {
        let mode = |t: f32, hertz: f32| {
            let share = (modes[0] / hertz).sqrt();
            (TAU * (hertz * t).fract()).sin() * strike(t, decay * share) * share
        };
        self.layer(at, |t| modes.iter().map(|&hertz| mode(t, hertz)).sum::<f32>() * gain)
    }

    pub fn overdriven(mut self, drive: f32) -> Self {
        self.samples.iter_mut().for_each(|sample| *sample = (*sample * drive).tanh());
        self
    }

    fn layer(mut self, at: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        for (index, sample) in self.samples.iter_mut().skip((at * RATE) as usize).enumerate() {
            *sample += wave(index as f32 / RATE);
        }
        self
    }

    pub fn wav(&self) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let scale =
            self.peak * f32::from(i16::MAX) / self.samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
        let mut file = Cursor::new(Vec::new());
        let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
            for (index, sample) in self.samples.iter().enumerate() {
                let fade = ((self.samples.len() - 1 - index) as f32 / RATE / FADE_OUT_SECONDS).min(1.0);
                writer.write_sample((sample * scale * fade).round() as i16)?;
            }
            writer.finalize()
        });
        written.expect("writing to memory does not fail");
        file.into_inner()
    }
}

/// Rises within a millisecond, so as not to click, then decays.
fn strike(t: f32, decay: f32) -> f32 {
    (t / 0.001).min(1.0) * (-t / decay).exp()
}

/// White noise from a xorshift generator, the same on every run.
struct Noise(u32);

impl Noise {
    fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }

    fn fork(&mut self) -> Self {
        self.sample();
        Self(self.0.wrapping_mul(0x9E37_79B9) | 1)
    }
}

/// A state-variable filter, which stays stable while its pitch moves.
#[derive(Default)]
struct BandPass {
    band: f32,
    low: f32,
}

impl BandPass {
    fn pass(&mut self, input: f32, hertz: f32, resonance: f32) -> f32 {
        let step = (PI * hertz / RATE).tan();
        let band = (self.band + step * (input - self.low)) / (1.0 + step * (step + resonance.recip()));
        self.low += 2.0 * step * band;
        self.band = 2.0 * band - self.band;
        band / resonance.sqrt()
    }
}
