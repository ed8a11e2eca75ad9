/* The text over the picture. */
#include "viewer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_SECONDS 6.0
#define MARGIN 12.0f
#define PADDING 8.0f
#define TEXT_SIZE 13.0f
#define BYTES_IN_MIB 1048576.0

typedef struct lines {
    char text[2048];
} lines;

static void append(lines *panel, const char *format, ...) GSO_PRINTF(2, 3);

static void append(lines *panel, const char *format, ...)
{
    const size_t length = strlen(panel->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(panel->text + length, sizeof panel->text - length, format, arguments);
    va_end(arguments);
}

void viewer_notify(viewer *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->notice, sizeof app->notice, format, arguments);
    va_end(arguments);
    app->notice_end = gso_window_get_frame(app->window)->time + NOTICE_SECONDS;
    fprintf(stderr, "gesso-view: %s\n", app->notice);
}

static const char *file_name(const char *path)
{
    for (const char *next = path; *next; next++) {
        path = *next == '/' || *next == '\\' ? next + 1 : path;
    }
    return path;
}

static void describe_choices(const viewer *app, lines *panel)
{
    const exhibit *shown = &app->shown;
    gso_animation_info animation;
    gso_playback playback;
    if (shown->animation != NONE_CHOSEN &&
        gso_animation_get_info(app->ctx,
                               gso_model_animation(app->ctx, shown->model, shown->animation),
                               &animation) == GSO_OK &&
        gso_node_get_playback(app->ctx, shown->root, &playback) == GSO_OK) {
        append(panel, "\nanimation %d of %d  %s  %.1f / %.1f s%s", shown->animation + 1,
               shown->info.animation_count, animation.label, playback.time, playback.duration,
               app->paused ? ", paused" : "");
    }
    if (shown->variant != NONE_CHOSEN) {
        append(panel, "\nvariant %s", shown->info.variant_names[shown->variant]);
    }
    if (shown->camera != NONE_CHOSEN) {
        append(panel, "\ncamera %d of %d", shown->camera + 1, shown->info.camera_count);
    }
}

static void describe_features(const features *set, lines *panel)
{
    for (feature which = 0; which < FEATURE_COUNT; which++) {
        append(panel, "%s%c  %s%s", which > 0 ? "\n" : "", feature_keys[which],
               feature_names[which], set->on[which] ? ": on" : "");
        const gso_bake_progress *bake = &set->stage.bake;
        if (which == BOUNCE_LIGHT && bake->steps_done < bake->step_count) {
            append(panel, ", %d%% baked", 100 * bake->steps_done / bake->step_count);
        }
    }
}

static void describe(const viewer *app, const char *separator, lines *panel)
{
    gso_scene_info scene = {0};
    if (!app->shown.model.id || gso_scene_get_info(app->ctx, app->shown.scene, &scene) != GSO_OK) {
        append(panel, "Drop a .gltf, .glb or .hdr file here");
        return;
    }
    append(panel, "%s%s%llu triangles, %llu of %d nodes, %llu draws%s",
           file_name(app->shown.info.label), separator, (unsigned long long)scene.drawn_triangles,
           (unsigned long long)scene.drawn_nodes, scene.node_count,
           (unsigned long long)gso_frame_stats(app->ctx).draws, separator);
    append(panel, "%.0f ms a frame, %.0f MiB on the GPU", app->frame_seconds * 1000.0,
           (double)gso_usage_total(app->ctx, NULL, NULL).gpu_bytes / BYTES_IN_MIB);
}

/* `corner` is 0 or 1 along each axis. */
static void draw_card(const viewer *app, const char *text, gso_vec2 corner)
{
    const gso_vec2 size = gso_canvas_size(app->ctx);
    const float inset = MARGIN + PADDING;
    const gso_text_desc desc = {
        .text = text,
        .font = app->font,
        .size = TEXT_SIZE,
        .position = {inset + corner.x * (size.x - 2.0f * inset),
                     inset + corner.y * (size.y - 2.0f * inset)},
        .pivot = corner,
        .wrap_width = corner.x == 0.0f && size.x > 4.0f * inset ? size.x - 2.0f * inset : 0.0f,
        .line_spacing = 1.2f,
    };
    gso_text_metrics metrics;
    if (gso_text_measure(app->ctx, &desc, &metrics) == GSO_OK) {
        const gso_box card = {metrics.box.x - PADDING, metrics.box.y - PADDING,
                              metrics.width + 2.0f * PADDING, metrics.box.height + 2.0f * PADDING};
        gso_canvas_rectangle(app->ctx,
                             &(gso_rectangle){card, 6.0f, .color = {{0.0f, 0.0f, 0.0f, 0.55f}}});
        gso_canvas_text(app->ctx, &desc);
    }
}

gso_result viewer_draw_panel(viewer *app)
{
    static const char keys[] = "A animation   Space pause   V variant   C camera   M mode   B "
                               "background   F frame   S screenshot   H hide";
    const gso_window_frame *frame = gso_window_get_frame(app->window);
    app->frame_seconds += 0.1 * (frame->delta_time - app->frame_seconds);
    lines panel = {0};
    if (!app->font.id) {
        describe(app, " - ", &panel);
        gso_window_set_title(app->window, panel.text);
        return GSO_OK;
    }
    const gso_capabilities *device = gso_context_capabilities(app->ctx);
    describe(app, "\n", &panel);
    append(&panel, "\n%s, %s", device->renderer, gso_profile_name(device->profile));
    describe_choices(app, &panel);
    if (gso_canvas_begin(app->ctx, &(gso_canvas_desc){.target = gso_window_target(app->window)}) !=
        GSO_OK) {
        return gso_last_error(app->ctx)->code;
    }
    const bool has_notice = frame->time < app->notice_end;
    if (!app->panel_hidden) {
        draw_card(app, panel.text, (gso_vec2){0.0f, 0.0f});
        lines switches = {0};
        describe_features(&app->features, &switches);
        draw_card(app, switches.text, (gso_vec2){1.0f, 0.0f});
    }
    if (has_notice || !app->panel_hidden) {
        draw_card(app, has_notice ? app->notice : keys, (gso_vec2){0.0f, 1.0f});
    }
    return gso_canvas_end(app->ctx);
}
