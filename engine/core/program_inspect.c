/* What a program uses, as the public API tells it. */
#include "core/context.h"
#include "core/program.h"

#include <string.h>

static const gso_program_data *get_linked(gso_context *ctx, gso_program program)
{
    gso_program_data *data = gso_object_get(ctx, &gso_program_type.base, program.id);
    if (!data || data->build.linked) {
        return data;
    }
    return gso_context_check(ctx) == GSO_OK && gso_program_link(ctx, data) == GSO_OK ? data : NULL;
}

gso_result gso_program_get_info(gso_context *ctx, gso_program program, gso_program_info *info)
{
    const gso_program_data *data = get_linked(ctx, program);
    if (!data || !gso_context_require(ctx, info, "the info")) {
        return gso_context_failure(ctx);
    }
    *info = (gso_program_info){
        .is_compute = gso_build_is_compute(&data->build),
        .input_count = (int)data->build.gl.input_count,
        .revision = data->revision,
        .may_discard = data->build.may_discard,
        .label = gso_object_label(data),
    };
    memcpy(info->group_size, data->build.gl.group_size, sizeof info->group_size);
    return GSO_OK;
}

gso_result gso_program_get_input(gso_context *ctx, gso_program program, int index,
                                 gso_program_input *input)
{
    const gso_program_data *data = get_linked(ctx, program);
    if (!data || !gso_context_require(ctx, input, "the input")) {
        return gso_context_failure(ctx);
    }
    if (index < 0 || (size_t)index >= data->build.gl.input_count) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "input %d was asked for, and it has %zu", index,
                               data->build.gl.input_count);
    }
    *input = data->build.gl.inputs[index].description;
    return GSO_OK;
}

bool gso_program_find_input(gso_context *ctx, gso_program program, const char *name,
                            gso_program_input *input)
{
    const gso_program_data *data = get_linked(ctx, program);
    for (size_t index = 0; data && name && index < data->build.gl.input_count; index++) {
        const gso_program_input *candidate = &data->build.gl.inputs[index].description;
        if (strcmp(candidate->name, name) == 0) {
            if (input) {
                *input = *candidate;
            }
            return true;
        }
    }
    return false;
}

const char *gso_program_source(gso_context *ctx, gso_program program, gso_stage stage)
{
    const gso_program_data *data = gso_object_get(ctx, &gso_program_type.base, program.id);
    if (data && (unsigned)stage >= GSO_STAGE_COUNT) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "there is no stage %d", (int)stage);
        return NULL;
    }
    return data ? gso_text_string(&data->build.stages[stage].code) : NULL;
}

gso_result gso_program_locate(gso_context *ctx, gso_program program, gso_stage stage, int line,
                              gso_source_location *location)
{
    const gso_program_data *data = gso_object_get(ctx, &gso_program_type.base, program.id);
    if (!data || !gso_context_require(ctx, location, "the location")) {
        return gso_context_failure(ctx);
    }
    if ((unsigned)stage >= GSO_STAGE_COUNT || data->build.stages[stage].code.length == 0 ||
        line < 1 || (size_t)line > data->build.stages[stage].code.length) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "it has no stage %d with a line %d", (int)stage, line);
    }
    *location = gso_line_map_find(&data->build.stages[stage].lines, line);
    return GSO_OK;
}
