/* Compiling programs again when their files have changed. */
#include "base/hash.h"
#include "core/context.h"
#include "core/program.h"

#include <string.h>

typedef struct reload {
    int count;
    gso_result result;
} reload;

static gso_result compile(gso_context *ctx, const gso_program_data *program, gso_build *build,
                          gso_error *error)
{
    GSO_TRY(gso_build_start(ctx, build, gso_object_label(program), error));
    return gso_build_finish(ctx, build, error);
}

static void swap_in(gso_context *ctx, gso_program_data *program, gso_build *build)
{
    const gso_build old = program->build;
    program->build = *build;
    *build = old;
    program->revision++;
    ctx->stats.programs_reloaded++;
    gso_deallocate(&ctx->allocator, program->failure);
    program->failure = NULL;
}

static gso_result reload_program(gso_context *ctx, gso_object *object, void *user)
{
    gso_program_data *program = gso_object_data(object);
    if (object->type != &gso_program_type.base || !program->recipe || gso_gl_is_lost(ctx->gl)) {
        return GSO_OK;
    }
    reload *job = user;
    gso_build build = {0};
    gso_error error;
    gso_result result = gso_build_preprocess(ctx, program->recipe, &build, &error);
    const uint64_t hash =
        result == GSO_OK ? build.hash : gso_hash(error.message, strlen(error.message), 0);
    if (hash != program->build.hash && hash != program->last_tried_hash) {
        result = result == GSO_OK ? compile(ctx, program, &build, &error) : result;
        if (result == GSO_OK) {
            swap_in(ctx, program, &build);
            job->count++;
        } else {
            job->result = gso_object_fail(ctx, program, result, "%s", error.message);
        }
    }
    program->last_tried_hash = result == GSO_ERROR_OUT_OF_MEMORY ? 0 : hash;
    gso_build_free(ctx, &build);
    return GSO_OK;
}

gso_result gso_programs_reload(gso_context *ctx, int *reloaded)
{
    reload job = {.result = gso_context_check(ctx)};
    if (job.result == GSO_OK) {
        gso_objects_visit(ctx, reload_program, &job);
    }
    if (reloaded) {
        *reloaded = job.count;
    }
    return job.result;
}
