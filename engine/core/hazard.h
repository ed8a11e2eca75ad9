/* Places memory barriers. Draws and dispatches are numbered; each resource remembers the last that
 * wrote and read it, and the context remembers when it last issued each kind of barrier. */
#ifndef GESSO_CORE_HAZARD_H
#define GESSO_CORE_HAZARD_H

#include "gl/commands.h"

typedef struct gso_hazard {
    uint64_t written_at; /* by a shader, through a storage block or image */
    uint64_t read_at;
} gso_hazard;

enum {
    GSO_MAX_ACCESSES = 192 /* more than the bindings and buffers that one draw can have */
};

typedef struct gso_hazards {
    uint64_t work; /* the number of the last draw or dispatch */
    uint64_t last_write;
    uint64_t issued_at[GSO_CONSUMER_COUNT];
    unsigned pending; /* a bit for each consumer that the work being prepared must wait for */
    int access_count;
    uint64_t *accesses[GSO_MAX_ACCESSES]; /* the stamps that it will set */
    bool writes;
} gso_hazards;

/* Issues the barrier, if any, that a transfer or a pass needs before it touches a resource. */
void gso_hazard_await(gso_context *ctx, const gso_hazard *hazard, gso_gl_consumer consumer);

/* A draw or dispatch begins, declares each of its accesses, and commits just before it runs. */
void gso_hazards_begin_work(gso_context *ctx);
void gso_hazard_read(gso_context *ctx, gso_hazard *hazard, gso_gl_consumer consumer);
void gso_hazard_write(gso_context *ctx, gso_hazard *hazard, gso_gl_consumer consumer);
void gso_hazards_commit_work(gso_context *ctx);

/* Makes every write visible to whatever the host does next. */
void gso_hazards_settle(gso_context *ctx);

#endif
