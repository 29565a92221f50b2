//! What the gizmo is on, and the edit that a move of it means.

use glam::{Mat4, Quat, Vec3};
use quillon_authoring::Edit;
use quillon_authoring::fitting::{Fit, FitPose};
use quillon_runtime::Name;
use quillon_runtime::internals::hold::{Frame, Item, WeaponSocket};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Target {
    /// The skeleton's socket, which carries the whole weapon.
    #[default]
    InHand,
    OnWeapon(Name),
}

impl Target {
    /// `None` for the hand's socket, and for one that this weapon lacks.
    pub fn socket<'a>(&self, fit: &Fit<'a>) -> Option<&'a WeaponSocket> {
        match self {
            Self::InHand => None,
            Self::OnWeapon(name) => fit.weapon.item.socket(name),
        }
    }
}

/// How a weapon's socket is turned in the mesh's space, even where its file says nothing.
pub fn shown_rotation(fit: &Fit, socket: &WeaponSocket, pose: Option<&FitPose>) -> Quat {
    // Starting from the hand as it is now, the first turn of `LeftHand` makes no jump.
    let hand_now = || {
        let pose = pose.filter(|_| socket.name == Item::SUPPORT)?;
        Some(Frame::of(pose.world_from_mesh).rotation.inverse() * pose.support?.palm.rotation)
    };
    socket.rotation.or_else(hand_now).unwrap_or_else(|| fit.weapon.item.mesh_from_grip().rotation)
}

/// The gizmo's frame and the spaces around it. A drag keeps those of its start, since its own edits move the weapon.
#[derive(Clone, Copy)]
pub struct Handle {
    pub in_world: Frame,
    turns: bool,
    world_from_bone: Frame,
    world_from_mesh: Mat4,
}

impl Handle {
    /// Unless it `turns`, a weapon's socket has the weapon's axes, so that an arrow slides it along the handle.
    pub fn of(target: &Target, fit: &Fit, pose: &FitPose, turns: bool) -> Self {
        let in_mesh = |socket| {
            if turns { shown_rotation(fit, socket, Some(pose)) } else { fit.weapon.item.mesh_from_grip().rotation }
        };
        let (world_from_bone, world_from_mesh) = (pose.world_from_bone, pose.world_from_mesh);
        let in_world = match target.socket(fit) {
            Some(socket) => Frame::new(
                world_from_mesh.transform_point3(socket.translation),
                Frame::of(world_from_mesh).rotation * in_mesh(socket),
            ),
            None => world_from_bone * fit.placement.bone_from_pivot * at_grip(fit),
        };
        Self { in_world, turns, world_from_bone, world_from_mesh }
    }

    /// The edit that takes it `to` that frame in the world.
    pub fn edit(&self, target: &Target, fit: &Fit, to: Frame) -> Edit {
        match target.socket(fit) {
            None => fit.move_socket(self.world_from_bone.inverse() * to * at_grip(fit).inverse()),
            Some(socket) if self.turns => {
                fit.turn_weapon_socket(&socket.name, Frame::of(self.world_from_mesh).rotation.inverse() * to.rotation)
            }
            Some(socket) => {
                fit.move_weapon_socket(&socket.name, self.world_from_mesh.inverse().transform_point3(to.translation))
            }
        }
    }
}

/// The hand's socket is handled at the grip: a pivot may be metres away, and a turn should keep the handle in the fist.
fn at_grip(fit: &Fit) -> Frame {
    Frame::new(fit.weapon.item.pivot_from_grip().translation, Quat::IDENTITY)
}

pub fn quarter_turn(target: &Target, fit: &Fit, pose: Option<&FitPose>, axis: Vec3) -> Edit {
    let turn = Quat::from_axis_angle(axis, std::f32::consts::FRAC_PI_2);
    match target.socket(fit) {
        Some(socket) => fit.turn_weapon_socket(&socket.name, shown_rotation(fit, socket, pose) * turn),
        None => fit.turn_about_grip(turn),
    }
}
