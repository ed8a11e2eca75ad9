/* Drivers: what a layer above keeps on a node to change it with time, or for each view. */
#ifndef GESSO_SCENE_NODES_DRIVERS_H
#define GESSO_SCENE_NODES_DRIVERS_H

#include "scene/nodes/graph.h"

typedef struct gso_viewpoint {
    gso_precise_point eye;
    vec3s forward;
    bool perspective;
    gso_frustum frustum; /* tests boxes in world space */
    uint32_t layers;
} gso_viewpoint;

/* It is the first member of that layer's struct. Each function but `base.destroy` is optional, and
 * `advance` needs `settle`. */
struct gso_node_driver {
    gso_attachment_base base;
    /* In gso_scene_advance(), after the rigs have been posed. */
    void (*advance)(gso_node_driver *driver, double seconds);
    /* After that, and at the start of a render, before the camera is fitted. It may change its
     * node. */
    gso_result (*settle)(gso_context *ctx, gso_node_driver *driver);
    /* Before each view of it, a mirror's included, outside any pass. It may fill its node's buffers
     * and point it at others, and raise the graph's `overhang`, but change nothing else. */
    gso_result (*face)(gso_context *ctx, gso_node_driver *driver, const gso_viewpoint *view);
    /* In gso_scene_prepare(): compiles and allocates all that the others will need. */
    gso_result (*prepare)(gso_context *ctx, gso_node_driver *driver);

    gso_node drawn_by; /* optional: a node of its own, which draws for the one it drives */

    gso_scene_graph *graph; /* gso_node_set_driver() fills in the rest */
    uint32_t slot;
    gso_link in_scene;
};

/* Destroys the driver that the node had. NULL leaves it none. On failure `driver` is still the
 * caller's. */
gso_result gso_node_set_driver(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                               gso_node_driver *driver);

/* The first also moves the scene's clock. */
void gso_drivers_advance(gso_context *ctx, gso_scene_graph *graph, double seconds);
gso_result gso_drivers_settle(gso_context *ctx, gso_scene_graph *graph);
gso_result gso_drivers_face(gso_context *ctx, gso_scene_graph *graph, const gso_viewpoint *view);
gso_result gso_drivers_prepare(gso_context *ctx, gso_scene_graph *graph);

#endif
