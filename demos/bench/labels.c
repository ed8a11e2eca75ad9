/* The text case: labels as a strategy game or a dashboard has them, a call each. No two are alike,
 * and every tenth shows a number that it has not shown before. */
#include "cases.h"
#include "level_raw.h"
#include "pictures.h"
#include "system_font.h"

#include <stdio.h>

enum {
    CHANGING_ONE_IN = 10,
    LEAST_INK_OF_LABEL = 20 /* in pixels */
};

typedef struct text_label {
    char text[48];
    const char *name;
    gso_vec2 position;
    float size;
    gso_color color;
} text_label;

typedef struct label_page {
    gso_context *ctx;
    gso_target target;
    gso_font font;
} label_page;

typedef struct labels_contest {
    text_label *labels;
    size_t count;
    size_t serial; /* of the last changing text */
    label_page page;
} labels_contest;

static void make_label(bench *run, text_label *label, size_t index)
{
    static const char *const names[] = {
        "Gold",        "Archer",       "Iron ore",    "Health",   "Watchtower", "Score",
        "Wheat field", "Supply wagon", "Café",        "Distance", "Officer",    "Level",
        "Quarry",      "Fishing boat", "Große Mühle", "XP",       "Village",    "Damage per turn"};
    static const float sizes[] = {12, 12, 14, 14, 16, 20};
    label->name = names[bench_random(run) % GSO_COUNT(names)];
    label->size = sizes[bench_random(run) % GSO_COUNT(sizes)];
    label->position.x = bench_random_float(run) * (LEVEL_WIDTH - 120);
    label->position.y = bench_random_float(run) * (LEVEL_HEIGHT - 24);
    label->color.r = 0.5f + 0.5f * bench_random_float(run);
    label->color.g = 0.5f + 0.5f * bench_random_float(run);
    label->color.b = 0.5f + 0.5f * bench_random_float(run);
    label->color.a = 1.0f;
    snprintf(label->text, sizeof label->text, "%s %zu", label->name, index);
}

static bool change_labels(bench *run, void *state)
{
    (void)run;
    labels_contest *contest = state;
    for (size_t index = 0; index < contest->count; index += CHANGING_ONE_IN) {
        text_label *label = &contest->labels[index];
        const size_t value = ++contest->serial;
        snprintf(label->text, sizeof label->text, "%s: %zu.%02zu", label->name, value / 100,
                 value % 100);
    }
    return true;
}

static bool open_page(gso_context *ctx, label_page *page)
{
    page->ctx = ctx;
    page->target = gso_target_create(ctx, &(gso_target_desc){LEVEL_WIDTH, LEVEL_HEIGHT});
    page->font = gso_font_create(ctx, &(gso_font_desc){system_font_path()});
    return page->target.id && page->font.id;
}

static bool draw_labels(const label_page *page, const labels_contest *contest)
{
    gso_canvas_begin(page->ctx, &(gso_canvas_desc){page->target, GSO_GIVEN_COLOR(0, 0, 0, 1)});
    for (size_t index = 0; index < contest->count; index++) {
        const text_label *label = &contest->labels[index];
        const gso_text_desc desc = {label->text, .font = page->font, .size = label->size,
                                    .position = label->position, .color.value = label->color};
        gso_canvas_text(page->ctx, &desc);
    }
    return gso_canvas_end(page->ctx) == GSO_OK;
}

static bool draw_with_gesso(bench *run, void *state)
{
    (void)run;
    const labels_contest *contest = state;
    return draw_labels(&contest->page, contest);
}

static bool has_ink(const uint8_t *pixels, size_t label_count)
{
    const size_t pixel_count = (size_t)LEVEL_WIDTH * LEVEL_HEIGHT;
    size_t inked = 0;
    for (size_t index = 0; index < pixel_count; index++) {
        inked += pixels[4 * index] > 0;
    }
    return inked >= label_count * LEAST_INK_OF_LABEL || inked > pixel_count / 2;
}

/* The last timed frame must be what a new context draws, which has nothing cached. */
static bool verify(bench *run, void *state)
{
    const labels_contest *contest = state;
    const size_t size = (size_t)LEVEL_WIDTH * LEVEL_HEIGHT * 4;
    const gso_image expected = picture_allocate(run);
    gso_image picture;
    bench_note_counts(run);
    if (!expected.pixels || !picture_read(run, contest->page.target, &picture)) {
        return false;
    }
    label_page fresh;
    gso_context *ctx = gso_headless_create(bench_context_desc(run), NULL);
    const bool drawn = ctx && open_page(ctx, &fresh) && draw_labels(&fresh, contest) &&
                       gso_target_read(ctx, fresh.target, expected.pixels, size) == GSO_OK;
    gso_context_destroy(ctx);
    const gso_compare_desc comparison = {&picture, &expected, {.channel = 2}};
    return drawn && has_ink(picture.pixels, contest->count) &&
           gso_image_compare(&comparison, NULL, NULL) == GSO_OK;
}

bool bench_text(bench *run)
{
    labels_contest contest = {.count = bench_count(run, 5000, 5000)};
    contest.labels = bench_allocate(run, contest.count, sizeof *contest.labels);
    if (!contest.labels) {
        return false;
    }
    if (!open_page(bench_context(run), &contest.page)) {
        return contest.page.target.id &&
               bench_skip(run, "%s", gso_last_error(bench_context(run))->message);
    }
    for (size_t index = 0; index < contest.count; index++) {
        make_label(run, &contest.labels[index], index);
    }
    bench_describe(run, "%zu labels, a tenth of them changing", contest.count);
    const bench_contest rules = {.state = &contest,
                                 .gesso = {.frame = draw_with_gesso, .prepare = change_labels},
                                 .verify = verify};
    return bench_measure(run, &rules);
}
