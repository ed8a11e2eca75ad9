/* The numbers that stand for nodes in a picture of ids. */
#ifndef GESSO_SCENE_RENDER_DATA_IDS_H
#define GESSO_SCENE_RENDER_DATA_IDS_H

#include "scene/nodes/graph.h"

/* Holds 0, and then the id of each of the scene's instances. Starts zeroed. */
typedef struct gso_id_table {
    gso_table table;
    uint32_t *ids;
    size_t capacity;
    uint64_t stamp;
} gso_id_table;

/* `stamp` is the mirror's, which rises whenever an instance has changed hands. */
gso_result gso_id_table_update(gso_context *ctx, const gso_scene_graph *graph, uint64_t stamp,
                               gso_id_table *table);
void gso_id_table_free(gso_context *ctx, gso_id_table *table);

#endif
