#include "core/hazard.h"

#include "core/context.h"

static unsigned barrier_after(const gso_hazards *hazards, uint64_t work, gso_gl_consumer consumer)
{
    const bool covered =
        work <= hazards->issued_at[consumer] || work <= hazards->issued_at[GSO_CONSUMER_HOST];
    return covered ? 0 : 1U << consumer;
}

static void issue(gso_context *ctx, unsigned consumers)
{
    if (consumers == 0) {
        return;
    }
    gso_gl_barrier(ctx->gl, consumers);
    ctx->stats.barriers++;
    for (int consumer = 0; consumer < GSO_CONSUMER_COUNT; consumer++) {
        if (consumers >> consumer & 1) {
            ctx->hazards.issued_at[consumer] = ctx->hazards.work;
        }
    }
}

void gso_hazard_await(gso_context *ctx, const gso_hazard *hazard, gso_gl_consumer consumer)
{
    issue(ctx, barrier_after(&ctx->hazards, hazard->written_at, consumer));
}

void gso_hazards_begin_work(gso_context *ctx)
{
    ctx->hazards.pending = 0;
    ctx->hazards.access_count = 0;
    ctx->hazards.writes = false;
}

static void stamp_later(gso_hazards *hazards, uint64_t *stamp)
{
    if (hazards->access_count < GSO_MAX_ACCESSES) {
        hazards->accesses[hazards->access_count++] = stamp;
    }
}

void gso_hazard_read(gso_context *ctx, gso_hazard *hazard, gso_gl_consumer consumer)
{
    gso_hazards *hazards = &ctx->hazards;
    hazards->pending |= barrier_after(hazards, hazard->written_at, consumer);
    stamp_later(hazards, &hazard->read_at);
}

void gso_hazard_write(gso_context *ctx, gso_hazard *hazard, gso_gl_consumer consumer)
{
    /* A shader's stores are not ordered after earlier reads either. */
    gso_hazards *hazards = &ctx->hazards;
    hazards->pending |= barrier_after(hazards, hazard->written_at, consumer);
    hazards->pending |= barrier_after(hazards, hazard->read_at, consumer);
    hazards->writes = true;
    stamp_later(hazards, &hazard->written_at);
}

void gso_hazards_commit_work(gso_context *ctx)
{
    gso_hazards *hazards = &ctx->hazards;
    issue(ctx, hazards->pending);
    hazards->work++;
    for (int index = 0; index < hazards->access_count; index++) {
        *hazards->accesses[index] = hazards->work;
    }
    if (hazards->writes) {
        hazards->last_write = hazards->work;
    }
}

void gso_hazards_settle(gso_context *ctx)
{
    issue(ctx, barrier_after(&ctx->hazards, ctx->hazards.last_write, GSO_CONSUMER_HOST));
}
