// The least of evenly spaced taps along one axis, each times `factor` and plus `cost` for every
// pixel that it is away. `taps` holds the axis as a unit vector, the spacing and the count a side.
vec4 gso_sweep(ivec2 p, ivec4 taps, ivec2 last_pixel, float factor, float cost) {
    ivec4 area = gso_input_area();
    vec4 least = vec4(1e30);
    for (int tap = -taps.w; tap <= taps.w; tap++) {
        ivec2 at = clamp(p + taps.xy * (tap * taps.z), ivec2(0), last_pixel);
        if (at == clamp(at, area.xy, area.zw)) { // or else it is in another stretch
            ivec2 away = abs(at - p);
            least = min(least, factor * gso_input_within(at) + cost * float(away.x + away.y));
        }
    }
    return least;
}
