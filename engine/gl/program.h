/* Compiling, linking and reflecting GLSL programs. */
#ifndef GESSO_GL_PROGRAM_H
#define GESSO_GL_PROGRAM_H

#include "base/text.h"
#include "gl/device.h"

#include <gesso/program.h>
#include <gesso/texture.h>

enum {
    GSO_STAGE_COUNT = 3
};

typedef struct gso_gl_input {
    gso_program_input description; /* owns its name */
    int location;                  /* of a value or attribute */
    int binding;                   /* the first unit of a texture or image, or a block's index */
    bool is_boolean;
    gso_texture_kind texture_kind; /* the rest describe a sampler or image */
    gso_channel_type channel_type; /* FLOAT, INT, UINT, or DEPTH for a shadow sampler */
} gso_gl_input;

typedef struct gso_gl_program {
    uint32_t name;
    uint32_t shaders[GSO_STAGE_COUNT]; /* until linking is finished */
    gso_gl_input *inputs;
    size_t input_count;
    size_t input_capacity;
    int group_size[3];
    int convention_location;
    float convention[3]; /* the last value of gso_target_convention */
} gso_gl_program;

/* The version line, extensions and feature macros for one stage; then, after any further #extension
 * lines, the default precisions. */
void gso_gl_write_shader_header(const gso_gl *gl, gso_stage stage, gso_text *text);
void gso_gl_write_precisions(const gso_gl *gl, gso_text *text);

/* Asks the driver to compile in the background, if it can. */
void gso_gl_start_compiler_threads(gso_gl *gl);

/* Hands the stages that are not NULL to the driver, without waiting for it. */
gso_result gso_gl_program_start(gso_gl *gl, gso_gl_program *program,
                                const char *const sources[GSO_STAGE_COUNT], const char *label);
bool gso_gl_program_is_ready(gso_gl *gl, const gso_gl_program *program);

/* Waits. On failure, gives the driver's log and the stage it is about, or -1 for linking. */
bool gso_gl_program_finish(gso_gl *gl, gso_gl_program *program, gso_text *log, int *stage);

/* Lists a linked program's inputs, and gives each texture and uniform block a binding. */
gso_result gso_gl_program_reflect(gso_gl *gl, gso_gl_program *program, bool is_compute,
                                  gso_error *error);

/* A linked program as the driver's own bytes, and back. Either may simply fail. */
bool gso_gl_program_save(gso_gl *gl, const gso_gl_program *program, gso_text *binary,
                         uint32_t *format);
bool gso_gl_program_load(gso_gl *gl, gso_gl_program *program, const void *binary, size_t size,
                         uint32_t format, const char *label);

/* Frees the inputs too, and zeroes the struct. */
void gso_gl_program_delete(gso_gl *gl, gso_gl_program *program);

#endif
