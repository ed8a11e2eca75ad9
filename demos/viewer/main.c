/* gesso-view: a glTF model in a window. */
#include "arguments.h"
#include "system_font.h"
#include "viewer.h"

#include <stdio.h>

static const char usage[] =
    "usage: gesso-view [MODEL] [OPTION...]\n"
    "Shows a .gltf or .glb file. Drop another on the window, an .hdr or .exr panorama to light it, "
    "or a\n"
    ".cube file to grade it.\n"
    "Drag to turn, drag with the right button to slide, and scroll to zoom.\n"
    "\n"
    "Keys: A next animation, Space pause, V next variant, C next camera, M lit, base colour or\n"
    "normals, B background, F frame the model, S save gesso-view-N.png, H hide the text, Esc "
    "quit.\n"
    "\n"
    "Features: 1 point-shadows, 2 soft-shadows, 3 ambient-occlusion, 4 bounce-light, 5 probe,\n"
    "6 mirror, 7 reflections, 8 fog, 9 sky, T taa, X fxaa, O alpha-to-coverage,\n"
    "P specular-antialiasing, N dither, G bloom, D depth-of-field, E auto-exposure, Y agx, L lut.\n"
    "\n"
    "  --with FEATURE          starts with it on; may be repeated\n"
    "  --without FEATURE       or off: auto-exposure is on for a model that has lights\n"
    "  --lut FILE.cube\n"
    "  --env FILE              default: a studio, unless the model has lights\n"
    "  --size WxH              default 1280x720\n"
    "  --font FILE             for the statistics; default: one of the system's\n"
    "  --screenshot OUT        saves the first frame, once any baking is done, and quits\n"
    "  --allow-outside-folder  lets a model's URIs leave its folder\n";

enum {
    MOST_SCREENSHOTS = 10000
};

typedef struct options {
    gso_window_desc window;
    const char *model;
    const char *environment;
    const char *lut;
    features features;
    const char *font;
    const char *screenshot;
    bool allow_outside_folder;
} options;

static options read_options(arguments *line)
{
    options chosen = {.window = {.title = "gesso-view", .context.logger = warning_logger()}};
    while (arguments_next(line)) {
        if (arguments_is(line, "--env")) {
            chosen.environment = arguments_take_text(line);
        } else if (arguments_is(line, "--with") || arguments_is(line, "--without")) {
            const bool on = arguments_is(line, "--with");
            const int which = arguments_take_choice(line, feature_names, FEATURE_COUNT);
            chosen.features.on[which] = on;
            chosen.features.exposure_is_chosen |= which == AUTO_EXPOSURE;
        } else if (arguments_is(line, "--lut")) {
            chosen.lut = arguments_take_text(line);
        } else if (arguments_is(line, "--size")) {
            arguments_take_size(line, &chosen.window.width, &chosen.window.height);
        } else if (arguments_is(line, "--font")) {
            chosen.font = arguments_take_text(line);
        } else if (arguments_is(line, "--screenshot")) {
            chosen.screenshot = arguments_take_text(line);
        } else if (arguments_is(line, "--allow-outside-folder")) {
            chosen.allow_outside_folder = true;
        } else {
            chosen.model = arguments_take_operand(line, chosen.model);
        }
    }
    if (line->device && !line->finished) {
        fprintf(stderr, "warning: --device is ignored: the display chooses a window's device\n");
    }
    chosen.window.context.profile = line->profile;
    return chosen;
}

/* Takes the first name that no file has. */
static void save_screenshot(viewer *app)
{
    for (int number = 1; number <= MOST_SCREENSHOTS; number++) {
        char path[32];
        snprintf(path, sizeof path, "gesso-view-%d.png", number);
        FILE *existing = fopen(path, "rb");
        if (existing) {
            fclose(existing);
            continue;
        }
        if (viewer_save(app, path) == GSO_OK) {
            viewer_notify(app, "saved %s", path);
        } else {
            viewer_notify(app, "%s", gso_last_error(app->ctx)->message);
        }
        return;
    }
    viewer_notify(app, "this folder has %d screenshots already", MOST_SCREENSHOTS);
}

static void handle_keys(viewer *app)
{
    static const struct {
        int key;
        void (*act)(viewer *app);
    } actions[] = {
        {'A', viewer_next_animation}, {'V', viewer_next_variant}, {'C', viewer_next_camera},
        {'F', viewer_frame_model},    {'S', save_screenshot},
    };
    gso_render_desc *render = &app->render;
    app->paused ^= gso_window_key_pressed(app->window, GSO_KEY_SPACE);
    app->panel_hidden ^= gso_window_key_pressed(app->window, 'H');
    if (gso_window_key_pressed(app->window, 'M')) {
        render->view = (gso_render_view)((render->view + 1) % (GSO_VIEW_NORMAL + 1));
    }
    if (gso_window_key_pressed(app->window, 'B')) {
        render->background = render->background == GSO_BACKGROUND_COLOR ? GSO_BACKGROUND_ENVIRONMENT
                                                                        : GSO_BACKGROUND_COLOR;
    }
    for (feature which = 0; which < FEATURE_COUNT; which++) {
        if (gso_window_key_pressed(app->window, feature_keys[which])) {
            features_switch(&app->features, which);
        }
    }
    for (int i = 0; i < GSO_COUNT(actions); i++) {
        if (gso_window_key_pressed(app->window, actions[i].key)) {
            actions[i].act(app);
        }
    }
    if (gso_window_key_pressed(app->window, GSO_KEY_ESCAPE)) {
        gso_window_close(app->window);
    }
}

static bool run_frame(viewer *app)
{
    const gso_window_frame *frame = gso_window_get_frame(app->window);
    for (int i = 0; i < frame->dropped_count; i++) {
        if (!viewer_open(app, frame->dropped_paths[i])) {
            viewer_notify(app, "%s", gso_last_error(app->ctx)->message);
        }
    }
    orbit_steer(&app->orbit, app->window);
    handle_keys(app);
    return gso_scene_advance(app->ctx, app->shown.scene, app->paused ? 0.0 : frame->delta_time) ==
               GSO_OK &&
           viewer_update(app) == GSO_OK &&
           viewer_draw(app, gso_window_target(app->window), false) == GSO_OK &&
           viewer_draw_panel(app) == GSO_OK && gso_window_present(app->window) == GSO_OK;
}

static bool run(viewer *app, const options *chosen)
{
    app->features = chosen->features;
    app->font = chosen->font ? gso_font_create(app->ctx, &(gso_font_desc){.path = chosen->font})
                             : gso_font_create(app->ctx, &(gso_font_desc){system_font_path()});
    if ((chosen->font && !app->font.id) || !viewer_open(app, NULL) ||
        (chosen->model && !viewer_open(app, chosen->model)) ||
        (chosen->lut && !viewer_open_lut(app, chosen->lut)) ||
        (chosen->environment && !viewer_open_panorama(app, chosen->environment))) {
        return false;
    }
    while (gso_window_next_frame(app->window)) {
        if (!run_frame(app) && !gso_window_will_recover(app->window)) {
            return false;
        }
        if (chosen->screenshot && !viewer_is_baking(app)) {
            return viewer_save(app, chosen->screenshot) == GSO_OK;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    arguments line = arguments_begin("gesso-view", usage, argc, argv);
    const options chosen = read_options(&line);
    if (line.finished) {
        return line.status;
    }
    gso_error error;
    viewer app = {
        .window = gso_window_create(&chosen.window, &error),
        .allow_outside_folder = chosen.allow_outside_folder,
        .render = {.samples = 4, .background_color = {0.16f, 0.17f, 0.2f, 1.0f}},
    };
    if (!app.window) {
        return arguments_fail(&line, "%s", error.message);
    }
    app.ctx = gso_window_context(app.window);
    if (!run(&app, &chosen)) {
        arguments_fail(&line, "%s", gso_last_error(app.ctx)->message);
    }
    gso_window_destroy(app.window);
    return line.status;
}
