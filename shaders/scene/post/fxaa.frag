// Timothy Lottes's method: find the step that a pixel lies on, walk to both of its ends, and mix in
// as much of the pixel across the edge as a straight line between them would cover.

#include <gesso/scene/stage.glsl>

uniform sampler2D picture;

GSO_OUTPUT(0) vec4 smoothed;

const int step_count = 12;

vec4 read(vec2 place) {
    return textureLod(picture, place / vec2(textureSize(picture, 0)), 0.0);
}

// Nothing at all counts as darker than black, so that every outline has contrast.
float luma_at(vec2 place) {
    vec4 color = read(place);
    float luma = dot(color.rgb, vec3(0.299, 0.587, 0.114));
#ifdef GSO_LINEAR_PICTURE
    luma = sqrt(max(luma, 0.0));
#endif
    return luma + 0.5 * (color.a - 1.0);
}

// How far the step goes on, and by how much the luma along it differs where it ends.
vec2 walk(vec2 start, vec2 direction, float edge_luma, float least_change) {
    vec2 end = vec2(0.0);
    for (int i = 0; i < step_count; i++) {
        end.x += i < 6 ? 1.0 : i < 9 ? 2.0 : 4.0;
        end.y = luma_at(start + end.x * direction) - edge_luma;
        if (abs(end.y) >= least_change) {
            break;
        }
    }
    return end;
}

void main() {
    vec2 place = gl_FragCoord.xy;
    float own = luma_at(place);
    // Left, right, up and down.
    vec4 sides = vec4(luma_at(place - vec2(1.0, 0.0)), luma_at(place + vec2(1.0, 0.0)),
                      luma_at(place - vec2(0.0, 1.0)), luma_at(place + vec2(0.0, 1.0)));
    float high = max(own, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    float range = high - min(own, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    smoothed = texelFetch(picture, ivec2(place), 0);
    if (range < max(0.04, 0.125 * high)) {
        return;
    }
    // Top left, top right, bottom left and bottom right.
    vec4 corners = vec4(luma_at(place - 1.0), luma_at(place + vec2(1.0, -1.0)),
                        luma_at(place + vec2(-1.0, 1.0)), luma_at(place + 1.0));
    vec3 bends_down = vec3(corners.xy + corners.zw, sides.z + sides.w) - 2.0 * vec3(sides.xy, own);
    vec3 bends_right = vec3(corners.xz + corners.yw, sides.x + sides.y) - 2.0 * vec3(sides.zw, own);
    const vec3 weights = vec3(1.0, 1.0, 2.0);
    bool level = dot(abs(bends_down), weights) >= dot(abs(bends_right), weights);

    vec2 changes = (level ? sides.zw : sides.xy) - own;
    bool backward = abs(changes.x) >= abs(changes.y);
    float change = backward ? changes.x : changes.y;
    vec2 along = level ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 across = along.yx * (backward ? -1.0 : 1.0);
    vec2 first = walk(place + 0.5 * across, -along, own + 0.5 * change, 0.25 * abs(change));
    vec2 second = walk(place + 0.5 * across, along, own + 0.5 * change, 0.25 * abs(change));
    vec2 nearer = first.x < second.x ? first : second;
    bool cut = nearer.y * change >= 0.25 * change * change;
    float covered = cut ? 0.5 - (nearer.x - 0.5) / (first.x + second.x - 1.0) : 0.0;

    // A corner or a lone pixel has no step to follow. Beside a straight edge a third differs.
    float surroundings = (2.0 * dot(sides, vec4(1.0)) + dot(corners, vec4(1.0))) / 12.0;
    float lone = clamp(1.2 * (abs(surroundings - own) / range - 1.0 / 3.0), 0.0, 0.5);
    smoothed = read(place + max(covered, lone) * across);
}
