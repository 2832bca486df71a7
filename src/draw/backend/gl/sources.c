// The shaders, in the GLSL that versions 3.30 and ES 3.00 have in common.
#include "draw/backend/gl/gl.h"

_Static_assert(KWI_TABLE_WIDTH == 1024 && KWI_GROUP_ROWS == 32, "the shaders spell these out");

// clang-format off

// What both vertex shaders start with. Each draws a quad as a strip of four vertices.
const char kwi_gl_vertex_common[] =
"uniform highp usampler2D kw_table;\n"
"uniform vec2 kw_target_size;\n"
"uniform vec2 kw_transform[3]; // across, down, origin\n"
"uniform bool kw_snaps;\n"
"out vec2 kw_uv;         // on the frame\n"
"out vec2 kw_texture_uv; // on the texture that holds it\n"
"out vec4 kw_cell;       // the frame's edges on that texture\n"
"out vec4 kw_ink;\n"
"out vec4 kw_flash;\n"
"out float kw_covers;    // 0 for light, which is only added\n"
"\n"
"uvec4 entry(int index) {\n"
"    return texelFetch(kw_table, ivec2(index % 1024, index / 1024), 0);\n"
"}\n"
"vec4 unpack_color(uint bits) {\n"
"    return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;\n"
"}\n"
"// The order of the corners puts the strip's diagonal where the software renderer has it.\n"
"vec2 corner_uv() {\n"
"    return vec2(gl_VertexID < 2 ? 1.0 : 0.0, float(gl_VertexID & 1));\n"
"}\n"
"vec2 transform_vector(vec2 v) {\n"
"    return kw_transform[0] * v.x + kw_transform[1] * v.y;\n"
"}\n"
"void emit(vec2 pixel, bool snaps) {\n"
"    pixel = snaps ? floor(pixel + 0.5037) : pixel; // as kwi_snap does\n"
"    gl_Position = vec4(pixel / kw_target_size * 2.0 - 1.0, 0.0, 1.0);\n"
"    kw_texture_uv = mix(kw_cell.xy, kw_cell.zw, kw_uv);\n"
"}\n";

// Reads a kwi_instance, and its kwi_paint from the table.
const char kwi_gl_quad_vertex[] =
"layout(location = 0) in vec4 top_corners;\n"
"layout(location = 1) in vec4 bottom_corners;\n"
"layout(location = 2) in uint paint;\n"
"const uint ADDS = 1u, TRIANGLE = 2u;\n"
"\n"
"void main() {\n"
"    int first = 2 * int(paint);\n"
"    uvec4 colors = entry(first + 1);\n"
"    kw_uv = corner_uv();\n"
"    bool is_top = kw_uv.y == 0.0, is_left = kw_uv.x == 0.0;\n"
"    vec2 corner = is_top ? (is_left ? top_corners.xy : top_corners.zw)\n"
"                         : (is_left ? bottom_corners.zw : bottom_corners.xy);\n"
"    uint ink = is_top ? colors.x : colors.y;\n"
"    if ((colors.w & TRIANGLE) != 0u) {\n"
"        uvec4 two = entry(first + 2), third = entry(first + 3);\n"
"        kw_uv = uintBitsToFloat(is_top ? (is_left ? two.xy : two.zw) : third.xy);\n"
"        ink = is_top ? (is_left ? colors.x : colors.y) : third.z;\n"
"    }\n"
"    kw_cell = uintBitsToFloat(entry(first));\n"
"    kw_ink = unpack_color(ink);\n"
"    kw_flash = unpack_color(colors.z);\n"
"    kw_covers = (colors.w & ADDS) != 0u ? 0.0 : 1.0;\n"
"    emit(kw_transform[2] + transform_vector(corner), kw_snaps);\n"
"}\n";

// Reads a row of a swarm's columns, and the table that shading.h describes.
const char kwi_gl_swarm_vertex[] =
"layout(location = 0) in float x;\n"
"layout(location = 1) in float y;\n"
"layout(location = 2) in float vx;\n"
"layout(location = 3) in float vy;\n"
"layout(location = 4) in int tag;\n"
"uniform ivec3 kw_parts;     // the first style, volley and frame\n"
"uniform ivec2 kw_tag_bits;  // frozen, reversed\n"
"uniform vec2 kw_frame_size;\n"
"uniform vec2 kw_texel;      // the size of a pixel on the texture; zero for plain colour\n"
"uniform ivec3 kw_block;     // frames, columns, gap\n"
"uniform ivec3 kw_animation; // count, hold, repeat\n"
"uniform vec3 kw_fading;     // fade_out, appear, appear_scale\n"
"uniform float kw_lag;\n"
"uniform bool kw_turns;\n"
"uniform bool kw_adds;\n"
"const int ONCE = 1, PING_PONG = 2;\n"
"\n"
"int count_bits(uint bits) {\n"
"    bits -= (bits >> 1) & 0x55555555u;\n"
"    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);\n"
"    return int((((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);\n"
"}\n"
"int animate(int age) {\n"
"    int shown = max(age, 0) / kw_animation.y, last = kw_animation.x - 1;\n"
"    if (kw_animation.z == ONCE || last == 0) return min(shown, last);\n"
"    if (kw_animation.z != PING_PONG) return shown % kw_animation.x;\n"
"    return shown / last % 2 == 1 ? last - shown % last : shown % last;\n"
"}\n"
"vec4 ink_of(vec4 tint, float opacity) {\n"
"    float alpha = roundEven(tint.a * 255.0 * opacity) / 255.0;\n"
"    return vec4(floor(tint.rgb * alpha * 255.0 + 0.5) / 255.0, alpha);\n"
"}\n"
"\n"
"int volley_of(uvec4 group, uint row) {\n"
"    return int(group.z) + count_bits(group.y & (row | (row - 1u))) - 1;\n"
"}\n"
"int frame_of(int volley, int age) {\n"
"    return kw_parts.z > 0 ? int(entry(kw_parts.z + volley / 4)[volley % 4]) : animate(age);\n"
"}\n"
"vec2 rotate(vec2 v, vec2 heading) {\n"
"    return heading * v.x + vec2(-heading.y, heading.x) * v.y;\n"
"}\n"
"// A bullet at rest has a tiny velocity, which is scaled up so that its square is not lost.\n"
"vec2 heading_of(vec2 vel) {\n"
"    float larger = max(abs(vel.x), abs(vel.y));\n"
"    vec2 heading = larger > 0.0 ? normalize(vel / larger) : vec2(1.0, 0.0);\n"
"    return (tag & kw_tag_bits.y) != 0 ? -heading : heading;\n"
"}\n";

const char kwi_gl_swarm_main[] =
"void main() {\n"
"    uvec4 group = entry(gl_InstanceID / 32);\n"
"    uint row = 1u << (gl_InstanceID % 32);\n"
"    int volley = volley_of(group, row);\n"
"    uvec4 pair = entry(kw_parts.y + volley / 2);\n"
"    int style = int(volley % 2 == 0 ? pair.x : pair.z);\n"
"    int age = int(volley % 2 == 0 ? pair.y : pair.w);\n"
"    uvec4 look = entry(kw_parts.x + 2 * style);\n"
"    uvec4 more = entry(kw_parts.x + 2 * style + 1);\n"
"    int lifetime = int(look.w);\n"
"    float scale = uintBitsToFloat(more.x), time_scale = uintBitsToFloat(more.y);\n"
"    float spin = uintBitsToFloat(more.z);\n"
"\n"
"    vec2 size = kw_frame_size + 2.0 * float(look.z >> 16);\n"
"    int frame = (int(look.z & 0xFFFFu) + frame_of(volley, age) % kw_block.x) % kw_block.x;\n"
"    vec2 top_left = vec2(more.w & 0xFFFFu, more.w >> 16) +\n"
"                    vec2(frame % kw_block.y, frame / kw_block.y) * (size + float(kw_block.z));\n"
"    kw_cell = vec4(top_left, top_left + size) * kw_texel.xyxy;\n"
"    kw_uv = corner_uv();\n"
"\n"
"    float moment = max(float(age) - kw_lag, 0.0);\n"
"    float appeared = moment < kw_fading.y ? moment / kw_fading.y : 1.0;\n"
"    bool fades = lifetime > 0 && kw_fading.x > 0.0;\n"
"    float left = fades ? clamp((float(lifetime) - float(age)) / kw_fading.x, 0.0, 1.0) : 1.0;\n"
"    kw_ink = ink_of(unpack_color(look.x), left * appeared);\n"
"    kw_flash = unpack_color(look.y);\n"
"    kw_covers = kw_adds ? 0.0 : 1.0;\n"
"\n"
"    vec2 vel = vec2(vx, vy);\n"
"    float back = (tag & kw_tag_bits.x) != 0 ? 0.0 : kw_lag * time_scale;\n"
"    vec2 center = kw_transform[2] + transform_vector(vec2(x, y) - vel * back);\n"
"    vec2 offset = (kw_uv - 0.5) * size * scale * mix(kw_fading.z, 1.0, appeared);\n"
"    float angle = mod(spin * moment, 6.28318531);\n"
"    offset = spin != 0.0 ? rotate(offset, vec2(cos(angle), sin(angle))) : offset;\n"
"    offset = kw_turns ? rotate(offset, heading_of(vel)) : offset;\n"
"    // A dead bullet has all its corners in one place, outside the picture.\n"
"    bool is_alive = (group.x & row) != 0u;\n"
"    emit(is_alive ? center + transform_vector(offset) : vec2(-1.0), kw_snaps && spin == 0.0);\n"
"}\n";

// What the fragment shaders start with.
const char kwi_gl_fragment_common[] =
"uniform sampler2D kw_picture;\n"
"in vec2 kw_uv;\n"
"in vec2 kw_texture_uv;\n"
"in vec4 kw_cell;\n"
"in vec4 kw_ink;\n"
"in vec4 kw_flash;\n"
"in float kw_covers;\n"
"out vec4 kw_result;\n"
"\n"
"vec4 kw_finish(vec4 color) {\n"
"    color *= kw_ink;\n"
"    return vec4(mix(color.rgb, kw_flash.rgb * color.a, kw_flash.a), color.a * kw_covers);\n"
"}\n";

const char kwi_gl_plain_fragment[] =
"void main() {\n"
"    kw_result = kw_finish(texture(kw_picture, kw_texture_uv));\n"
"}\n";

// A material's own code goes between these two. docs/materials.md describes what it is given.
const char kwi_gl_material_head[] =
"uniform vec2 kw_target_size;\n"
"uniform float kw_time;\n"
"\n"
"vec4 kw_sample(vec2 uv) {\n"
"    return textureLod(kw_picture, mix(kw_cell.xy, kw_cell.zw, clamp(uv, 0.0, 1.0)), 0.0);\n"
"}\n"
"vec2 kw_size() {\n"
"    return round((kw_cell.zw - kw_cell.xy) * vec2(textureSize(kw_picture, 0)));\n"
"}\n"
"#line 1\n";

const char kwi_gl_material_tail[] =
"\n"
"void main() { kw_result = kw_finish(material(kw_uv)); }\n";

const char kwi_gl_present_vertex[] =
"out vec2 uv;\n"
"\n"
"void main() {\n"
"    uv = vec2(gl_VertexID / 2, gl_VertexID % 2);\n"
"    gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);\n"
"}\n";

// Blends two of the frame's pixels only where a pixel of the window straddles them, which keeps them
// sharp and even at any size. An enlargement of 1 gives ordinary smoothing.
const char kwi_gl_present_fragment[] =
"uniform sampler2D kw_picture;\n"
"uniform vec2 kw_enlargement;\n"
"in vec2 uv;\n"
"out vec4 result;\n"
"\n"
"void main() {\n"
"    vec2 size = vec2(textureSize(kw_picture, 0));\n"
"    vec2 edge = floor(uv * size + 0.5);\n"
"    vec2 pixel = edge + clamp((uv * size - edge) * kw_enlargement, -0.5, 0.5);\n"
"    result = vec4(texture(kw_picture, pixel / size).rgb, 1.0);\n"
"}\n";

// clang-format on
