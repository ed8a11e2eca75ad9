#include "scene/assets/arena.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/assets/assets.h"

#include <gesso/capabilities.h>

/* An arena stops growing here, which bounds both its spare room and the copy that growing takes. A
 * larger mesh has an arena to itself. */
enum {
    MOST_VERTICES = 1 << 20,
    MOST_INDICES = 6 * MOST_VERTICES
};

static const char label[] = "scene geometry";

const gso_attribute_info *gso_attribute_describe(gso_attribute attribute)
{
    static const gso_attribute_info attributes[GSO_ATTRIBUTE_COUNT] = {
        {"gso_in_position", "GSO_MESH_POSITION", "positions", 3},
        {"gso_in_normal", "GSO_MESH_NORMAL", "normals", 3},
        {"gso_in_tangent", "GSO_MESH_TANGENT", "tangents", 4},
        {"gso_in_color", "GSO_MESH_COLOR", "colors", 4},
        {"gso_in_uv0", "GSO_MESH_UV0", "uvs[0]", 2},
        {"gso_in_uv1", "GSO_MESH_UV1", "uvs[1]", 2},
        {"gso_in_uv2", "GSO_MESH_UV2", "uvs[2]", 2},
        {"gso_in_uv3", "GSO_MESH_UV3", "uvs[3]", 2},
    };
    return &attributes[attribute];
}

static gso_geometry_arena *find_arena(const gso_assets *assets, unsigned attributes,
                                      size_t vertex_count, size_t index_count)
{
    for (gso_link *link = assets->arenas.first; link; link = link->next) {
        gso_geometry_arena *arena = GSO_LIST_ITEM(link, gso_geometry_arena, link);
        if (arena->attributes == attributes &&
            gso_ranges_fit(&arena->vertex_ranges, vertex_count, MOST_VERTICES) &&
            gso_ranges_fit(&arena->index_ranges, index_count, MOST_INDICES)) {
            return arena;
        }
    }
    return NULL;
}

static gso_geometry_arena *create_arena(gso_context *ctx, gso_assets *assets, unsigned attributes)
{
    gso_geometry_arena *arena = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *arena);
    if (arena) {
        arena->list = &assets->arenas;
        arena->attributes = attributes;
        arena->serial = assets->geometry_count++;
        gso_list_append(arena->list, &arena->link);
    }
    return arena;
}

static gso_result acquire_ranges(gso_context *ctx, size_t vertex_count, size_t index_count,
                                 gso_geometry_place *place)
{
    gso_geometry_arena *arena = place->arena;
    const unsigned read_by_compute =
        gso_context_capabilities(ctx)->compute ? GSO_BUFFER_STORAGE : 0;
    GSO_TRY(gso_ranges_acquire(ctx, &arena->vertex_ranges, vertex_count, &place->vertices));
    GSO_TRY(gso_ranges_acquire(ctx, &arena->index_ranges, index_count, &place->indices));
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        if (arena->attributes & 1U << attribute) {
            GSO_TRY(gso_growing_buffer_extend(
                ctx, &arena->vertices[attribute], GSO_BUFFER_VERTEX | read_by_compute,
                arena->vertex_ranges.end * gso_attribute_size(attribute), label));
        }
    }
    return gso_growing_buffer_extend(ctx, &arena->indices, GSO_BUFFER_INDEX | read_by_compute,
                                     arena->index_ranges.end * sizeof(uint32_t), label);
}

gso_result gso_geometry_acquire(gso_context *ctx, unsigned attributes, size_t vertex_count,
                                size_t index_count, gso_geometry_place *place)
{
    *place = (gso_geometry_place){0};
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    place->arena = find_arena(assets, attributes, vertex_count, index_count);
    if (!place->arena) {
        place->arena = create_arena(ctx, assets, attributes);
    }
    if (!place->arena) {
        return gso_scene_out_of_memory(ctx);
    }
    const gso_result result = acquire_ranges(ctx, vertex_count, index_count, place);
    if (result != GSO_OK) {
        gso_geometry_release(ctx, place);
    }
    return result;
}

void gso_geometry_release(gso_context *ctx, gso_geometry_place *place)
{
    gso_geometry_arena *arena = place->arena;
    if (!arena) {
        return;
    }
    gso_ranges_release(&arena->vertex_ranges, &place->vertices);
    gso_ranges_release(&arena->index_ranges, &place->indices);
    place->arena = NULL;
    if (arena->vertex_ranges.live_count > 0) {
        return;
    }
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        gso_growing_buffer_free(ctx, &arena->vertices[attribute]);
    }
    gso_growing_buffer_free(ctx, &arena->indices);
    gso_ranges_free(ctx, &arena->vertex_ranges);
    gso_ranges_free(ctx, &arena->index_ranges);
    gso_list_remove(arena->list, &arena->link);
    gso_scene_free(ctx, arena);
}
