/* The transfer case: a clip of frames goes up, gets an overlay and comes back. */
#include "cases.h"
#include "frames.h"

#include <string.h>

enum {
    CLIP_LENGTH = 12,
    IN_FLIGHT = 3,
    ROW_STEP = 64 /* the application looks at one row in this many */
};

typedef struct clip {
    frame inputs[IN_FLIGHT];
    frame outputs[IN_FLIGHT];
    frame overlay;
    gso_readback readbacks[IN_FLIGHT];
    gso_graph graph;
    uint64_t plain_sums[CLIP_LENGTH];
    uint64_t streamed_sums[CLIP_LENGTH];
} clip;

/* Each texture gets another picture each time, so that a stale one shows. */
static const uint8_t *source_of(const clip *self, int number)
{
    return self->inputs[number % 2].pixels;
}

static uint64_t checksum(const frame *shape, const uint8_t *pixels)
{
    const size_t row_size = (size_t)shape->width * 4;
    uint64_t sum = 0;
    for (size_t row = 0; row < frame_size(shape); row += ROW_STEP * row_size) {
        for (size_t at = row; at + sizeof sum <= row + row_size; at += sizeof sum) {
            uint64_t word = 0;
            memcpy(&word, pixels + at, sizeof word);
            sum = sum * 31 + word;
        }
    }
    return sum;
}

static bool composite(gso_context *ctx, const clip *self, int slot)
{
    gso_graph_clear(ctx, self->graph);
    const gso_picture video =
        gso_picture_from_texture(ctx, self->graph, self->inputs[slot].texture);
    const gso_layer_desc layer = {
        gso_picture_from_texture(ctx, self->graph, self->overlay.texture)};
    const gso_output_desc output = {self->outputs[slot].texture};
    return gso_picture_render(ctx, gso_picture_layer(ctx, video, &layer), &output) == GSO_OK;
}

static bool run_plainly(bench *run, void *state)
{
    clip *self = state;
    gso_context *ctx = bench_context(run);
    frame *output = &self->outputs[0];
    for (int number = 0; number < CLIP_LENGTH; number++) {
        if (gso_texture_write(ctx, self->inputs[0].texture, source_of(self, number),
                              frame_size(output)) != GSO_OK ||
            !composite(ctx, self, 0) || !frame_read(run, output)) {
            return false;
        }
        self->plain_sums[number] = checksum(output, output->pixels);
    }
    return true;
}

static bool start_frame(gso_context *ctx, const clip *self, int number)
{
    const int slot = number % IN_FLIGHT;
    return gso_texture_write_async(ctx, self->inputs[slot].texture, NULL, source_of(self, number),
                                   frame_size(&self->overlay)) == GSO_OK &&
           composite(ctx, self, slot) &&
           gso_readback_start_texture(ctx, self->readbacks[slot], self->outputs[slot].texture,
                                      NULL) == GSO_OK;
}

static bool run_streamed(bench *run, void *state)
{
    clip *self = state;
    gso_context *ctx = bench_context(run);
    for (int number = 0; number < CLIP_LENGTH + IN_FLIGHT; number++) {
        if (number >= IN_FLIGHT) {
            const uint8_t *pixels =
                gso_readback_view(ctx, self->readbacks[number % IN_FLIGHT], NULL);
            if (!pixels) {
                return false;
            }
            self->streamed_sums[number - IN_FLIGHT] = checksum(&self->overlay, pixels);
        }
        if (number < CLIP_LENGTH && !start_frame(ctx, self, number)) {
            return false;
        }
    }
    return true;
}

static void composite_on_cpu(const void *state, int x, int y, double color[4])
{
    const clip *self = state;
    const uint8_t *below = frame_pixel(&self->inputs[(CLIP_LENGTH - 1) % 2], x, y);
    const uint8_t *above = frame_pixel(&self->overlay, x, y);
    const double showing = below[3] * (1.0 - above[3] / 255.0);
    const double total = above[3] + showing;
    for (int channel = 0; channel < 3; channel++) {
        const double sum = above[channel] * above[3] + below[channel] * showing;
        color[channel] = total > 0.0 ? sum / total / 255.0 : 0.0;
    }
    color[3] = total / 255.0;
}

static bool verify(bench *run, void *state)
{
    const clip *self = state;
    return memcmp(self->plain_sums, self->streamed_sums, sizeof self->plain_sums) == 0 &&
           frame_matches(run, &self->outputs[0], 10000, 1, composite_on_cpu, self);
}

bool bench_transfer(bench *run)
{
    gso_context *ctx = bench_context(run);
    clip self = {.graph = gso_graph_create(ctx, NULL)};
    bool ready = frame_create(run, 1, &self.overlay);
    for (int slot = 0; ready && slot < IN_FLIGHT; slot++) {
        self.readbacks[slot] = gso_readback_create(ctx, &(gso_readback_desc){0});
        ready =
            frame_create(run, 1, &self.inputs[slot]) && frame_create(run, 1, &self.outputs[slot]);
    }
    const bench_contest contest = {
        .state = &self,
        .gesso.frame = run_streamed,
        .baselines = {{"plain", BENCH_GESSO, run_plainly}},
        .verify = verify,
        .bytes = 2.0 * CLIP_LENGTH * (double)frame_size(&self.overlay),
    };
    bench_describe(run, "%d frames of %dx%d", CLIP_LENGTH, self.overlay.width, self.overlay.height);
    bench_note(run, "clip_length", CLIP_LENGTH);
    return ready && bench_measure(run, &contest);
}
