#include "level_shaders.h"

#define PRELUDE                                                                                    \
    "#version 450 core\n"                                                                          \
    "const float PI = 3.14159265;\n"                                                               \
    "layout(std140, binding = 0) uniform level_uniforms {\n"                                       \
    "    mat4 to_clip;\n"                                                                          \
    "    mat4 to_shadow[3];\n"                                                                     \
    "    vec3 eye, to_sun, rays[3];\n"                                                             \
    "    vec4 cascade_ends, cascade_texels;\n"                                                     \
    "    vec3 lamps[64];\n"                                                                        \
    "};\n"

/* Khronos PBR Neutral. The framebuffer encodes the result. */
#define TONE_MAP                                                                                   \
    "vec4 tone_map(vec3 light) {\n"                                                                \
    "    float least = min(min(light.r, light.g), min(light.b, 0.08));\n"                          \
    "    light -= least - 6.25 * least * least;\n"                                                 \
    "    float peak = max(max(light.r, light.g), max(light.b, 0.76));\n"                           \
    "    float limited = 1.0 - 0.0576 / (peak - 0.52);\n"                                          \
    "    float kept = 1.0 / (0.15 * (peak - limited) + 1.0);\n"                                    \
    "    return vec4(limited * mix(vec3(1.0), light / peak, kept), 1.0);\n"                        \
    "}\n"

/* The direction of sample `i` of `count` that follow the GGX distribution about +Z. */
#define GGX_SAMPLE                                                                                 \
    "vec3 microfacet(int i, int count, float alpha) {\n"                                           \
    "    float share = (float(i) + 0.5) / float(count);\n"                                         \
    "    float angle = 2.0 * PI * float(bitfieldReverse(uint(i))) / 4294967296.0;\n"               \
    "    float slope = alpha * sqrt(share / (1.0 - share));\n"                                     \
    "    return normalize(vec3(slope * cos(angle), slope * sin(angle), 1.0));\n"                   \
    "}\n"

/* `material` is the texture's layer, metallic and roughness. */
const char level_mesh_vertex[] = PRELUDE "layout(location = 0) in vec3 position;\n"
                                         "layout(location = 1) in vec3 translation;\n"
                                         "layout(location = 2) in vec3 mesh_normal;\n"
                                         "layout(location = 3) in vec2 mesh_uv;\n"
                                         "layout(location = 4) in vec3 prop_material;\n"
                                         "out vec3 world, smooth_normal;\n"
                                         "out vec2 uv;\n"
                                         "out float tangent_plane;\n"
                                         "flat out vec3 material;\n"
                                         "void main() {\n"
                                         "    world = position + translation;\n"
                                         "    smooth_normal = mesh_normal;\n"
                                         "    uv = mesh_uv;\n"
                                         "    tangent_plane = dot(world, mesh_normal);\n"
                                         "    material = prop_material;\n"
                                         "    gl_Position = to_clip * vec4(world, 1.0);\n"
                                         "}\n";

/* Its numbers are those of level.h and level_view.h. The sun gives pi lux. */
const char level_mesh_fragment[] = PRELUDE TONE_MAP
    "layout(binding = 0) uniform sampler2DArray base_colors;\n"
    "layout(binding = 1) uniform sampler2D albedo_table;\n"
    "layout(binding = 2) uniform samplerCube environment;\n"
    "layout(binding = 3) uniform sampler2DArrayShadow shadow_maps;\n"
    "layout(binding = 4) uniform usampler2D clusters;\n"
    "in vec3 world, smooth_normal;\n"
    "in vec2 uv;\n"
    "in float tangent_plane;\n"
    "flat in vec3 material;\n"
    "out vec4 result;\n"
    "vec3 normal, to_eye;\n"
    "float n_v, alpha2, view_root;\n"
    /* Every light is white, so one adds only to the weights of diffuse, head-on and grazing. */
    "vec3 weights(vec3 to_light, float n_l) {\n"
    "    float v_l = dot(to_eye, to_light);\n"
    "    float scale = inversesqrt(2.0 + 2.0 * v_l);\n"
    "    float n_h = (dot(normal, to_eye) + n_l) * scale;\n"
    "    float edge = 1.0 - (1.0 + v_l) * scale;\n"
    "    float fresnel = edge * edge * edge * edge * edge;\n"
    "    float d = n_h * n_h * (alpha2 - 1.0) + 1.0;\n"
    "    float smith = n_l * view_root + n_v * sqrt(mix(n_l * n_l, 1.0, alpha2));\n"
    "    float lobe = alpha2 / (2.0 * PI * d * d * smith);\n"
    "    return n_l * vec3((1.0 - fresnel) * vec2(0.96 / PI, lobe), fresnel * lobe);\n"
    "}\n"
    /* A tent over 4 x 4 texels, from four bilinear comparisons. */
    "float tent(int cascade, vec3 position, vec3 bias) {\n"
    "    vec4 point = to_shadow[cascade] * vec4(position + cascade_texels[cascade] * bias, 1);\n"
    "    vec2 place = point.xy * 2048.0 + 0.5, f = fract(place);\n"
    "    vec4 w = vec4(3.0 - 2.0 * f, 1.0 + 2.0 * f);\n"
    "    vec4 taps = (floor(place).xyxy + vec4(-1.5, -1.5, 0.5, 0.5) + vec4(2.0 - f, f) / w)\n"
    "                / 2048.0;\n"
    "    return (w.x * w.y * texture(shadow_maps, vec4(taps.xy, cascade, point.z)) +\n"
    "            w.z * w.y * texture(shadow_maps, vec4(taps.zy, cascade, point.z)) +\n"
    "            w.x * w.w * texture(shadow_maps, vec4(taps.xw, cascade, point.z)) +\n"
    "            w.z * w.w * texture(shadow_maps, vec4(taps.zw, cascade, point.z))) / 16.0;\n"
    "}\n"
    /* Cascades blend, and a face that is turned from the sun is moved out to its curve. */
    "float sunlit(float n_l, float depth, vec3 face) {\n"
    "    int cascade = int(depth > cascade_ends.x) + int(depth > cascade_ends.y);\n"
    "    float facing = dot(face, smooth_normal);\n"
    "    float bulge = max(tangent_plane - dot(world, smooth_normal), 0.0) *\n"
    "                  smoothstep(0.72, 0.78, abs(facing)) *\n"
    "                  clamp(1.0 - 16.0 * sign(facing) * dot(face, to_sun), 0.0, 1.0);\n"
    "    vec3 position = world + normal * bulge;\n"
    "    vec3 bias = 1.5 * normal * sqrt(max(1.0 - n_l * n_l, 0.0)) + 0.75 * to_sun;\n"
    "    float lit = tent(cascade, position, bias);\n"
    "    float next = cascade < 2 ? (depth / cascade_ends[cascade] - 0.85) / 0.15 : 0.0;\n"
    "    return next > 0.0 ? mix(lit, tent(cascade + 1, position, bias), next) : lit;\n"
    "}\n"
    "vec3 lamp_weights(uint mask, int first) {\n"
    "    vec3 total = vec3(0.0);\n"
    "    for (; mask != 0u; mask &= mask - 1u) {\n"
    "        vec3 offset = lamps[first + findLSB(mask)] - world;\n"
    "        float square = dot(offset, offset), facing = dot(normal, offset);\n"
    "        if (square < 144.0 && facing > 0.0) {\n"
    "            float inverse = inversesqrt(square);\n"
    "            float lux = 30.0 * (inverse * inverse - square / (144.0 * 144.0));\n"
    "            total += lux * weights(offset * inverse, facing * inverse);\n"
    "        }\n"
    "    }\n"
    "    return total;\n"
    "}\n"
    "void main() {\n"
    "    vec3 base = texture(base_colors, vec3(uv, material.x)).rgb;\n"
    "    normal = normalize(smooth_normal);\n"
    "    to_eye = normalize(eye - world);\n"
    "    vec3 bend = max(abs(dFdx(normal)), abs(dFdy(normal)));\n"
    "    float roughness = min(material.z + max(bend.x, max(bend.y, bend.z)), 1.0);\n"
    "    alpha2 = roughness * roughness * roughness * roughness;\n"
    "    n_v = max(dot(normal, to_eye), 1e-4);\n"
    "    view_root = sqrt(mix(n_v * n_v, 1.0, alpha2));\n"
    "    vec2 entry = (vec2(sqrt(n_v), roughness) * 15.0 + 0.5) / 16.0;\n"
    "    vec2 albedo = textureLod(albedo_table, entry, 0.0).xy;\n"
    "    uvec2 masks = texelFetch(clusters, min(ivec2(world.xz * (64.0 / 140.0) + 32.0), 63), "
    "0).xy;\n"
    "    vec3 direct = lamp_weights(masks.x, 0) + lamp_weights(masks.y, 32);\n"
    "    float n_l = dot(normal, to_sun);\n"
    "    vec3 face = normalize(cross(dFdx(world), dFdy(world)));\n"
    "    if (n_l > 0.0) {\n"
    "        direct += PI * sunlit(n_l, 1.0 / gl_FragCoord.w, face) * weights(to_sun, n_l);\n"
    "    }\n"
    "    vec3 f0 = mix(vec3(0.04), base, material.y), diffuse = base * (1.0 - material.y);\n"
    "    float lost = 1.0 - albedo.x - albedo.y;\n"
    "    vec3 light = diffuse * direct.x +\n"
    "                 (f0 * direct.y + direct.z) * (1.0 + f0 * (lost / (1.0 - lost)));\n"
    "    vec3 once = f0 * albedo.x + albedo.y, again = lost * mix(f0, vec3(1.0), 1.0 / 21.0);\n"
    "    vec3 more = once * again / (1.0 - again);\n"
    "    vec3 mirror = mix(reflect(-to_eye, normal), normal, alpha2);\n"
    "    light += once * textureLod(environment, mirror, 3.0 * roughness * (2.0 - "
    "roughness)).rgb;\n"
    "    light += (more + diffuse * (1.0 - once - more)) * textureLod(environment, normal, "
    "3).rgb;\n"
    "    result = tone_map(light);\n"
    "}\n";

const char level_caster_vertex[] =
    PRELUDE "layout(location = 0) in vec3 position;\n"
            "layout(location = 1) in vec3 translation;\n"
            "layout(location = 0) uniform int cascade;\n"
            "void main() {\n"
            "    vec3 point = (to_shadow[cascade] * vec4(position + translation, 1.0)).xyz;\n"
            "    gl_Position = vec4(2.0 * point - 1.0, 1.0);\n"
            "}\n";

const char level_sky_vertex[] =
    PRELUDE "out vec3 ray;\n"
            "void main() {\n"
            "    vec2 clip = vec2(gl_VertexID == 2 ? 3 : -1, gl_VertexID == 1 ? 3 : -1);\n"
            "    ray = clip.x * rays[0] + clip.y * rays[1] + rays[2];\n"
            "    gl_Position = vec4(clip, 1.0, 1.0);\n"
            "}\n";

const char level_sky_fragment[] = PRELUDE TONE_MAP "layout(binding = 5) uniform samplerCube sky;\n"
                                                   "in vec3 ray;\n"
                                                   "out vec4 result;\n"
                                                   "void main() {\n"
                                                   "    result = tone_map(texture(sky, ray).rgb);\n"
                                                   "}\n";

/* The split sum's scale and bias, by the square root of the view's cosine and by roughness. */
const char level_albedo_kernel[] = PRELUDE GGX_SAMPLE
    "layout(local_size_x = 8, local_size_y = 8) in;\n"
    "layout(rg16f, binding = 0) writeonly uniform image2D table;\n"
    "void main() {\n"
    "    vec2 place = max(vec2(gl_GlobalInvocationID.xy) / 15.0, 0.02);\n"
    "    float n_v = place.x * place.x, alpha = place.y * place.y;\n"
    "    vec3 to_eye = vec3(sqrt(1.0 - n_v * n_v), 0.0, n_v);\n"
    "    vec2 total = vec2(0.0);\n"
    "    for (int i = 0; i < 1024; i++) {\n"
    "        vec3 halfway = microfacet(i, 1024, alpha);\n"
    "        float v_h = clamp(dot(to_eye, halfway), 0.0, 1.0);\n"
    "        float n_l = max(2.0 * v_h * halfway.z - n_v, 0.0);\n"
    "        vec2 roots = sqrt(mix(vec2(n_v * n_v, n_l * n_l), vec2(1.0), alpha * alpha));\n"
    "        float weight = 2.0 * n_l * v_h / (halfway.z * dot(roots, vec2(n_l, n_v)));\n"
    "        float fresnel = pow(1.0 - v_h, 5.0);\n"
    "        total += weight * vec2(1.0 - fresnel, fresnel);\n"
    "    }\n"
    "    imageStore(table, ivec2(gl_GlobalInvocationID.xy), vec4(total / 1024.0, 0.0, 0.0));\n"
    "}\n";

/* One level of a cube: the default gso_sky, blurred for a roughness. That sky varies only with
 * height, so each texel needs only the height of its direction. */
const char level_environment_kernel[] = PRELUDE GGX_SAMPLE
    "layout(local_size_x = 8, local_size_y = 8) in;\n"
    "layout(rgba16f, binding = 0) writeonly uniform imageCube cube;\n"
    "layout(location = 0) uniform float roughness;\n"
    "vec3 sky(float height) {\n"
    "    float haze = pow(1.0 - clamp(height, 0.0, 1.0), 4.0);\n"
    "    vec3 air = mix(vec3(0.12, 0.28, 0.72), vec3(0.68, 0.76, 0.86), haze);\n"
    "    return mix(vec3(0.2, 0.18, 0.16), air, smoothstep(-0.12, 0.0, height));\n"
    "}\n"
    "void main() {\n"
    "    ivec3 texel = ivec3(gl_GlobalInvocationID);\n"
    "    vec2 place = (vec2(texel.xy) + 0.5) / vec2(imageSize(cube)) * 2.0 - 1.0;\n"
    "    float up = texel.z == 2 ? 1.0 : texel.z == 3 ? -1.0 : -place.y;\n"
    "    float height = up / length(vec3(place, 1.0));\n"
    "    vec3 zenith = vec3(sqrt(1.0 - height * height), 0.0, height);\n"
    "    int count = roughness > 0.0 ? 1024 : 1;\n"
    "    vec4 total = vec4(0.0);\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        vec3 light = reflect(vec3(0, 0, -1), microfacet(i, count, roughness * roughness));\n"
    "        total += vec4(sky(dot(light, zenith)), 1.0) * max(light.z, 0.0);\n"
    "    }\n"
    "    imageStore(cube, texel, total / total.a);\n"
    "}\n";
