// Precedes every vertex and fragment shader. Textures keep their top row first, which is upside
// down to GL, while a window does not; these helpers make one shader right in both.

// x: the factor for clip-space y. y: the target's height. z: -1 where depth is reversed, else 1.
uniform vec3 gso_target_convention;

#ifdef GSO_VERTEX

// What to write to gl_Position, for a clip-space position with +y up and z from -w (near) to w.
vec4 gso_clip_position(vec4 position) {
    return position * vec4(1.0, gso_target_convention.xz, 1.0);
}

#else

// The pixel's centre, in pixels from the target's top left.
vec2 gso_fragment_position() {
    bool top_down = gso_target_convention.x < 0.0;
    return vec2(gl_FragCoord.x, top_down ? gl_FragCoord.y : gso_target_convention.y - gl_FragCoord.y);
}

// The fragment's depth, from 0 (near) to 1 (far).
float gso_fragment_depth() {
    return gso_target_convention.z < 0.0 ? 1.0 - gl_FragCoord.z : gl_FragCoord.z;
}

// What to write to gl_FragDepth, for a depth from 0 (near) to 1 (far).
float gso_stored_depth(float depth) {
    return gso_target_convention.z < 0.0 ? 1.0 - depth : depth;
}

// dFdy, taken toward the top of the picture.
#define gso_derivative_up(value) (dFdy(value) * gso_target_convention.x)

#endif
