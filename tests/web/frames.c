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
extern const workload effects_workload;
extern const workload indirect_workload;
extern const workload particles_workload;
extern const workload paths_workload;
extern const workload scene_workload;
extern const workload svg_workload;

static const workload *const workloads[] = {
    &core_workload, &compute_workload, &composite_workload, &canvas_workload,  &paths_workload,
    &svg_workload,  &scene_workload,   &particles_workload, &effects_workload, &indirect_workload};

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

/* Whether the draws with flat varyings since the last call had the provoking vertex expected. */
EM_JS(bool, provoking_vertices_were, (const char *gesso, const char *user), {
    const seen = [provokingVertices.gesso, provokingVertices.user].map((set) => [...set].join());
    provokingVertices.gesso.clear();
    provokingVertices.user.clear();
    return seen[0] === UTF8ToString(gesso) && seen[1] === UTF8ToString(user);
})

EM_JS(void, page_chooses_the_first_vertex, (void), {
    const extension = GLctx.getExtension('WEBGL_provoking_vertex');
    extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
})
/* clang-format on */

/* The index of the vertex that a flat varying is taken from, or -1. */
static int draw_flat_triangle(gso_context *ctx)
{
    const gso_program_desc program = {
        .vertex = {"flat out int index;\n"
                   "void main() {\n"
                   "    index = gl_VertexID;\n"
                   "    gl_Position = vec4(vec2(index & 1, index >> 1) * 4.0 - 1.0, 0.0, 1.0);\n"
                   "}"},
        .fragment = {"flat in int index;\n"
                     "out vec4 color;\n"
                     "void main() { color = vec4(index == 0, index == 1, index == 2, 1.0); }"}};
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){1, 1});
    const gso_pipeline pipeline =
        gso_pipeline_create(ctx, &(gso_pipeline_desc){gso_program_create(ctx, &program)});
    uint8_t pixel[4] = {0};
    const bool drawn = gso_pass_begin(ctx, &(gso_pass_desc){target}) == GSO_OK &&
                       gso_draw(ctx, &(gso_draw_desc){pipeline, .count = 3}) == GSO_OK &&
                       gso_pass_end(ctx) == GSO_OK &&
                       gso_target_read(ctx, target, pixel, sizeof pixel) == GSO_OK;
    return drawn ? (pixel[1] + 2 * pixel[2]) / 255 : -1;
}

static bool expect(studio *self, bool holds, const char *complaint)
{
    return holds || gso_context_fail(self->ctx, GSO_ERROR_CHECK_FAILED, "%s", complaint) == GSO_OK;
}

static bool draws_rightly(studio *self)
{
    return draw_and_check(self) &&
           expect(self, draw_flat_triangle(self->ctx) == 2, "a flat varying is not the last's") &&
           expect(self, provoking_vertices_were("first", "last"), "a provoking vertex is wrong");
}

static bool keeps_the_pages_choice(studio *self)
{
    page_chooses_the_first_vertex();
    uint8_t output[WORKLOAD_OUTPUT_SIZE];
    const int scene = GSO_COUNT(workloads) - 1;
    return workloads[scene]->run(self->ctx, self->handles[scene], output) == GSO_OK &&
           draw_flat_triangle(self->ctx) >= 0 &&
           expect(self, provoking_vertices_were("first", "first"), "the page's choice was lost");
}

static bool survives_a_loss(studio *self, gso_window *window)
{
    lose_context_for_a_while();
    return expect(self, gso_context_finish(self->ctx) == GSO_ERROR_CONTEXT_LOST,
                  "no loss was seen") &&
           gso_window_next_frame(window) && draws_rightly(self);
}

int main(void)
{
    static studio self;
    const gso_window_desc desc = {"Test", 480, 270, .context.logger = gso_logger_stderr()};
    gso_window *window = gso_window_create(&desc, NULL);
    self.ctx = gso_window_context(window);
    self.target = gso_window_target(window);
    return report(&self, gso_window_next_frame(window) && set_up(&self) && draws_rightly(&self) &&
                             survives_a_loss(&self, window) && survives_a_loss(&self, window) &&
                             keeps_the_pages_choice(&self));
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
