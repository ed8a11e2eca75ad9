#include "compute/kernel.h"

#include "base/error.h"
#include "base/memory.h"
#include "compute/element_type.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <string.h>

static void destroy_kernel(gso_context *ctx, void *data)
{
    gso_kernel_data *kernel = data;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_variant_cache_clear(&kernel->pipelines);
    gso_variant_cache_clear(&kernel->programs);
    for (size_t index = 0; index < kernel->string_count; index++) {
        gso_deallocate(allocator, kernel->strings[index]);
    }
    gso_buffer_destroy(ctx, kernel->report.buffer);
    gso_deallocate(allocator, kernel->report.records);
    gso_deallocate(allocator, kernel->bindings);
    gso_deallocate(allocator, kernel->strings);
    gso_deallocate(allocator, kernel->includes);
    gso_deallocate(allocator, kernel->defines);
}

static const gso_object_type kernel_type = {
    .name = "kernel",
    .size = sizeof(gso_kernel_data),
    .destroy = destroy_kernel,
};

gso_kernel_data *gso_kernel_get(gso_context *ctx, gso_kernel kernel)
{
    return gso_object_get(ctx, &kernel_type, kernel.id);
}

static void fill_in_defaults(gso_kernel_desc *desc)
{
    desc->element = desc->element ? desc->element : GSO_VALUE_FLOAT;
    desc->format = desc->format ? desc->format : GSO_FORMAT_RGBA8;
    if (gso_is_zeroed(desc->group_size, sizeof desc->group_size)) {
        const bool is_tile = desc->kind == GSO_KERNEL_PIXELS || desc->kind == GSO_KERNEL_VOXELS;
        desc->group_size[0] = is_tile ? 16 : 128;
        desc->group_size[1] = is_tile ? 8 : 1;
    }
    for (int axis = 0; axis < 3; axis++) {
        desc->group_size[axis] = desc->group_size[axis] ? desc->group_size[axis] : 1;
    }
    if (desc->source.code && !desc->source.path) {
        desc->source.path = desc->label && desc->label[0] ? desc->label : "kernel";
    }
}

/* What is wrong with a desc, or NULL. */
static const char *find_fault(const gso_kernel_desc *desc)
{
    if ((unsigned)desc->kind > GSO_KERNEL_FULL) {
        return "its kind is not a gso_kernel_kind";
    }
    if (!desc->source.path) {
        return "its source has neither code nor a path";
    }
    if (desc->define_count < 0 || (desc->define_count > 0 && !desc->defines)) {
        return "define_count does not match the defines";
    }
    if (desc->include_count < 0 || (desc->include_count > 0 && !desc->includes)) {
        return "include_count does not match the includes";
    }
    if (gso_element_type_of(desc->element).words == 0) {
        return "an element must be a scalar, a vector or a mat4";
    }
    if (!gso_pixel_type_name(desc->format)) {
        return "its format must be an uncompressed colour format";
    }
    if (desc->kind == GSO_KERNEL_FULL && desc->inputs[0].name) {
        return "a full kernel has no inputs: it declares its own storage blocks";
    }
    if (desc->kind != GSO_KERNEL_FULL && desc->whole_groups) {
        return "whole_groups is for full kernels";
    }
    if (desc->kind == GSO_KERNEL_ELEMENTS && (desc->group_size[1] > 1 || desc->group_size[2] > 1)) {
        return "the groups of an element kernel have one axis";
    }
    return NULL;
}

static gso_result check_group_size(gso_context *ctx, const gso_kernel_data *kernel)
{
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    const int *size = kernel->desc.group_size;
    const int *limit = capabilities->max_group_size;
    if (size[0] < 0 || size[1] < 0 || size[2] < 0) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_INVALID_ARGUMENT,
                               "a group size of %d x %d x %d is negative", size[0], size[1],
                               size[2]);
    }
    const bool fits = size[0] <= limit[0] && size[1] <= limit[1] && size[2] <= limit[2] &&
                      (int64_t)size[0] * size[1] * size[2] <= capabilities->max_group_invocations;
    if (capabilities->compute && !fits) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_LIMIT,
                               "a group size of %d x %d x %d passes the limit of %d x %d x %d, or "
                               "of %d invocations",
                               size[0], size[1], size[2], limit[0], limit[1], limit[2],
                               capabilities->max_group_invocations);
    }
    return GSO_OK;
}

static gso_result count_inputs(gso_context *ctx, gso_kernel_data *kernel)
{
    const gso_kernel_input *inputs = kernel->desc.inputs;
    for (int slot = 0; slot < GSO_MAX_KERNEL_INPUTS && inputs[slot].name; slot++) {
        const char *fault = NULL;
        if (!gso_is_identifier(inputs[slot].name)) {
            fault = "is not an identifier";
        } else if (gso_element_type_of(inputs[slot].type).words == 0) {
            fault = "must be a scalar, a vector or a mat4";
        }
        for (int earlier = 0; earlier < slot; earlier++) {
            fault = strcmp(inputs[earlier].name, inputs[slot].name) ? fault : "is declared twice";
        }
        if (fault) {
            return gso_object_fail(ctx, kernel, GSO_ERROR_INVALID_ARGUMENT, "input \"%s\" %s",
                                   inputs[slot].name, fault);
        }
        kernel->input_count++;
    }
    return GSO_OK;
}

/* Points `*string` at a copy that the kernel owns. */
static bool keep_string(const gso_allocator *allocator, gso_kernel_data *kernel,
                        const char **string)
{
    if (!*string) {
        return true;
    }
    if (!GSO_RESERVE(allocator, kernel->strings, kernel->string_capacity,
                     kernel->string_count + 1)) {
        return false;
    }
    char *copy = gso_duplicate_string(allocator, *string);
    kernel->strings[kernel->string_count++] = copy;
    *string = copy;
    return copy != NULL;
}

static bool keep_source(const gso_allocator *allocator, gso_kernel_data *kernel,
                        gso_shader_source *source)
{
    return keep_string(allocator, kernel, &source->code) &&
           keep_string(allocator, kernel, &source->path);
}

/* Variants are compiled on demand, long after the caller's strings have gone. */
static bool keep_desc(const gso_allocator *allocator, gso_kernel_data *kernel)
{
    gso_kernel_desc *desc = &kernel->desc;
    kernel->defines = gso_allocate(allocator, (size_t)desc->define_count, sizeof *desc->defines);
    kernel->includes = gso_allocate(allocator, (size_t)desc->include_count, sizeof *desc->includes);
    bool kept = kernel->defines && kernel->includes;
    for (int index = 0; kept && index < desc->define_count; index++) {
        gso_define *define = &kernel->defines[index];
        *define = desc->defines[index];
        kept = keep_string(allocator, kernel, &define->name) &&
               keep_string(allocator, kernel, &define->value);
    }
    for (int index = 0; kept && index < desc->include_count; index++) {
        gso_shader_include *include = &kernel->includes[index];
        *include = desc->includes[index];
        kept = keep_string(allocator, kernel, &include->name) &&
               keep_source(allocator, kernel, &include->source);
    }
    for (int slot = 0; kept && slot < kernel->input_count; slot++) {
        kept = keep_string(allocator, kernel, &desc->inputs[slot].name);
    }
    desc->defines = kernel->defines;
    desc->includes = kernel->includes;
    desc->label = gso_object_label(kernel);
    return kept && keep_source(allocator, kernel, &desc->source);
}

/* Compiles the variant that runs are likely to use, so that faults in the source show at once. */
static gso_result compile_expected_variant(gso_context *ctx, gso_kernel_data *kernel)
{
    const gso_kernel_desc *desc = &kernel->desc;
    const bool is_pixels = desc->kind == GSO_KERNEL_PIXELS || desc->kind == GSO_KERNEL_VOXELS;
    const bool storable = gso_format_supports(ctx, desc->format, GSO_FORMAT_CAN_STORE);
    const char *obstacle = is_pixels && !storable ? "this device cannot store its format" : NULL;
    gso_variant_key key = {0};
    GSO_TRY(gso_kernel_choose_lowering(ctx, kernel, desc->lowering, obstacle, &key.lowering));
    if (is_pixels) {
        const bool is_volume = desc->kind == GSO_KERNEL_VOXELS;
        key = gso_variant_key_for_pixels(key.lowering, desc->format,
                                         is_volume ? GSO_TEXTURE_3D : GSO_TEXTURE_2D);
    }
    gso_program program;
    return gso_kernel_program(ctx, kernel, key, &program);
}

static gso_result build_kernel(gso_context *ctx, gso_kernel_data *kernel)
{
    fill_in_defaults(&kernel->desc);
    const char *fault = find_fault(&kernel->desc);
    if (fault) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_INVALID_ARGUMENT, "%s", fault);
    }
    GSO_TRY(check_group_size(ctx, kernel));
    GSO_TRY(count_inputs(ctx, kernel));
    if (!keep_desc(gso_context_allocator(ctx), kernel)) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    return compile_expected_variant(ctx, kernel);
}

gso_kernel gso_kernel_create(gso_context *ctx, const gso_kernel_desc *desc)
{
    gso_kernel handle = {0};
    if (gso_context_check(ctx) != GSO_OK) {
        return handle;
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "kernel: the desc is NULL, or its reserved space is not zero");
        return handle;
    }
    gso_kernel_data *kernel =
        gso_object_create(ctx, &kernel_type, desc->label, desc->internal, &handle.id);
    if (!kernel) {
        return (gso_kernel){0};
    }
    kernel->desc = *desc;
    if (build_kernel(ctx, kernel) != GSO_OK) {
        gso_kernel_destroy(ctx, handle);
        return (gso_kernel){0};
    }
    return handle;
}

gso_result gso_kernel_destroy(gso_context *ctx, gso_kernel kernel)
{
    return gso_object_destroy(ctx, &kernel_type, kernel.id);
}

gso_kernel gso_kernel_share(gso_context *ctx, gso_kernel kernel)
{
    return (gso_kernel){gso_object_share(ctx, &kernel_type, kernel.id)};
}

gso_result gso_kernel_get_info(gso_context *ctx, gso_kernel kernel, gso_kernel_info *info)
{
    const gso_kernel_data *data = gso_kernel_get(ctx, kernel);
    if (!data) {
        return gso_last_error(ctx)->code;
    }
    if (!info) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "`info` is NULL");
    }
    *info = (gso_kernel_info){
        .kind = data->desc.kind,
        .lowering = data->last_lowering,
        .failed_assertions = data->report.failed_assertions,
        .logged_values = data->report.logged_values,
        .records = data->report.records,
        .record_count = data->report.record_count,
        .label = gso_object_label(data),
    };
    memcpy(info->group_size, data->desc.group_size, sizeof info->group_size);
    return GSO_OK;
}
