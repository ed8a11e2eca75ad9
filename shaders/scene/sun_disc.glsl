// The sun of an atmosphere. It is in no texture, so that it is sharp and lights nothing.

uniform vec4 sun_disc;     // the direction toward it, and its radius in radians
uniform vec4 sun_radiance; // w is the sine of the horizon
uniform float sun_edge;    // about a pixel, in radians; 0 without a disc

// The disc is far brighter than white, so its edge falls off in stops, and is then smooth after tone
// mapping too.
vec3 gso_sun_disc(vec3 direction) {
    if (sun_edge == 0.0) {
        return vec3(0.0);
    }
    direction = normalize(direction);
    float outside = max(distance(direction, sun_disc.xyz) - sun_disc.w, sun_radiance.w - direction.y);
    float past = clamp(outside / sun_edge, 0.0, 8.0);
    return past < 8.0 ? sun_radiance.rgb * exp2(-12.0 * sqrt(past)) : vec3(0.0);
}
