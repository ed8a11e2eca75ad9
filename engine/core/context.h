/* The context's insides, shared by the files of the core. */
#ifndef GESSO_CORE_CONTEXT_H
#define GESSO_CORE_CONTEXT_H

#include "base/error.h"
#include "base/memory.h"
#include "core/groups.h"
#include "core/hazard.h"
#include "core/object.h"
#include "core/pass.h"

#include <gesso/stream.h>

struct gso_context {
    gso_gl *gl;
    const gso_capabilities *capabilities;
    gso_context_hooks hooks;
    gso_allocator allocator; /* counts, and calls `user_allocator` */
    gso_allocator user_allocator;
    gso_logger logger;
    gso_file_reader files;
    char *program_cache_folder;
    uint64_t memory_budget;
    double timeout_seconds;
    int max_include_depth;
    bool hot_reload;
    bool host_resets_state;
    bool entered;
    gso_error error;

    gso_stats stats;
    gso_stats stats_at_frame_start;
    gso_stats frame_stats;

    gso_objects objects;
    gso_hazards hazards;
    gso_open_pass pass;
    gso_groups groups;
    gso_stream uniforms; /* these three are created on first use */
    gso_stream uploads;
    gso_stream draw_commands;
    bool uniforms_written; /* since that stream last advanced */
};

static inline bool gso_context_is_guest(const gso_context *ctx)
{
    return !ctx->hooks.make_current;
}

/* As gso_context_check(), but a lost context passes: objects can be destroyed in it. */
gso_result gso_context_check_or_lost(gso_context *ctx);

/* gso_context_check(), and that the desc is there with its reserved space zero. */
#define GSO_CHECK_CALL(ctx, desc, what) gso_context_check_call(ctx, GSO_DESC_IS_VALID(desc), what)
gso_result gso_context_check_call(gso_context *ctx, bool desc_is_valid, const char *what);

/* Enter and leave, without the checks on what the program is doing. */
void gso_context_begin_visit(gso_context *ctx, bool save_host_state);
void gso_context_end_visit(gso_context *ctx);

/* Waits for a fence, or for all the work so far, within the context's timeout. */
gso_result gso_context_wait_for(gso_context *ctx, gso_gl_fence fence);
gso_result gso_context_wait(gso_context *ctx);

gso_result gso_context_fail_lost(gso_context *ctx);

/* Whether there is a context and a pointer. Records an error about `what` if it is NULL. */
static inline bool gso_context_require(gso_context *ctx, const void *pointer, const char *what)
{
    if (!pointer) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "%s is NULL", what);
    }
    return ctx && pointer;
}

/* The code of the failure just recorded, for a function that saw only a NULL. */
static inline gso_result gso_context_failure(const gso_context *ctx)
{
    return ctx && ctx->error.code != GSO_OK ? ctx->error.code : GSO_ERROR_INVALID_ARGUMENT;
}

#endif
