// The passes that make the screen map. Without an option it turns a depth buffer into depths.
//
// GSO_SEARCH is ground-truth ambient occlusion, after Jimenez et al., "Practical Real-Time Strategies
// for Accurate Indirect Occlusion". Its noise repeats every 4 x 4 texels, which GSO_BLUR averages.
// GSO_ENLARGE brings that to the depth buffer's size.

#include <gesso/scene/compile_once.glsl>
#include <gesso/scene/indirect/screen_texel.glsl>
#include <gesso/scene/stage.glsl>

#define PI 3.14159265

uniform sampler2D depth_buffer;
uniform usampler2D previous; // what the pass before wrote
uniform int stride;          // pixels of the depth buffer to a texel of a smaller map

// From clip space to a depth, as a fraction.
uniform vec4 depth_numerator;
uniform vec4 depth_denominator;
// A pixel's offset from the eye is origins * (x, y, 1) + rays * (x, y, 1) * depth.
uniform mat3 origins;
uniform mat3 rays;

uniform vec4 reach; // the radius; its least and most in pixels; the power of the result
uniform int direction_count;
uniform vec2 noise_shift;

GSO_OUTPUT(0) uint packed_texel;

float buffer_depth(ivec2 pixel) {
    float stored = texelFetch(depth_buffer, pixel, 0).r;
    vec2 place = (vec2(pixel) + 0.5) / vec2(textureSize(depth_buffer, 0));
    vec4 clip = vec4(vec3(place.x, 1.0 - place.y, stored) * 2.0 - 1.0, 1.0);
    return stored < 1.0 ? dot(depth_numerator, clip) / dot(depth_denominator, clip) : GSO_NO_DEPTH;
}

vec3 point_at(vec2 pixel, float depth) {
    vec3 place = vec3(pixel + 0.5, 1.0);
    return origins * place + rays * place * depth;
}

float depth_of(ivec2 texel) {
    return gso_texel_depth(gso_screen_texel(previous, texel));
}

vec3 point_of(ivec2 texel) {
    return point_at(vec2(texel * stride), min(depth_of(texel), 1e15));
}

bool is_inside(ivec2 texel) {
    return all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, textureSize(previous, 0)));
}

// Along an axis, on the side where the surface goes on most straight.
vec3 tangent_along(ivec2 texel, vec3 center, ivec2 axis) {
    vec3 ahead = point_of(texel + axis) - center;
    vec3 behind = center - point_of(texel - axis);
    float bend_ahead = length(point_of(texel + 2 * axis) - center - 2.0 * ahead);
    float bend_behind = length(center - point_of(texel - 2 * axis) - 2.0 * behind);
    bool forward = bend_ahead + 0.1 * length(ahead) < bend_behind + 0.1 * length(behind);
    return (forward || !is_inside(texel - axis)) && is_inside(texel + axis) ? ahead : behind;
}

vec3 normal_of(ivec2 texel, vec3 center) {
    vec3 normal = normalize(cross(normalize(tangent_along(texel, center, ivec2(1, 0))),
                                  normalize(tangent_along(texel, center, ivec2(0, 1)))));
    return dot(normal, rays * vec3(vec2(texel * stride), 1.0)) > 0.0 ? -normal : normal;
}

float pixel_size(float depth) {
    return length(origins[1] + rays[1] * depth);
}

#if defined(GSO_SEARCH)
struct site {
    ivec2 texel;
    vec3 center;
    vec3 normal;
    vec3 to_eye;
    float radius;
};

// The cosine between the eye and the highest thing along a line, which starts as `level`'s.
float horizon(site here, vec2 line, float level, float jitter) {
    const int step_count = 5;
    // Texels beside the slice would make a sloping plane shade itself. So would the normal of a
    // curve, which is least sure at its outline.
    float aslant = 1.0 - dot(here.normal, here.to_eye);
    float least_rise = 0.05 + 0.15 * aslant * aslant * aslant;
    float highest = level;
    for (int i = 0; i < step_count; i++) {
        float share = (float(i) + jitter) / float(step_count);
        ivec2 texel = here.texel + ivec2(round(line * (share * share) + normalize(line) * 1.3));
        vec3 toward = point_of(texel) - here.center;
        float distance = length(toward);
        bool rises = dot(toward, here.normal) > least_rise * distance && is_inside(texel);
        float weight = rises ? clamp(2.5 * (1.0 - distance / here.radius), 0.0, 1.0) : 0.0;
        highest = max(highest, mix(level, dot(toward, here.to_eye) / distance, weight));
    }
    return highest;
}

// The cosine-weighted arc from the eye's direction to an angle, for a normal at `tilt`.
float arc(float angle, float tilt) {
    return cos(tilt) + 2.0 * angle * sin(tilt) - cos(2.0 * angle - tilt);
}

// The open part of one slice through the hemisphere, and the whole of it.
vec2 search_slice(site here, vec2 line, vec3 sideways, float jitter) {
    vec2 normal = vec2(dot(here.normal, sideways), dot(here.normal, here.to_eye));
    float tilt = atan(normal.x, max(normal.y, 1e-4));
    float ahead = acos(clamp(horizon(here, line, -sin(tilt), jitter), -1.0, 1.0));
    float behind = -acos(clamp(horizon(here, -line, sin(tilt), jitter), -1.0, 1.0));
    return length(normal) * vec2(arc(ahead, tilt) + arc(behind, tilt),
                                 arc(tilt + 0.5 * PI, tilt) + arc(tilt - 0.5 * PI, tilt));
}

float openness(ivec2 texel, float depth) {
    vec2 pixel = vec2(texel * stride);
    float pixels = clamp(reach.x / pixel_size(depth), reach.y, reach.z);
    site here = site(texel, point_at(pixel, depth), vec3(0.0), -normalize(rays * vec3(pixel, 1.0)),
                     pixels * pixel_size(depth));
    here.normal = normal_of(texel, here.center);
    ivec2 cell = texel & 3;
    vec2 noise = vec2(((cell.x + cell.y) & 3) * 4 + cell.x, ((cell.y - cell.x) & 3) * 4 + cell.y);
    noise = fract((noise + 0.5) / 16.0 + noise_shift);
    vec2 total = vec2(0.0);
    for (int i = 0; i < direction_count; i++) {
        float angle = PI * (float(i) + noise.x) / float(direction_count);
        vec2 direction = vec2(cos(angle), sin(angle));
        vec3 sideways = mat2x3(origins) * direction + mat2x3(rays) * direction * depth;
        sideways = normalize(sideways - here.to_eye * dot(sideways, here.to_eye));
        total += search_slice(here, direction * pixels / float(stride), sideways,
                              fract(noise.y + 0.618 * float(i)));
    }
    return pow(clamp(total.x / max(total.y, 1e-6), 1e-4, 1.0), reach.w);
}

#elif defined(GSO_BLUR)
// Five texels, with the outer two at half weight, take in each of the four once.
float openness(ivec2 texel, float depth) {
    vec3 center = point_of(texel);
    vec3 normal = normal_of(texel, center);
    float tolerance = 2.0 * float(stride) * pixel_size(depth);
    vec2 total = vec2(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 step_to = ivec2(i % 5 - 2, i / 5 - 2);
        vec2 taper = min(vec2(1.0), 2.5 - vec2(abs(step_to)));
        float off_plane = abs(dot(point_of(texel + step_to) - center, normal));
        float weight = taper.x * taper.y * clamp(2.0 - off_plane / tolerance, 0.0, 1.0);
        total += vec2(gso_texel_openness(gso_screen_texel(previous, texel + step_to)), 1.0) * weight;
    }
    return total.x / total.y;
}

#elif defined(GSO_ENLARGE)
float openness(ivec2 pixel, float depth) {
    ivec2 first = pixel / stride;
    vec2 fraction = vec2(pixel - first * stride) / float(stride);
    float tolerance = float(stride) * pixel_size(depth);
    vec2 total = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        uint texel = gso_screen_texel(previous, first + corner);
        vec2 nearness = mix(1.0 - fraction, fraction, vec2(corner));
        float gap = min(abs(gso_texel_depth(texel) - depth) / tolerance, 1e6);
        total += vec2(gso_texel_openness(texel), 1.0) * (nearness.x * nearness.y + 0.001) /
                 (1.0 + gap * gap);
    }
    return total.x / total.y;
}
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
#if defined(GSO_SEARCH) || defined(GSO_BLUR)
    float depth = depth_of(texel);
#elif defined(GSO_ENLARGE)
    float depth = buffer_depth(texel);
#else
    float depth = buffer_depth(texel * stride);
#endif
    float open = 1.0;
#if defined(GSO_SEARCH) || defined(GSO_BLUR) || defined(GSO_ENLARGE)
    if (depth < 0.5 * GSO_NO_DEPTH) {
        open = openness(texel, depth);
    }
#endif
    packed_texel = gso_pack_screen_texel(depth, open);
    gso_compile_once();
}
