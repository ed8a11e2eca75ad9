// Adds a picture to a sum of floats, which is stored as their bits. With GSO_MEAN it is the last.

uniform sampler2D picture;
uniform usampler2D sum;

#ifdef GSO_MEAN
uniform float count;
out vec4 result;
#else
out uvec4 result;
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 total = uintBitsToFloat(texelFetch(sum, texel, 0)) + texelFetch(picture, texel, 0);
#ifdef GSO_MEAN
    result = total / count;
#else
    result = floatBitsToUint(total);
#endif
}
