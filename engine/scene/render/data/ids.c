#include "scene/render/data/ids.h"

#include "base/error.h"
#include "scene/nodes/drivers.h"

#include <gesso/data_outputs.h>

static uint32_t id_of_slot(uint32_t slot)
{
    return slot + 1;
}

uint32_t gso_node_data_id(gso_context *ctx, gso_node node)
{
    gso_node_place place;
    return gso_node_resolve(ctx, node, &place) == GSO_OK ? id_of_slot(place.slot) : 0;
}

gso_node gso_scene_find_data_id(gso_context *ctx, gso_scene scene, uint32_t id)
{
    gso_scene_graph *graph = NULL;
    if (gso_scene_graph_resolve(ctx, scene, &graph) != GSO_OK || id == 0 ||
        id > graph->pool.slot_count || !gso_handle_at(&graph->pool, id - 1)) {
        return (gso_node){0};
    }
    return gso_scene_graph_node(graph, id - 1);
}

/* Particles and ribbons stand for the node that they were given to. */
static void credit_drivers(const gso_scene_graph *graph, uint32_t *ids)
{
    for (gso_link *link = graph->drivers.first; link; link = link->next) {
        const gso_node_driver *driver = GSO_LIST_ITEM(link, gso_node_driver, in_scene);
        if (gso_handle_check(&graph->pool, driver->drawn_by.id) == GSO_OK) {
            const gso_node_data *drawn = &graph->nodes[gso_handle_slot(driver->drawn_by.id)];
            if (drawn->batch) {
                ids[drawn->batch->first + drawn->instance] = id_of_slot(driver->slot);
            }
        }
    }
}

gso_result gso_id_table_update(gso_context *ctx, const gso_scene_graph *graph, uint64_t stamp,
                               gso_id_table *table)
{
    if (table->table.texture.id && table->stamp == stamp) {
        return GSO_OK;
    }
    const size_t count = (size_t)graph->instances.end + 1;
    table->stamp = UINT64_MAX;
    GSO_TRY(GSO_GROW(ctx, table->ids, table->capacity, count));
    GSO_TRY(gso_table_fit(ctx, &table->table, GSO_FORMAT_R32UI, count, "scene ids"));
    table->ids[0] = 0;
    for (size_t i = 1; i < count; i++) {
        table->ids[i] = id_of_slot(graph->instances.owners[i - 1]);
    }
    credit_drivers(graph, table->ids + 1);
    GSO_TRY(gso_table_write_async(ctx, &table->table, 0, count, table->ids));
    table->stamp = stamp;
    return GSO_OK;
}

void gso_id_table_free(gso_context *ctx, gso_id_table *table)
{
    gso_table_free(ctx, &table->table);
    gso_scene_free(ctx, table->ids);
}
