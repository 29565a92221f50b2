// The shapes that effects are made of, drawn from formulas so that they are sharp at any size.

uniform sampler2D picture;
uniform float daylight; // 1 against a light backdrop, where light has to be painted to be seen

in vec4 paint;
in vec2 at;
flat in vec2 shape; // the numbers are those of `ParticleBrush`; the second seeds the ragged ones
out vec4 pixel;

float hash(vec2 cell) {
    return fract(sin(dot(cell, vec2(41.37, 289.13))) * 15731.743);
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 ease = smoothstep(0.0, 1.0, point - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), ease.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), ease.x), ease.y);
}

// Light that burns to white where `heat` is high.
vec4 burning(float cover, float heat) {
    float brightness = max(paint.r, max(paint.g, paint.b));
    vec3 deepened = paint.rgb * paint.rgb / max(brightness, 1e-4);
    vec4 color = mix(paint, vec4(deepened, brightness), daylight);
    return mix(color, vec4(vec3(brightness), color.a), clamp(heat, 0.0, 1.0 - 0.4 * daylight)) * clamp(cover, 0.0, 1.0);
}

void main() {
    float radius = length(at);
    float inward = max(1.0 - radius, 0.0);
    vec2 outward = at / max(radius, 1e-5);
    vec4 texel = texture(picture, at * 0.5 + 0.5);
    int kind = int(shape.x);
    float seed = shape.y;

    if (kind == 0) { // glow
        float soft = inward * inward;
        pixel = burning(soft * (0.6 + 1.2 * inward), soft * soft * 1.7);
    } else if (kind == 1) { // star
        float ray = noise(outward * 2.6 + seed * 7.0);
        float body = max(1.0 - radius / (0.25 + 0.75 * ray * ray), 0.0);
        pixel = burning(body * 2.2 + inward * inward * inward * 0.6, body * body * 2.2);
    } else if (kind == 2) { // ring
        float band = smoothstep(0.55, 0.92, radius) * (1.0 - smoothstep(0.92, 1.0, radius));
        pixel = burning(band * band, band * band * band * 0.35);
    } else if (kind == 3) { // puff
        float billow = noise(at * 2.0 + seed * 3.0) * 0.65 + noise(at * 4.7 - seed) * 0.35;
        float cover = smoothstep(0.0, 0.75, inward * (0.25 + 1.3 * billow));
        pixel = vec4(paint.rgb * (0.8 + 0.35 * billow), paint.a) * cover;
    } else if (kind == 4) { // chip
        float outline = max(abs(at.x) * 1.5 + at.y * 0.45, abs(at.y) + at.x * 0.3);
        pixel = vec4(paint.rgb * (at.x > 0.0 ? 1.0 : 0.7), paint.a) * (1.0 - smoothstep(0.6, 0.75, outline));
    } else if (kind == 5) { // scar
        float ragged = radius / (0.6 + 0.4 * noise(outward * 3.0 + seed * 5.0));
        float hole = 1.0 - smoothstep(0.28, 0.4, ragged);
        pixel = vec4(paint.rgb * (1.0 - 0.7 * hole), paint.a) * max(hole, 0.75 * (1.0 - smoothstep(0.3, 1.0, ragged)));
    } else if (kind == 6) { // streak
        pixel = burning(inward * inward * 2.2, inward * inward * inward * 1.6);
    } else if (kind == 7) { // trail: x runs from the oldest end to the blade, y from its base to its tip
        float strands = 0.7 + 0.3 * noise(vec2(at.y * 16.0, 0.5));
        float edge = smoothstep(0.8, 0.96, at.y);
        float body = smoothstep(0.0, 1.0, (at.y - (1.0 - at.x) * 0.75) / 0.8) * strands * 0.75;
        pixel = burning((body + edge * 0.7) * (1.0 - smoothstep(0.97, 1.0, at.y)), edge * at.x);
    } else {
        pixel = vec4(texel.rgb, 1.0) * texel.a * paint;
    }
}
