/* What an instance of a model draws, and which of its file's nodes that belongs to. */
#ifndef GESSO_CLI_DRAWN_H
#define GESSO_CLI_DRAWN_H

#include <gesso/model.h>

/* What some meshes draw, as they are posed. */
typedef struct drawn_geometry {
    int64_t primitives;
    int64_t triangles;
    int64_t vertices;
    bool has_bounds;
    gso_bounds bounds; /* of the vertices that are used, in the world */
} drawn_geometry;

void drawn_add(drawn_geometry *sum, const drawn_geometry *part);

/* Adds each mesh under `root` that is not hidden, as it is posed, to the sum that `sum_for` gives
 * for its node. On failure the context has the error. */
bool drawn_measure(gso_context *ctx, gso_node root,
                   drawn_geometry *(*sum_for)(void *user, gso_node node), void *user);

/* Its index in the file, or -1. A child that was made for a primitive or a copy has its parent's.
 */
int file_node_of(gso_context *ctx, gso_node node);

#endif
