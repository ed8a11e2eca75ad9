/* A program's life: checking its desc, compiling now or later, context loss and destruction. */
#include "core/program.h"

#include "core/context.h"

#include <string.h>

/* After a loss the program is compiled again when it is next used. */
static void release_program(gso_context *ctx, void *data)
{
    gso_program_data *program = data;
    gso_build_unlink(ctx, &program->build);
    program->revision++;
}

static void destroy_program(gso_context *ctx, void *data)
{
    gso_program_data *program = data;
    gso_build_free(ctx, &program->build);
    gso_deallocate(&ctx->allocator, program->failure);
    gso_deallocate(&ctx->allocator, program->recipe);
}

static gso_result start(gso_context *ctx, void *data)
{
    gso_program_data *program = data;
    gso_error error;
    if (gso_build_start(ctx, &program->build, gso_object_label(program), &error) != GSO_OK) {
        gso_build_unlink(ctx, &program->build);
        return gso_object_fail(ctx, program, error.code, "%s", error.message);
    }
    return GSO_OK;
}

const gso_core_type gso_program_type = {
    {"program", sizeof(gso_program_data), destroy_program}, release_program, start};

gso_result gso_program_link(gso_context *ctx, gso_program_data *program)
{
    if (program->build.linked) {
        return GSO_OK;
    }
    if (program->failure) {
        return gso_object_fail(ctx, program, program->failure->code, "%s",
                               program->failure->message);
    }
    if (program->build.gl.name == 0) {
        GSO_TRY(start(ctx, program));
    }
    gso_error error;
    if (gso_build_finish(ctx, &program->build, &error) == GSO_OK) {
        return GSO_OK;
    }
    gso_build_unlink(ctx, &program->build);
    if (error.code != GSO_ERROR_OUT_OF_MEMORY && error.code != GSO_ERROR_CONTEXT_LOST) {
        program->failure = gso_duplicate(&ctx->allocator, &error, sizeof error);
    }
    return gso_object_fail(ctx, program, error.code, "%s", error.message);
}

static bool is_given(const gso_shader_source *source)
{
    return source->code || source->path;
}

/* A value is pasted into a line of GLSL, and must not be able to reach past it. */
static bool stays_on_its_line(const char *value)
{
    return !value || (!strpbrk(value, "\r\n\\") && !strstr(value, "/*"));
}

static gso_result check_lists(gso_context *ctx, const gso_program_data *program,
                              const gso_program_desc *desc)
{
    if (desc->define_count < 0 || (desc->define_count > 0 && !desc->defines) ||
        desc->include_count < 0 || (desc->include_count > 0 && !desc->includes)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "its defines or includes are NULL, or their count is negative");
    }
    for (int index = 0; index < desc->define_count; index++) {
        const gso_define *define = &desc->defines[index];
        if (!define->name || !gso_is_identifier(define->name) ||
            !stays_on_its_line(define->value)) {
            return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                   "define %d (\"%s\") needs an identifier for a name, and a value "
                                   "with no line break, backslash or comment",
                                   index, define->name ? define->name : "");
        }
    }
    for (int index = 0; index < desc->include_count; index++) {
        if (!desc->includes[index].name || !is_given(&desc->includes[index].source)) {
            return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                   "include %d needs a name, and code or a path", index);
        }
    }
    return GSO_OK;
}

static gso_result check_stages(gso_context *ctx, const gso_program_data *program,
                               const gso_program_desc *desc)
{
    const bool computes = is_given(&desc->compute);
    if (computes ? is_given(&desc->vertex) || is_given(&desc->fragment)
                 : !is_given(&desc->fragment)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "give `compute` alone, or `fragment` with or without `vertex`");
    }
    if (computes && !ctx->capabilities->compute) {
        return gso_object_fail(ctx, program, GSO_ERROR_UNSUPPORTED,
                               "a compute shader needs the compute capability, which profile %s "
                               "lacks here",
                               gso_profile_name(ctx->capabilities->profile));
    }
    return GSO_OK;
}

static gso_result keep_recipe(gso_context *ctx, gso_program_data *program,
                              const gso_program_desc *desc)
{
    const gso_preprocessed *stages = program->build.stages;
    if (!stages[0].reads_files && !stages[1].reads_files && !stages[2].reads_files) {
        return GSO_OK;
    }
    program->recipe = gso_program_desc_copy(&ctx->allocator, desc);
    return gso_object_outcome(ctx, program, program->recipe ? GSO_OK : GSO_ERROR_OUT_OF_MEMORY);
}

static gso_result set_up(gso_context *ctx, gso_program_data *program, const gso_program_desc *desc)
{
    GSO_TRY(check_stages(ctx, program, desc));
    GSO_TRY(check_lists(ctx, program, desc));
    program->revision = 1;
    gso_error error;
    if (gso_build_preprocess(ctx, desc, &program->build, &error) != GSO_OK) {
        return gso_object_fail(ctx, program, error.code, "%s", error.message);
    }
    GSO_TRY(keep_recipe(ctx, program, desc));
    if (desc->asynchronous) {
        gso_gl_start_compiler_threads(ctx->gl);
    }
    return desc->asynchronous ? start(ctx, program) : gso_program_link(ctx, program);
}

gso_program gso_program_create(gso_context *ctx, const gso_program_desc *desc)
{
    uint64_t id = 0;
    gso_program_data *program =
        GSO_OBJECT_FROM_DESC(ctx, &gso_program_type.base, desc, desc->internal, &id);
    return (gso_program){program ? gso_object_keep_if(ctx, id, set_up(ctx, program, desc)) : 0};
}

gso_result gso_program_destroy(gso_context *ctx, gso_program program)
{
    return gso_object_destroy(ctx, &gso_program_type.base, program.id);
}

bool gso_program_is_ready(gso_context *ctx, gso_program program)
{
    const gso_program_data *data = gso_object_use(ctx, &gso_program_type.base, program.id);
    return !data || data->build.linked || data->build.gl.name == 0 ||
           gso_gl_program_is_ready(ctx->gl, &data->build.gl);
}

gso_result gso_program_wait(gso_context *ctx, gso_program program)
{
    gso_program_data *data = gso_object_use(ctx, &gso_program_type.base, program.id);
    return data ? gso_program_link(ctx, data) : gso_context_failure(ctx);
}
