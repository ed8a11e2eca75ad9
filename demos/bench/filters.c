/* The resize and blur cases: RGBA8 to RGBA8, premultiplied and in linear light. */
#include "cases.h"
#include "frames.h"

#include <math.h>

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#if __has_include(<stb_image_resize2.h>)
#define HAS_RESIZE_2
#include <stb_image_resize2.h>
#else
#include <stb_image_resize.h>
#endif

#define PI 3.14159265358979323846

enum {
    MAX_TAPS = 1024
};

typedef struct filtering {
    frame source;
    frame result;
    gso_graph graph;
    float sigma; /* 0 for the resize */
    double linear[256];
} filtering;

static bool filter_with_gesso(bench *run, void *state)
{
    const filtering *self = state;
    gso_context *ctx = bench_context(run);
    gso_graph_clear(ctx, self->graph);
    const gso_picture source = gso_picture_from_texture(ctx, self->graph, self->source.texture);
    const gso_resize_desc resize = {self->result.width, self->result.height};
    const gso_picture picture = self->sigma > 0.0f
                                    ? gso_picture_blur(ctx, source, &(gso_blur_desc){self->sigma})
                                    : gso_picture_resize(ctx, source, &resize);
    return gso_picture_render(ctx, picture, &(gso_output_desc){self->result.texture}) == GSO_OK;
}

/* stb has no Lanczos filter. Catmull-Rom is its nearest, and has two thirds of the taps. */
static bool resize_with_stb(bench *run, void *state)
{
    (void)run;
    const filtering *self = state;
#ifdef HAS_RESIZE_2
    return stbir_resize(self->source.pixels, self->source.width, self->source.height, 0,
                        self->result.pixels, self->result.width, self->result.height, 0, STBIR_RGBA,
                        STBIR_TYPE_UINT8_SRGB, STBIR_EDGE_CLAMP, STBIR_FILTER_CATMULLROM) != NULL;
#else
    return stbir_resize_uint8_generic(self->source.pixels, self->source.width, self->source.height,
                                      0, self->result.pixels, self->result.width,
                                      self->result.height, 0, 4, 3, 0, STBIR_EDGE_CLAMP,
                                      STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_SRGB, NULL) != 0;
#endif
}

typedef struct taps {
    int first;
    int count;
    double weights[MAX_TAPS];
} taps;

static void find_taps(const filtering *self, int position, int length, taps *found)
{
    const int radius = (int)(5.0f * self->sigma);
    found->first = radius ? position - radius : 2 * position - 5;
    found->count = radius ? 2 * radius + 1 : 12;
    double total = 0.0;
    for (int tap = 0; tap < found->count; tap++) {
        const double x = radius ? (double)(tap - radius) / self->sigma : PI * (tap - 5.5) / 2.0;
        const bool inside = found->first + tap >= 0 && found->first + tap < length;
        found->weights[tap] = radius ? exp(-0.5 * x * x) : inside * sin(x) * sin(x / 3) / (x * x);
        total += found->weights[tap];
    }
    for (int tap = 0; tap < found->count; tap++) {
        found->weights[tap] /= total;
    }
}

static void filter_on_cpu(const void *state, int x, int y, double color[4])
{
    const filtering *self = state;
    taps across;
    taps down;
    find_taps(self, x, self->source.width, &across);
    find_taps(self, y, self->source.height, &down);
    double sum[4] = {0};
    for (int row = 0; row < down.count; row++) {
        for (int column = 0; column < across.count; column++) {
            const uint8_t *pixel =
                frame_pixel(&self->source, across.first + column, down.first + row);
            const double weight = across.weights[column] * down.weights[row] * pixel[3] / 255.0;
            for (int channel = 0; channel < 4; channel++) {
                sum[channel] += weight * (channel < 3 ? self->linear[pixel[channel]] : 1.0);
            }
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        const double light = fmin(fmax(sum[channel] / sum[3], 0.0), 1.0);
        color[channel] = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    }
    color[3] = fmin(fmax(sum[3], 0.0), 1.0);
}

static bool verify(bench *run, void *state)
{
    filtering *self = state;
    const bool is_blur = self->sigma > 0.0f;
    return frame_read(run, &self->result) &&
           frame_matches(run, &self->result, is_blur ? 100 : 20000, is_blur ? 2 : 1, filter_on_cpu,
                         self);
}

static bool set_up(bench *run, filtering *self, int divisor, bench_contest *contest)
{
    for (int value = 0; value < 256; value++) {
        const double encoded = value / 255.0;
        self->linear[value] =
            encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
    }
    self->graph = gso_graph_create(bench_context(run), NULL);
    if (!frame_create(run, 1, &self->source) || !frame_create(run, divisor, &self->result)) {
        return false;
    }
    const size_t bytes = frame_size(&self->source) + frame_size(&self->result);
    *contest = (bench_contest){
        .state = self,
        .gesso.frame = filter_with_gesso,
        .baselines = {bench_copy_baseline(run, bytes / 2)},
        .verify = verify,
    };
    return true;
}

bool bench_resize(bench *run)
{
    filtering self = {0};
    bench_contest contest;
    if (!set_up(run, &self, 2, &contest)) {
        return false;
    }
    contest.baselines[1] = (bench_contender){"stb-resize", BENCH_OTHER, resize_with_stb};
    bench_describe(run, "%dx%d to %dx%d, Lanczos 3", self.source.width, self.source.height,
                   self.result.width, self.result.height);
    return bench_measure(run, &contest);
}

bool bench_blur(bench *run)
{
    filtering self = {0};
    bench_contest contest;
    bool measured = set_up(run, &self, 1, &contest);
    for (int sigma = 16; measured && sigma <= 64; sigma *= 4) {
        self.sigma = (float)sigma;
        bench_describe(run, "%dx%d, sigma %d", self.source.width, self.source.height, sigma);
        bench_note(run, "sigma", sigma);
        measured = bench_measure(run, &contest);
    }
    return measured;
}
