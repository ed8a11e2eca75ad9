/* SVG's path syntax, and then measuring and hit-testing the path. The first byte picks a stroke. */
#include "fuzz.h"

#include "base/memory.h"

#include <math.h>

static void examine(gso_context *ctx, gso_path path, unsigned choice)
{
    static const float dashes[] = {3.0f, 0.0f, 0.5f};
    const gso_stroke stroke = {.width = GSO_GIVEN((float)(choice % 5)),
                               .join = (gso_line_join)(choice % 3),
                               .cap = (gso_line_cap)(choice / 3 % 3),
                               .align = (gso_stroke_align)(choice / 9 % 3),
                               .dashes = dashes,
                               .dash_count = (int)(choice / 64)};
    gso_path_metrics metrics;
    gso_path_point point = {0};
    require(gso_path_measure(ctx, path, &metrics) == GSO_OK);
    require(!(metrics.length < 0.0f) && !(metrics.bounds.width < 0.0f));
    gso_path_point_at(ctx, path, metrics.length * (float)choice / 255.0f, &point);
    gso_path_contains(ctx, path, point.position);
    gso_path_stroke_contains(ctx, path, &stroke, point.position);

    const gso_box box = metrics.bounds;
    const gso_vec2 outside = {box.x - 1.0f - 0.01f * (box.width + fabsf(box.x)), point.position.y};
    require(!gso_path_contains(ctx, path, outside));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    ctx = ctx ? ctx : gso_headless_create(&(gso_headless_desc){0}, NULL);
    if (size == 0) {
        return 0;
    }
    char *text = gso_duplicate_span(NULL, (const char *)data + 1, size - 1);
    const gso_path path =
        gso_path_create(ctx, &(gso_path_desc){.fill_rule = (gso_fill_rule)(data[0] % 2)});
    size_t count = 0;
    if (gso_path_add_svg(ctx, path, text) == GSO_OK) {
        examine(ctx, path, data[0]);
    } else {
        require(gso_path_get_commands(ctx, path, NULL, 0, &count) == GSO_OK && count == 0);
    }
    gso_path_destroy(ctx, path);
    free(text);
    return 0;
}
