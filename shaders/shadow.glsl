// How much of the key light reaches a point.

uniform highp sampler2DShadow shadow_map;
uniform mat4 shadow_from_world; // to the map's 0..1 cube
uniform int shadow_taps;

// `blur` is a share of the map's width. The taps wind outwards by the golden angle, to cover the disc evenly.
float light_reaching(vec3 world, float blur) {
    const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);
    vec3 at = (shadow_from_world * vec4(world, 1.0)).xyz;
    at.z = min(at.z, 0.9999);
    vec2 arm = vec2(blur, 0.0);
    float lit = 0.0;
    for (int tap = 0; tap < shadow_taps; tap++) {
        vec2 offset = arm * sqrt((float(tap) + 0.5) / float(shadow_taps));
        lit += textureLod(shadow_map, vec3(at.xy + offset, at.z), 0.0);
        arm = GOLDEN_TURN * arm;
    }
    return lit / float(shadow_taps);
}
