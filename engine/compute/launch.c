#include "compute/launch.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "compute/debug.h"
#include "compute/element_type.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>
#include <gesso/pass.h>

#include <string.h>

enum {
    /* Two for each input, and the few that the frame around the source declares. */
    MAX_OWN_BINDINGS = 2 * GSO_MAX_KERNEL_INPUTS + 8,
    /* Where the prepared size ends and the group counts begin, in bytes. */
    INDIRECT_GROUPS_OFFSET = 16
};

static gso_binding *add_binding(gso_kernel_data *kernel, gso_binding binding)
{
    gso_binding *added = &kernel->bindings[kernel->binding_count++];
    *added = binding;
    return added;
}

static gso_binding bind_uvec3(const char *name, const uint32_t value[3])
{
    return (gso_binding){
        .name = name, .type = GSO_VALUE_UVEC3, .value.uints = {value[0], value[1], value[2]}};
}

/* A block must start at an aligned offset, so it may start early. Returns the number of pieces
 * between its start and the array's. */
static uint32_t add_storage(const gso_launch *launch, const char *name, gso_array array,
                            gso_value_type type, gso_access access)
{
    const size_t alignment = gso_context_capabilities(launch->job->ctx)->storage_offset_alignment;
    const size_t lead = array.offset % gso_max_size(alignment, 16);
    const size_t piece_size = gso_element_type_of(type).piece_words * GSO_WORD_SIZE;
    const size_t size = gso_max_size(array.words * GSO_WORD_SIZE, piece_size);
    const gso_buffer_range range = {array.buffer, array.offset - lead, lead + size};
    add_binding(launch->kernel, gso_bind_range(name, range, access));
    return (uint32_t)(lead / piece_size);
}

static void add_input(const gso_launch *launch, int slot)
{
    const gso_array array = launch->inputs[slot];
    const gso_value_type type = launch->kernel->desc.inputs[slot].type;
    const char *name = gso_input_storage_name(slot);
    gso_binding span = {.name = gso_input_span_name(slot), .type = GSO_VALUE_UVEC2};
    span.value.uints[1] = (uint32_t)(array.words / gso_element_type_of(type).words);
    if (array.texture.id) {
        add_binding(launch->kernel, gso_bind_texture(name, array.texture, (gso_sampler){0}));
    } else {
        span.value.uints[0] = add_storage(launch, name, array, type, GSO_ACCESS_READ);
    }
    add_binding(launch->kernel, span);
}

static bool is_input(const gso_kernel_data *kernel, const char *name)
{
    for (int slot = 0; name && slot < kernel->input_count; slot++) {
        if (strcmp(kernel->desc.inputs[slot].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Finds the shader and starts the list of bindings. False if the job has failed. */
static bool begin(const gso_launch *launch, gso_program *program)
{
    gso_job *job = launch->job;
    gso_kernel_data *kernel = launch->kernel;
    if (job->result != GSO_OK ||
        !gso_job_note(job, gso_kernel_program(job->ctx, kernel, launch->key, program))) {
        return false;
    }
    if (!GSO_RESERVE(gso_context_allocator(job->ctx), kernel->bindings, kernel->binding_capacity,
                     (size_t)launch->binding_count + MAX_OWN_BINDINGS)) {
        job->result = gso_object_fail(job->ctx, kernel, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return false;
    }
    kernel->binding_count = 0;
    for (int index = 0; index < launch->binding_count; index++) {
        if (!is_input(kernel, launch->bindings[index].name)) {
            add_binding(kernel, launch->bindings[index]);
        }
    }
    for (int slot = 0; slot < kernel->input_count; slot++) {
        add_input(launch, slot);
    }
    if (kernel->desc.debug) {
        if (!gso_job_note(job, gso_debug_begin(job->ctx, kernel))) {
            return false;
        }
        add_binding(kernel,
                    gso_bind_buffer("gso_debug", kernel->report.buffer, GSO_ACCESS_READ_WRITE));
    }
    return true;
}

static void end(const gso_launch *launch, gso_program program, gso_result result)
{
    if (!gso_job_note(launch->job, result)) {
        return;
    }
    launch->kernel->last_lowering = launch->key.lowering;
    if (launch->kernel->desc.debug) {
        launch->job->result = gso_debug_end(launch->job->ctx, launch->kernel, program);
    }
}

static gso_dispatch_desc dispatch_desc(const gso_launch *launch, gso_program program)
{
    return (gso_dispatch_desc){
        .program = program,
        .bindings = launch->kernel->bindings,
        .binding_count = (int)launch->kernel->binding_count,
        .label = launch->label,
    };
}

/* Moves `first` to the next block of groups, as an odometer does. False after the last. */
static bool advance(uint32_t first[3], const uint32_t step[3], const uint32_t total[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (total[axis] - first[axis] > step[axis]) {
            first[axis] += step[axis];
            return true;
        }
        first[axis] = 0;
    }
    return false;
}

/* Covers the size with as many dispatches as the device's limit on groups calls for. */
static gso_result dispatch(const gso_launch *launch, gso_program program, const uint32_t size[3])
{
    gso_context *ctx = launch->job->ctx;
    const int *max_groups = gso_context_capabilities(ctx)->max_group_count;
    uint32_t total[3];
    for (int axis = 0; axis < 3; axis++) {
        const size_t group_size = (size_t)launch->kernel->desc.group_size[axis];
        total[axis] = (uint32_t)gso_divide_up(size[axis], group_size);
        if ((uint64_t)total[axis] * group_size > (uint64_t)UINT32_MAX + 1) {
            return gso_object_fail(ctx, launch->kernel, GSO_ERROR_LIMIT,
                                   "a size of %u, in whole groups, passes 2^32", size[axis]);
        }
    }
    add_binding(launch->kernel, bind_uvec3("gso_size", size));
    uint32_t *first =
        add_binding(launch->kernel, bind_uvec3("gso_first_group", (uint32_t[3]){0}))->value.uints;
    gso_dispatch_desc desc = dispatch_desc(launch, program);
    do {
        for (int axis = 0; axis < 3; axis++) {
            desc.groups[axis] =
                (uint32_t)gso_min_size(total[axis] - first[axis], (size_t)max_groups[axis]);
        }
        GSO_TRY(gso_dispatch(ctx, &desc));
    } while (advance(first, desc.groups, total));
    return GSO_OK;
}

/* One triangle that covers an area. */
typedef struct cover {
    gso_pipeline pipeline;
    gso_rect area;
    bool replaces; /* it writes every pixel there, and reads none */
    bool discards_rest;
} cover;

static gso_result plan_cover(const gso_launch *launch, gso_program program,
                             const gso_blend_state *blend, cover *drawn)
{
    gso_program_info info;
    GSO_TRY(gso_program_get_info(launch->job->ctx, program, &info));
    drawn->replaces = !blend->enabled && !info.may_discard;
    return gso_kernel_pipeline(launch->job->ctx, launch->kernel, program, blend, &drawn->pipeline);
}

static gso_result draw_to_target(const gso_launch *launch, const cover *drawn, gso_target target)
{
    gso_context *ctx = launch->job->ctx;
    gso_pass_desc pass = {
        .target = target,
        .area = drawn->discards_rest ? (gso_rect){0} : drawn->area,
        .depth.load = GSO_LOAD_KEEP,
        .label = launch->label,
        .interrupts = true,
    };
    for (int index = 0; index < GSO_MAX_COLOR_ATTACHMENTS; index++) {
        pass.colors[index].load = index == 0 && drawn->replaces ? GSO_LOAD_DISCARD : GSO_LOAD_KEEP;
    }
    const gso_draw_desc draw = {
        .pipeline = drawn->pipeline,
        .count = 3,
        .bindings = launch->kernel->bindings,
        .binding_count = (int)launch->kernel->binding_count,
        .viewport = drawn->area,
        .scissor = drawn->area,
    };
    GSO_TRY(gso_pass_begin(ctx, &pass));
    const gso_result result = gso_draw(ctx, &draw);
    const gso_result ended = gso_pass_end(ctx);
    return gso_first_failure(result, ended);
}

static gso_result draw_to_texture(const gso_launch *launch, const cover *drawn,
                                  gso_attachment attachment)
{
    gso_context *ctx = launch->job->ctx;
    const gso_target_desc desc = {
        .colors = {attachment}, .label = launch->kernel->desc.label, .internal = true};
    const bool is_first = attachment.level == 0 && attachment.layer == 0;
    const gso_target target =
        is_first ? gso_texture_target(ctx, attachment.texture) : gso_target_create(ctx, &desc);
    if (!target.id) {
        return gso_last_error(ctx)->code;
    }
    const gso_result result = draw_to_target(launch, drawn, target);
    gso_target_destroy(ctx, is_first ? (gso_target){0} : target);
    return result;
}

static gso_result draw_elements(const gso_launch *launch, gso_program program, gso_array output,
                                const uint32_t size[3])
{
    const size_t row = gso_word_row(launch->job->ctx);
    const size_t texels = gso_divide_up(output.words, 4);
    const gso_rect area = {0, 0, (int)gso_min_size(texels, row), (int)gso_divide_up(texels, row)};
    add_binding(launch->kernel, bind_uvec3("gso_size", size));
    cover drawn = {.area = area, .discards_rest = true}; /* the texture holds this array alone */
    GSO_TRY(plan_cover(launch, program, &(gso_blend_state){0}, &drawn));
    return draw_to_texture(launch, &drawn, (gso_attachment){.texture = output.texture});
}

void gso_launch_elements(const gso_launch *launch, gso_array output)
{
    const gso_value_type type = launch->kernel->desc.element;
    const uint32_t size[3] = {(uint32_t)(output.words / gso_element_type_of(type).words), 1, 1};
    gso_program program;
    if (size[0] == 0 || !begin(launch, &program)) {
        return;
    }
    if (output.texture.id) {
        end(launch, program, draw_elements(launch, program, output, size));
        return;
    }
    const uint32_t first = add_storage(launch, "gso_output", output, type, GSO_ACCESS_WRITE);
    add_binding(launch->kernel, gso_bind_uint("gso_first_piece", first));
    end(launch, program, dispatch(launch, program, size));
}

void gso_launch_store(const gso_launch *launch, gso_texture texture,
                      const gso_texture_region *region)
{
    gso_program program;
    if (!begin(launch, &program)) {
        return;
    }
    const uint32_t size[3] = {(uint32_t)region->width, (uint32_t)region->height,
                              (uint32_t)region->depth};
    add_binding(launch->kernel, gso_bind_ivec3("gso_origin", region->x, region->y, region->z));
    add_binding(launch->kernel,
                gso_bind_image("gso_output", texture, region->level, GSO_ACCESS_WRITE));
    end(launch, program, dispatch(launch, program, size));
}

void gso_launch_draw(const gso_launch *launch, gso_texture texture, gso_target target,
                     const gso_texture_region *region, const gso_run_desc *run)
{
    gso_program program;
    if (!begin(launch, &program)) {
        return;
    }
    const uint32_t size[3] = {(uint32_t)region->width, (uint32_t)region->height,
                              (uint32_t)region->depth};
    const gso_rect area = {region->x, region->y, region->width, region->height};
    add_binding(launch->kernel, bind_uvec3("gso_size", size));
    gso_binding *origin =
        add_binding(launch->kernel, gso_bind_ivec3("gso_origin", region->x, region->y, 0));

    cover drawn = {.area = area, .discards_rest = run->discards_rest};
    gso_result result = plan_cover(launch, program, &run->blend, &drawn);
    for (int layer = region->z; result == GSO_OK && layer < region->z + region->depth; layer++) {
        const gso_attachment attachment = {texture, region->level, layer};
        origin->value.ints[2] = layer;
        result = target.id ? draw_to_target(launch, &drawn, target)
                           : draw_to_texture(launch, &drawn, attachment);
    }
    end(launch, program, result);
}

void gso_launch_full(const gso_launch *launch, const uint32_t size[3])
{
    gso_program program;
    if (begin(launch, &program)) {
        end(launch, program, dispatch(launch, program, size));
    }
}

void gso_launch_indirect(const gso_launch *launch, gso_array prepared)
{
    gso_program program;
    if (!begin(launch, &program)) {
        return;
    }
    const gso_buffer_range size = {prepared.buffer, 0, INDIRECT_GROUPS_OFFSET};
    add_binding(launch->kernel, gso_bind_range("gso_launch", size, GSO_ACCESS_READ));
    gso_dispatch_desc desc = dispatch_desc(launch, program);
    desc.indirect = (gso_buffer_range){prepared.buffer, INDIRECT_GROUPS_OFFSET, 3 * GSO_WORD_SIZE};
    end(launch, program, gso_dispatch(launch->job->ctx, &desc));
}
