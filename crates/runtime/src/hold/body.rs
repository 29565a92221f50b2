//! What a skeleton brings to a hold: its anatomy, its sockets and its profiles.

use glam::{Mat4, Quat};

use super::anatomy::Anatomy;
use super::frame::Frame;
use super::recoil::Recoil;
use super::side::Side;
use crate::Name;
use crate::data::schema::Choices;
use crate::data::{BoneRole, BoneWords, Hold, Settings, SkeletonFile};
use crate::model::Model;
use crate::pose::{ModelPose, Rig};

#[derive(Clone, Debug)]
pub struct Body {
    pub anatomy: Anatomy,
    detected_from: (u64, Vec<(BoneRole, usize)>, BoneWords),
    /// Those whose bone exists, sorted by name.
    sockets: Vec<BoneSocket>,
    profiles: Vec<Profile>,
}

#[derive(Clone, Debug)]
pub struct BoneSocket {
    pub name: Name,
    pub joint: usize,
    /// In metres.
    pub bone_from_socket: Frame,
}

/// How a skeleton takes one hold: the project's settings, with its own profile laid over them.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The name of the hold's socket in the right hand, and in the left.
    sockets: [Name; 2],
    /// The fine offset of the grip in a right hand's frame, if the skeleton has a profile for this hold.
    pub offset: Option<Frame>,
    /// The support hand's frame in the grip's, where the weapon's socket has no rotation.
    pub support_rotation: Option<Quat>,
    /// The montage curve that fades the support hand off the weapon.
    pub support_curve: Name,
    pub recoil: Recoil,
}

impl Body {
    /// `before` is the same skeleton before an edit. Its anatomy is kept if it can be, so a socket's drag stays quick.
    pub fn new(model: &Model, rig: &Rig, file: &SkeletonFile, settings: &Settings, before: Option<&Self>) -> Self {
        let overrides: Vec<_> = file.bones.iter().filter_map(|(&role, bone)| Some((role, rig.find(bone)?))).collect();
        let sockets = file.sockets.iter().filter_map(|(name, socket)| {
            let bone_from_socket = Frame::new(socket.translation, socket.rotation);
            Some(BoneSocket { name: name.clone(), joint: rig.find(&socket.bone)?, bone_from_socket })
        });
        let mut sockets: Vec<_> = sockets.collect();
        sockets.sort_by(|a, b| a.name.cmp(&b.name));
        let profiles = Hold::ALL.iter().map(|&hold| Profile::new(hold, file, settings)).collect();
        let detected_from = (model.id, overrides, settings.bones.clone());
        let kept = before.filter(|before| before.detected_from == detected_from).map(|before| before.anatomy.clone());
        let anatomy = kept.unwrap_or_else(|| Anatomy::detect(model, rig, &detected_from.1, settings));
        Self { anatomy, detected_from, sockets, profiles }
    }

    pub fn socket(&self, name: &str) -> Option<&BoneSocket> {
        let index = self.sockets.binary_search_by(|socket| socket.name.as_str().cmp(name)).ok()?;
        Some(&self.sockets[index])
    }

    pub fn sockets(&self) -> &[BoneSocket] {
        &self.sockets
    }

    pub fn profile(&self, hold: Hold) -> &Profile {
        &self.profiles[hold as usize]
    }

    /// The hand frame in the world: X along the fingers, Z out of the back of the hand.
    pub fn palm(&self, side: Side, world_from_model: Mat4, pose: &ModelPose) -> Option<Frame> {
        let hand = self.anatomy.hand(side)?;
        let scale = world_from_model.y_axis.length();
        Some(Frame::of(world_from_model * pose.matrix(hand.anchor)) * hand.anchor_from_palm.scaled(scale))
    }
}

impl BoneSocket {
    pub fn in_world(&self, world_from_model: Mat4, pose: &ModelPose) -> Frame {
        Frame::of(world_from_model * pose.matrix(self.joint)) * self.bone_from_socket
    }
}

impl Profile {
    fn new(hold: Hold, file: &SkeletonFile, settings: &Settings) -> Self {
        let own = file.holds.get(&hold);
        let socket = settings.sockets.of(hold);
        Self {
            sockets: Side::BOTH.map(|side| if side == Side::of(hold) { socket.clone() } else { side.respell(socket) }),
            offset: own.map(|own| Frame::new(own.translation, own.rotation)),
            support_rotation: own.and_then(|own| own.support_rotation).or(settings.support_rotation.of(hold)),
            support_curve: own
                .and_then(|own| own.support_curve.clone())
                .unwrap_or_else(|| settings.support_curve.clone()),
            recoil: Recoil::new(hold, own.map(|own| &own.recoil), settings),
        }
    }

    pub fn socket(&self, side: Side) -> &Name {
        &self.sockets[side as usize]
    }
}
