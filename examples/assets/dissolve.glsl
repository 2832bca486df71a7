// Burns a sprite away, pixel by pixel. Save this file while the example runs to see a change.
uniform float amount; // from 0 (whole) to 1 (gone)
uniform vec3 ember;

vec4 material(vec2 uv) {
    vec2 pixel = floor(uv * kw_size());
    float chance = fract(dot(pixel, vec2(0.7549, 0.5698))); // scattered evenly from 0 to 1
    float left = mix(chance, uv.y, 0.6) + 0.1 - 1.1 * amount;
    vec4 color = kw_sample(uv);
    if (left < 0.0) {
        return vec4(0.0);
    }
    return left < 0.1 ? vec4(ember, 1.0) * color.a : color;
}
