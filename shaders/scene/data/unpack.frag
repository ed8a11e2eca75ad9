// One of the data outputs, from what write.glsl left. Without a define, the normals.

#include <gesso/scene/table.glsl>

uniform usampler2D drawn;

in vec2 gso_uv;

#ifdef GSO_IDS
uniform usampler2D id_table;
out uvec4 value;
#else
out vec4 value;
#endif

void main() {
    ivec2 size = textureSize(drawn, 0);
    uvec4 words = texelFetch(drawn, min(ivec2(gso_uv * vec2(size)), size - 1), 0);
#if defined(GSO_IDS)
    value = texelFetch(id_table, gso_table_texel(int(words.y)), 0);
#elif defined(GSO_MOTION)
    value = uintBitsToFloat(words.zwzw);
#else
    value = uintBitsToFloat(words);
#endif
}
