/* The path cases: shapes that are built anew in each frame, and kept icons under a zoom. */
#include "cases.h"
#include "paths_cairo.h"
#include "pictures.h"

#define MAX_DIFFERING_SHARE 0.001

typedef struct paths_contest {
    size_t count;
    int frame;
    figure *shapes; /* these are for `paths` */
    gso_path scratch;
    placed_icon *icons; /* and these for `paths-kept` */
    icon_design designs[ICON_DESIGN_COUNT];
    gso_path kept[ICON_DESIGN_COUNT][ICON_MAX_LAYERS];
    gso_target target;
    cairo_painter *painter;
    gso_image cairo_picture;
} paths_contest;

static gso_vec2 vector_of(figure_point point)
{
    return (gso_vec2){point.x, point.y};
}

static void trace(gso_context *ctx, gso_path path, const figure *source)
{
    const figure_point *points = source->points;
    for (int index = 0; index < source->verb_count; index++) {
        const figure_verb verb = source->verbs[index];
        if (verb == FIGURE_CUBIC) {
            gso_path_cubic_to(ctx, path, vector_of(points[0]), vector_of(points[1]),
                              vector_of(points[2]));
        } else if (verb == FIGURE_LINE) {
            gso_path_line_to(ctx, path, points->x, points->y);
        } else if (verb == FIGURE_MOVE) {
            gso_path_move_to(ctx, path, points->x, points->y);
        } else {
            gso_path_close(ctx, path);
        }
        points += figure_point_count(verb);
    }
}

static gso_color color_of(figure_color color)
{
    return (gso_color){(float)color.r / 255.0f, (float)color.g / 255.0f, (float)color.b / 255.0f,
                       (float)color.a / 255.0f};
}

static void paint(gso_context *ctx, gso_path path, const figure *style)
{
    if (style->fill.a > 0) {
        gso_canvas_fill(ctx, path, &(gso_paint){.color.value = color_of(style->fill)});
    }
    if (style->stroke.a > 0) {
        const gso_stroke stroke = {.width.value = style->stroke_width,
                                   .join = style->is_round ? GSO_JOIN_ROUND : GSO_JOIN_MITER,
                                   .cap = style->is_round ? GSO_CAP_ROUND : GSO_CAP_BUTT};
        gso_canvas_stroke(ctx, path, &stroke, &(gso_paint){.color.value = color_of(style->stroke)});
    }
}

static void draw_shapes(gso_context *ctx, const paths_contest *contest)
{
    for (size_t index = 0; index < contest->count; index++) {
        gso_path_clear(ctx, contest->scratch);
        trace(ctx, contest->scratch, &contest->shapes[index]);
        paint(ctx, contest->scratch, &contest->shapes[index]);
    }
}

static void draw_icons(gso_context *ctx, const paths_contest *contest)
{
    for (size_t index = 0; index < contest->count; index++) {
        const placed_icon *icon = &contest->icons[index];
        const icon_design *design = &contest->designs[icon->design];
        gso_canvas_save(ctx);
        gso_canvas_translate(ctx, icon->corner.x, icon->corner.y);
        gso_canvas_scale(ctx, icon->scale, icon->scale);
        for (int layer = 0; layer < design->layer_count; layer++) {
            paint(ctx, contest->kept[icon->design][layer], &design->layers[layer]);
        }
        gso_canvas_restore(ctx);
    }
}

static bool draw_with_gesso(bench *run, void *state)
{
    const paths_contest *contest = state;
    gso_context *ctx = bench_context(run);
    gso_canvas_begin(ctx, &(gso_canvas_desc){contest->target, GSO_GIVEN_COLOR(1, 1, 1, 1)});
    (contest->shapes ? draw_shapes : draw_icons)(ctx, contest);
    return gso_canvas_end(ctx) == GSO_OK;
}

static bool draw_baseline(bench *run, const paths_contest *contest, bool has_fast_edges)
{
    painter_set_fast_edges(contest->painter, has_fast_edges);
    const bool ok = contest->shapes
                        ? painter_draw_shapes(contest->painter, contest->shapes, contest->count)
                        : painter_draw_icons(contest->painter, contest->designs, contest->icons,
                                             contest->count);
    return ok || bench_fail(run, "cairo could not draw");
}

static bool draw_with_cairo(bench *run, void *state)
{
    return draw_baseline(run, state, false);
}

static bool draw_with_fast_cairo(bench *run, void *state)
{
    return draw_baseline(run, state, true);
}

static bool advance(bench *run, void *state)
{
    (void)run;
    paths_contest *contest = state;
    contest->frame++;
    if (contest->shapes) {
        drawing_make_shapes(contest->shapes, contest->count, contest->frame);
    } else {
        drawing_place_icons(contest->icons, contest->count, contest->frame);
    }
    return true;
}

static bool verify(bench *run, void *state)
{
    paths_contest *contest = state;
    gso_image picture;
    contest->frame = 0;
    if (!advance(run, state) || !draw_with_cairo(run, state) || !draw_with_gesso(run, state) ||
        !picture_read(run, contest->target, &picture)) {
        return false;
    }
    const double share = picture_differing_share(&picture, &contest->cairo_picture);
    bench_note_counts(run);
    bench_note(run, "differing_share", share);
    return share <= MAX_DIFFERING_SHARE;
}

static bool measure(bench *run, paths_contest *contest)
{
    contest->target =
        gso_target_create(bench_context(run), &(gso_target_desc){DRAWING_WIDTH, DRAWING_HEIGHT});
    contest->cairo_picture = picture_allocate(run);
    if (!contest->target.id || !contest->cairo_picture.pixels) {
        return false;
    }
    contest->painter = painter_create(contest->cairo_picture.pixels);
    if (!contest->painter) {
        return bench_skip(run, "it is verified against cairo, which this build or machine lacks");
    }
    const bench_contest rules = {
        .state = contest,
        .gesso = {.frame = draw_with_gesso, .prepare = advance},
        .baselines = {{"cairo", BENCH_OTHER, draw_with_cairo, advance},
                      {"cairo-fast", BENCH_OTHER, draw_with_fast_cairo, advance}},
        .verify = verify,
    };
    const bool ok = bench_measure(run, &rules);
    painter_destroy(contest->painter);
    return ok;
}

bool bench_paths(bench *run)
{
    paths_contest *contest = bench_allocate(run, 1, sizeof *contest);
    if (!contest) {
        return false;
    }
    contest->count = bench_count(run, 10000, 1000);
    contest->shapes = bench_allocate(run, contest->count, sizeof *contest->shapes);
    contest->scratch = gso_path_create(bench_context(run), NULL);
    bench_describe(run, "%zu new shapes, filled and stroked", contest->count);
    return contest->shapes && contest->scratch.id && measure(run, contest);
}

bool bench_paths_kept(bench *run)
{
    gso_context *ctx = bench_context(run);
    paths_contest *contest = bench_allocate(run, 1, sizeof *contest);
    if (!contest) {
        return false;
    }
    drawing_make_designs(contest->designs);
    for (int design = 0; design < ICON_DESIGN_COUNT; design++) {
        for (int layer = 0; layer < contest->designs[design].layer_count; layer++) {
            contest->kept[design][layer] = gso_path_create(ctx, NULL);
            trace(ctx, contest->kept[design][layer], &contest->designs[design].layers[layer]);
        }
    }
    contest->count = bench_count(run, 1000, 1000);
    contest->icons = bench_allocate(run, contest->count, sizeof *contest->icons);
    bench_describe(run, "%zu icons of %d designs, zooming", contest->count, ICON_DESIGN_COUNT);
    return contest->icons && measure(run, contest);
}
