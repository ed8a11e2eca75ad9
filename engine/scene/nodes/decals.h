/* The decals that a scene's nodes have, and the different textures that those show. */
#ifndef GESSO_SCENE_NODES_DECALS_H
#define GESSO_SCENE_NODES_DECALS_H

#include "scene/nodes/graph.h"

#include <gesso/decal.h>

enum {
    GSO_MOST_DECAL_IMAGES = 256, /* the layers that ES 3.0 promises */
    GSO_NO_DECAL_IMAGE = -1
};

/* Free while it has no users. */
typedef struct gso_decal_image {
    gso_texture texture;
    uint64_t storage_id;
    bool is_normal_map;
    size_t user_count;
} gso_decal_image;

struct gso_node_decal {
    gso_link in_scene;
    uint32_t slot;
    gso_decal desc; /* with its defaults filled in. Its handles are not used */
    int images[2];  /* among the scene's: for its colour, and its normals */
};

/* NULL is ignored. */
void gso_node_decal_free(gso_context *ctx, gso_scene_graph *graph, gso_node_decal *decal);

#endif
