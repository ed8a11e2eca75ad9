/* Compiling programs again when their files have changed. */
#include "base/hash.h"
#include "core/context.h"
#include "core/program.h"

#include <string.h>

/* Runs twice over a desc: with no memory to measure, and then to copy. */
typedef struct copier {
    char *memory;
    size_t used;
} copier;

static void *place(copier *job, const void *data, size_t size)
{
    void *copy = job->memory && size > 0 ? memcpy(job->memory + job->used, data, size) : NULL;
    job->used += size;
    return copy;
}

static const char *place_string(copier *job, const char *string)
{
    return string ? place(job, string, strlen(string) + 1) : NULL;
}

static gso_shader_source place_source(copier *job, gso_shader_source source)
{
    source.code = place_string(job, source.code);
    source.path = place_string(job, source.path);
    return source;
}

static void place_desc(copier *job, const gso_program_desc *desc)
{
    gso_program_desc *copy = place(job, desc, sizeof *desc);
    gso_define *defines = place(job, desc->defines, (size_t)desc->define_count * sizeof *defines);
    gso_shader_include *includes =
        place(job, desc->includes, (size_t)desc->include_count * sizeof *includes);
    for (int index = 0; index < desc->define_count; index++) {
        gso_define define = {place_string(job, desc->defines[index].name)};
        define.value = place_string(job, desc->defines[index].value);
        if (defines) {
            defines[index] = define;
        }
    }
    for (int index = 0; index < desc->include_count; index++) {
        gso_shader_include include = {place_string(job, desc->includes[index].name)};
        include.source = place_source(job, desc->includes[index].source);
        if (includes) {
            includes[index] = include;
        }
    }
    gso_program_desc placed = *desc;
    placed.vertex = place_source(job, desc->vertex);
    placed.fragment = place_source(job, desc->fragment);
    placed.compute = place_source(job, desc->compute);
    placed.defines = defines;
    placed.includes = includes;
    placed.label = NULL;
    if (copy) {
        *copy = placed;
    }
}

gso_program_desc *gso_program_desc_copy(const gso_allocator *allocator,
                                        const gso_program_desc *desc)
{
    copier measure = {0};
    place_desc(&measure, desc);
    copier copy = {.memory = gso_allocate(allocator, measure.used, 1)};
    if (copy.memory) {
        place_desc(&copy, desc);
    }
    return (gso_program_desc *)copy.memory;
}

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
