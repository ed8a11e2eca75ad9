/* Draws the main demo and each layer's workload. Built natively, it saves the pictures. Built for
 * the web, it compares its own with those, before and after each of two losses of the context. */
#include "picture.h"
#include "workload.h"

#include <stdio.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <gesso/window.h>
#else
#include <gesso/headless.h>
#endif

extern const workload canvas_workload;
extern const workload composite_workload;
extern const workload compute_workload;
extern const workload core_workload;
extern const workload scene_workload;

static const workload *const workloads[] = {&core_workload, &compute_workload, &composite_workload,
                                            &canvas_workload, &scene_workload};

typedef struct studio {
    gso_context *ctx;
    gso_target target;
    world scenery;
    picture view;
    uint64_t handles[GSO_COUNT(workloads)][WORKLOAD_HANDLE_COUNT];
} studio;

static bool set_up(studio *self)
{
    bool ready =
        world_create(self->ctx, &self->scenery) && picture_create(self->ctx, &self->view, NULL);
    for (int index = 0; ready && index < GSO_COUNT(workloads); index++) {
        ready = workloads[index]->create(self->ctx, self->handles[index]) == GSO_OK;
    }
    return ready;
}

static bool check(gso_context *ctx, const char *name, const gso_image *image)
{
    /* The two drivers place their samples, and filter, in their own ways. */
    const gso_golden_desc golden = {
        name, "native", {.channel = 8.0f, .antialiasing = true, .share = 0.02f}};
    gso_error error;
    return gso_golden_check_image(image, &golden, &error) == GSO_OK ||
           gso_context_fail(ctx, error.code, "%s", error.message) == GSO_OK;
}

static bool draw_and_check(studio *self)
{
    const double time = 4.0;
    gso_context *ctx = self->ctx;
    gso_image frame = {0};
    bool passed =
        world_animate(ctx, &self->scenery, time) &&
        picture_draw(ctx, &self->view, &self->scenery, world_camera(time, 0, 0), self->target) &&
        gso_target_to_image(ctx, self->target, &frame) == GSO_OK && check(ctx, "demo", &frame);
    gso_image_free(&frame);
    for (int index = 0; passed && index < GSO_COUNT(workloads); index++) {
        uint8_t output[WORKLOAD_OUTPUT_SIZE] = {0};
        passed = workloads[index]->run(ctx, self->handles[index], output) == GSO_OK &&
                 check(ctx, workloads[index]->name, &(gso_image){64, 64, .pixels = output});
    }
    return passed;
}

static int report(const studio *self, bool passed)
{
    printf("%s\n", passed ? "RESULT passed" : gso_last_error(self->ctx)->message);
    printf("FINISHED\n");
    return !passed;
}

#ifdef __EMSCRIPTEN__

/* clang-format off */
EM_JS(void, lose_context_for_a_while, (void), {
    const extension = GLctx.getExtension('WEBGL_lose_context');
    extension.loseContext();
    setTimeout(() => extension.restoreContext(), 200);
})
/* clang-format on */

static bool survives_a_loss(studio *self, gso_window *window)
{
    lose_context_for_a_while();
    if (gso_context_finish(self->ctx) != GSO_ERROR_CONTEXT_LOST) {
        return gso_context_fail(self->ctx, GSO_ERROR_CHECK_FAILED, "no loss was seen") == GSO_OK;
    }
    return gso_window_next_frame(window) && draw_and_check(self);
}

int main(void)
{
    static studio self;
    const gso_window_desc desc = {"Test", 480, 270, .context.logger = gso_logger_stderr()};
    gso_window *window = gso_window_create(&desc, NULL);
    self.ctx = gso_window_context(window);
    self.target = gso_window_target(window);
    return report(&self, gso_window_next_frame(window) && set_up(&self) && draw_and_check(&self) &&
                             survives_a_loss(&self, window) && survives_a_loss(&self, window));
}

#else

int main(void)
{
    static studio self;
    self.ctx =
        gso_headless_create(&(gso_headless_desc){.context.profile = GSO_PROFILE_GLES30}, NULL);
    self.target = gso_target_create(self.ctx, &(gso_target_desc){480, 270});
    const int status = report(&self, set_up(&self) && draw_and_check(&self));
    gso_context_destroy(self.ctx);
    return status;
}

#endif
