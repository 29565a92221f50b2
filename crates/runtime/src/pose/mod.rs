//! Samples, blends and solves poses.
//!
//! Each step is a plain function that writes into the caller's buffers, and allocates nothing once they have their
//! size. Joints are stored four abreast, so that one instruction serves four of them.

mod bake;
mod buffers;
mod clip;
mod hierarchy;
mod ik;
mod mask;
mod quad;
mod retarget;
mod rig;
#[cfg(test)]
mod tests;

pub use buffers::{LocalPose, ModelPose};
pub use clip::{Clip, sample, sample_joint};
pub use hierarchy::{local_to_model, turn_joint, update_subtree};
pub use ik::{Reach, two_bone_ik};
pub use mask::{Mask, blend};
pub use rig::Rig;
