// Temporal antialiasing: adds this frame's sample of each pixel to the mean of those before it.
//
// Beside the picture it keeps a state for each pixel:
//   x  the gso_depth_rank() of its surface
//   y  the speed at which anything there or next to it slid over what is behind
//   z  how many samples the mean stands for
//   w  the contrast of any detail lately seen there that is so thin that some samples miss it

#include <gesso/lib/color.glsl>
#include <gesso/scene/post/view.glsl>
#include <gesso/scene/stage.glsl>

uniform sampler2D picture;
uniform sampler2D motion;
uniform sampler2D past_picture;
uniform sampler2D past_state;
uniform bool has_past;

GSO_OUTPUT(0) vec4 mean;
GSO_OUTPUT(1) vec4 state;

// Each resampling of the mean blurs it a little, so a moving pixel keeps fewer samples.
const float most_at_rest = 64.0;
const float most_in_motion = 6.0;

// Luma, two chromas and alpha, in which equal steps are about equally visible.
vec4 to_compared(vec4 color) {
#ifdef GSO_LINEAR_PICTURE
    color.rgb = sqrt(max(color.rgb, 0.0));
#endif
    return vec4(dot(color.rgb, vec3(0.25, 0.5, 0.25)), 0.5 * (color.r - color.b),
                dot(color.rgb, vec3(-0.25, 0.5, -0.25)), color.a);
}

vec4 from_compared(vec4 color) {
    vec3 rgb = max(color.x + vec3(color.y - color.z, color.z, -color.y - color.z), 0.0);
#ifdef GSO_LINEAR_PICTURE
    rgb *= rgb;
#endif
    return vec4(rgb, clamp(color.w, 0.0, 1.0));
}

float largest(vec4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

ivec2 neighbour(int index) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + ivec2(index % 3, index / 3) - 1;
    return clamp(texel, ivec2(0), ivec2(gso_post_view.size) - 1);
}

// How far the middle one of nine stands out from those on both sides of it.
vec4 ridge_of(vec4 nine[9]) {
    vec4 across = max(nine[4] - max(nine[3], nine[5]), min(nine[3], nine[5]) - nine[4]);
    vec4 down = max(nine[4] - max(nine[1], nine[7]), min(nine[1], nine[7]) - nine[4]);
    return max(across, down);
}

// This frame's nine samples around the pixel.
struct colors {
    vec4 own;
    vec4 centred; // what a sample without jitter would have been, roughly
    vec4 blurred;
    vec4 low; // the rest are as compared
    vec4 high;
    vec4 average;
    vec4 deviation;
    float ridge;
};

colors read_colors() {
    const vec4 zero = vec4(0.0);
    colors around = colors(zero, zero, zero, vec4(1e9), vec4(-1e9), zero, zero, 0.0);
    vec4 nine[9];
    for (int i = 0; i < 9; i++) {
        vec4 color = texelFetch(picture, neighbour(i), 0);
        vec2 offset = vec2(i % 3, i / 3) - 1.0;
        vec2 linear = max(1.0 - abs(offset - gso_post_view.jitter), 0.0);
        vec2 tent = 0.5 - 0.25 * abs(offset);
        nine[i] = to_compared(color);
        around.own = i == 4 ? color : around.own;
        around.centred += linear.x * linear.y * color;
        around.blurred += tent.x * tent.y * color;
        around.low = min(around.low, nine[i]);
        around.high = max(around.high, nine[i]);
        around.average += nine[i] / 9.0;
        around.deviation += nine[i] * nine[i] / 9.0;
    }
    around.deviation = sqrt(max(around.deviation - around.average * around.average, 0.0));
    around.ridge = largest(ridge_of(nine));
    return around;
}

// How the surfaces of those samples move.
struct surfaces {
    vec3 motion;   // the leading one, and the nearest of their past depths
    float speed;   // the greatest
    float sliding; // the speed of any over what is behind it
    float veil;    // the same for a faint veil
    bool outline;  // there is a step in depth among them
    bool sliver;   // and it is on both sides of the pixel
};

// An edge moves with what it is the edge of: the nearest surface, or at one depth the moving one.
// A neighbour that is nearer only because the pixel's own surface slopes is not another surface.
vec2 leading_motion(vec4 nine[9]) {
    vec2 leading = nine[4].xy;
    float greatest = 0.01;
    for (int i = 0; i < 9; i++) {
        float slope = max(nine[8 - i].z - nine[4].z, 0.0);
        float lead = nine[4].z - nine[i].z - 2.0 * slope;
        lead += nine[i].w > 0.0 && nine[4].w <= 0.0 ? 0.03 : 0.0;
        leading = lead > greatest ? nine[i].xy : leading;
        greatest = max(greatest, lead);
    }
    return leading;
}

surfaces read_surfaces() {
    const float step_in_depth = 0.05;
    surfaces around = surfaces(vec3(0.0), 0.0, 0.0, 0.0, false, false);
    vec4 nine[9];
    vec4 low = vec4(1e9);
    vec4 high = vec4(-1e9);
    for (int i = 0; i < 9; i++) {
        nine[i] = texelFetch(motion, neighbour(i), 0);
        low = min(low, nine[i]);
        high = max(high, nine[i]);
    }
    around.motion = vec3(leading_motion(nine), low.z);
    around.speed = length(max(-low.xy, high.xy));
    around.veil = max(-low.w, 0.0);
    around.outline = high.z - low.z > step_in_depth;
    around.sliver = ridge_of(nine).z > step_in_depth;
    around.sliding = max(max(high.w, around.veil), around.outline ? distance(low.xy, high.xy) : 0.0);
    return around;
}

vec4 read_past(vec2 place) {
    return textureLod(past_picture, place / gso_post_view.size, 0.0);
}

// Keys's cubic, from five filtered reads: the corners weigh next to nothing. It is a little sharper
// than Catmull-Rom's 0.5, to make up for being applied over and over.
vec4 read_past_sharply(vec2 place) {
    const float sharpness = 0.6;
    vec2 centre = floor(place - 0.5) + 0.5;
    vec2 along = place - centre;
    vec2 before = -sharpness * along * (1.0 - along) * (1.0 - along);
    vec2 after = -sharpness * along * along * (1.0 - along);
    vec2 inner = 1.0 - before - after;
    vec2 middle = centre + (along * along * (3.0 - 2.0 * along) - before) / inner;
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 sum = inner.x * inner.y * read_past(middle);
    sum += arms.x * read_past(vec2(centre.x - 1.0, middle.y));
    sum += arms.y * read_past(vec2(centre.x + 2.0, middle.y));
    sum += arms.z * read_past(vec2(middle.x, centre.y - 1.0));
    sum += arms.w * read_past(vec2(middle.x, centre.y + 2.0));
    return sum / (inner.x * inner.y + dot(arms, vec4(1.0)));
}

vec4 read_past_blurred(vec2 place) {
    return 0.25 * (read_past(place - 0.5) + read_past(place + 0.5) +
                   read_past(place + vec2(0.5, -0.5)) + read_past(place + vec2(-0.5, 0.5)));
}

// From 1 down to 0, as the past turns out to be of something that has since moved out of the way.
float trust_in_surface(surfaces around, vec4 past) {
    float hidden_by = around.motion.z - past.x - 0.002 * abs(past.x);
    bool missed_detail = around.speed < 0.25 && past.w > 0.02;
    float uncovered = missed_detail ? 0.0 : smoothstep(0.03, 0.08, hidden_by);
    float left_behind = clamp(4.0 * (past.y - 2.0 * around.sliding), 0.0, 1.0);
    return (1.0 - uncovered) * (1.0 - left_behind);
}

// The same, as the light there turns out to have changed by more than jitter can explain.
float trust_in_light(colors around, vec2 place, bool outline, float detail) {
    vec4 change = abs(to_compared(around.blurred) - to_compared(read_past_blurred(place)));
    vec4 explained = (outline ? 1.0 : 0.35) * (around.high - around.low) + detail + 0.01;
    return 1.0 - smoothstep(1.0, 1.5, largest(change / explained));
}

// Holds the past to what this frame makes plausible: more tightly where it may be of something else.
vec4 confine(colors around, vec4 past, float slack, float sliding) {
    vec4 reach = mix(3.0, 1.25, min(2.0 * sliding, 1.0)) * around.deviation;
    vec4 own = to_compared(around.own);
    vec4 low = max(around.low, min(around.average - reach, own));
    vec4 high = min(around.high, max(around.average + reach, own));
    return from_compared(clamp(to_compared(past), low - slack, high + slack));
}

// A GPU may round toward zero as it stores, which would add up over the frames.
vec4 round_to_half(vec4 color) {
    return uintBitsToFloat((floatBitsToUint(color) + 0x1000u) & 0xffffe000u);
}

void main() {
    colors color = read_colors();
    surfaces surface = read_surfaces();
    float contrast = largest(color.high - color.low);
    float rank = gso_depth_rank(gso_depth_of(gso_drawn_at(ivec2(gl_FragCoord.xy))));
    mean = color.centred;
    state = vec4(rank, min(surface.sliding, 1e3), 1.0, surface.sliver ? contrast : color.ridge);

    vec2 place = gl_FragCoord.xy + (surface.speed < 0.002 ? vec2(0.0) : surface.motion.xy);
    if (!has_past || place != clamp(place, vec2(0.0), gso_post_view.size - 0.01)) {
        return;
    }
    vec4 past = texelFetch(past_state, ivec2(place), 0);
    float trust = trust_in_surface(surface, past);
    float detail = past.w * trust * 0.92 * (1.0 - min(2.0 * surface.speed, 1.0));
    float slack = max(detail - contrast, 0.0);
    trust *= trust_in_light(color, place, surface.outline, detail);

    float most = mix(most_at_rest, most_in_motion, min(10.0 * surface.speed, 1.0));
    float count = min(past.z * trust * trust + 1.0, mix(most, 1.0, min(surface.veil, 1.0)));
    vec4 old = confine(color, read_past_sharply(place), slack, surface.sliding);
    vec4 newest = mix(color.centred, color.own, clamp(count - 1.0, 0.0, 1.0));
    mean = round_to_half(mix(old, newest, 1.0 / count));
    state.zw = vec2(count, max(state.w, detail * trust));
}
