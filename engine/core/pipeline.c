#include "core/pipeline.h"

#include "base/numbers.h"
#include "core/context.h"
#include "core/draw_commands.h"

#include <string.h>

enum {
    MAX_STRIDE = 255 /* WebGL2's */
};

gso_blend_state gso_blend_state_premultiplied(void)
{
    return (gso_blend_state){
        .enabled = true,
        .source_color = GSO_FACTOR_ONE,
        .destination_color = GSO_FACTOR_ONE_MINUS_SOURCE_ALPHA,
        .source_alpha = GSO_FACTOR_ONE,
        .destination_alpha = GSO_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    };
}

gso_blend_state gso_blend_state_additive(void)
{
    return (gso_blend_state){
        .enabled = true,
        .source_color = GSO_FACTOR_ONE,
        .destination_color = GSO_FACTOR_ONE,
        .source_alpha = GSO_FACTOR_ONE,
        .destination_alpha = GSO_FACTOR_ONE,
    };
}

size_t gso_vertex_type_size(gso_vertex_type type)
{
    static const size_t sizes[] = {
        [GSO_VERTEX_FLOAT] = 4,  [GSO_VERTEX_HALF] = 2,    [GSO_VERTEX_UNORM8] = 1,
        [GSO_VERTEX_SNORM8] = 1, [GSO_VERTEX_UNORM16] = 2, [GSO_VERTEX_SNORM16] = 2,
        [GSO_VERTEX_UINT8] = 1,  [GSO_VERTEX_INT8] = 1,    [GSO_VERTEX_UINT16] = 2,
        [GSO_VERTEX_INT16] = 2,  [GSO_VERTEX_UINT32] = 4,  [GSO_VERTEX_INT32] = 4,
    };
    return (unsigned)type <= GSO_VERTEX_INT32 ? sizes[type] : 0;
}

size_t gso_vertex_attribute_end(const gso_vertex_attribute *attribute)
{
    return attribute->offset +
           gso_vertex_type_size(attribute->type) * (size_t)attribute->components;
}

static void destroy_pipeline(gso_context *ctx, void *data)
{
    gso_pipeline_data *pipeline = data;
    for (int index = 0; index < GSO_MAX_VERTEX_ATTRIBUTES; index++) {
        gso_deallocate(&ctx->allocator, pipeline->desc.attributes[index].name);
    }
    gso_object_release(ctx, pipeline->program);
}

const gso_object_type gso_pipeline_type = {"pipeline", sizeof(gso_pipeline_data), destroy_pipeline};

static gso_result check_state(gso_context *ctx, const gso_pipeline_data *pipeline,
                              const gso_pipeline_desc *desc)
{
    const gso_blend_state *blend = &desc->blend;
    const gso_stencil_state *stencil = &desc->stencil;
    const unsigned last_factor = GSO_FACTOR_ONE_MINUS_DESTINATION_ALPHA;
    const struct {
        const char *name;
        unsigned value;
        unsigned last;
    } fields[] = {
        {"primitive", desc->primitive, GSO_PRIMITIVE_POINTS},
        {"cull", desc->cull, GSO_CULL_FRONT},
        {"depth_test", desc->depth_test, GSO_COMPARE_ALWAYS},
        {"stencil.compare", stencil->compare, GSO_COMPARE_ALWAYS},
        {"stencil.on_fail", stencil->on_fail, GSO_STENCIL_INVERT},
        {"stencil.on_depth_fail", stencil->on_depth_fail, GSO_STENCIL_INVERT},
        {"stencil.on_pass", stencil->on_pass, GSO_STENCIL_INVERT},
        {"blend.source_color", blend->source_color, last_factor},
        {"blend.destination_color", blend->destination_color, last_factor},
        {"blend.source_alpha", blend->source_alpha, last_factor},
        {"blend.destination_alpha", blend->destination_alpha, last_factor},
        {"blend.color_equation", blend->color_equation, GSO_EQUATION_MAX},
        {"blend.alpha_equation", blend->alpha_equation, GSO_EQUATION_MAX},
        {"masked_channels", desc->masked_channels, GSO_COLOR_ALL},
    };
    for (int index = 0; index < GSO_COUNT(fields); index++) {
        if (fields[index].value > fields[index].last) {
            return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                                   "%s is %u, which is out of range", fields[index].name,
                                   fields[index].value);
        }
    }
    if (desc->depth_clamp && !ctx->capabilities->depth_clamp) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_UNSUPPORTED,
                               "it needs the depth_clamp capability, which profile %s lacks here",
                               gso_profile_name(ctx->capabilities->profile));
    }
    return GSO_OK;
}

static gso_result take_attribute(gso_context *ctx, gso_pipeline_data *pipeline,
                                 const gso_pipeline_desc *desc, int index)
{
    const gso_vertex_attribute *attribute = &desc->attributes[index];
    const size_t size = gso_vertex_type_size(attribute->type);
    if (size == 0 || attribute->components < 1 || attribute->components > 4 ||
        (unsigned)attribute->buffer >= GSO_MAX_VERTEX_BUFFERS || attribute->offset % size != 0 ||
        attribute->offset > MAX_STRIDE) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "attribute \"%s\" needs a type, 1 to 4 components, a buffer below "
                               "%d, and an offset up to %d that is a multiple of its type's size",
                               attribute->name, GSO_MAX_VERTEX_BUFFERS, MAX_STRIDE);
    }
    gso_vertex_layout *layout = &pipeline->desc.layouts[attribute->buffer];
    if (desc->layouts[attribute->buffer].stride == 0) {
        layout->stride = gso_max_size(layout->stride, gso_vertex_attribute_end(attribute));
    }
    gso_vertex_attribute *kept = &pipeline->desc.attributes[index];
    *kept = *attribute;
    kept->name = gso_duplicate_string(&ctx->allocator, attribute->name);
    return gso_object_outcome(ctx, pipeline, kept->name ? GSO_OK : GSO_ERROR_OUT_OF_MEMORY);
}

static gso_result take_attributes(gso_context *ctx, gso_pipeline_data *pipeline,
                                  const gso_pipeline_desc *desc)
{
    int count = 0;
    for (; count < GSO_MAX_VERTEX_ATTRIBUTES && desc->attributes[count].name; count++) {
        GSO_TRY(take_attribute(ctx, pipeline, desc, count));
    }
    for (int index = 0; index < count; index++) {
        const gso_vertex_attribute *attribute = &desc->attributes[index];
        const size_t stride = pipeline->desc.layouts[attribute->buffer].stride;
        if (stride > MAX_STRIDE || stride % gso_vertex_type_size(attribute->type) != 0) {
            return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                                   "the stride of %zu must be at most %d, and a multiple of the "
                                   "size of \"%s\"'s type",
                                   stride, MAX_STRIDE, attribute->name);
        }
    }
    return GSO_OK;
}

/* Puts the input at its attribute's index in `inputs`. */
static gso_result match_attribute(gso_context *ctx, const gso_pipeline_data *pipeline,
                                  const gso_gl_input *input, const gso_gl_input **inputs)
{
    const char *name = input->description.name;
    const gso_vertex_attribute *attribute = pipeline->desc.attributes;
    const gso_vertex_attribute *end = attribute + GSO_MAX_VERTEX_ATTRIBUTES;
    while (attribute < end && (!attribute->name || strcmp(attribute->name, name) != 0)) {
        attribute++;
    }
    if (attribute == end) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "the vertex input \"%s\" has no attribute", name);
    }
    const gso_value_type type = input->description.type;
    const bool stored_unsigned = attribute->type == GSO_VERTEX_UINT8 ||
                                 attribute->type == GSO_VERTEX_UINT16 ||
                                 attribute->type == GSO_VERTEX_UINT32;
    const bool as_integer = type >= GSO_VALUE_INT;
    if (as_integer &&
        (attribute->type < GSO_VERTEX_UINT8 || stored_unsigned != (type >= GSO_VALUE_UINT))) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "the vertex input \"%s\" is %s, and needs plain integers of the "
                               "same signedness",
                               name, gso_value_type_name(type));
    }
    inputs[attribute - pipeline->desc.attributes] = input;
    return GSO_OK;
}

/* Adds a group for the attributes that the program reads from one vertex buffer, if it reads any.
 */
static void group_attributes(gso_pipeline_data *pipeline, const gso_gl_input *const *inputs,
                             int buffer)
{
    gso_gl_pipeline *gl = &pipeline->gl;
    const gso_vertex_layout *layout = &pipeline->desc.layouts[buffer];
    const int first = gl->group_count > 0 ? gl->groups[gl->group_count - 1].end : 0;
    gso_gl_attribute_group group = {first, first, (uint32_t)layout->stride, layout->per_instance};
    gso_vertex_need need = {.buffer = buffer};
    for (int index = 0; index < GSO_MAX_VERTEX_ATTRIBUTES; index++) {
        const gso_vertex_attribute *attribute = &pipeline->desc.attributes[index];
        const gso_gl_input *input = inputs[index];
        if (!input || attribute->buffer != buffer) {
            continue;
        }
        assert(input->location < GSO_MAX_VERTEX_ATTRIBUTES && layout->stride <= UINT8_MAX);
        need.alignment = gso_max_size(need.alignment, gso_vertex_type_size(attribute->type));
        need.extent = gso_max_size(need.extent, gso_vertex_attribute_end(attribute));
        gl->attribute_mask |= 1U << input->location;
        pipeline->used[group.end] = attribute;
        gl->attributes[group.end++] = (gso_gl_attribute){
            .format = {.type = (uint8_t)attribute->type,
                       .components = (uint8_t)attribute->components,
                       .as_integer = input->description.type >= GSO_VALUE_INT,
                       .stride = (uint8_t)layout->stride},
            .location = (uint32_t)input->location,
            .offset = (uint32_t)attribute->offset,
        };
    }
    if (group.end > first) {
        pipeline->needs[gl->group_count] = need;
        gl->groups[gl->group_count++] = group;
    }
}

gso_result gso_pipeline_update(gso_context *ctx, gso_pipeline_data *pipeline)
{
    gso_program_data *program = pipeline->program;
    GSO_TRY(gso_program_link(ctx, program));
    const gso_gl_input *inputs[GSO_MAX_VERTEX_ATTRIBUTES] = {0};
    for (size_t index = 0; index < program->build.gl.input_count; index++) {
        const gso_gl_input *input = &program->build.gl.inputs[index];
        if (input->description.kind == GSO_INPUT_ATTRIBUTE) {
            GSO_TRY(match_attribute(ctx, pipeline, input, inputs));
        }
    }
    pipeline->gl =
        (gso_gl_pipeline){.serial = ++ctx->last_pipeline_serial, .desc = &pipeline->desc};
    for (int buffer = 0; buffer < GSO_MAX_VERTEX_BUFFERS; buffer++) {
        group_attributes(pipeline, inputs, buffer);
    }
    pipeline->revision = program->revision;
    return GSO_OK;
}

static gso_result set_up(gso_context *ctx, gso_pipeline_data *pipeline,
                         const gso_pipeline_desc *desc)
{
    gso_program_data *program = gso_object_get(ctx, &gso_program_type.base, desc->program.id);
    if (!program) {
        return gso_context_failure(ctx);
    }
    if (gso_build_is_compute(&program->build)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "a compute program is dispatched, and has no pipeline");
    }
    GSO_TRY(check_state(ctx, pipeline, desc));
    pipeline->program = gso_object_retain(program);
    pipeline->desc = *desc;
    pipeline->desc.label = NULL;
    memset(pipeline->desc.attributes, 0, sizeof pipeline->desc.attributes);
    GSO_TRY(take_attributes(ctx, pipeline, desc));
    if (desc->internal && desc->layouts[0].per_instance) {
        GSO_TRY(gso_commands_make_room(ctx));
    }
    return program->build.linked ? gso_pipeline_update(ctx, pipeline) : GSO_OK;
}

gso_pipeline gso_pipeline_create(gso_context *ctx, const gso_pipeline_desc *desc)
{
    uint64_t id = 0;
    gso_pipeline_data *pipeline =
        GSO_OBJECT_FROM_DESC(ctx, &gso_pipeline_type, desc, desc->internal, &id);
    return (gso_pipeline){pipeline ? gso_object_keep_if(ctx, id, set_up(ctx, pipeline, desc)) : 0};
}

gso_result gso_pipeline_destroy(gso_context *ctx, gso_pipeline pipeline)
{
    return gso_object_destroy(ctx, &gso_pipeline_type, pipeline.id);
}
