// A weighted sum along one axis. GSO_WEIGHT names the filter. GSO_ANTI_RINGING keeps the result
// among the values under the filter's main lobe.
//
// `ratio` holds the axis as a unit vector, and the scale as a fraction. `placing` holds the shifts
// before and after scaling, the input's length, and whether its edge pixels repeat.

#include <gesso/composite/centres.glsl>
#include <gesso/composite/weights.glsl>

// Tap t of a result is pixel `origin` + t, and lies t + `offset` from the result's centre.
struct gso_taps {
    int origin;
    float offset;
    ivec2 span;
    int first; // these two are of the taps that this pass adds
    int last;
};

gso_taps gso_find_taps(int position, ivec4 ratio, ivec4 placing, vec4 shape) {
    ivec2 centre = gso_scaled_centre(position + placing.x, ratio.z, ratio.w);
    int origin = centre.x + placing.y;
    float offset = 0.5 - float(centre.y) / float(2 * ratio.w);
    ivec2 span = ivec2(ceil(-shape.x - offset), floor(shape.x - offset));
    ivec2 pixels = ivec2(0, placing.z - 1) - origin;
    span = placing.w != 0 ? span : ivec2(max(span.x, pixels.x), min(span.y, pixels.y));
#ifdef GSO_STRETCHES
    ivec2 stretch = (ratio.y != 0 ? gso_input_area().yw : gso_input_area().xz) - origin;
    int first = stretch.x > pixels.x ? max(span.x, stretch.x) : span.x;
    int last = stretch.y < pixels.y ? min(span.y, stretch.y) : span.y;
    return gso_taps(origin, offset, span, first, last);
#else
    return gso_taps(origin, offset, span, span.x, span.y);
#endif
}

// Over all stretches. Many taps lie so close together that a few hundred samples give their sum.
float gso_total_weight(gso_taps taps, vec4 shape) {
    int count = taps.span.y - taps.span.x + 1;
    int samples = min(count, 512);
    float spacing = float(count) / float(samples);
    float start = float(taps.span.x) - 0.5 + taps.offset;
    float total = 0.0;
    for (int index = 0; index < samples; index++) {
        total += GSO_WEIGHT(start + (float(index) + 0.5) * spacing, shape);
    }
    return total * spacing;
}

#ifdef GSO_KERNEL_FULL

vec4 gso_resampled; // march.glsl sets this before it asks for a pixel

vec4 gso_resample(ivec2 p, ivec4 ratio, ivec4 placing, vec4 shape) {
    return gso_resampled;
}

#else

vec4 gso_resample(ivec2 p, ivec4 ratio, ivec4 placing, vec4 shape) {
    ivec2 axis = ratio.xy;
    gso_taps taps = gso_find_taps(axis.y != 0 ? p.y : p.x, ratio, placing, shape);
    ivec2 start = p * axis.yx + axis * taps.origin;
    vec4 sum = vec4(0.0);
    float total = 0.0;
#ifdef GSO_ANTI_RINGING
    vec4 least = vec4(3e38);
    vec4 most = -least;
#endif
    for (int tap = taps.first; tap <= taps.last; tap++) {
        float offset = float(tap) + taps.offset;
        float weight = GSO_WEIGHT(offset, shape);
        vec4 color = gso_input(start + axis * tap);
        sum += weight * color;
        total += weight;
#ifdef GSO_ANTI_RINGING
        if (abs(offset) * shape.y < 1.001) {
            least = min(least, color);
            most = max(most, color);
        }
#endif
    }
#ifdef GSO_STRETCHES
    total = gso_total_weight(taps, shape);
#endif
#ifdef GSO_ANTI_RINGING
    return clamp(sum / total, least, most);
#else
    return sum / total;
#endif
}

#endif
