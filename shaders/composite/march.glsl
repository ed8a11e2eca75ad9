// Resampling along one axis as a full kernel, which reads each pixel about once instead of once for
// each result that it is part of. An invocation marches along a strip, adding each pixel to the
// GSO_OPEN_SUMS results that it lies under, and finishes one whenever it has passed its last tap.
//
// When shrinking, no pixel lies under more results than that, so a strip may be of any length. It
// sets out a lead before its first result, and so rounds the same wherever strips begin. Otherwise
// a strip is only GSO_OPEN_SUMS long, and the lead moves it back to a multiple of that.

layout(GSO_OUTPUT_FORMAT, binding = 0) writeonly uniform GSO_OUTPUT_IMAGE gso_output;

// `area` is the part of the result to make, as a corner and a size, and `place` holds where in the
// output that goes, then a strip's length and lead. The rest is as for gso_resample().
void gso_march(ivec2 id, ivec4 area, ivec4 place, ivec4 ratio, ivec4 placing, vec4 shape) {
    ivec2 axis = ratio.xy;
    ivec2 line = axis.yx * (area.xy + id.x);
    int area_start = axis.y != 0 ? area.y : area.x;
    int outset = area_start + id.y * place.z - place.w;
    int strip_start = ratio.z > ratio.w ? outset + place.w : outset;
    int first = max(strip_start, area_start);
    int end = min(strip_start + place.z, area_start + (axis.y != 0 ? area.w : area.z));
    float scale = float(ratio.z) / float(ratio.w);

    vec4 sums[GSO_OPEN_SUMS];
    float totals[GSO_OPEN_SUMS];
    for (int sum = 0; sum < GSO_OPEN_SUMS; sum++) {
        sums[sum] = vec4(0.0);
        totals[sum] = 0.0;
    }

    gso_taps opening = gso_find_taps(first, ratio, placing, shape);
    int pixel = opening.origin + opening.first;
    for (int position = outset; position < end; position++) {
        gso_taps taps = gso_find_taps(position, ratio, placing, shape);
        // llvmpipe runs the rest of a loop's body even after the test that ends it, so that is last.
        if (pixel <= taps.origin + taps.last) {
            do {
                vec4 color = gso_input(line + axis * pixel);
                float offset = float(pixel - taps.origin) + taps.offset;
                for (int sum = 0; sum < GSO_OPEN_SUMS; sum++) {
                    float weight = GSO_WEIGHT(offset - float(sum) * scale, shape);
                    sums[sum] += weight * color;
                    totals[sum] += weight;
                }
            } while (++pixel <= taps.origin + taps.last);
        }
        if (position >= first) {
#ifdef GSO_STRETCHES
            totals[0] = gso_total_weight(taps, shape);
#endif
            gso_resampled = sums[0] / totals[0];
            ivec2 p = place.xy + line + axis * position - area.xy;
            imageStore(gso_output, p, gso_pixel(p));
        }
        for (int sum = 1; sum < GSO_OPEN_SUMS; sum++) {
            sums[sum - 1] = sums[sum];
            totals[sum - 1] = totals[sum];
        }
        sums[GSO_OPEN_SUMS - 1] = vec4(0.0);
        totals[GSO_OPEN_SUMS - 1] = 0.0;
    }
}
