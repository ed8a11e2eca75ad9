#include "compute/primitive.h"

#include "base/error.h"
#include "compute/element_type.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#define SIGN_BIT 0x80000000u
#define FLOAT_INFINITY_BITS 0x7f800000u

gso_result gso_check_call(gso_context *ctx, const char *name, bool desc_is_valid)
{
    GSO_TRY(gso_context_check(ctx));
    if (!desc_is_valid) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "%s: the desc is NULL, or its reserved space is not zero", name);
    }
    return GSO_OK;
}

static gso_result check_operand(gso_context *ctx, const char *name, const gso_operand *operand)
{
    const size_t limit = gso_context_capabilities(ctx)->max_element_count;
    if (operand->words > limit) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "%s: %zu numbers in `%s` pass max_element_count, which is %zu",
                                name, operand->words, operand->field, limit);
    }
    if (operand->words == 0 && !operand->buffer.id) {
        return GSO_OK;
    }
    gso_buffer_info info;
    const gso_result found = gso_buffer_get_info(ctx, operand->buffer, &info);
    if (found != GSO_OK) {
        return gso_context_fail(ctx, found, "%s: `%s`: %s", name, operand->field,
                                gso_last_error(ctx)->message);
    }
    if (!(info.usage & GSO_BUFFER_STORAGE)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "%s: `%s`: buffer \"%s\" was created without GSO_BUFFER_STORAGE",
                                name, operand->field, info.label);
    }
    if (info.size / GSO_WORD_SIZE < operand->words) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "%s: `%s`: buffer \"%s\" has %zu bytes, but %zu are needed", name,
                                operand->field, info.label, info.size,
                                operand->words * GSO_WORD_SIZE);
    }
    return GSO_OK;
}

static gso_result check_operands(gso_context *ctx, const gso_primitive_call *call)
{
    const gso_operand *operands = call->operands;
    for (int index = 0; index < GSO_COUNT(call->operands) && operands[index].field; index++) {
        const gso_operand *operand = &operands[index];
        GSO_TRY(check_operand(ctx, call->name, operand));
        for (int other = 0; operand->exclusive && operand->buffer.id && other < index; other++) {
            if (operands[other].buffer.id == operand->buffer.id) {
                return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                        "%s: `%s` and `%s` must be different buffers", call->name,
                                        operands[other].field, operand->field);
            }
        }
    }
    return GSO_OK;
}

gso_result gso_primitive_begin(gso_context *ctx, const gso_primitive_call *call, gso_job *job)
{
    const char *unknown = NULL;
    if ((unsigned)call->type > GSO_SCALAR_F32) {
        unknown = "type";
    } else if ((unsigned)call->operation > GSO_REDUCE_MAX) {
        unknown = "operation";
    } else if ((unsigned)call->lowering > GSO_LOWERING_FRAGMENT) {
        unknown = "lowering";
    }
    if (unknown) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "%s: `%s` has an unknown value",
                                call->name, unknown);
    }
    if (call->lowering == GSO_LOWERING_COMPUTE && !gso_context_capabilities(ctx)->compute) {
        return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                                "%s: the compute lowering needs the compute capability",
                                call->name);
    }
    GSO_TRY(check_operands(ctx, call));
    *job = gso_job_begin(ctx, call->lowering);
    return GSO_OK;
}

gso_tile_class gso_job_tile_class(const gso_job *job)
{
    const gso_capabilities *device = gso_context_capabilities(job->ctx);
    if (device->software) {
        return GSO_TILES_SOFTWARE;
    }
    const bool has_room =
        device->max_group_size[0] >= 512 && device->max_group_invocations >= 512 &&
        device->max_shared_memory >= 32768 && device->max_compute_storage_blocks >= 5;
    return has_room ? GSO_TILES_WIDE : GSO_TILES_NARROW;
}

gso_binding gso_bind_quads(gso_job *job, const char *name, gso_array array, gso_access access)
{
    return gso_bind_array(name, array.words < 4 ? gso_job_scratch(job, 4) : array, access);
}

static gso_binding bind_uvec2(const char *name, uint32_t x, uint32_t y)
{
    return (gso_binding){.name = name, .type = GSO_VALUE_UVEC2, .value.uints = {x, y}};
}

gso_binding gso_bind_order(gso_scalar_type type, bool descending)
{
    const uint32_t always = type == GSO_SCALAR_U32 ? 0 : SIGN_BIT;
    const uint32_t when_negative = type == GSO_SCALAR_F32 ? ~SIGN_BIT : 0;
    return bind_uvec2("order_flips", descending ? ~always : always, when_negative);
}

void gso_run_with_operator(gso_job *job, gso_step step, gso_operator combining)
{
    gso_binding *binding = step.bindings;
    while (binding->name) {
        binding++;
    }
    const bool is_float = combining.type == GSO_SCALAR_F32;
    if (combining.operation != GSO_REDUCE_SUM) {
        const uint32_t last = is_float ? FLOAT_INFINITY_BITS | SIGN_BIT : UINT32_MAX;
        step.variant = "LEAST";
        binding[0] = gso_bind_order(combining.type, combining.operation == GSO_REDUCE_MAX);
        binding[1] = bind_uvec2("ordered_range", ~last, last);
    } else if (is_float) {
        step.variant = "SUM_FLOATS";
    } else {
        step.variant = "SUM_INTEGERS";
        binding[0] = gso_bind_uint("counted_bits", combining.counted_bits);
    }
    gso_job_run(job, &step);
}

static const gso_kernel_desc zeroes_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("zeroes.glsl"),
    .element = GSO_VALUE_UVEC4,
    .label = "zeroes",
};

gso_array gso_zeroed_scratch(gso_job *job, size_t words)
{
    const gso_array array = gso_job_scratch(job, words);
    gso_job_run(job, &(gso_step){.kernel = &zeroes_kernel, .output = gso_array_padded(array)});
    return array;
}

static const gso_kernel_desc pick_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("pick.glsl"),
    .inputs = {{"source", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UINT,
    .label = "pick words",
};

void gso_pick_words(gso_job *job, gso_array source, size_t first, size_t stride, gso_buffer buffer,
                    size_t count)
{
    const gso_step step = {
        .kernel = &pick_kernel,
        .inputs = {source},
        .output = gso_job_output(job, buffer, 0, count),
        .bindings = {gso_bind_count("first", first), gso_bind_count("stride", stride)},
    };
    gso_job_run(job, &step);
    gso_job_export(job, step.output, buffer, 0);
}
