// Copies the bits of a float or depth texture's texels, for reading them back.

uniform ivec4 origin; // x, y, layer, level

layout(location = 0) out uvec4 bits;

#if defined(KIND_2D)

uniform sampler2D source;

vec4 fetch(ivec2 texel) {
    return texelFetch(source, texel, origin.w);
}

#elif defined(KIND_CUBE)

uniform samplerCube source;

// A cube has no texelFetch, so this looks toward the texel's centre.
vec4 fetch(ivec2 texel) {
    vec2 at = (vec2(texel) + 0.5) / vec2(textureSize(source, origin.w)) * 2.0 - 1.0;
    vec3 directions[6] = vec3[6](vec3(1.0, -at.y, -at.x), vec3(-1.0, -at.y, at.x),
                                 vec3(at.x, 1.0, at.y), vec3(at.x, -1.0, -at.y),
                                 vec3(at.x, -at.y, 1.0), vec3(-at.x, -at.y, -1.0));
    return textureLod(source, directions[origin.z], float(origin.w));
}

#else

#ifdef KIND_ARRAY
uniform sampler2DArray source;
#else
uniform sampler3D source;
#endif

vec4 fetch(ivec2 texel) {
    return texelFetch(source, ivec3(texel, origin.z), origin.w);
}

#endif

void main() {
    bits = floatBitsToUint(fetch(origin.xy + ivec2(gso_fragment_position())));
}
