// Resizes a 3D texture, with voxel centres aligned.

#if defined(GSO_UNSIGNED)
uniform usampler3D source;
#elif defined(GSO_SIGNED)
uniform isampler3D source;
#else
uniform sampler3D source;
#endif

uniform ivec3 from_size;
uniform ivec3 to_size;

#ifdef GSO_TRILINEAR

vec4 voxel_at(ivec3 p) {
    return texelFetch(source, clamp(p, ivec3(0), from_size - 1), 0);
}

vec4 within_slice(ivec3 p, vec2 fraction) {
    vec4 top = mix(voxel_at(p), voxel_at(p + ivec3(1, 0, 0)), fraction.x);
    vec4 bottom = mix(voxel_at(p + ivec3(0, 1, 0)), voxel_at(p + ivec3(1, 1, 0)), fraction.x);
    return mix(top, bottom, fraction.y);
}

vec4 gso_voxel(ivec3 p) {
    ivec3 scaled = (2 * p + 1) * from_size + to_size; // one voxel too far, so never negative
    ivec3 corner = scaled / (2 * to_size) - 1;
    vec3 fraction = vec3(scaled % (2 * to_size)) / vec3(2 * to_size);
    return mix(within_slice(corner, fraction.xy), within_slice(corner + ivec3(0, 0, 1), fraction.xy),
               fraction.z);
}

#else

GSO_PIXEL gso_voxel(ivec3 p) {
    return texelFetch(source, (2 * p + 1) * from_size / (2 * to_size), 0);
}

#endif
