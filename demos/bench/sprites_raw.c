/* Sprites in hand-written GL: 24 bytes each in a persistently mapped buffer, drawn as instances in
 * a few parts so that the GPU starts early. Several textures are the layers of one array. */
#include "sprites.h"

#include <glad/gl.h>

enum {
    SPRITES_IN_DRAW = 8192
};

typedef struct instance {
    gso_vec2 center;
    float rotation;
    float side;
    uint8_t tint[4];
    float layer;
} instance;

/* A frame ends with glFinish(), so the buffer needs no fence. */
struct raw_sprites {
    instance *instances;
};

static const char vertex_shader[] =
    "#version 450 core\n"
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec4 color;\n"
    "layout(location = 2) in float layer;\n"
    "out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "flat out float slice;\n"
    "void main() {\n"
    "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    tint = vec4(color.rgb * color.a, color.a);\n"
    "    slice = layer;\n"
    "    vec2 axis = vec2(cos(place.z), sin(place.z)) * place.w;\n"
    "    vec2 position = place.xy + mat2(axis, -axis.y, axis.x) * (uv - 0.5);\n"
    "    gl_Position = vec4(position / vec2(960.0, 540.0) - 1.0, 0.0, 1.0);\n"
    "}\n";

static const char single_shader[] = "#version 450 core\n"
                                    "uniform sampler2D picture;\n"
                                    "in vec2 uv;\n"
                                    "flat in vec4 tint;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = texture(picture, uv) * tint; }\n";

static const char array_shader[] =
    "#version 450 core\n"
    "uniform sampler2DArray pictures;\n"
    "in vec2 uv;\n"
    "flat in vec4 tint;\n"
    "flat in float slice;\n"
    "out vec4 color;\n"
    "void main() { color = texture(pictures, vec3(uv, slice)) * tint; }\n";

static void create_texture(const sprite_swarm *swarm)
{
    const GLenum target = swarm->texture_count > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (swarm->texture_count > 1) {
        glTexImage3D(target, 0, GL_RGBA8, SPRITE_SIDE, SPRITE_SIDE, swarm->texture_count, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, swarm->texels);
    } else {
        glTexImage2D(target, 0, GL_RGBA8, SPRITE_SIDE, SPRITE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     swarm->texels);
    }
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void create_framebuffer(void)
{
    GLuint color;
    GLuint framebuffer;
    glCreateTextures(GL_TEXTURE_2D, 1, &color);
    glTextureStorage2D(color, 1, GL_RGBA8, SPRITES_WIDTH, SPRITES_HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, color, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SPRITES_WIDTH, SPRITES_HEIGHT);
    glClearColor(0.0f, 0.0f, 0.0f, 1.0f);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static instance *create_instances(size_t count)
{
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLsizeiptr size = (GLsizeiptr)(count * sizeof(instance));
    GLuint buffer;
    GLuint array;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, size, NULL, access);
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindVertexBuffer(0, buffer, 0, sizeof(instance));
    glVertexBindingDivisor(0, 1);
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, offsetof(instance, center));
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(instance, tint));
    glVertexAttribFormat(2, 1, GL_FLOAT, GL_FALSE, offsetof(instance, layer));
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }
    return glMapNamedBufferRange(buffer, 0, size, access);
}

raw_sprites *raw_sprites_create(bench *run, const sprite_swarm *swarm)
{
    raw_sprites *raw = bench_allocate(run, 1, sizeof *raw);
    const char *fragment_shader = swarm->texture_count > 1 ? array_shader : single_shader;
    const GLuint program = bench_raw_program(run, vertex_shader, fragment_shader, NULL);
    if (!raw || !program) {
        return NULL;
    }
    glUseProgram(program);
    create_texture(swarm);
    create_framebuffer();
    raw->instances = create_instances(swarm->count);
    return raw->instances || bench_fail(run, "the baseline's buffer cannot be mapped") ? raw : NULL;
}

static uint8_t to_byte(float level)
{
    return (uint8_t)(level * 255.0f + 0.5f);
}

void raw_sprites_draw(raw_sprites *raw, const sprite_swarm *swarm)
{
    const size_t texture_mask = (size_t)swarm->texture_count - 1;
    glClear(GL_COLOR_BUFFER_BIT);
    for (size_t first = 0; first < swarm->count; first += SPRITES_IN_DRAW) {
        const size_t end =
            first + SPRITES_IN_DRAW < swarm->count ? first + SPRITES_IN_DRAW : swarm->count;
        for (size_t index = first; index < end; index++) {
            const moving_sprite *sprite = &swarm->sprites[index];
            const gso_color tint = sprite->tint;
            raw->instances[index] =
                (instance){sprite->center,
                           sprite->rotation,
                           SPRITE_SIDE,
                           {to_byte(tint.r), to_byte(tint.g), to_byte(tint.b), to_byte(tint.a)},
                           (float)(int)(index & texture_mask)};
        }
        glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(end - first),
                                          (GLuint)first);
        glFlush();
    }
}

void raw_sprites_read(uint8_t *pixels)
{
    glReadPixels(0, 0, SPRITES_WIDTH, SPRITES_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
