// The sky, and a floor whose grid fades with distance. It writes no depth, so it never hides a model.

uniform vec3 eye; // relative to the ground
uniform vec3 ray_forward;
uniform vec3 ray_right;
uniform vec3 ray_up;
uniform vec2 pool_center;
uniform float pool_radius;
uniform float cell;       // the side of the finest squares
uniform float cell_blend; // 0 to 1 as the camera backs away, until the next size takes over
uniform vec4 sky;
uniform vec4 horizon;
uniform vec4 floor_color;
uniform vec4 grid_color;
uniform vec4 x_color;
uniform vec4 z_color;

in vec2 screen;
out vec4 pixel;

// Lines a pixel wide, which give way before they crowd into a shimmer.
float lines(vec2 at, vec2 per_pixel, float size) {
    vec2 pixels_per_cell = size / per_pixel;
    vec2 pixels_off = abs(fract(at / size + 0.5) - 0.5) * pixels_per_cell;
    vec2 cover = clamp(1.0 - pixels_off, 0.0, 1.0) * clamp(pixels_per_cell * 0.1 - 0.25, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main() {
    vec3 ray = ray_forward + ray_right * screen.x + ray_up * screen.y;
    float reach = -eye.y / (abs(ray.y) < 1e-6 ? 1e-6 : ray.y);
    vec2 at = eye.xz + ray.xz * reach;
    vec2 per_pixel = max(fwidth(at), 1e-9);

    vec2 from_center = (at - pool_center) / pool_radius;
    float pool = reach > 0.0 ? 1.0 / (1.0 + dot(from_center, from_center)) : 0.0;
    pool *= pool;

    float grid = max(lines(at, per_pixel, cell) * 0.4 * (1.0 - cell_blend) * pool,
                     lines(at, per_pixel, cell * 10.0) * (1.0 - 0.6 * cell_blend));
    grid = max(grid, lines(at, per_pixel, cell * 100.0));
    vec2 on_axis = clamp(1.2 - abs(at) / per_pixel, 0.0, 1.0) * 0.55 * pool;

    vec3 color = mix(mix(sky.rgb, horizon.rgb, 0.4 - 0.35 * screen.y), floor_color.rgb, pool);
    color = mix(color, grid_color.rgb, grid * pool);
    color = mix(color, x_color.rgb, on_axis.y);
    color = mix(color, z_color.rgb, on_axis.x);

    // Half a step of noise hides the bands of so gentle a gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    pixel = vec4(color + dither / 255.0, 1.0);
}
