// A filter: the lowest quarter of the picture reflects what is above it.
const float SURFACE = 0.75;

vec4 material(vec2 uv) {
    float depth = uv.y - SURFACE;
    if (depth < 0.0) {
        return kw_sample(uv);
    }
    float ripple = 0.05 * depth * sin(160.0 * depth - 4.0 * kw_time);
    return kw_sample(vec2(uv.x + ripple, SURFACE - 2.0 * depth)) * vec4(0.5, 0.65, 0.9, 1.0);
}
