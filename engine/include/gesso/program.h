/* Programs: GLSL, written once for every profile. docs/shaders.md describes the dialect. */
#ifndef GESSO_PROGRAM_H
#define GESSO_PROGRAM_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_program {
    uint64_t id;
} gso_program;

typedef enum gso_stage {
    GSO_STAGE_VERTEX = 0,
    GSO_STAGE_FRAGMENT = 1,
    GSO_STAGE_COMPUTE = 2
} gso_stage;

/* GLSL without a #version line. Give `code`, `path`, or both.
 *
 * `#include "name"` finds a named include of the program, or else a file beside the including
 * one. `#include <gesso/name>` finds a built-in. Each is compiled once, however often included. */
typedef struct gso_shader_source {
    const char *code; /* the text; NULL reads it from `path` */
    const char *path; /* names the text in errors, and is where its includes are looked for */
} gso_shader_source;

/* Text that `#include "name"` finds. */
typedef struct gso_shader_include {
    const char *name;
    gso_shader_source source;
} gso_shader_include;

typedef struct gso_define {
    const char *name;  /* an identifier */
    const char *value; /* one line. Default: "1" */
} gso_define;

/* Give `compute`, or `fragment` with or without `vertex`. */
typedef struct gso_program_desc {
    /* Default: three vertices that cover the target and pass on `vec2 gso_uv`, which runs from
     * (0, 0) at the top left to (1, 1). */
    gso_shader_source vertex;
    gso_shader_source fragment;
    gso_shader_source compute;
    const gso_define *defines;
    int define_count;
    const gso_shader_include *includes;
    int include_count;
    /* Returns while the driver compiles. Errors then come from gso_program_wait() or first use. */
    bool asynchronous;
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_program_desc;

/* Compiles and links. An error's message gives each fault as `file:line: cause`. */
GSO_API gso_program gso_program_create(gso_context *ctx, const gso_program_desc *desc);

/* Makes the handle stale at once. Pipelines made from the program keep working. */
GSO_API gso_result gso_program_destroy(gso_context *ctx, gso_program program);

/* Whether gso_program_wait() would return at once. True where the driver cannot tell. */
GSO_API bool gso_program_is_ready(gso_context *ctx, gso_program program);

/* Finishes an asynchronous compile, and returns how it went. */
GSO_API gso_result gso_program_wait(gso_context *ctx, gso_program program);

/* Reads the files of every program again, and recompiles those that changed. A program that no
 * longer compiles stays as it was, and its error is returned once. `reloaded` may be NULL. */
GSO_API gso_result gso_programs_reload(gso_context *ctx, int *reloaded);

typedef enum gso_value_type {
    GSO_VALUE_NONE = 0,
    GSO_VALUE_FLOAT = 1,
    GSO_VALUE_VEC2 = 2,
    GSO_VALUE_VEC3 = 3,
    GSO_VALUE_VEC4 = 4,
    GSO_VALUE_INT = 5, /* integers of either sign also set `bool` and its vectors */
    GSO_VALUE_IVEC2 = 6,
    GSO_VALUE_IVEC3 = 7,
    GSO_VALUE_IVEC4 = 8,
    GSO_VALUE_UINT = 9,
    GSO_VALUE_UVEC2 = 10,
    GSO_VALUE_UVEC3 = 11,
    GSO_VALUE_UVEC4 = 12,
    GSO_VALUE_MAT2 = 13,
    GSO_VALUE_MAT3 = 14,
    GSO_VALUE_MAT4 = 15
} gso_value_type;

/* The GLSL name, such as "vec3", and the packed size in bytes. */
GSO_API const char *gso_value_type_name(gso_value_type type);
GSO_API size_t gso_value_type_size(gso_value_type type);

typedef enum gso_input_kind {
    GSO_INPUT_VALUE = 0, /* a uniform outside any block */
    GSO_INPUT_TEXTURE = 1,
    GSO_INPUT_IMAGE = 2,
    GSO_INPUT_UNIFORM_BLOCK = 3,
    GSO_INPUT_STORAGE_BLOCK = 4,
    GSO_INPUT_BLOCK_MEMBER = 5, /* of a uniform block; it is set through its block */
    GSO_INPUT_ATTRIBUTE = 6
} gso_input_kind;

/* Something a program uses. The compiler drops whatever does not affect its output. */
typedef struct gso_program_input {
    const char *name; /* without "[0]"; valid until the program is reloaded or destroyed */
    gso_input_kind kind;
    gso_value_type type; /* of values, members and attributes */
    int count;           /* array elements, or 1 */
    size_t size;         /* of a block */
    const char *block;   /* the rest describe a member */
    size_t offset;
    size_t array_stride;
    size_t matrix_stride;
    uint64_t reserved[4];
} gso_program_input;

typedef struct gso_program_info {
    bool is_compute;
    int group_size[3];
    int input_count;
    uint32_t revision; /* rises when the program is reloaded */
    const char *label;
    uint64_t reserved[7];
    bool may_discard; /* its fragment shader, with what that includes, has the word `discard` */
    bool reserved_flags[7];
} gso_program_info;

GSO_API gso_result gso_program_get_info(gso_context *ctx, gso_program program,
                                        gso_program_info *info);
GSO_API gso_result gso_program_get_input(gso_context *ctx, gso_program program, int index,
                                         gso_program_input *input);

/* As gso_program_get_input(), by name. False, with no error set, if the program does not use it. */
GSO_API bool gso_program_find_input(gso_context *ctx, gso_program program, const char *name,
                                    gso_program_input *input);

/* A stage as the driver got it: with its includes, and without comments. "" for a stage that it
 * lacks, and NULL on failure. Valid until the program is reloaded or destroyed. */
GSO_API const char *gso_program_source(gso_context *ctx, gso_program program, gso_stage stage);

typedef struct gso_source_location {
    const char *file; /* valid until the program is reloaded or destroyed */
    int line;
} gso_source_location;

/* Where a value of `__LINE__`, as a stage saw it, is in the files that were written. */
GSO_API gso_result gso_program_locate(gso_context *ctx, gso_program program, gso_stage stage,
                                      int line, gso_source_location *location);

GSO_END_DECLARATIONS

#endif
