// What automatic exposure multiplies the buffer's light by. meter.frag writes it.

#ifdef GSO_AUTO_EXPOSURE
uniform usampler2D exposure;

float gso_gain_in(usampler2D metered) {
    return uintBitsToFloat(texelFetch(metered, ivec2(0), 0).x);
}

float gso_gain() {
    return gso_gain_in(exposure);
}
#else
float gso_gain() {
    return 1.0;
}
#endif

float gso_peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}
