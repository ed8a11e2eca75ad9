// From a triangle's id to its corners. engine/scene/render/raster/table.h describes the table.

#include <gesso/scene/raster/view.glsl>

layout(std430, binding = 2) restrict readonly buffer gso_table_block {
    uint gso_words[];
};

layout(std430, binding = 4) restrict readonly buffer gso_index_block {
    uint gso_indices[];
};

#define GSO_ITEM_WORDS 6u

#define GSO_INDEXED 1u
#define GSO_MIRRORED 2u
#define GSO_CULLS_BACKS 4u
#define GSO_PICKED 8u
#define GSO_STRIP 16u
#define GSO_FAN 32u

// These are of the triangle in hand.
uint gso_state_word;
uint gso_state_flags;
uint gso_number;
uvec3 gso_corner_vertices;

// The first word of the last of some sorted records that starts with `value` or less.
uint gso_search(uint first, uint stride, uint count, uint value) {
    while (count > 1u) {
        uint skipped = count >> 1;
        first += gso_words[first + skipped * stride] <= value ? skipped * stride : 0u;
        count -= skipped;
    }
    return first;
}

uint gso_item_of(uint id) {
    return gso_search(0u, GSO_ITEM_WORDS, gso_raster.item_count, id);
}

uint gso_item_run(uint item) {
    return gso_words[gso_words[item + 4u] + 1u];
}

uint gso_item_command(uint item) {
    return gso_words[item + 5u];
}

bool gso_state_is(uint flag) {
    return (gso_state_flags & flag) != 0u;
}

// In slopes, and in steps of depth.
vec2 gso_state_bias() {
    return uintBitsToFloat(uvec2(gso_words[gso_state_word + 2u], gso_words[gso_state_word + 3u]));
}

#define gso_material_row gso_words[gso_state_word + 4u]

#ifdef GSO_BINDLESS
uvec2 gso_map_handle(uint map) {
    uint word = gso_state_word + 5u + 2u * map;
    return uvec2(gso_words[word], gso_words[word + 1u]);
}

#ifdef GL_ES
#define GSO_BINDLESS_MAP(map) sampler2D(packUint2x32(gso_map_handle(map)))
#else
#define GSO_BINDLESS_MAP(map) sampler2D(gso_map_handle(map))
#endif
#define gso_map0 GSO_BINDLESS_MAP(0u)
#define gso_map1 GSO_BINDLESS_MAP(1u)
#define gso_map2 GSO_BINDLESS_MAP(2u)
#define gso_map3 GSO_BINDLESS_MAP(3u)
#define gso_map4 GSO_BINDLESS_MAP(4u)
#define gso_map5 GSO_BINDLESS_MAP(5u)
#define gso_map6 GSO_BINDLESS_MAP(6u)
#define gso_map7 GSO_BINDLESS_MAP(7u)
#define gso_map8 GSO_BINDLESS_MAP(8u)
#define gso_map9 GSO_BINDLESS_MAP(9u)
#define gso_map10 GSO_BINDLESS_MAP(10u)
#endif

uvec3 gso_elements_of(uint triangle) {
    uint odd = triangle & 1u;
    return gso_state_is(GSO_STRIP) ? triangle + uvec3(odd, 1u - odd, 2u)
           : gso_state_is(GSO_FAN) ? uvec3(0u, triangle + 1u, triangle + 2u)
                                   : 3u * triangle + uvec3(0u, 1u, 2u);
}

void gso_take_triangle(uint item, uint id) {
    uint within = id - gso_words[item];
    uint each = gso_words[item + 1u];
    uint instance = within / each;
    gso_state_word = gso_words[item + 4u];
    gso_state_flags = gso_words[gso_state_word];
    uvec3 elements = gso_words[item + 2u] + gso_elements_of(within - instance * each);
    gso_corner_vertices = elements;
    if (gso_state_is(GSO_INDEXED)) {
        gso_corner_vertices = uvec3(gso_indices[elements.x], gso_indices[elements.y], gso_indices[elements.z]);
    }
    gso_copy_id = int(instance);
    gso_number = gso_words[item + 3u] + instance;
    if (gso_state_is(GSO_PICKED)) {
        gso_number = gso_words[gso_number];
    }
}
