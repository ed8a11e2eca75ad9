/* A model's copy of the catalog, as an object. */
#include "gltf/catalog.h"

#include "scene/storage.h"

static void destroy_catalog(gso_context *ctx, void *data)
{
    (void)ctx;
    gso_arena_free(&((gso_shared_catalog *)data)->arena);
}

const gso_object_type gso_shared_catalog_type = {
    .name = "model's metadata",
    .size = sizeof(gso_shared_catalog),
    .destroy = destroy_catalog,
};

gso_result gso_catalog_share(gso_context *ctx, const gso_catalog *source, uint64_t *id)
{
    gso_shared_catalog *shared = gso_object_create(ctx, &gso_shared_catalog_type, NULL, true, id);
    if (!shared) {
        return gso_scene_last_result(ctx);
    }
    gso_arena *arena = &shared->arena;
    arena->allocator = *gso_context_allocator(ctx);
    for (int kind = 0; kind < GSO_GLTF_KIND_COUNT; kind++) {
        const gso_catalog_list *list = &source->lists[kind];
        gso_catalog_entry *entries =
            gso_arena_copy(arena, list->entries, (size_t)list->count, sizeof *entries);
        for (int i = 0; entries && i < list->count; i++) {
            entries[i].name = gso_arena_copy_string(arena, entries[i].name);
            entries[i].text = gso_arena_copy_string(arena, entries[i].text);
        }
        shared->catalog.lists[kind] = (gso_catalog_list){entries, list->count};
    }
    return arena->failed ? gso_scene_out_of_memory(ctx) : GSO_OK;
}
