// Places a mesh: by one matrix, or skinned by JOINT_SETS sets of four joints.

uniform mat4 clip_from_world;

in vec3 position;
in vec3 normal;
out vec3 world;
out vec3 world_normal;

#ifdef TEXTURED
in vec2 uv;
out vec2 texture_at;
#endif

#ifdef COLORED
in vec4 color;
out vec4 vertex_color;
#endif

#if JOINT_SETS == 0
uniform mat4 world_from_mesh;

mat4 placement() {
    return world_from_mesh;
}
#else
// Each joint is the three rows of its matrix, side by side, with the first joint on the last line.
uniform highp sampler2D joint_rows;
in vec4 joints_0;
in vec4 weights_0;
#if JOINT_SETS > 1
in vec4 joints_1;
in vec4 weights_1;
#endif

mat3x4 joint(float index) {
    ivec2 at = ivec2(0, textureSize(joint_rows, 0).y - 1 - int(index));
    return mat3x4(texelFetch(joint_rows, at, 0),
                  texelFetch(joint_rows, at + ivec2(1, 0), 0),
                  texelFetch(joint_rows, at + ivec2(2, 0), 0));
}

mat3x4 blend(vec4 joints, vec4 weights) {
    return joint(joints.x) * weights.x + joint(joints.y) * weights.y
         + joint(joints.z) * weights.z + joint(joints.w) * weights.w;
}

mat4 placement() {
    mat3x4 rows = blend(joints_0, weights_0);
#if JOINT_SETS > 1
    rows += blend(joints_1, weights_1);
#endif
    return mat4(transpose(rows));
}
#endif

void main() {
    mat4 placed = placement();
    world = (placed * vec4(position, 1.0)).xyz;

    // The cofactors keep a normal upright under uneven scale; the sign undoes what a mirror does to them.
    vec3 x = placed[0].xyz, y = placed[1].xyz, z = placed[2].xyz;
    vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal * sign(dot(cross(x, y), z));
    world_normal = turned / max(length(turned), 1e-30);

#ifdef TEXTURED
    texture_at = vec2(uv.x, 1.0 - uv.y); // three-d uploads images upside down
#endif
#ifdef COLORED
    vertex_color = color;
#endif
    gl_Position = clip_from_world * vec4(world, 1.0);
}
