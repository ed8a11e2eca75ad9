#include "core/hazard.h"

#include "core/context.h"

static void issue(gso_context *ctx, unsigned consumers)
{
    if (consumers == 0) {
        return;
    }
    assert(ctx->capabilities->compute); /* nothing else stores from a shader */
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
    issue(ctx, gso_barrier_after(&ctx->hazards, hazard->written_at, consumer));
}

void gso_hazard_write(gso_hazards *hazards, gso_hazard *hazard, gso_gl_consumer consumer)
{
    /* A shader's stores are not ordered after earlier reads either. */
    hazards->pending |= gso_barrier_after(hazards, hazard->written_at, consumer);
    hazards->pending |= gso_barrier_after(hazards, hazard->read_at, consumer);
    hazards->writes = true;
    gso_hazards_stamp_later(hazards, &hazard->written_at);
}

void gso_hazards_commit_work(gso_context *ctx)
{
    gso_hazards *hazards = &ctx->hazards;
    issue(ctx, hazards->pending);
    const uint64_t work = ++hazards->work;
    for (int index = 0; index < hazards->access_count; index++) {
        *hazards->accesses[index] = work;
    }
    if (hazards->writes) {
        hazards->last_write = hazards->work;
    }
}

void gso_hazards_settle(gso_context *ctx)
{
    issue(ctx, gso_barrier_after(&ctx->hazards, ctx->hazards.last_write, GSO_CONSUMER_HOST));
}
