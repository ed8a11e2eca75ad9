/* A ring of exhibits around the origin, one for each thing that a game draws. */
#ifndef GESSO_TESTS_SCENE_EFFECTS_YARD_H
#define GESSO_TESTS_SCENE_EFFECTS_YARD_H

#include <gesso/gesso.h>

enum {
    YARD_EXHIBITS = 10
};

/* Fills a scene, and gives a node of each exhibit. It asserts nothing: it returns the first
 * failure. All survives a context loss. */
gso_result effects_yard_build(gso_context *ctx, gso_scene scene, gso_node nodes[YARD_EXHIBITS]);

#endif
