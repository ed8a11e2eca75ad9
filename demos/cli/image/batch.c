/* Each thread takes one file through decoding, the GPU and encoding. They take turns at the one
 * context, so the others decode and encode while the GPU works. */
#include "batch.h"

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
    int job;
    input_file source;           /* SVG is read during each turn at the GPU */
    gso_image_file_info reduced; /* of the input, if it may have been decoded at a smaller size */
    gso_image input;
    gso_image_metadata metadata;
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
    const image_batch *batch = shop->batch;
    gso_image_load_desc desc = {
        .path = self->source.name,
        .data = self->source.data,
        .size = self->source.size,
        .max_pixels = batch->max_pixels,
        .logger = warning_logger(),
        .metadata = &self->metadata,
        .keep_profile = batch->steps.keep_profile,
        .keep_copyright = batch->keep_copyright,
    };
    gso_image_file_info file;
    const bool may_be_small =
        batch->outputs.outputs[0].step_count > 0 && batch->steps.steps[0].kind == STEP_THUMBNAIL;
    if (batch->job_count > 1 || may_be_small) {
        if (gso_image_probe(&desc, &file, &self->error) != GSO_OK) {
            return false;
        }
        self->input_bytes = reserve(shop, &shop->input_bytes, file.format, file.width, file.height);
        if (may_be_small) {
            allow_small_decoding(&batch->steps, &file, &desc);
            self->reduced = file;
        }
    }
    const gso_result result = gso_image_load(&desc, &self->input, &self->error);
    input_close(&self->source);
    return result == GSO_OK;
}

static bool show_tiles(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    if (total > 1) {
        fprintf(stderr, "%3d%%\r", (int)(100 * done / total));
    }
    return true;
}

/* A profile's own curves are applied afterwards, which 8 bits would not survive. */
static gso_format output_format(const task *self, const gso_image_save_desc *save)
{
    if (save->codec == GSO_CODEC_HDR || save->codec == GSO_CODEC_EXR) {
        return GSO_FORMAT_RGBA32F;
    }
    const bool may_have_curves = self->metadata.profile && self->input.format == GSO_FORMAT_RGBA16;
    return save->bit_depth > 8 || may_have_curves ? GSO_FORMAT_RGBA16 : GSO_FORMAT_RGBA8;
}

static gso_result render(task *self, gso_context *ctx, int step_count, gso_format format)
{
    workshop *shop = self->shop;
    gso_graph_clear(ctx, shop->graph);
    const image_batch *batch = shop->batch;
    const gso_picture input =
        self->source.is_svg
            ? svg_picture(ctx, shop->graph, &self->source, &batch->svg, batch->max_pixels)
            : gso_picture_from_image(ctx, shop->graph, &self->input);
    if (!input.id) {
        return gso_last_error(ctx)->code;
    }
    const step_run run = {step_count, &self->metadata, self->reduced.width, self->reduced.height};
    const gso_picture picture = steps_apply(&batch->steps, &run, ctx, input);
    gso_picture_info info;
    const gso_result result = gso_picture_get_info(ctx, picture, &info);
    if (result != GSO_OK) {
        return result;
    }
    if ((uint64_t)info.width * (uint64_t)info.height > shop->batch->max_pixels) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT, "a result of %dx%d is over --max-pixels",
                                info.width, info.height);
    }
    const gso_image_desc desc = {info.width, info.height, format};
    self->output_bytes = reserve(shop, &shop->output_bytes, desc.format, desc.width, desc.height);
    if (gso_image_create(&desc, &self->output, &self->error) != GSO_OK) {
        return gso_context_fail(ctx, self->error.code, "%s", self->error.message);
    }
    const bool alone = shop->shows_progress && shop->batch->job_count == 1;
    return gso_picture_render(
        ctx, picture,
        &(gso_output_desc){.image = &self->output, .progress = alone ? show_tiles : NULL});
}

static bool take_turn_at_gpu(task *self, int step_count, gso_format format)
{
    workshop *shop = self->shop;
    const char *name = self->source.name;
    monitor_enter(shop->gpu);
    const bool rendered = render(self, shop->ctx, step_count, format) == GSO_OK;
    if (!rendered && self->source.is_svg && strstr(gso_last_error(shop->ctx)->message, name)) {
        self->error = *gso_last_error(shop->ctx);
    } else if (!rendered) {
        snprintf(self->error.message, sizeof self->error.message, "%s: %.900s", name,
                 gso_last_error(shop->ctx)->message);
    }
    gso_context_release(shop->ctx);
    monitor_leave(shop->gpu);
    return rendered;
}

static bool open_input(task *self)
{
    return input_open(self->shop->batch->inputs[self->job], &self->source, &self->error) &&
           (self->source.is_svg || decode(self));
}

/* Each output starts again from the input, and so is what a command of its own would write. With no
 * steps the pixels go straight from file to file, and so keep even the colour that alpha hides. */
static bool write_output(task *self, int index, const output_file *file)
{
    workshop *shop = self->shop;
    const output_list *list = &shop->batch->outputs;
    const image_output *output = &list->outputs[index];
    gso_image_save_desc save = output->options.save;
    save.codec = file->codec;
    save.metadata = &self->metadata;
    if (output->step_count == 0 && !self->source.is_svg) {
        return output_write(&self->input, file->path, &save, &self->error);
    }
    const bool rendered = take_turn_at_gpu(self, output->step_count, output_format(self, &save));
    if (index == list->count - 1) {
        give_back(shop, &shop->input_bytes, &self->input, &self->input_bytes);
    }
    const bool written = rendered && output_write(&self->output, file->path, &save, &self->error);
    give_back(shop, &shop->output_bytes, &self->output, &self->output_bytes);
    return written;
}

static void complain(const task *self)
{
    monitor_enter(self->shop->books);
    fprintf(stderr, "gesso image: %s\n", self->error.message);
    monitor_leave(self->shop->books);
}

/* It goes on past an output that has to be kept, and stops at any other failure. */
static bool run_task(task *self)
{
    const image_batch *batch = self->shop->batch;
    bool wrote_all = true;
    for (int index = 0; index < batch->outputs.count; index++) {
        const output_file *file = &batch->outputs.files[self->job * batch->outputs.count + index];
        if (batch->no_overwrite && !is_standard_output(file->path) && system_exists(file->path)) {
            snprintf(self->error.message, sizeof self->error.message,
                     "%.900s: it exists already, and --no-overwrite keeps it", file->path);
            complain(self);
            wrote_all = false;
        } else if (!(self->source.name || open_input(self)) || !write_output(self, index, file)) {
            complain(self);
            return false;
        }
    }
    return wrote_all;
}

/* -1 if none is left. */
static int take_job(workshop *shop)
{
    monitor_enter(shop->books);
    const int job = shop->started < shop->batch->job_count ? shop->started++ : -1;
    monitor_leave(shop->books);
    return job;
}

static void report(workshop *shop, bool succeeded)
{
    monitor_enter(shop->books);
    shop->finished++;
    shop->failed += !succeeded;
    if (shop->shows_progress && shop->batch->job_count > 1) {
        fprintf(stderr, "%d/%d\r", shop->finished, shop->batch->job_count);
    }
    monitor_leave(shop->books);
}

static void work(void *user)
{
    workshop *shop = user;
    for (int job = take_job(shop); job >= 0; job = take_job(shop)) {
        task self = {shop, job};
        const bool succeeded = run_task(&self);
        give_back(shop, &shop->input_bytes, &self.input, &self.input_bytes);
        gso_image_metadata_free(&self.metadata);
        input_close(&self.source);
        report(shop, succeeded);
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
