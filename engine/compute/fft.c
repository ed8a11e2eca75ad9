/* Fourier transforms: a pass for each factor of each axis's length. */
#include "base/error.h"
#include "compute/primitive.h"

#include <gesso/extension.h>

enum {
    /* Small factors are multiplied into one radix up to this, since passes cost more than terms. */
    MAX_JOINED_RADIX = 8
};

static const gso_kernel_desc pass_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("fft.glsl"),
    .inputs = {{"source", GSO_VALUE_VEC2}},
    .element = GSO_VALUE_VEC2,
    .label = "FFT pass",
};

typedef struct transform {
    gso_job job;
    bool inverse;
    int passes_left;
    gso_array current;
    gso_array spares[2];
    gso_array output;
} transform;

/* A factor of `length`, or 0 if all are too large. */
static size_t next_radix(size_t length)
{
    for (size_t radix = MAX_JOINED_RADIX; radix > 1; radix--) {
        if (length % radix == 0) {
            return radix;
        }
    }
    for (size_t radix = MAX_JOINED_RADIX + 1; radix <= GSO_FFT_MAX_FACTOR; radix++) {
        if (length % radix == 0) {
            return radix;
        }
    }
    return 0;
}

static gso_result count_passes(gso_context *ctx, size_t length, int *passes)
{
    for (size_t rest = length; rest > 1; ++*passes) {
        const size_t radix = next_radix(rest);
        if (radix == 0) {
            return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                    "FFT: a length of %zu has a prime factor above %d", length,
                                    GSO_FFT_MAX_FACTOR);
        }
        rest /= radix;
    }
    return GSO_OK;
}

/* Passes take turns with two scratch arrays. The last writes the output, unless it reads it. */
static gso_array next_array(transform *self)
{
    self->passes_left--;
    const gso_array output = self->output;
    if (self->passes_left == 0 && output.buffer.id && output.buffer.id != self->current.buffer.id) {
        return output;
    }
    gso_array *spare = &self->spares[self->passes_left % 2];
    if (spare->words == 0) {
        *spare = gso_job_scratch(&self->job, self->current.words);
    }
    return *spare;
}

static void transform_axis(transform *self, size_t length, size_t stride)
{
    for (size_t solved = 1; solved < length;) {
        const size_t radix = next_radix(length / solved);
        const bool scales = self->inverse && solved * radix == length;
        const gso_step step = {
            .kernel = &pass_kernel,
            .inputs = {self->current},
            .output = next_array(self),
            .bindings = {gso_bind_count("axis_length", length), gso_bind_count("stride", stride),
                         gso_bind_count("radix", radix), gso_bind_count("solved", solved),
                         gso_bind_vec2("factors", self->inverse ? 1.0f : -1.0f,
                                       scales ? 1.0f / (float)length : 1.0f)},
        };
        gso_job_run(&self->job, &step);
        self->current = step.output;
        solved *= radix;
    }
}

gso_result gso_fft(gso_context *ctx, const gso_fft_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "FFT", desc));
    const size_t height = desc->height ? desc->height : 1;
    const size_t batch_count = desc->batch_count ? desc->batch_count : 1;
    size_t words = 0;
    if (!gso_multiply_sizes(desc->width, height, &words) ||
        !gso_multiply_sizes(words, batch_count, &words) || !gso_multiply_sizes(words, 2, &words)) {
        words = SIZE_MAX;
    }
    const gso_primitive_call call = {
        .name = "FFT",
        .lowering = desc->lowering,
        .operands = {{"input", desc->input, words}, {"output", desc->output, words}},
    };
    transform self = {.inverse = desc->inverse};
    GSO_TRY(gso_primitive_begin(ctx, &call, &self.job));
    if (words == 0 || !gso_job_note(&self.job, count_passes(ctx, desc->width, &self.passes_left)) ||
        !gso_job_note(&self.job, count_passes(ctx, height, &self.passes_left))) {
        return gso_job_end(&self.job);
    }
    self.current = gso_job_import(&self.job, desc->input, 0, words);
    if (self.job.lowering == GSO_LOWERING_COMPUTE) {
        self.output = gso_job_output(&self.job, desc->output, 0, words);
    }
    transform_axis(&self, desc->width, 1);
    transform_axis(&self, height, desc->width);
    gso_job_export(&self.job, self.current, desc->output, 0);
    return gso_job_end(&self.job);
}
