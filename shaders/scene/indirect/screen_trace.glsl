// Marching a reflected ray across the screen, after McGuire and Mara, "Efficient GPU Screen-Space
// Ray Tracing". A step that passes behind the picture is bisected to find where it did.

#include <gesso/scene/backdrop.glsl>
#include <gesso/scene/indirect/screen.glsl>

// Along a ray's picture these run evenly: the pixel, the depth over w, and 1 over w.
vec4 gso_screen_point(vec3 offset, vec2 size) {
    vec4 clip = gso_frame.view_projection * vec4(offset, 1.0);
    return vec4((clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * size,
                vec2(dot(offset, gso_frame.forward), 1.0) / clip.w);
}

// From the start of a ray to where it leaves the picture, or nears the eye.
vec4 gso_screen_span(vec3 origin, vec3 direction, vec4 start, vec2 size) {
    float depth = start.z / start.w;
    float receding = dot(direction, gso_frame.forward);
    float reach = 100.0 * gso_pixel_size(depth) * size.y;
    if (gso_frame.perspective > 0.0 && receding < 0.0) {
        reach = min(reach, -0.9 * depth / receding);
    }
    vec4 span = gso_screen_point(origin + direction * reach, size) - start;
    vec2 room = mix(start.xy, size - start.xy, step(0.0, span.xy)) / max(abs(span.xy), 1e-6);
    return span * clamp(min(room.x, room.y), 0.0, 1.0);
}

// Of the point at a share of the span. It is negative in front of the picture.
float gso_behind_picture(vec4 start, vec4 span, float share) {
    vec4 point = start + span * share;
    return point.z / point.w - gso_texel_depth(gso_screen_texel(gso_screen_map, ivec2(point.xy)));
}

// The share of the span at which the ray meets a surface, and how sure that is. A ray that goes
// behind an outline may have met the far side, unless it is coming toward the eye.
vec2 gso_march(vec4 start, vec4 span) {
    float pixel_share = 1.0 / max(length(span.xy), 1.0);
    vec2 before = vec2(pixel_share, 0.0); // a share, and how far the ray is behind the picture there
    for (int i = 1; i <= gso_around.trace_steps && before.x < 1.0; i++) {
        float progress = float(i) / float(gso_around.trace_steps);
        float share = min(max(progress * sqrt(progress), before.x + pixel_share), 1.0);
        vec2 reached = vec2(share, gso_behind_picture(start, span, share));
        if (reached.y > 0.0 && before.y <= 0.0) {
            vec2 after = reached;
            for (int halving = 0; halving < 8 && after.x - before.x > 0.5 * pixel_share; halving++) {
                float half_way = 0.5 * (before.x + after.x);
                vec2 middle = vec2(half_way, gso_behind_picture(start, span, half_way));
                before = middle.y > 0.0 ? before : middle;
                after = middle.y > 0.0 ? middle : after;
            }
            vec4 point = start + span * after.x;
            vec4 earlier = point - span * pixel_share;
            float depth = point.z / point.w;
            float step_depth = depth - earlier.z / earlier.w;
            float miss = step_depth < 0.0 ? 4.0 * (after.y - before.y) : after.y;
            float tolerance = 6.0 * gso_pixel_size(depth) + 2.0 * abs(step_depth);
            if (miss < 6.0 * tolerance) {
                return vec2(after.x, 1.0 - smoothstep(1.0, 6.0, miss / tolerance));
            }
        }
        before = reached;
    }
    return vec2(0.0);
}

vec4 gso_screen_reflection(gso_surface_data surface, vec3 direction, float roughness) {
    vec2 size = vec2(textureSize(gso_screen_map, 0));
    float depth = dot(gso_offset, gso_frame.forward);
    vec3 origin = gso_offset + surface.geometric_normal * gso_pixel_size(depth);
    vec4 start = gso_screen_point(origin, size);
    vec4 span = gso_screen_span(origin, direction, start, size);
    vec2 met = dot(direction, surface.geometric_normal) > 0.0 ? gso_march(start, span) : vec2(0.0);
    float share = met.x;
    if (met.y <= 0.0) {
        return vec4(0.0);
    }
    vec4 hit = start + span * share;
    vec2 place = hit.xy / size;
    float hit_depth = hit.z / hit.w;
    float distance = length(vec2(length(span.xy) * share * gso_pixel_size(depth), hit_depth - depth));
    float radius = gso_blur_radius(roughness, distance, hit_depth);
    vec3 light = gso_read_blurred(gso_backdrop, place, radius).rgb * gso_frame.backdrop_gain;
    // It fades toward the edge that the ray would leave by, beyond which nothing is known.
    vec2 margin = mix(place, 1.0 - place, step(0.0, span.xy)) * length(span.xy) /
                  max(abs(span.xy), 1e-6);
    return vec4(light, 1.0) * (met.y * smoothstep(0.0, 0.08, min(margin.x, margin.y)));
}
