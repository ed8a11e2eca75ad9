/* Part of the scene's workload: a small view with TAA and all of a camera's effects. */
#ifndef GESSO_TESTS_SCENE_WORKLOAD_INSET_H
#define GESSO_TESTS_SCENE_WORKLOAD_INSET_H

#include <gesso/gesso.h>

enum {
    INSET_HANDLE_COUNT = 5
};

gso_result inset_create(gso_context *ctx, uint64_t handles[INSET_HANDLE_COUNT]);

/* Into the target's top left corner. */
gso_result inset_draw(gso_context *ctx, const uint64_t handles[INSET_HANDLE_COUNT],
                      gso_target target);

#endif
