/* The context's insides, shared by the files of the core. */
#ifndef GESSO_CORE_CONTEXT_H
#define GESSO_CORE_CONTEXT_H

#include "base/error.h"
#include "base/memory.h"
#include "core/groups.h"
#include "core/hazard.h"
#include "core/object.h"
#include "core/pass.h"
#include "core/reload.h"
#include "core/stream.h"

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
    gso_open_pass interrupted_pass;
    gso_groups groups;
    uint64_t rewrap_count; /* of buffers and textures */
    uint64_t last_pipeline_serial;
    gso_running_reload reload;
    struct gso_default_samplers *default_samplers; /* these four are created on first use */
    gso_stream_data *uniforms;
    gso_stream_data *uploads;
    gso_stream_data *draw_commands;
    bool uniforms_written; /* since that stream last advanced */
};

static inline bool gso_context_is_guest(const gso_context *ctx)
{
    return !ctx->hooks.make_current;
}

/* Above 0. While it stays the same, every handle stays alive and its object keeps its shape. */
static inline uint64_t gso_handles_epoch(const gso_context *ctx)
{
    return 1 + ctx->objects.stale_count + ctx->rewrap_count;
}

/* gso_object_get() for the paths that every draw takes. */
static inline void *gso_object_find(gso_context *ctx, const gso_object_type *type, uint64_t id)
{
    if (gso_handle_check(&ctx->objects.pool, id) == GSO_OK) {
        const gso_object *object = ctx->objects.entries[gso_handle_slot(id)].object;
        if (object->type == type) {
            return gso_object_data(object);
        }
    }
    gso_object_get(ctx, type, id); /* says what is wrong */
    return NULL;
}

/* As gso_context_check(), but a lost context passes: objects can be destroyed in it. */
gso_result gso_context_check_or_lost(gso_context *ctx);

/* gso_context_check(), and that the desc is there with its reserved space zero. */
#define GSO_CHECK_CALL(ctx, desc, what) gso_context_check_call(ctx, GSO_DESC_IS_VALID(desc), what)
gso_result gso_context_check_call(gso_context *ctx, bool desc_is_valid, const char *what);

gso_result gso_context_make_current(gso_context *ctx);

/* Enter and leave, without the checks on what the program is doing. */
void gso_context_begin_visit(gso_context *ctx, bool save_host_state);
void gso_context_end_visit(gso_context *ctx);

/* Waits for a fence, or for all the work so far, within the context's timeout. */
gso_result gso_context_wait_for(gso_context *ctx, gso_gl_fence fence);
gso_result gso_context_wait(gso_context *ctx);

gso_result gso_context_fail_lost(gso_context *ctx);

/* Replaces GSO_RASTERIZER_DEFAULT with what GESSO_RASTER says, if it is set. */
gso_result gso_rasterizer_resolve(gso_rasterizer *rasterizer, gso_error *error);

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
