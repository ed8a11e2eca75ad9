// The surface function of a particle that is a quad. quad_vertex.glsl says what its data are.

#ifdef PARTICLE_TEXTURED
uniform sampler2D picture;
uniform ivec3 sheet; // columns, rows and frames

// It keeps half a texel from the frame's edges, where the next frame would show.
vec4 read_frame(int frame, vec2 uv) {
    vec2 cells = vec2(sheet.xy);
    vec2 margin = 0.5 * cells / vec2(textureSize(picture, 0));
    vec2 corner = vec2(frame % sheet.x, frame / sheet.x);
    return gso_color_of_picture((corner + clamp(uv, margin, 1.0 - margin)) / cells);
}

vec4 read_shape(gso_surface_data surface) {
    // The data is the same at each corner, but may not come through interpolation exactly so.
    int frame = int(surface.data.x * 1.000001 + 1e-4);
    vec4 color = read_frame(frame % sheet.z, surface.uv);
#ifdef PARTICLE_FADES_FRAMES
    vec4 next = read_frame((frame + 1) % sheet.z, surface.uv);
    color = mix(vec4(color.rgb * color.a, color.a), vec4(next.rgb * next.a, next.a),
                max(surface.data.x - float(frame), 0.0));
    color.rgb /= max(color.a, 1e-6);
#endif
    return color;
}
#else
vec4 read_shape(gso_surface_data surface) {
    vec2 from_center = 2.0 * surface.uv - 1.0;
    float inside = max(1.0 - dot(from_center, from_center), 0.0);
    return vec4(1.0, 1.0, 1.0, inside * inside);
}
#endif

#ifdef PARTICLE_RAGGED
uniform sampler2D clouds;
uniform float raggedness;

// Each particle has its own part of the clouds, which swirl and eat into it as it ages.
vec4 tear(vec4 shape, gso_surface_data surface) {
    float life = surface.data.z;
    vec2 place = 0.45 * surface.uv + surface.data.y * vec2(7.0, 23.0);
    vec2 swirl = texture(clouds, 0.7 * place.yx + vec2(0.12, -0.2) * life).gb - 0.5;
    float cloud = texture(clouds, place + 0.2 * swirl + vec2(0.0, 0.15) * life).r;
    float density = sqrt(shape.a) * (0.25 + 1.6 * cloud) - (0.15 + 0.35 * life) * (1.0 - cloud);
    shape.a = mix(shape.a, smoothstep(0.0, 1.0, density), raggedness);
    shape.rgb *= mix(1.0, 0.6 + 0.8 * cloud, raggedness);
    return shape;
}
#endif

void gso_surface(inout gso_surface_data surface) {
    vec4 shape = read_shape(surface);
#ifdef PARTICLE_RAGGED
    shape = tear(shape, surface);
#endif
    surface.base_color *= shape;
}
