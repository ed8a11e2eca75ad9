// The reduced fields of depth of field. Radii are in their texels, and below 0 in front of the focus.

const int gso_widest_radius = 12;

// How much of something with this radius belongs to the near field.
float gso_nearness(float radius) {
    return smoothstep(0.5, 1.5, -radius);
}
