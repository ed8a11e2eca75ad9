#include "exposure.h"

#include <math.h>
#include <stdio.h>

#define KEY_SHARE 0.6f       /* of the light, that is the file's own */
#define DIMMEST_TYPICAL 0.1f /* light that a model is exposed for */
#define STUDIO_GAIN 16.0f    /* lifts it above the rounding of the other light */
#define WHITE_LEVEL 225
#define BLACK_LEVEL 16

enum {
    PREVIEW_SIZE = 96
};

/* Over nothing, so that alpha tells where the model is. */
static bool read_preview(const studio *set, gso_render_desc render, gso_format format,
                         gso_image *preview)
{
    const gso_vec2 size = {(float)set->options->width, (float)set->options->height};
    const gso_camera whole = render.camera;
    return gso_camera_crop(set->ctx, set->shown.scene, &whole, size, (gso_vec2){0}, size,
                           &render.camera) == GSO_OK &&
           studio_read_picture(
               set, render,
               (gso_target_desc){PREVIEW_SIZE, PREVIEW_SIZE, .colors[0].format = format}, 0,
               preview);
}

static gso_render_desc alone(const studio *set, gso_camera camera)
{
    gso_render_desc render = set->shown.render;
    render.camera = camera;
    render.background = GSO_BACKGROUND_COLOR;
    render.background_color = (gso_color){0};
    render.antialiasing = NULL;
    render.effects = NULL;
    return render;
}

static bool measure_light(const studio *set, gso_render_desc render, float *mean)
{
    gso_image preview;
    render.tone_map = GSO_TONE_MAP_NONE;
    render.samples = 1;
    if (!read_preview(set, render, GSO_FORMAT_RGBA32F, &preview)) {
        return false;
    }
    const gso_color *pixels = preview.pixels;
    double light = 0.0;
    double covered = 0.0;
    for (int i = 0; i < PREVIEW_SIZE * PREVIEW_SIZE; i++) {
        light += fmaxf(pixels[i].r, fmaxf(pixels[i].g, pixels[i].b));
        covered += pixels[i].a;
    }
    gso_image_free(&preview);
    *mean = covered > 0.0 ? (float)(light / covered) : 0.0f;
    return true;
}

/* The mean light that the scene's own lights give, and that the studio alone would. */
static bool measure_apart(const studio *set, gso_camera camera, gso_environment softboxes,
                          float *own, float *typical)
{
    gso_render_desc trial = alone(set, camera);
    trial.environment = softboxes;
    trial.environment_intensity = (gso_optional_float){0.0f, true};
    if (!softboxes.id || !measure_light(set, trial, own)) {
        return false;
    }
    const float scale = fmaxf(*own, 1.0f);
    trial.exposure = (gso_optional_float){1.0f / scale, true};
    trial.environment_intensity.value = STUDIO_GAIN * scale;
    float both = 0.0f;
    const bool measured = measure_light(set, trial, &both);
    *typical = fmaxf((both - *own / scale) / STUDIO_GAIN, DIMMEST_TYPICAL);
    return measured;
}

bool exposure_balance(studio *set, gso_camera camera)
{
    gso_render_desc *render = &set->shown.render;
    const gso_environment softboxes = gso_environment_create(set->ctx, &(gso_environment_desc){0});
    float own = 0.0f;
    float wanted = 0.0f;
    if (!measure_apart(set, camera, softboxes, &own, &wanted)) {
        return false;
    }
    if (render->environment.id) {
        const bool measured = measure_light(set, alone(set, camera), &own);
        render->exposure = (gso_optional_float){own > 0.0f ? wanted / own : 1.0f, true};
        return measured;
    }
    const float exposure = own > KEY_SHARE * wanted ? KEY_SHARE * wanted / own : 1.0f;
    render->exposure = (gso_optional_float){exposure, true};
    render->environment = softboxes;
    render->environment_intensity =
        (gso_optional_float){(1.0f - exposure * own / wanted) / exposure, true};
    return true;
}

/* A single sun leaves one side black however bright it is, so white is judged among the rest. */
static const char *fault_of(const gso_image *preview)
{
    const uint8_t(*pixels)[4] = preview->pixels;
    int covered = 0;
    int lit = 0;
    int white = 0;
    for (int i = 0; i < PREVIEW_SIZE * PREVIEW_SIZE; i++) {
        const uint8_t *pixel = pixels[i];
        if (pixel[3] == UINT8_MAX) {
            covered++;
            lit += pixel[0] > BLACK_LEVEL || pixel[1] > BLACK_LEVEL || pixel[2] > BLACK_LEVEL;
            white += pixel[0] > WHITE_LEVEL && pixel[1] > WHITE_LEVEL && pixel[2] > WHITE_LEVEL;
        }
    }
    if (50 * lit < covered) {
        return "black";
    }
    return 10 * white > 7 * lit ? "white" : NULL;
}

bool exposure_check(const studio *set, gso_camera camera)
{
    gso_image preview;
    if (!read_preview(set, alone(set, camera), GSO_FORMAT_RGBA8, &preview)) {
        return false;
    }
    const char *fault = fault_of(&preview);
    gso_image_free(&preview);
    if (fault) {
        fprintf(stderr,
                "warning: %s: its lights leave the picture nearly %s; try --exposure auto, "
                "--thumbnail or --no-lights\n",
                set->shown.path, fault);
    }
    return true;
}

bool exposure_settle(const studio *set, gso_render_desc render)
{
    gso_image preview = {0};
    const bool settled = read_preview(set, render, GSO_FORMAT_RGBA8, &preview);
    gso_image_free(&preview);
    return settled;
}
