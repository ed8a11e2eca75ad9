/* A primitive's indices, and the range of vertices that they reach. */
#include "gltf/geometry/primitive.h"

#include "base/error.h"
#include "base/numbers.h"
#include "gltf/costs.h"
#include "scene/assets/mesh.h"

#include <limits.h>

static bool is_chained(gso_primitive primitive)
{
    return primitive != GSO_PRIMITIVE_TRIANGLES && primitive != GSO_PRIMITIVE_LINES &&
           primitive != GSO_PRIMITIVE_POINTS;
}

/* Writes a strip, a fan or a loop as a list, and returns the end of that. */
static uint32_t *list_chain(gso_primitive primitive, const uint32_t *chain, size_t count,
                            uint32_t *list)
{
    for (size_t i = 0; i < gso_primitive_triangle_count(primitive, count); i++, list += 3) {
        gso_primitive_triangle(primitive, chain, i, list);
    }
    if (!gso_primitive_has_faces(primitive) && count > 1) {
        for (size_t i = 0; i < count - (primitive == GSO_PRIMITIVE_LINE_STRIP); i++) {
            *list++ = chain[i];
            *list++ = chain[(i + 1) % count];
        }
    }
    return list;
}

/* glTF forbids the index that starts a new chain, but WebGL obeys it. */
static gso_result list_chains(const gso_primitive_reader *reader, gso_index_array *indices)
{
    gso_json *json = &reader->parser->json;
    const gso_primitive primitive = reader->desc->primitive;
    GSO_TRY(gso_json_forgive(json, reader->object, "indices", "it restarts the primitive",
                             "the index %u is the largest of its type",
                             (unsigned)indices->restart));
    if (indices->count > INT_MAX / 3) {
        return gso_json_fail_as(json, GSO_ERROR_LIMIT, reader->object, "indices",
                                "as a list they would pass 2^31");
    }
    GSO_TRY(gso_charge_geometry(reader->parser, reader->object,
                                2 * (uint64_t)indices->count * sizeof(uint32_t), 0));
    uint32_t *list = GSO_KEPT_ARRAY(reader->parser, reader->object, 3 * indices->count, uint32_t);
    GSO_TRY(json->result);
    uint32_t *end = list;
    for (size_t first = 0, i = 0; i <= indices->count; i++) {
        if (i == indices->count || indices->values[i] == indices->restart) {
            end = list_chain(primitive, indices->values + first, i - first, end);
            first = i + 1;
        }
    }
    if (end == list) {
        return gso_json_fail(json, reader->object, "indices", "they join no vertices");
    }
    *indices = (gso_index_array){list, (size_t)(end - list)};
    reader->desc->primitive =
        gso_primitive_has_faces(primitive) ? GSO_PRIMITIVE_TRIANGLES : GSO_PRIMITIVE_LINES;
    return GSO_OK;
}

static void find_range(gso_index_array indices, uint32_t *lowest, uint32_t *highest)
{
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    for (size_t i = 0; i < indices.count; i++) {
        low = indices.values[i] < low ? indices.values[i] : low;
        high = indices.values[i] > high ? indices.values[i] : high;
    }
    *lowest = low;
    *highest = high;
}

gso_result gso_read_indices(gso_primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    gso_mesh_desc *desc = reader->desc;
    gso_index_array indices = gso_parse_indices(reader->parser, reader->object, "indices");
    reader->count = reader->full_count;
    if (!indices.values) {
        return json->result;
    }
    if (indices.lists_triangles && gso_primitive_has_faces(desc->primitive)) {
        desc->primitive = GSO_PRIMITIVE_TRIANGLES;
    }
    uint32_t lowest = 0;
    uint32_t highest = 0;
    find_range(indices, &lowest, &highest);
    if (highest >= reader->full_count && highest == indices.restart &&
        is_chained(desc->primitive)) {
        GSO_TRY(list_chains(reader, &indices));
        find_range(indices, &lowest, &highest);
    }
    if (highest >= reader->full_count) {
        return gso_json_fail(json, reader->object, "indices",
                             "the index %u is past the %zu vertices", (unsigned)highest,
                             reader->full_count);
    }
    reader->first = lowest;
    reader->count = highest - lowest + 1;
    desc->indices = indices.values;
    desc->index_count = (int)indices.count;
    if (lowest > 0) {
        uint32_t *moved = GSO_KEPT_ARRAY(reader->parser, reader->object, indices.count, uint32_t);
        for (size_t i = 0; moved && i < indices.count; i++) {
            moved[i] = indices.values[i] - lowest;
        }
        desc->indices = moved;
    }
    return json->result;
}
