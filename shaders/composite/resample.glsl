// A weighted sum along one axis. GSO_WEIGHT names the filter.

#include <gesso/composite/centres.glsl>
#include <gesso/composite/weights.glsl>

// Of the taps from `first` to `last`, of which tap t lies at t + `offset`. Many taps lie so close
// together that a few hundred samples give their sum.
float gso_total_weight(int first, int last, float offset, vec4 shape) {
    int samples = min(last - first + 1, 512);
    float spacing = float(last - first + 1) / float(samples);
    float start = float(first) - 0.5 + offset;
    float total = 0.0;
    for (int index = 0; index < samples; index++) {
        total += GSO_WEIGHT(start + (float(index) + 0.5) * spacing, shape);
    }
    return total * spacing;
}

// `ratio` holds the axis as a unit vector, and the scale as a fraction. `placing` holds the shifts
// before and after scaling, the input's length, and whether its edge pixels repeat.
vec4 gso_resample(ivec2 p, ivec4 ratio, ivec4 placing, vec4 shape) {
    ivec2 axis = ratio.xy;
    int position = axis.y != 0 ? p.y : p.x;
    ivec2 centre = gso_scaled_centre(position + placing.x, ratio.z, ratio.w);
    int origin = centre.x + placing.y;
    float offset = 0.5 - float(centre.y) / float(2 * ratio.w);

    int first = int(ceil(-shape.x - offset));
    int last = int(floor(shape.x - offset));
    int first_pixel = -origin;
    int last_pixel = placing.z - 1 - origin;
    if (placing.w == 0) {
        first = max(first, first_pixel);
        last = min(last, last_pixel);
    }

#ifdef GSO_STRETCHES
    // This pass adds the taps that land in its stretch of the input.
    float whole_total = gso_total_weight(first, last, offset, shape);
    ivec2 stretch = (axis.y != 0 ? gso_input_area().yw : gso_input_area().xz) - origin;
    first = stretch.x > first_pixel ? max(first, stretch.x) : first;
    last = stretch.y < last_pixel ? min(last, stretch.y) : last;
#endif

    ivec2 start = p + axis * (origin - position);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = first; tap <= last; tap++) {
        float weight = GSO_WEIGHT(float(tap) + offset, shape);
        sum += weight * gso_input(start + axis * tap);
        total += weight;
    }
#ifdef GSO_STRETCHES
    total = whole_total;
#endif
    return sum / total;
}
