#include "compute/job.h"

#include "base/error.h"
#include "base/numbers.h"
#include "compute/element_type.h"
#include "kit/pool.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

enum {
    TEXEL_WORDS = 4,
    TEXEL_SIZE = 16,
    /* Small arrays all get one size, so that any of them can stand in for another. */
    MIN_SCRATCH_WORDS = 8192,
    /* Beside what the latest job used, the pool keeps this much for other jobs. */
    MAX_SPARE_BYTES = 128 << 20
};

static void destroy_pool(gso_context *ctx, void *pool)
{
    gso_pool_clear(ctx, pool);
}

static const gso_object_type pool_type = {
    .name = "kernel scratch",
    .size = sizeof(gso_pool),
    .destroy = destroy_pool,
    .trim = destroy_pool,
};

gso_job gso_job_begin(gso_context *ctx, gso_lowering lowering)
{
    if (lowering == GSO_LOWERING_AUTOMATIC) {
        const bool compute = gso_context_capabilities(ctx)->compute;
        lowering = compute ? GSO_LOWERING_COMPUTE : GSO_LOWERING_FRAGMENT;
    }
    return (gso_job){.ctx = ctx, .lowering = lowering};
}

gso_result gso_job_end(gso_job *job)
{
    if (job->pool) {
        gso_pool_end_round(job->ctx, job->pool);
    }
    return job->result;
}

bool gso_job_note(gso_job *job, gso_result result)
{
    if (job->result == GSO_OK) {
        job->result = result;
    }
    return job->result == GSO_OK;
}

/* The most words that an array can hold. */
static size_t most_words(const gso_context *ctx, gso_lowering lowering)
{
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    if (lowering == GSO_LOWERING_COMPUTE && capabilities->compute) {
        return capabilities->max_storage_block_size / GSO_WORD_SIZE;
    }
    return gso_word_row(ctx) * (size_t)capabilities->max_texture_size * TEXEL_WORDS;
}

static bool check_length(gso_job *job, size_t words)
{
    const size_t max_words = most_words(job->ctx, job->lowering);
    if (job->result == GSO_OK && words > max_words) {
        job->result = gso_context_fail(
            job->ctx, GSO_ERROR_LIMIT,
            "%zu bytes pass the %s lowering's limit of %zu in one buffer", words * GSO_WORD_SIZE,
            gso_lowering_name(job->lowering), max_words * GSO_WORD_SIZE);
    }
    return job->result == GSO_OK;
}

/* Sizes rise in steps of an eighth at most, so a count that creeps up seldom needs new storage. */
static size_t capacity_for(size_t words, size_t max_words)
{
    size_t step = TEXEL_WORDS;
    while (step * 16 <= words) {
        step *= 2;
    }
    const size_t rounded = gso_round_up(gso_max_size(words, MIN_SCRATCH_WORDS), step);
    return gso_max_size(gso_min_size(rounded, max_words), gso_round_up(words, TEXEL_WORDS));
}

static gso_result acquire_storage(gso_job *job, gso_lowering lowering, gso_array *array)
{
    gso_context *ctx = job->ctx;
    if (!job->pool) {
        job->pool = gso_object_singleton(ctx, &pool_type);
        if (!job->pool) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
        job->pool->label = pool_type.name;
        job->pool->max_spare_bytes = MAX_SPARE_BYTES;
    }
    const size_t capacity = capacity_for(array->words, most_words(ctx, lowering));
    if (lowering != GSO_LOWERING_FRAGMENT) {
        return gso_pool_acquire_buffer(ctx, job->pool, capacity * GSO_WORD_SIZE, &array->buffer);
    }
    const size_t row = gso_word_row(ctx);
    const gso_pool_texture_key key = {
        .format = GSO_FORMAT_RGBA32UI,
        .width = (int)row,
        .height = (int)gso_divide_up(capacity, row * TEXEL_WORDS),
        .may_be_taller = true,
    };
    return gso_pool_acquire_texture(ctx, job->pool, key, &array->texture);
}

static gso_array borrow(gso_job *job, gso_lowering lowering, size_t words)
{
    gso_array array = {.words = words};
    if (check_length(job, words)) {
        job->result = acquire_storage(job, lowering, &array);
    }
    return array;
}

gso_array gso_job_scratch(gso_job *job, size_t words)
{
    return borrow(job, job->lowering, words);
}

gso_array gso_array_padded(gso_array array)
{
    array.words = gso_round_up(array.words, TEXEL_WORDS);
    return array;
}

typedef gso_result (*texel_copy_fn)(gso_context *ctx, gso_texture texture,
                                    const gso_texture_region *region, gso_buffer buffer,
                                    size_t offset);

/* Copies the whole rows, then what there is of the last. */
static gso_result copy_texels(gso_context *ctx, texel_copy_fn copy, gso_array array,
                              gso_buffer buffer, size_t offset)
{
    const size_t row = gso_word_row(ctx);
    const size_t texels = gso_divide_up(array.words, TEXEL_WORDS);
    const size_t rows = texels / row;
    if (rows > 0) {
        const gso_texture_region region = {.height = (int)rows};
        GSO_TRY(copy(ctx, array.texture, &region, buffer, offset));
    }
    if (texels % row > 0) {
        const gso_texture_region region = {
            .y = (int)rows, .width = (int)(texels % row), .height = 1};
        GSO_TRY(copy(ctx, array.texture, &region, buffer, offset + rows * row * TEXEL_SIZE));
    }
    return GSO_OK;
}

/* Textures are copied in whole texels. Any other range goes by way of a scratch buffer. */
static bool is_whole_texels(size_t offset, size_t words)
{
    return offset % TEXEL_SIZE == 0 && words % TEXEL_WORDS == 0;
}

static void copy_words(gso_job *job, gso_array from, gso_buffer buffer, size_t offset)
{
    if (job->result == GSO_OK) {
        const gso_buffer_range range = {from.buffer, from.offset, from.words * GSO_WORD_SIZE};
        job->result = gso_buffer_copy(job->ctx, buffer, offset, range);
    }
}

static void return_staging(gso_job *job, gso_array staging)
{
    if (job->result == GSO_OK) {
        gso_pool_release(job->pool, staging.buffer.id);
    }
}

gso_array gso_job_output(gso_job *job, gso_buffer buffer, size_t offset, size_t words)
{
    if (job->lowering == GSO_LOWERING_FRAGMENT || words == 0) {
        return gso_job_scratch(job, words);
    }
    check_length(job, words);
    return (gso_array){.words = words, .buffer = buffer, .offset = offset};
}

gso_array gso_job_import(gso_job *job, gso_buffer buffer, size_t offset, size_t words)
{
    const gso_array array = gso_job_output(job, buffer, offset, words);
    if (job->result != GSO_OK || !array.texture.id) {
        return array;
    }
    if (words == 0 || is_whole_texels(offset, words)) {
        job->result = copy_texels(job->ctx, gso_texture_copy_from_buffer, array, buffer, offset);
        return array;
    }
    const gso_array staging = borrow(job, GSO_LOWERING_COMPUTE, words);
    copy_words(job, (gso_array){words, buffer, offset}, staging.buffer, 0);
    if (job->result == GSO_OK) {
        job->result = copy_texels(job->ctx, gso_texture_copy_from_buffer, array, staging.buffer, 0);
    }
    return_staging(job, staging);
    return array;
}

void gso_job_export(gso_job *job, gso_array array, gso_buffer buffer, size_t offset)
{
    if (job->result != GSO_OK || array.words == 0 || array.buffer.id == buffer.id) {
        return;
    }
    if (!array.texture.id) {
        copy_words(job, array, buffer, offset);
        return;
    }
    if (is_whole_texels(offset, array.words)) {
        job->result = copy_texels(job->ctx, gso_texture_copy_to_buffer, array, buffer, offset);
        return;
    }
    const gso_array staging = borrow(job, GSO_LOWERING_COMPUTE, array.words);
    if (job->result == GSO_OK) {
        job->result = copy_texels(job->ctx, gso_texture_copy_to_buffer, array, staging.buffer, 0);
    }
    copy_words(job, staging, buffer, offset);
    return_staging(job, staging);
}
