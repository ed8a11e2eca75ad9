/* A seeded walk over the public API, in any order and with any handles and numbers. */
#ifndef GESSO_TESTS_WALK_H
#define GESSO_TESTS_WALK_H

#include "test.h"

typedef enum handle_kind {
    BUFFER,
    TEXTURE,
    TARGET,
    SAMPLER,
    PIPELINE,
    STREAM,
    READBACK,
    SCOPE,
    KERNEL,
    GRAPH,
    BATCH,
    PATH,
    MESH,
    MATERIAL,
    SCENE,
    SVG,
    HISTORY,
    LUT,
    BOUNCE_LIGHT,
    ENVIRONMENT,
    HANDLE_KINDS
} handle_kind;

enum {
    REMEMBERED = 3,
    SCRATCH_SIZE = 1 << 16
};

typedef struct walker {
    gso_context *ctx;
    uint64_t seed;
    uint64_t foreign_id;
    uint64_t handles[HANDLE_KINDS][REMEMBERED];
    gso_node nodes[REMEMBERED];
    gso_picture pictures[REMEMBERED];
    float scratch[SCRATCH_SIZE / sizeof(float)];
} walker;

typedef struct action {
    const char *name;
    gso_result (*run)(walker *self);
} action;

/* Each list ends with a zeroed entry. */
extern const action core_actions[];
extern const action layer_actions[];

/* walk_paths.c. The second is for an open canvas. */
gso_result build_path(walker *self);
gso_result paint_with_paths(walker *self);

/* walk_effects.c */
gso_result furnish_scene(walker *self);
gso_result change_effect(walker *self);
gso_result change_memory(walker *self);
gso_result change_indirect_light(walker *self);
gso_result render_with_effects(walker *self);

int below(walker *self, int limit);
bool rarely(walker *self);

/* These are usually reasonable: from 0 to below `limit`, or a handle that was once of that kind. */
int any_int(walker *self, int limit);
size_t any_size(walker *self, int limit);
float any_float(walker *self, float limit);
gso_vec2 any_vec2(walker *self);
gso_vec3 any_vec3(walker *self);
uint64_t any_id(walker *self, handle_kind kind);

#define ANY(type, kind) ((type){any_id(self, kind)})

/* The result of a call that gives an id. The second also remembers it. */
gso_result result_of(walker *self, uint64_t id);
gso_result remember(walker *self, handle_kind kind, uint64_t id);

#endif
