// The light of the opaque nodes, with mipmaps. gso_frame.backdrop_gain turns its texels into light.

uniform sampler2D gso_backdrop;

// As it reaches the surface at hand, with the share of it that is covered in alpha.
vec4 gso_read_backdrop(vec2 drawn, float blur) {
    vec4 behind = textureLod(gso_backdrop, drawn, blur * gso_frame.backdrop_levels);
    vec3 light = behind.rgb * gso_frame.backdrop_gain;
#ifdef GSO_FOG
    // It already has the fog in front of this surface, which is added again later.
    light = max(light - gso_fog_here.rgb * behind.a, 0.0) / max(gso_fog_here.a, 1e-4);
#endif
    return vec4(light, behind.a);
}
