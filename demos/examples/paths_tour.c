/* A sheet of paths, strokes, paints, clips and layers.
 *
 *     paths_tour OUT.png */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <math.h>
#include <stdio.h>

#define TURN 6.2831853f
#define CELL 150.0f

static const gso_color coral = {1.0f, 0.42f, 0.36f, 1.0f};
static const gso_color amber = {1.0f, 0.78f, 0.28f, 1.0f};
static const gso_color teal = {0.2f, 0.8f, 0.72f, 1.0f};
static const gso_color blue = {0.3f, 0.5f, 1.0f, 1.0f};
static const gso_color paper = {0.93f, 0.93f, 0.9f, 1.0f};

/* Each cell is drawn about its middle, with a path of its own. */
typedef void (*cell_fn)(gso_context *ctx, gso_path path);

static void draw_heart(gso_context *ctx, gso_path path)
{
    (void)path;
    const gso_path heart =
        gso_path_create(ctx, &(gso_path_desc){"M0 50C-90-10-35-80 0-25 35-80 90-10 0 50z"});
    gso_canvas_fill(ctx, heart, &(gso_paint){.color.value = coral});
    gso_canvas_stroke(ctx, heart, &(gso_stroke){.width.value = 4, .join = GSO_JOIN_ROUND}, NULL);
}

static void add_star(gso_context *ctx, gso_path path)
{
    for (int tip = 0; tip < 5; tip++) {
        const float angle = 2 * TURN * (float)tip / 5;
        gso_path_line_to(ctx, path, 60 * sinf(angle), 5 - 60 * cosf(angle));
    }
    gso_path_close(ctx, path);
}

static void draw_star(gso_context *ctx, gso_path path)
{
    add_star(ctx, path);
    gso_path_set_fill_rule(ctx, path, GSO_FILL_EVEN_ODD);
    gso_canvas_fill(ctx, path, &(gso_paint){.color.value = amber});
}

static void draw_pie(gso_context *ctx, gso_path path)
{
    const gso_color colors[] = {blue, teal, amber, coral};
    const float ends[] = {-0.25f, 0.15f, 0.42f, 0.62f, 0.75f};
    for (int slice = 0; slice < 4; slice++) {
        gso_path_clear(ctx, path);
        gso_path_move_to(ctx, path, 0, 0);
        gso_path_arc(ctx, path, (gso_vec2){0, 0}, 58 - 4 * (float)slice, ends[slice] * TURN,
                     (ends[slice + 1] - ends[slice]) * TURN);
        gso_canvas_fill(ctx, path, &(gso_paint){.color.value = colors[slice]});
    }
}

static void draw_loop(gso_context *ctx, gso_path path)
{
    gso_path_add_svg(ctx, path, "M-50 45C130-90-130-90 50 45");
    const gso_stroke wide = {.width.value = 24, .cap = GSO_CAP_ROUND};
    gso_canvas_stroke(ctx, path, &wide, &(gso_paint){GSO_GIVEN_COLOR(0.2f, 0.8f, 0.72f, 0.5f)});
    const float dots[] = {0, 9};
    const gso_stroke dotted = {
        .width.value = 4, .cap = GSO_CAP_ROUND, .dashes = dots, .dash_count = GSO_COUNT(dots)};
    gso_canvas_stroke(ctx, path, &dotted, NULL);

    gso_path_metrics metrics;
    gso_path_point point;
    gso_path_measure(ctx, path, &metrics);
    gso_path_point_at(ctx, path, 0.4f * metrics.length, &point);
    gso_canvas_circle(ctx, &(gso_circle){point.position, 7, .color.value = amber});
}

static void draw_joins(gso_context *ctx, gso_path path)
{
    gso_path_add_svg(ctx, path, "M-48-25-24-47 0-25 24-47 48-25");
    for (int style = 0; style < 3; style++) {
        const gso_stroke stroke = {{12}, (gso_line_join)style, (gso_line_cap)style};
        gso_canvas_stroke(ctx, path, &stroke, &(gso_paint){.color.value = blue});
        gso_canvas_translate(ctx, 0, 36);
    }
}

static void draw_chart(gso_context *ctx, gso_path path)
{
    gso_path_add_svg(ctx, path, "M-62 20C-45 20-45-15-30-15S-15 10 0 10 15-50 32-50 48-20 62-25");
    gso_canvas_stroke(ctx, path, &(gso_stroke){{3}}, &(gso_paint){.color.value = teal});
    gso_path_line_to(ctx, path, 62, 55);
    gso_path_line_to(ctx, path, -62, 55);
    const gso_gradient_stop fade[] = {{0, teal}, {1, {0.2f, 0.8f, 0.72f, 0}}};
    gso_canvas_fill(ctx, path,
                    &(gso_paint){.kind = GSO_PAINT_LINEAR,
                                 .from = {0, -70},
                                 .to = {0, 55},
                                 .stops = fade,
                                 .stop_count = GSO_COUNT(fade)});
}

static void draw_ripples(gso_context *ctx, gso_path path)
{
    const gso_gradient_stop stops[] = {{0, amber}, {0.5f, coral}, {1, blue}};
    gso_path_add_ellipse(ctx, path, (gso_vec2){0, 0}, (gso_vec2){58, 58});
    gso_canvas_fill(ctx, path,
                    &(gso_paint){.kind = GSO_PAINT_RADIAL,
                                 .from = {-25, -25},
                                 .to = {-17, -17},
                                 .to_radius = 22,
                                 .stops = stops,
                                 .stop_count = GSO_COUNT(stops),
                                 .spread = GSO_SPREAD_REFLECT});
}

static void draw_dial(gso_context *ctx, gso_path path)
{
    const gso_gradient_stop stops[] = {
        {0, blue}, {0.3f, teal}, {0.6f, amber}, {0.9f, coral}, {1, blue}};
    const gso_paint wheel = {
        .kind = GSO_PAINT_CONIC, .angle = 0.3f * TURN, .stops = stops, .stop_count = 5};
    gso_path_arc(ctx, path, (gso_vec2){0, 0}, 48, 0.37f * TURN, 0.76f * TURN);
    gso_canvas_stroke(ctx, path, &(gso_stroke){{18}, .cap = GSO_CAP_ROUND}, &wheel);
}

static void draw_pattern(gso_context *ctx, gso_path path)
{
    const uint8_t texels[] = {77,  128, 255, 255, 237, 237, 230, 255,
                              237, 237, 230, 255, 255, 107, 92,  255};
    const gso_texture checks =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 2, .height = 2, .data = texels});
    add_star(ctx, path);
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_PIXEL_ART);
    gso_canvas_fill(ctx, path,
                    &(gso_paint){.kind = GSO_PAINT_IMAGE,
                                 .texture = checks,
                                 .spread = GSO_SPREAD_REPEAT,
                                 .transform = {8, 4, -4, 8}});
}

static void draw_discs(gso_context *ctx)
{
    gso_canvas_circle(ctx, &(gso_circle){{0, -20}, 36, .color.value = coral});
    gso_canvas_circle(ctx, &(gso_circle){{-23, 20}, 36, .color.value = teal});
    gso_canvas_circle(ctx, &(gso_circle){{23, 20}, 36, .color.value = blue});
}

static void draw_clip(gso_context *ctx, gso_path path)
{
    add_star(ctx, path);
    gso_canvas_save(ctx);
    gso_canvas_clip_path(ctx, path);
    draw_discs(ctx);
    gso_canvas_restore(ctx);
}

static void draw_faded(gso_context *ctx, gso_path path)
{
    (void)path;
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.opacity = GSO_GIVEN(0.5f)});
    draw_discs(ctx);
    gso_canvas_end_layer(ctx);
}

static void draw_blurred(gso_context *ctx, gso_path path)
{
    (void)path;
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.blur = 7});
    draw_discs(ctx);
    gso_canvas_end_layer(ctx);
}

static void draw_masked(gso_context *ctx, gso_path path)
{
    (void)path;
    const gso_gradient fade = {
        GSO_GRADIENT_LINEAR, {0, -30}, {0, 56}, .stops = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}};
    gso_canvas_begin_layer(ctx, NULL);
    draw_discs(ctx);
    gso_canvas_begin_mask(ctx, GSO_MASK_ALPHA);
    gso_canvas_rectangle(ctx, &(gso_rectangle){{-60, -60, 120, 120}, .gradient = fade});
    gso_canvas_end_layer(ctx);
}

static void draw_difference(gso_context *ctx, gso_path path)
{
    draw_discs(ctx);
    add_star(ctx, path);
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.mode = GSO_MODE_DIFFERENCE});
    gso_canvas_fill(ctx, path, &(gso_paint){.color.value = amber});
    gso_canvas_end_layer(ctx);
}

static void draw_card(gso_context *ctx, gso_path path)
{
    gso_canvas_blurred_rectangle(
        ctx, &(gso_blurred_rectangle){{-54, -54, 108, 108}, 20, .blur = 7, .color.value = blue});
    gso_canvas_rectangle(ctx, &(gso_rectangle){{-54, -54, 108, 108}, 20, .color.value = paper});
    add_star(ctx, path);
    const gso_canvas_layer_desc lifted = {
        .shadow = {.color = {0, 0, 0, 0.6f}, .offset = {2, 5}, .blur = 3},
        .bounds = {-60, -60, 120, 120}};
    gso_canvas_begin_layer(ctx, &lifted);
    gso_canvas_scale(ctx, 0.7f, 0.7f);
    gso_canvas_fill(ctx, path, &(gso_paint){.color.value = amber});
    gso_canvas_end_layer(ctx);
}

static bool draw_sheet(gso_context *ctx, const char *file)
{
    static const cell_fn cells[3][5] = {
        {draw_heart, draw_star, draw_pie, draw_loop, draw_joins},
        {draw_chart, draw_ripples, draw_dial, draw_pattern, draw_clip},
        {draw_faded, draw_blurred, draw_masked, draw_difference, draw_card},
    };
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){780, 480});
    gso_canvas_begin(ctx, &(gso_canvas_desc){target, GSO_GIVEN_COLOR(0.09f, 0.1f, 0.14f, 1)});
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 5; column++) {
            gso_canvas_save(ctx);
            gso_canvas_translate(ctx, 90 + CELL * (float)column, 90 + CELL * (float)row);
            cells[row][column](ctx, gso_path_create(ctx, NULL));
            gso_canvas_restore(ctx);
        }
    }
    return gso_canvas_end(ctx) == GSO_OK && gso_target_save(ctx, target, file) == GSO_OK;
}

int main(int argc, char **argv)
{
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger = gso_logger_stderr()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const bool ok = draw_sheet(ctx, argc > 1 ? argv[1] : "paths_tour.png");
    gso_context_destroy(ctx);
    return ok ? 0 : 1;
}
