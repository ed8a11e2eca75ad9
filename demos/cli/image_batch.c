/* Each thread takes one file through decoding, the GPU and encoding. They take turns at the one
 * context, so the others decode and encode while the GPU works. */
#include "image_batch.h"

#include "system.h"

#include <stdio.h>
#include <string.h>

typedef struct workshop {
    const image_batch *batch;
    bool shows_progress;

    monitor *gpu; /* guards these two */
    gso_context *ctx;
    gso_graph graph;

    monitor *books; /* guards the rest, and the terminal */
    int started;
    int finished;
    int failed;
    /* Counted apart: a job that holds its input waits for room for its output, and only outputs
     * are sure to drain meanwhile. */
    uint64_t input_bytes;
    uint64_t output_bytes;
} workshop;

typedef struct task {
    workshop *shop;
    const image_job *job;
    bool is_svg;                 /* and so is read during its turn at the GPU */
    gso_image_file_info reduced; /* of the input, if it may have been decoded at a smaller size */
    gso_image input;
    gso_image output;
    uint64_t input_bytes;
    uint64_t output_bytes;
    gso_error error;
} task;

static uint64_t reserve(workshop *shop, uint64_t *in_flight, gso_format format, int width,
                        int height)
{
    const uint64_t bytes =
        (uint64_t)width * (uint64_t)height * (uint64_t)gso_format_describe(format)->block_size;
    monitor_enter(shop->books);
    while (*in_flight > 0 && *in_flight + bytes > shop->batch->max_bytes / 2) {
        monitor_wait(shop->books);
    }
    *in_flight += bytes;
    monitor_leave(shop->books);
    return bytes;
}

static void give_back(workshop *shop, uint64_t *in_flight, gso_image *image, uint64_t *bytes)
{
    gso_image_free(image);
    monitor_enter(shop->books);
    *in_flight -= *bytes;
    *bytes = 0;
    monitor_wake_all(shop->books);
    monitor_leave(shop->books);
}

/* Twice the thumbnail's size, which leaves the last of the shrinking to the better filter. */
static void allow_small_decoding(const step_list *list, const gso_image_file_info *file,
                                 gso_image_load_desc *desc)
{
    const gso_rect box = list->steps[0].area;
    const bool width_is_tighter =
        !box.height ||
        (box.width && (int64_t)box.width * file->height <= (int64_t)box.height * file->width);
    desc->least_width = width_is_tighter ? 2 * box.width : 0;
    desc->least_height = width_is_tighter ? 0 : 2 * box.height;
}

static bool decode(task *self)
{
    workshop *shop = self->shop;
    gso_image_load_desc desc = {
        .path = self->job->input,
        .max_pixels = shop->batch->max_pixels,
        .logger = warning_logger(),
    };
    gso_image_file_info file;
    /* A lone input may be a pipe, which can be read only once. */
    const bool may_be_small =
        shop->batch->steps.count > 0 && shop->batch->steps.steps[0].kind == STEP_THUMBNAIL;
    if (shop->batch->job_count > 1 || may_be_small) {
        if (gso_image_probe(&desc, &file, &self->error) != GSO_OK) {
            return false;
        }
        self->input_bytes = reserve(shop, &shop->input_bytes, file.format, file.width, file.height);
        if (may_be_small) {
            allow_small_decoding(&shop->batch->steps, &file, &desc);
            self->reduced = file;
        }
    }
    return gso_image_load(&desc, &self->input, &self->error) == GSO_OK;
}

static bool show_tiles(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    if (total > 1) {
        fprintf(stderr, "%3d%%\r", (int)(100 * done / total));
    }
    return true;
}

static gso_format output_format(const task *self)
{
    if (self->job->codec == GSO_CODEC_HDR || self->job->codec == GSO_CODEC_EXR) {
        return GSO_FORMAT_RGBA32F;
    }
    return self->shop->batch->save.bit_depth == 16 ? GSO_FORMAT_RGBA16 : GSO_FORMAT_RGBA8;
}

static gso_result render(task *self, gso_context *ctx)
{
    workshop *shop = self->shop;
    gso_graph_clear(ctx, shop->graph);
    const image_batch *batch = shop->batch;
    const gso_picture input = self->is_svg ? svg_picture(ctx, shop->graph, self->job->input,
                                                         &batch->svg, batch->max_pixels)
                                           : gso_picture_from_image(ctx, shop->graph, &self->input);
    if (!input.id) {
        return gso_last_error(ctx)->code;
    }
    const gso_picture picture =
        steps_apply(&batch->steps, ctx, input, self->reduced.width, self->reduced.height);
    gso_picture_info info;
    const gso_result result = gso_picture_get_info(ctx, picture, &info);
    if (result != GSO_OK) {
        return result;
    }
    if ((uint64_t)info.width * (uint64_t)info.height > shop->batch->max_pixels) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT, "a result of %dx%d is over --max-pixels",
                                info.width, info.height);
    }
    const gso_image_desc desc = {info.width, info.height, output_format(self)};
    self->output_bytes = reserve(shop, &shop->output_bytes, desc.format, desc.width, desc.height);
    if (gso_image_create(&desc, &self->output, &self->error) != GSO_OK) {
        return gso_context_fail(ctx, self->error.code, "%s", self->error.message);
    }
    const bool alone = shop->shows_progress && shop->batch->job_count == 1;
    return gso_picture_render(
        ctx, picture,
        &(gso_output_desc){.image = &self->output, .progress = alone ? show_tiles : NULL});
}

static bool take_turn_at_gpu(task *self)
{
    workshop *shop = self->shop;
    monitor_enter(shop->gpu);
    const bool rendered = render(self, shop->ctx) == GSO_OK;
    if (!rendered && self->is_svg && strstr(gso_last_error(shop->ctx)->message, self->job->input)) {
        self->error = *gso_last_error(shop->ctx);
    } else if (!rendered) {
        snprintf(self->error.message, sizeof self->error.message, "%s: %.900s", self->job->input,
                 gso_last_error(shop->ctx)->message);
    }
    gso_context_release(shop->ctx);
    monitor_leave(shop->gpu);
    give_back(shop, &shop->input_bytes, &self->input, &self->input_bytes);
    return rendered;
}

/* With no steps the pixels go straight from file to file, and so keep even the colour that alpha
 * hides. */
static bool run_task(task *self)
{
    const image_batch *batch = self->shop->batch;
    const bool uses_gpu = batch->steps.count > 0 || self->is_svg;
    if (batch->no_overwrite && system_exists(self->job->output)) {
        snprintf(self->error.message, sizeof self->error.message,
                 "%.900s: it exists already, and --no-overwrite keeps it", self->job->output);
        return false;
    }
    return (self->is_svg || decode(self)) && (!uses_gpu || take_turn_at_gpu(self)) &&
           gso_image_save(uses_gpu ? &self->output : &self->input, self->job->output, &batch->save,
                          &self->error) == GSO_OK;
}

static const image_job *take_job(workshop *shop)
{
    monitor_enter(shop->books);
    const image_batch *batch = shop->batch;
    const image_job *job = shop->started < batch->job_count ? &batch->jobs[shop->started++] : NULL;
    monitor_leave(shop->books);
    return job;
}

static void report(workshop *shop, const gso_error *failure)
{
    monitor_enter(shop->books);
    shop->finished++;
    if (failure) {
        shop->failed++;
        fprintf(stderr, "gesso image: %s\n", failure->message);
    }
    if (shop->shows_progress && shop->batch->job_count > 1) {
        fprintf(stderr, "%d/%d\r", shop->finished, shop->batch->job_count);
    }
    monitor_leave(shop->books);
}

static void work(void *user)
{
    workshop *shop = user;
    for (const image_job *job = take_job(shop); job; job = take_job(shop)) {
        task self = {shop, job, is_svg_path(job->input)};
        const bool done = run_task(&self);
        give_back(shop, &shop->input_bytes, &self.input, &self.input_bytes);
        give_back(shop, &shop->output_bytes, &self.output, &self.output_bytes);
        report(shop, done ? NULL : &self.error);
    }
}

int image_batch_run(const image_batch *batch, gso_context *ctx)
{
    workshop shop = {
        .batch = batch,
        .shows_progress = system_stderr_is_terminal(),
        .gpu = monitor_create(),
        .ctx = ctx,
        .graph = gso_graph_create(ctx, NULL),
        .books = monitor_create(),
    };
    if (shop.gpu && shop.books && shop.graph.id) {
        gso_context_release(ctx);
        const bool few = batch->job_count < batch->thread_count;
        system_run_threads(few ? batch->job_count : batch->thread_count, work, &shop);
    } else {
        fputs("gesso image: out of memory\n", stderr);
        shop.failed = batch->job_count;
    }
    if (shop.shows_progress) {
        fprintf(stderr, "%24s\r", "");
    }
    monitor_destroy(shop.gpu);
    monitor_destroy(shop.books);
    return shop.failed;
}
