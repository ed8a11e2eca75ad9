/* A kernel with a bug, and how gso_assert() and gso_log() show it. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

/* The last invocation has no next sample. */
static const char slope_code[] = "float gso_element(uint index) {\n"
                                 "    uint next = index + 1u;\n"
                                 "    gso_assert(next < samples_count);\n"
                                 "    float slope = samples(next) - samples(index);\n"
                                 "    if (slope < 0.0) {\n"
                                 "        gso_log(vec2(samples(index), samples(next)));\n"
                                 "    }\n"
                                 "    return slope;\n"
                                 "}\n";

static void print_message(void *user, gso_log_level level, const char *message)
{
    (void)user;
    printf("%s%s\n", level == GSO_LOG_ERROR ? "error: " : "", message);
}

static gso_result find_slopes(gso_context *ctx)
{
    const gso_kernel_desc desc = {.kind = GSO_KERNEL_ELEMENTS,
                                  .source = {slope_code, "slope.glsl"},
                                  .inputs = {{"samples", GSO_VALUE_FLOAT}},
                                  .debug = true,
                                  .label = "slope"};
    const gso_kernel kernel = gso_kernel_create(ctx, &desc);
    if (!kernel.id) {
        return gso_last_error(ctx)->code;
    }
    const float rising[] = {1.0f, 2.0f, 4.0f, 8.0f, 16.0f};
    const gso_buffer samples =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof rising, .data = rising});
    const gso_buffer slopes = gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof rising});
    const gso_binding binding = gso_bind_buffer("samples", samples, GSO_ACCESS_READ);
    const gso_run_desc run = {.buffer = {slopes}, .bindings = &binding, .binding_count = 1};
    const gso_result result = gso_kernel_run(ctx, kernel, &run);

    gso_buffer_destroy(ctx, slopes);
    gso_buffer_destroy(ctx, samples);
    gso_kernel_destroy(ctx, kernel);
    return result;
}

int main(void)
{
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger.write = print_message}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_result result = find_slopes(ctx);
    gso_context_destroy(ctx);
    return result == GSO_ERROR_CHECK_FAILED ? 0 : 1;
}
