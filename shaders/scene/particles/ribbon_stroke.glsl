// Gives each pixel of a blended ribbon to one segment, so that none is blended twice where the
// ribbon turns, however sharply. Followed along the ribbon, the distance from a pixel has minima.
// The segment with the least of those that are near takes it. Lengths here are in pixels.

#include <gesso/scene/particles/ribbon_table.glsl>

uniform int ribbon_segment_count;

// Neighbours are followed on each side until one is this many radii away, or for this many.
const float FARTHEST_RIVAL = 4.0;
const int MOST_RIVALS = 24;

// Of the picture, and exactly the same for every segment that covers the pixel.
struct stroke_pixel {
    vec3 node; // the ribbon's, from the eye
    vec2 place;
    vec2 view_size;
    float scale; // from the target's pixels to those that are drawn
};

stroke_pixel find_pixel(vec3 node) {
#ifdef GSO_TRIAL
    vec2 view_size = vec2(1.0);
#else
    vec2 view_size = vec2(ivec3(GSO_CLUSTER_GRID).xy) / gso_frame.cluster_grid.zw;
#endif
    float rows_in_unit = 0.5 * view_size.y * abs((gso_frame.view_projection * vec4(gso_frame.up, 0.0)).y);
    return stroke_pixel(node, gso_fragment_position() - gso_frame.cluster_grid.xy, view_size,
                        rows_in_unit * gso_frame.pixel_size);
}

// A point as the pixel sees it: its offset and radius, each times the divisor, which is in w.
vec4 see_point(stroke_pixel pixel, vec4 point) {
    vec4 clip = gso_frame.view_projection * vec4(pixel.node + place_point(point.xyz), 1.0);
    float radius = point.w * pixel.scale * (ribbon_style.x != 0 ? max(clip.w, 0.0) : 1.0 / gso_frame.pixel_size);
    vec2 center = 0.5 * pixel.view_size;
    return vec4(clip.xy * vec2(center.x, -center.y) + (center - pixel.place) * clip.w, radius, clip.w);
}

// A segment as the pixel sees it.
struct sighting {
    float past_start;
    float before_end;
    vec2 offset;  // of the pixel, from the nearest point
    float across; // the length of that, with the sign of its side
    float radius; // there
    float share;  // of the way from the start to the end, in the world
};

sighting see_segment(vec4 start, vec4 end) {
    // It is measured from its farther end, since the nearer may be far out of the picture.
    bool reversed = end.w > start.w;
    vec4 base = reversed ? end : start;
    vec4 tip = reversed ? start : end;
    if (base.w <= 0.0) {
        return sighting(-1.0, -1.0, vec2(0.0), 1e9, 0.0, 0.0);
    }
    float kept = tip.w < 1e-4 * base.w ? 0.9999 * base.w / (base.w - tip.w) : 1.0;
    tip = kept < 1.0 ? vec4(mix(base.xyz, tip.xyz, kept), 1e-4 * base.w) : tip;
    vec3 from = base.xyz / base.w;
    vec3 to = tip.xyz / tip.w;
    to.z = kept < 1.0 && ribbon_style.x != 0 ? from.z : to.z;
    float span = distance(from.xy, to.xy);
    vec2 direction = span > 0.01 ? (to.xy - from.xy) / span : vec2(reversed ? -1.0 : 1.0, 0.0);
    float along = -dot(from.xy, direction);
    float nearest = clamp(along, 0.0, span);
    float seen_share = nearest / max(span, 1e-9);
    float share = kept * seen_share * base.w / mix(tip.w, base.w, seen_share);
    vec2 offset = -from.xy - direction * nearest;
    bool is_left = (offset.x * direction.y > offset.y * direction.x) != reversed;
    return sighting(reversed ? span - along : along, reversed ? along : span - along, offset,
                    is_left ? length(offset) : -length(offset), mix(from.z, to.z, seen_share),
                    reversed ? 1.0 - share : share);
}

// A ribbon is drawn a pixel wide at least, and fades over half a pixel beyond that.
float drawn_radius(sighting seen) {
    return max(seen.radius, 0.5) + 0.5;
}

// The earlier of two segments wins a tie.
bool is_nearer(sighting rival, bool rival_is_earlier, sighting own) {
    float margin = 0.002 / max(drawn_radius(rival), drawn_radius(own));
    return abs(rival.across) / drawn_radius(rival) + (rival_is_earlier ? -margin : margin) <
           abs(own.across) / drawn_radius(own);
}

bool is_far(sighting seen) {
    return abs(seen.across) > FARTHEST_RIVAL * drawn_radius(seen);
}

// Whether the segment has a minimum, and none of those after it has a lesser one.
bool beats_later(stroke_pixel pixel, int own_number, sighting own) {
    int number = own_number;
    vec4 point = ribbon_texel(number, RIBBON_END);
    vec4 seen_point = see_point(pixel, point);
    sighting seen = own;
    for (int count = 0; count <= min(MOST_RIVALS, ribbon_segment_count - 1); count++) {
        bool is_last = ribbon_texel(number, RIBBON_AFTER).xyz == point.xyz;
        int next_number = (number + 1) % ribbon_segment_count;
        point = ribbon_texel(next_number, RIBBON_END);
        vec4 next_point = see_point(pixel, point);
        sighting next = see_segment(seen_point, next_point);
        bool leads_on = !is_last && next.past_start > 0.0;
        bool has_minimum = (count == 0 || seen.past_start > 0.0) && (seen.before_end > 0.0 || !leads_on);
        if (count == 0 ? !has_minimum : has_minimum && is_nearer(seen, number < own_number, own)) {
            return false;
        }
        if (is_last || is_far(next)) {
            break;
        }
        number = next_number;
        seen_point = next_point;
        seen = next;
    }
    return true;
}

// The same of those before it.
bool beats_earlier(stroke_pixel pixel, int own_number, sighting own) {
    int number = own_number;
    vec4 point = ribbon_texel(number, RIBBON_START);
    vec4 seen_point = see_point(pixel, point);
    bool is_first = ribbon_texel(number, RIBBON_BEFORE).xyz == point.xyz;
    bool leads_on = own.past_start > 0.0;
    if (!is_first && !leads_on) {
        return false;
    }
    for (int count = 0; count < min(MOST_RIVALS, ribbon_segment_count - 1) && !is_first; count++) {
        number = (number + ribbon_segment_count - 1) % ribbon_segment_count;
        point = ribbon_texel(number, RIBBON_START);
        is_first = ribbon_texel(number, RIBBON_BEFORE).xyz == point.xyz;
        vec4 earlier_point = see_point(pixel, point);
        sighting seen = see_segment(earlier_point, seen_point);
        bool has_minimum = (is_first || seen.past_start > 0.0) && (seen.before_end > 0.0 || !leads_on);
        if (has_minimum && is_nearer(seen, number < own_number, own)) {
            return false;
        }
        if (is_far(seen)) {
            break;
        }
        leads_on = seen.past_start > 0.0;
        seen_point = earlier_point;
    }
    return true;
}

// The share of the pixel that a segment covers, or 0 if the pixel is another's.
float cover_pixel(stroke_pixel pixel, int number, sighting own) {
    float coverage = clamp(drawn_radius(own) - abs(own.across), 0.0, 1.0) * min(2.0 * own.radius, 1.0);
    if (ribbon_style.y != 0) {
        bool is_first = ribbon_texel(number, RIBBON_BEFORE).xyz == ribbon_texel(number, RIBBON_START).xyz;
        bool is_last = ribbon_texel(number, RIBBON_AFTER).xyz == ribbon_texel(number, RIBBON_END).xyz;
        coverage *= is_first ? clamp(own.past_start + 0.5, 0.0, 1.0) : 1.0;
        coverage *= is_last ? clamp(own.before_end + 0.5, 0.0, 1.0) : 1.0;
    }
    return coverage > 0.0 && beats_earlier(pixel, number, own) && beats_later(pixel, number, own) ? coverage : 0.0;
}
