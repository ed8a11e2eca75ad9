/* Places memory barriers. Draws and dispatches are numbered; each resource remembers the last that
 * wrote and read it, and the context remembers when it last issued each kind of barrier. */
#ifndef GESSO_CORE_HAZARD_H
#define GESSO_CORE_HAZARD_H

#include "gl/commands.h"

static_assert(GSO_CONSUMER_COUNT <= 32, "a mask has a bit for each");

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

/* The consumer's bit, unless a barrier since that work has covered it. */
static inline unsigned gso_barrier_after(const gso_hazards *hazards, uint64_t work,
                                         gso_gl_consumer consumer)
{
    const bool covered =
        work <= hazards->issued_at[consumer] || work <= hazards->issued_at[GSO_CONSUMER_HOST];
    return covered ? 0 : 1U << consumer;
}

static inline void gso_hazards_stamp_later(gso_hazards *hazards, uint64_t *stamp)
{
    /* Only a list that binds the same names over and over can fill it. */
    if (hazards->access_count < GSO_MAX_ACCESSES) {
        hazards->accesses[hazards->access_count++] = stamp;
    }
}

/* A draw or dispatch begins, declares each of its accesses, and commits just before it runs. */
static inline void gso_hazards_begin_work(gso_hazards *hazards)
{
    hazards->pending = 0;
    hazards->access_count = 0;
    hazards->writes = false;
}

static inline void gso_hazard_read(gso_hazards *hazards, gso_hazard *hazard,
                                   gso_gl_consumer consumer)
{
    hazards->pending |= gso_barrier_after(hazards, hazard->written_at, consumer);
    gso_hazards_stamp_later(hazards, &hazard->read_at);
}

void gso_hazard_write(gso_hazards *hazards, gso_hazard *hazard, gso_gl_consumer consumer);
void gso_hazards_commit_work(gso_context *ctx);

/* Makes every write visible to whatever the host does next. */
void gso_hazards_settle(gso_context *ctx);

#endif
