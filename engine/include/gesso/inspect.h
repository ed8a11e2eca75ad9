/* Seeing inside: counts of work, memory in use, GPU times, and groups for GPU debuggers. */
#ifndef GESSO_INSPECT_H
#define GESSO_INSPECT_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_stats {
    uint64_t passes;
    uint64_t draws; /* GL calls: a multi-draw is one */
    uint64_t instances;
    uint64_t dispatches;
    uint64_t barriers;
    uint64_t state_changes; /* GL calls that the state cache could not skip */
    uint64_t bytes_uploaded;
    uint64_t bytes_read;
    uint64_t programs_compiled;
    uint64_t programs_from_cache;
    uint64_t stream_waits; /* times a stream at its max_size had to wait for the GPU */
    uint64_t allocations;  /* calls for CPU memory */
    uint64_t reserved[11];
    uint64_t programs_reloaded; /* replaced because their files changed */
} gso_stats;

/* Totals since the context was created. */
GSO_API gso_stats gso_context_stats(const gso_context *ctx);

/* Counts between the last two calls of gso_frame_end(). */
GSO_API gso_stats gso_frame_stats(const gso_context *ctx);

typedef struct gso_usage {
    const char *kind;  /* "buffer", "texture", "scene", ... */
    const char *label; /* "" if there is none; valid until an object is destroyed */
    size_t count;
    uint64_t gpu_bytes; /* by size and format; drivers add their own overhead */
    uint64_t reserved[4];
} gso_usage;

/* Sums the live objects, internal ones included. NULL matches any kind, or any label. */
GSO_API gso_usage gso_usage_total(const gso_context *ctx, const char *kind, const char *label);

/* Calls `visit` once for each pair of kind and label that is alive, sorted by both. `visit` must
 * not create or destroy objects. */
GSO_API gso_result gso_usage_visit(gso_context *ctx,
                                   void (*visit)(void *user, const gso_usage *usage), void *user);

/* Name a stretch of work for timings and for debuggers such as RenderDoc. Groups nest, and a
 * labelled pass or dispatch is a group of its own. */
GSO_API gso_result gso_group_begin(gso_context *ctx, const char *label);
GSO_API gso_result gso_group_end(gso_context *ctx);

typedef struct gso_timing {
    char label[64];
    int depth; /* 0 for a group inside no other */
    double milliseconds;
    uint64_t reserved[2];
} gso_timing;

/* Starts or stops timing groups on the GPU. Needs the timers capability. */
GSO_API gso_result gso_timers_enable(gso_context *ctx, bool enabled);

/* The groups of the newest frame whose times have arrived, which is a frame or two back, in the
 * order they began. Valid until the next gso_frame_end(). */
GSO_API const gso_timing *gso_frame_timings(const gso_context *ctx, int *count);

GSO_END_DECLARATIONS

#endif
