//! `skeletons/*.toml`.

use glam::{Quat, Vec3};

use super::{BoneRole, Dict, Hold, record};
use crate::Name;

record! {
    /// A rigged model, its clips, and where it holds things.
    pub struct SkeletonFile {
        /// The glTF file with the mesh and the bones.
        source: Name = file(MODEL_EXTENSIONS).required(),
        /// Files with further clips, bound to the bones by name. `*` and `?` match several.
        clips: Vec<Name> = list(file(MODEL_EXTENSIONS)),
        /// The bone for each role that detection gets wrong.
        bones: Dict<BoneRole, Name> = map(choice::<BoneRole>(), reference(Target::Bone)),
        /// Named places on the bones.
        sockets: Dict<Name, SocketFile> = map(text(), table::<SocketFile>()),
        /// The profile of each hold.
        holds: Dict<Hold, HoldProfile> = map(choice::<Hold>(), table::<HoldProfile>()),
        /// For montages made on other skeletons: this skeleton's clip in place of each of theirs.
        clip_overrides: Dict<Name, Name> = map(reference(Target::AnyClip), reference(Target::Clip)),
    }

    /// A place that follows a bone, but not its scale.
    pub struct SocketFile {
        /// The bone that carries it.
        bone: Name = reference(Target::Bone).required(),
        /// Its offset from the bone.
        translation: Vec3 = vector(3, "m").or([0, 0, 0]),
        /// Its turn from the bone.
        rotation: Quat = rotation().or([0, 0, 0]),
    }

    /// How a skeleton stands and acts with weapons of one hold.
    pub struct HoldProfile {
        /// The clip for standing ready.
        ready: Option<Name> = reference(Target::Clip),
        /// The clip for a shot.
        fire: Option<Name> = reference(Target::Clip),
    }
}
