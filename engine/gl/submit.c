/* Vertex attributes and GL's draw calls. Where the driver has no base vertex or base instance, the
 * attribute pointers move instead. */
#include "gl/internal.h"

#include <string.h>

/* How many elements the pointers are moved by. */
typedef struct shift {
    uint32_t vertices;
    uint32_t instances;
} shift;

typedef struct submission {
    const gso_gl_draw_call *call;
    GLenum mode;
    GLenum index_type;
    size_t index_size;
    bool shifts_vertices;
    bool shifts_instances;
} submission;

static bool is_same_place(gso_gl_buffer_place first, gso_gl_buffer_place second)
{
    return first.buffer == second.buffer && first.offset == second.offset;
}

static void point_attribute(gso_gl *gl, const gso_gl_attribute *attribute,
                            gso_gl_buffer_place place)
{
    static const struct {
        GLenum name;
        GLboolean normalized;
    } types[] = {
        [GSO_VERTEX_FLOAT] = {GL_FLOAT, false},
        [GSO_VERTEX_HALF] = {GL_HALF_FLOAT, false},
        [GSO_VERTEX_UNORM8] = {GL_UNSIGNED_BYTE, true},
        [GSO_VERTEX_SNORM8] = {GL_BYTE, true},
        [GSO_VERTEX_UNORM16] = {GL_UNSIGNED_SHORT, true},
        [GSO_VERTEX_SNORM16] = {GL_SHORT, true},
        [GSO_VERTEX_UINT8] = {GL_UNSIGNED_BYTE, false},
        [GSO_VERTEX_INT8] = {GL_BYTE, false},
        [GSO_VERTEX_UINT16] = {GL_UNSIGNED_SHORT, false},
        [GSO_VERTEX_INT16] = {GL_SHORT, false},
        [GSO_VERTEX_UINT32] = {GL_UNSIGNED_INT, false},
        [GSO_VERTEX_INT32] = {GL_INT, false},
    };
    const gso_gl_attribute_format format = attribute->format;
    gso_gl_attribute_pointer *known = &gl->state.known.attributes[attribute->location];
    place.offset += attribute->offset;
    if (is_same_place(known->place, place) && memcmp(&known->format, &format, sizeof format) == 0) {
        return;
    }
    known->place = place;
    known->format = format;
    gl->desc.stats->state_changes++;
    if (gl->state.known.bindings.buffers[GSO_SLOT_ARRAY] != place.buffer) {
        gso_gl_bind_buffer(gl, GSO_SLOT_ARRAY, place.buffer);
    }
    const GLenum type = types[format.type].name;
    const void *offset = gso_gl_offset((size_t)place.offset);
    if (format.as_integer) {
        gl->api.VertexAttribIPointer(attribute->location, format.components, type, format.stride,
                                     offset);
    } else {
        gl->api.VertexAttribPointer(attribute->location, format.components, type,
                                    types[format.type].normalized, format.stride, offset);
    }
}

/* Sets all that a pipeline's attributes need but their pointers. */
static void enable_attributes(gso_gl *gl, const gso_gl_pipeline *pipeline)
{
    const uint32_t toggled = gl->state.enabled_attributes ^ pipeline->attribute_mask;
    gl->state.enabled_attributes = pipeline->attribute_mask;
    for (GLuint location = 0; toggled >> location != 0; location++) {
        if (toggled >> location & 1) {
            const bool used = pipeline->attribute_mask >> location & 1;
            (used ? gl->api.EnableVertexAttribArray : gl->api.DisableVertexAttribArray)(location);
        }
    }
    for (int index = 0; index < pipeline->group_count; index++) {
        const gso_gl_attribute_group *group = &pipeline->groups[index];
        for (int at = group->first; at < group->end; at++) {
            const GLuint location = pipeline->attributes[at].location;
            if (gl->state.known.attributes[location].divisor != group->per_instance) {
                gl->state.known.attributes[location].divisor = group->per_instance;
                gl->api.VertexAttribDivisor(location, group->per_instance);
            }
        }
        gl->state.known.vertices[index].buffer = 0;
    }
    gl->state.known.attributes_serial = pipeline->serial;
}

/* Going `backwards` in every other draw starts with the buffer that is still bound. */
static void point_attributes(gso_gl *gl, const gso_gl_draw_call *call, shift by, bool backwards)
{
    const gso_gl_pipeline *pipeline = call->pipeline;
    for (int step = 0; step < pipeline->group_count; step++) {
        const int index = backwards ? pipeline->group_count - 1 - step : step;
        const gso_gl_attribute_group *group = &pipeline->groups[index];
        gso_gl_buffer_place place = call->vertices[index];
        place.offset +=
            (uint64_t)(group->per_instance ? by.instances : by.vertices) * group->stride;
        if (is_same_place(gl->state.known.vertices[index], place)) {
            continue;
        }
        gl->state.known.vertices[index] = place;
        for (int at = group->first; at < group->end; at++) {
            point_attribute(gl, &pipeline->attributes[at], place);
        }
    }
}

static void draw_arrays(gso_gl *gl, const submission *job, const gso_draw_command *command)
{
    const GLint first = (GLint)command->first + command->base_vertex;
    const GLsizei count = (GLsizei)command->count;
    const GLsizei instances = (GLsizei)command->instance_count;
    if (command->base_instance != 0 && !job->shifts_instances) {
        gl->api.DrawArraysInstancedBaseInstance(job->mode, first, count, instances,
                                                command->base_instance);
    } else {
        gl->api.DrawArraysInstanced(job->mode, first, count, instances);
    }
}

static void draw_elements(gso_gl *gl, const submission *job, const gso_draw_command *command)
{
    const void *indices =
        gso_gl_offset((size_t)job->call->indices.offset + command->first * job->index_size);
    const GLsizei count = (GLsizei)command->count;
    const GLsizei instances = (GLsizei)command->instance_count;
    const GLint base_vertex = job->shifts_vertices ? 0 : command->base_vertex;
    if (command->base_instance != 0 && !job->shifts_instances) {
        gl->api.DrawElementsInstancedBaseVertexBaseInstance(job->mode, count, job->index_type,
                                                            indices, instances, base_vertex,
                                                            command->base_instance);
    } else if (base_vertex != 0) {
        gl->api.DrawElementsInstancedBaseVertex(job->mode, count, job->index_type, indices,
                                                instances, base_vertex);
    } else {
        gl->api.DrawElementsInstanced(job->mode, count, job->index_type, indices, instances);
    }
}

static int draw_each(gso_gl *gl, const submission *job)
{
    const gso_gl_draw_call *call = job->call;
    shift current = {0};
    int draws = 0;
    for (int index = 0; index < call->command_count; index++) {
        const gso_draw_command *command = &call->commands[index];
        if (command->count == 0 || command->instance_count == 0) {
            continue;
        }
        assert(!job->shifts_vertices || command->base_vertex >= 0);
        const shift wanted = {job->shifts_vertices ? (uint32_t)command->base_vertex : 0,
                              job->shifts_instances ? command->base_instance : 0};
        if (draws == 0 || wanted.vertices != current.vertices ||
            wanted.instances != current.instances) {
            point_attributes(gl, call, wanted, draws % 2 != 0);
        }
        current = wanted;
        if (call->indices.buffer != 0) {
            draw_elements(gl, job, command);
        } else {
            draw_arrays(gl, job, command);
        }
        draws++;
    }
    return draws;
}

static int draw_indirect(gso_gl *gl, const submission *job)
{
    const gso_gl_draw_call *call = job->call;
    const bool indexed = call->indices.buffer != 0;
    assert(gl->capabilities.indirect && call->indirect.buffer != 0);
    point_attributes(gl, call, (shift){0}, false);
    gso_gl_bind_buffer(gl, GSO_SLOT_DRAW_INDIRECT, call->indirect.buffer);
    if (call->command_count > 1 && gl->capabilities.multi_draw) {
        const void *commands = gso_gl_offset((size_t)call->indirect.offset);
        if (indexed) {
            gl->api.MultiDrawElementsIndirect(job->mode, job->index_type, commands,
                                              call->command_count, 0);
        } else {
            gl->api.MultiDrawArraysIndirect(job->mode, commands, call->command_count, 0);
        }
        return 1;
    }
    const size_t stride = indexed ? sizeof(gso_draw_command) : sizeof(gso_gl_array_command);
    for (size_t index = 0; index < (size_t)call->command_count; index++) {
        const void *command = gso_gl_offset((size_t)call->indirect.offset + index * stride);
        if (indexed) {
            gl->api.DrawElementsIndirect(job->mode, job->index_type, command);
        } else {
            gl->api.DrawArraysIndirect(job->mode, command);
        }
    }
    return call->command_count;
}

int gso_gl_submit(gso_gl *gl, const gso_gl_draw_call *call)
{
    static const GLenum modes[] = {
        [GSO_PRIMITIVE_TRIANGLES] = GL_TRIANGLES,
        [GSO_PRIMITIVE_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
        [GSO_PRIMITIVE_TRIANGLE_FAN] = GL_TRIANGLE_FAN,
        [GSO_PRIMITIVE_LINES] = GL_LINES,
        [GSO_PRIMITIVE_LINE_STRIP] = GL_LINE_STRIP,
        [GSO_PRIMITIVE_LINE_LOOP] = GL_LINE_LOOP,
        [GSO_PRIMITIVE_POINTS] = GL_POINTS,
    };
    const bool short_indices = call->index_type == GSO_INDEX_UINT16;
    const submission job = {
        .call = call,
        .mode = modes[call->pipeline->desc->primitive],
        .index_type = short_indices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
        .index_size = short_indices ? 2 : 4,
        .shifts_vertices = call->indices.buffer != 0 && !gl->capabilities.base_vertex,
        .shifts_instances = !gl->capabilities.base_instance,
    };
    if (call->indices.buffer != 0) {
        gso_gl_bind_index_buffer(gl, call->indices.buffer);
    }
    if (gl->state.known.attributes_serial != call->pipeline->serial) {
        enable_attributes(gl, call->pipeline);
    }
    return call->commands ? draw_each(gl, &job) : draw_indirect(gl, &job);
}
