// Behind a boss, the scenery twists about it and rings of light run outwards.
uniform vec2 center;  // the boss, in pixels
uniform float amount; // from 0 to 1
uniform float time;   // seconds of play, so that it stands still in a pause

vec4 material(vec2 uv) {
    vec2 away = uv * kw_size() - center;
    float reach = length(away);
    float nearness = amount * exp(-reach / 190.0);
    float angle = atan(away.y, away.x + 0.001);
    float wave = sin(reach / 13.0 + 3.0 * angle - 4.0 * time);
    float twist = nearness * nearness * (0.9 + 0.3 * sin(time));
    vec2 source = center + (reach + 9.0 * nearness * wave) * vec2(cos(angle + twist), sin(angle + twist));
    vec3 color = kw_sample(source / kw_size()).rgb;
    return vec4(color + vec3(0.22, 0.05, 0.32) * nearness * smoothstep(-0.2, 1.0, wave), 1.0);
}
