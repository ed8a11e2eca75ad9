/* The cases from resvg's test suite, by the measure in their README. Each must match unless it is
 * listed here. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const known_misses[] = {
    /* The reference's curves stray by up to two thirds of a pixel. */
    "circle/missing-cx-attribute",
    "circle/missing-cy-attribute",
    "circle/missing-r-attribute",
    "circle/simple-case",
    "rect/rx-attribute-clamping",
    "rect/ry-attribute-clamping",
    "svg/nested-svg-with-viewBox",
    /* Its edges are moved to whole pixels. */
    "image-rendering/optimizeSpeed-on-SVG",
    "marker/with-invalid-markerUnits",
    "shape-rendering/path-with-marker",
    /* It shows another outcome of a cycle, or of a size that is missing or wrong, or a placard. */
    "marker/recursive-5",
    "svg/negative-size",
    "svg/no-size",
    "svg/funcIRI-with-invalid-characters",
    /* There is no decoder. */
    "image/embedded-gif",
};

/* Each chapter of the suite, and its topics. */
static const char *const chapters[][2] = {
    {"masking", "clip-rule clipPath mask"},
    {"paint-servers", "linearGradient pattern radialGradient stop stop-opacity"},
    {"painting",
     "color display fill fill-opacity fill-rule image-rendering isolation marker mix-blend-mode "
     "opacity overflow paint-order shape-rendering stroke stroke-dasharray stroke-dashoffset "
     "stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width visibility"},
    {"shapes", "circle ellipse line path polygon polyline rect"},
    {"structure", "defs g image style style-attribute svg switch symbol systemLanguage transform "
                  "transform-origin use"},
};

enum {
    BLOCK = 4
};

static gso_context *context;
static int case_count;
static int match_count;
static int surprise_count;

static bool block_differs(const gso_image *drawn, const gso_image *reference, int left, int top)
{
    int sums[4] = {0};
    for (int pixel = 0; pixel < BLOCK * BLOCK; pixel++) {
        const uint8_t *premultiplied =
            test_pixel_at(drawn, left + pixel % BLOCK, top + pixel / BLOCK);
        const uint8_t *straight =
            test_pixel_at(reference, left + pixel % BLOCK, top + pixel / BLOCK);
        for (int channel = 0; channel < 4; channel++) {
            sums[channel] += 255 * premultiplied[channel] -
                             straight[channel] * (channel < 3 ? straight[3] : 255);
        }
    }
    const int limit = 24 * 255 * BLOCK * BLOCK;
    return abs(sums[0]) > limit || abs(sums[1]) > limit || abs(sums[2]) > limit ||
           abs(sums[3]) > limit;
}

static double differing_share(const gso_image *drawn, const gso_image *reference)
{
    const int columns = drawn->width / BLOCK;
    const int count = columns * (drawn->height / BLOCK);
    int differing = 0;
    for (int block = 0; block < count; block++) {
        differing +=
            block_differs(drawn, reference, block % columns * BLOCK, block / columns * BLOCK);
    }
    return (double)differing / count;
}

static gso_image draw(gso_context *ctx, const char *path, int width, int height)
{
    const gso_vec2 size = {(float)width, (float)height};
    const gso_svg svg = gso_svg_create(ctx, &(gso_svg_desc){path, .viewport = size});
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){width, height});
    gso_image image;
    assert_created(ctx, svg);
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){target, .clear.given = true}));
    gso_canvas_svg(ctx, svg, &(gso_svg_draw_desc){{0.0f, 0.0f, size.x, size.y}});
    assert_ok(ctx, gso_canvas_end(ctx));
    assert_ok(ctx, gso_target_to_image(ctx, target, &image));
    gso_target_destroy(ctx, target);
    gso_svg_destroy(ctx, svg);
    return image;
}

static bool is_known_miss(const char *path)
{
    for (int index = 0; index < GSO_COUNT(known_misses); index++) {
        const char *found = strstr(path, known_misses[index]);
        if (found && strcmp(found + strlen(known_misses[index]), ".svg") == 0) {
            return true;
        }
    }
    return false;
}

static void check_case(const char *path, const char *name)
{
    (void)name;
    test_path picture;
    snprintf(picture.text, sizeof picture.text, "%.*s.png", (int)(strlen(path) - strlen(".svg")),
             path);
    gso_image reference = test_load_image(picture.text);
    gso_image drawn = draw(context, path, reference.width, reference.height);
    const double share = differing_share(&drawn, &reference);
    case_count++;
    match_count += share <= 0.003;
    if (share > 0.003 && !is_known_miss(path)) {
        print_error("%s: %.2f%% of the blocks differ\n", path, 100 * share);
        surprise_count++;
    }
    gso_image_free(&reference);
    gso_image_free(&drawn);
}

static void the_suite_matches(void **state)
{
    context = test_context(state);
    for (int index = 0; index < GSO_COUNT(chapters); index++) {
        for (const char *topic = chapters[index][1]; *topic; topic += strspn(topic, " ")) {
            const int length = (int)strcspn(topic, " ");
            char folder[128];
            snprintf(folder, sizeof folder, "svg/%s/%.*s", chapters[index][0], length, topic);
            test_each_corpus_file(folder, ".svg", check_case);
            topic += length;
        }
    }
    print_message("%d of %d match\n", match_count, case_count);
    assert_int_equal(surprise_count, 0);
    assert_true(case_count > 0 && match_count * 100 >= case_count * 96);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(the_suite_matches)};
    return RUN_GPU_TESTS(tests);
}
