/* A job is the work of one public call: a kernel's run, or the passes of a primitive. It lends
 * scratch arrays, and hides whether they are buffers or textures.
 *
 * After the first failure every function here does nothing, so an algorithm is written straight
 * through and gso_job_end() has the result. */
#ifndef GESSO_COMPUTE_JOB_H
#define GESSO_COMPUTE_JOB_H

#include <gesso/kernel.h>

/* 32-bit words on the GPU: in a buffer under the compute lowering, and otherwise in an RGBA32UI
 * texture, row after row. */
typedef struct gso_array {
    size_t words;
    gso_buffer buffer;
    size_t offset; /* in bytes */
    gso_texture texture;
} gso_array;

typedef struct gso_job {
    gso_context *ctx;
    gso_lowering lowering; /* never automatic */
    gso_result result;
    struct gso_pool *pool; /* NULL until the job borrows something */
} gso_job;

/* Automatic is compute wherever the context has it. */
gso_job gso_job_begin(gso_context *ctx, gso_lowering lowering);

/* Takes back all that the job borrowed. */
gso_result gso_job_end(gso_job *job);

/* Notes the result of a step. Returns whether the job can go on. */
bool gso_job_note(gso_job *job, gso_result result);

/* Texels in a row of an array's texture. */
size_t gso_word_row(const gso_context *ctx);

/* An array of undefined words, with room up to the next multiple of four. */
gso_array gso_job_scratch(gso_job *job, size_t words);

/* A buffer's words, for kernels to read: the buffer itself, or a copy. */
gso_array gso_job_import(gso_job *job, gso_buffer buffer, size_t offset, size_t words);

/* Where kernels write what is meant for a buffer. gso_job_export() then delivers it. */
gso_array gso_job_output(gso_job *job, gso_buffer buffer, size_t offset, size_t words);

/* Copies an array's words to a buffer, unless they are there already. */
void gso_job_export(gso_job *job, gso_array array, gso_buffer buffer, size_t offset);

/* A scratch array, or any array in a texture, as a whole number of uvec4. */
gso_array gso_array_padded(gso_array array);

#endif
