/* The graph object, and the builder with which a public call adds nodes to it.
 *
 * After a builder's first failure its functions add nothing and return node 0, a stand-in of one
 * pixel. So an operation is written straight through, and gso_build_end() has the result. */
#ifndef GESSO_COMPOSITE_GRAPH_H
#define GESSO_COMPOSITE_GRAPH_H

#include "base/memory.h"
#include "composite/node.h"

#include <gesso/extension.h>

/* Something that a graph keeps alive until it is cleared. */
typedef struct gso_hold {
    void (*release)(gso_context *ctx, const struct gso_hold *hold);
    uint64_t id;
    const void *data;
} gso_hold;

typedef struct gso_graph_data {
    gso_picture_node *nodes; /* each comes after its inputs */
    size_t node_count;
    size_t node_capacity;
    gso_hold *holds;
    size_t hold_count;
    size_t hold_capacity;
    struct gso_graph_block *blocks;
    uint32_t epoch; /* how often it has been cleared */
    gso_error first_error;
} gso_graph_data;

typedef struct gso_builder {
    gso_context *ctx;
    const char *name; /* of the operation, for messages */
    gso_graph handle;
    gso_graph_data *graph;
    size_t first_node;
    size_t first_hold;
    bool failed;
} gso_builder;

gso_builder gso_build_begin(gso_context *ctx, gso_graph graph, const char *name);

/* The picture that `node` is. After a failure, the graph is put back as it was. */
gso_picture gso_build_end(gso_builder *builder, int node);

/* Takes back all that the builder added. */
void gso_build_undo(gso_builder *builder);

/* The node behind a picture. */
int gso_build_input(gso_builder *builder, gso_picture picture);

/* Fails with GSO_ERROR_INVALID_ARGUMENT unless `condition`. These return whether to go on. */
bool gso_require(gso_builder *builder, bool condition, const char *format, ...) GSO_PRINTF(3, 4);
bool gso_require_size(gso_builder *builder, double width, double height);
bool gso_require_offset(gso_builder *builder, int x, int y);
bool gso_require_range(gso_builder *builder, const char *name, double value, double low,
                       double high);

#define GSO_REQUIRE_DESC(builder, desc)                                                            \
    gso_require(builder, gso_is_zeroed((desc)->reserved, sizeof(desc)->reserved),                  \
                "the desc's reserved space is not zero")

/* Fails with the context's last error unless `succeeded`. */
bool gso_build_check(gso_builder *builder, bool succeeded);

/* Valid until a node is added. */
const gso_picture_node *gso_build_node(const gso_builder *builder, int node);

/* A node to fill in and add: it has the size and form of `input`, and inherits from both. */
gso_picture_node gso_build_derive(const gso_builder *builder, const gso_operation *operation,
                                  int input, int second_input);
int gso_build_add(gso_builder *builder, const gso_picture_node *node);

/* A copy that lasts until the graph is cleared, or NULL. */
void *gso_build_copy(gso_builder *builder, const void *data, size_t size);

/* Takes over a hold, even on failure. One with neither an id nor data reports the last error. */
void gso_build_hold(gso_builder *builder, gso_hold hold);

/* A handle to the texture that lasts until the graph is cleared. */
gso_texture gso_build_share_texture(gso_builder *builder, gso_texture texture);

#endif
