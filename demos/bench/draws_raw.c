/* The draws case's baseline: all state is set once, and a call changes only what differs. */
#include "draws.h"

#include <glad/gl.h>

#include <stdio.h>
#include <string.h>

static GLuint create_buffer(const void *data, size_t size, GLbitfield flags)
{
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)size, data, flags);
    return buffer;
}

static void bind_geometry(const draws_work *work)
{
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (GLuint location = 0; location < 2 * DRAWS_BUFFER_ATTRIBUTES; location++) {
        glEnableVertexAttribArray(location);
        glVertexAttribBinding(location, location / DRAWS_BUFFER_ATTRIBUTES);
        glVertexAttribFormat(location, 4, GL_FLOAT, GL_FALSE,
                             location % DRAWS_BUFFER_ATTRIBUTES * (GLuint)sizeof(gso_vec4));
    }
    const GLsizei stride = sizeof(draws_element);
    glBindVertexBuffer(0, create_buffer(work->vertices, sizeof work->vertices, 0), 0, stride);
    glBindVertexBuffer(1, create_buffer(work->instances, sizeof work->instances, 0), 0, stride);
    glVertexBindingDivisor(1, 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, create_buffer(work->indices, sizeof work->indices, 0));
}

static void bind_materials(const draws_work *work, GLuint program, draws_raw *raw)
{
    static const char *const blocks[] = {"material", "frame", "lights"};
    static const char *const textures[DRAWS_TEXTURE_UNITS] = {"base_color_map", "normal_map",
                                                              "roughness_map",  "shadow_atlas",
                                                              "light_table",    "environment"};
    glCreateTextures(GL_TEXTURE_2D, DRAWS_MATERIALS, raw->textures);
    for (int index = 0; index < DRAWS_MATERIALS; index++) {
        glTextureStorage2D(raw->textures[index], 1, GL_RGBA8, 1, 1);
        glTextureSubImage2D(raw->textures[index], 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            work->texels[index]);
    }
    for (int unit = 0; unit < GSO_COUNT(textures); unit++) {
        glUniform1i(glGetUniformLocation(program, textures[unit]), unit);
        glBindTextureUnit((GLuint)unit, raw->textures[0]);
    }
    raw->blocks = create_buffer(work->blocks, sizeof work->blocks, 0);
    for (GLuint index = 0; index < (GLuint)GSO_COUNT(blocks); index++) {
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, blocks[index]), index);
        glBindBufferRange(GL_UNIFORM_BUFFER, index, raw->blocks, 0, sizeof(draws_block));
    }
    glUniform1f(glGetUniformLocation(program, "exposure"), 1.0f);
}

static void bind_target(void)
{
    GLuint storage = 0;
    GLuint framebuffer = 0;
    glCreateRenderbuffers(1, &storage);
    glNamedRenderbufferStorage(storage, GL_RGBA8, DRAWS_SIDE, DRAWS_SIDE);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, DRAWS_SIDE, DRAWS_SIDE);
}

bool draws_raw_create(bench *run, const draws_work *work, size_t max_commands,
                      const char *const shaders[2], draws_raw *raw)
{
    char sources[2][2048];
    for (int stage = 0; stage < 2; stage++) {
        snprintf(sources[stage], sizeof sources[stage], "#version 450 core\n%s", shaders[stage]);
    }
    const GLuint program = bench_raw_program(run, sources[0], sources[1], NULL);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    bind_geometry(work);
    bind_materials(work, program, raw);
    bind_target();
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const size_t size = max_commands * sizeof(gso_draw_command);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, create_buffer(NULL, size, access));
    raw->mapped_commands = glMapBufferRange(GL_DRAW_INDIRECT_BUFFER, 0, (GLsizeiptr)size, access);
    return raw->mapped_commands || bench_fail(run, "the baseline cannot map its commands");
}

/* The harness waits for the GPU after each frame, so the commands need no fence. */
void draws_raw_draw(const draws_work *work, const draws_raw *raw)
{
    glClear(GL_COLOR_BUFFER_BIT);
    size_t first = 0;
    for (size_t call = 0; call < work->call_count; call++) {
        const size_t material = call % DRAWS_MATERIALS;
        const gso_draw_command *commands = &work->commands[first];
        const int count = work->command_counts[call];
        glBindTextureUnit(0, raw->textures[material]);
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, raw->blocks,
                          (GLintptr)(material * sizeof(draws_block)), sizeof(draws_block));
        if (count == 1) {
            glDrawElements(GL_TRIANGLES, (GLsizei)commands->count, GL_UNSIGNED_INT,
                           (const void *)(uintptr_t)(commands->first * sizeof(uint32_t)));
        } else {
            memcpy(raw->mapped_commands + first, commands, (size_t)count * sizeof *commands);
            glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                        (const void *)(uintptr_t)(first * sizeof *commands), count,
                                        0);
        }
        first += (size_t)count;
    }
}

void draws_raw_read(uint8_t *pixels)
{
    glReadPixels(0, 0, DRAWS_SIDE, DRAWS_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
