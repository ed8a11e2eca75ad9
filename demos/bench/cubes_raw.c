/* The scene cases' baseline: one instanced draw, which reads the application's transforms as they
 * are, so that the CPU does nothing but upload them, after composing those of a hierarchy. */
#include "cubes.h"

#include <glad/gl.h>

enum {
    FACES = 6,
    FACE_CORNERS = 4,
    FACE_INDICES = 6
};

enum {
    VERTEX_BINDING,
    TRANSFORM_BINDING,
    COLOR_BINDING
};

typedef struct cube_vertex {
    float position[3];
    float normal[3];
} cube_vertex;

/* Clip y is negated, so that the picture is read back top row first. */
static const char vertex_shader[] =
    "#version 450 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec3 translation;\n"
    "layout(location = 3) in vec4 rotation;\n"
    "layout(location = 4) in vec3 scale;\n"
    "layout(location = 5) in uint color_index;\n"
    "layout(location = 0) uniform vec3 lens;\n"
    "layout(location = 3) uniform vec4 palette[16];\n"
    "out vec3 world_normal;\n"
    "flat out vec3 color;\n"
    "vec3 turn(vec3 v) {\n"
    "    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);\n"
    "}\n"
    "void main() {\n"
    "    vec3 world = turn(position * scale) + translation;\n"
    "    float depth = lens.z - world.z;\n"
    "    gl_Position = vec4(world.xy * lens.xy, depth - lens.z, depth);\n"
    "    world_normal = turn(normal);\n"
    "    color = palette[color_index].rgb;\n"
    "}\n";

static const char fragment_shader[] =
    "#version 450 core\n"
    "layout(location = 1) uniform vec3 to_light;\n"
    "layout(location = 2) uniform float ambient;\n"
    "in vec3 world_normal;\n"
    "flat in vec3 color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec3 light = color * (ambient + max(dot(normalize(world_normal), to_light), 0.0));\n"
    "    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;\n"
    "    result = vec4(mix(curve, light * 12.92, lessThanEqual(light, vec3(0.0031308))), 1.0);\n"
    "}\n";

static GLuint create_buffer(const void *data, size_t size)
{
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

static void bind_cube(void)
{
    static const int order[FACE_INDICES] = {0, 1, 2, 2, 1, 3};
    cube_vertex vertices[FACES * FACE_CORNERS] = {0};
    uint16_t indices[FACES * FACE_INDICES];
    for (int i = 0; i < GSO_COUNT(vertices); i++) {
        const int axis = i / FACE_CORNERS / 2;
        const float side = i / FACE_CORNERS % 2 ? -1.0f : 1.0f;
        vertices[i].normal[axis] = side;
        vertices[i].position[axis] = 0.5f * side;
        vertices[i].position[(axis + 1) % 3] = side * (i & 1 ? 0.5f : -0.5f);
        vertices[i].position[(axis + 2) % 3] = i & 2 ? 0.5f : -0.5f;
    }
    for (int i = 0; i < GSO_COUNT(indices); i++) {
        indices[i] = (uint16_t)(i / FACE_INDICES * FACE_CORNERS + order[i % FACE_INDICES]);
    }
    glBindVertexBuffer(VERTEX_BINDING, create_buffer(vertices, sizeof vertices), 0,
                       sizeof *vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, create_buffer(indices, sizeof indices));
}

static void bind_inputs(const cubes *field, cubes_raw *raw)
{
    static const struct {
        GLuint binding;
        GLint components;
        GLuint offset;
    } inputs[] = {
        {VERTEX_BINDING, 3, offsetof(cube_vertex, position)},
        {VERTEX_BINDING, 3, offsetof(cube_vertex, normal)},
        {TRANSFORM_BINDING, 3, offsetof(gso_transform, position)},
        {TRANSFORM_BINDING, 4, offsetof(gso_transform, rotation)},
        {TRANSFORM_BINDING, 3, offsetof(gso_transform, scale)},
        {COLOR_BINDING, 1, 0},
    };
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (GLuint i = 0; i < (GLuint)GSO_COUNT(inputs); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribBinding(i, inputs[i].binding);
        if (inputs[i].binding == COLOR_BINDING) {
            glVertexAttribIFormat(i, 1, GL_UNSIGNED_INT, 0);
        } else {
            glVertexAttribFormat(i, inputs[i].components, GL_FLOAT, GL_FALSE, inputs[i].offset);
        }
    }
    bind_cube();
    raw->transforms = create_buffer(field->transforms, field->count * sizeof *field->transforms);
    glBindVertexBuffer(TRANSFORM_BINDING, raw->transforms, 0, sizeof *field->transforms);
    glBindVertexBuffer(COLOR_BINDING,
                       create_buffer(field->colors, field->count * sizeof *field->colors), 0,
                       sizeof *field->colors);
    glVertexBindingDivisor(TRANSFORM_BINDING, 1);
    glVertexBindingDivisor(COLOR_BINDING, 1);
}

static void bind_target(void)
{
    GLuint storage[2];
    GLuint framebuffer = 0;
    glCreateRenderbuffers(2, storage);
    glNamedRenderbufferStorage(storage[0], GL_RGBA8, CUBES_WIDTH, CUBES_HEIGHT);
    glNamedRenderbufferStorage(storage[1], GL_DEPTH_COMPONENT24, CUBES_WIDTH, CUBES_HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage[0]);
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, storage[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, CUBES_WIDTH, CUBES_HEIGHT);
}

bool cubes_raw_create(bench *run, const cubes *field, cubes_raw *raw)
{
    const GLuint program = bench_raw_program(run, vertex_shader, fragment_shader, NULL);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    glUniform3f(0, CUBES_HEIGHT / (CUBES_SLOPE * CUBES_WIDTH), -1.0f / CUBES_SLOPE,
                field->distance);
    glUniform3f(1, field->to_light.x, field->to_light.y, field->to_light.z);
    glUniform1f(2, CUBES_AMBIENT);
    glUniform4fv(3, CUBES_COLOR_COUNT, &field->palette[0].r);
    bind_inputs(field, raw);
    bind_target();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    return true;
}

static gso_vec3 cross(gso_quat turn, gso_vec3 vector)
{
    return (gso_vec3){turn.y * vector.z - turn.z * vector.y, turn.z * vector.x - turn.x * vector.z,
                      turn.x * vector.y - turn.y * vector.x};
}

/* Scales are the same on every axis, so the product needs no matrix. */
static gso_transform compose(const gso_transform *parent, const gso_transform *local)
{
    const gso_quat outer = parent->rotation;
    const gso_quat inner = local->rotation;
    const float scale = parent->scale.x;
    const gso_vec3 offset = local->position;
    const gso_vec3 once = cross(outer, offset);
    const gso_vec3 twice = cross(outer, once);
    const gso_vec3 axis = cross(outer, (gso_vec3){inner.x, inner.y, inner.z});
    return (gso_transform){
        {parent->position.x + scale * (offset.x + 2.0f * (outer.w * once.x + twice.x)),
         parent->position.y + scale * (offset.y + 2.0f * (outer.w * once.y + twice.y)),
         parent->position.z + scale * (offset.z + 2.0f * (outer.w * once.z + twice.z))},
        {outer.w * inner.x + inner.w * outer.x + axis.x,
         outer.w * inner.y + inner.w * outer.y + axis.y,
         outer.w * inner.z + inner.w * outer.z + axis.z,
         outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z},
        {scale * local->scale.x, scale * local->scale.x, scale * local->scale.x}};
}

static const gso_transform *world_transforms(const cubes *field)
{
    if (!field->parents) {
        return field->transforms;
    }
    for (size_t i = 0; i < field->count; i++) {
        const int parent = field->parents[i];
        field->world[i] = parent < 0 ? field->transforms[i]
                                     : compose(&field->world[parent], &field->transforms[i]);
    }
    return field->world;
}

void cubes_raw_draw(const cubes *field, const cubes_raw *raw, bool moved)
{
    if (moved) {
        glNamedBufferSubData(raw->transforms, 0,
                             (GLsizeiptr)(field->count * sizeof *field->transforms),
                             world_transforms(field));
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElementsInstanced(GL_TRIANGLES, FACES * FACE_INDICES, GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)field->count);
}

void cubes_raw_read(uint8_t *pixels)
{
    glReadPixels(0, 0, CUBES_WIDTH, CUBES_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
