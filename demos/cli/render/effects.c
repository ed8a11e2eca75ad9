#include "effects.h"

#include <stdlib.h>
#include <string.h>

static gso_optional_float take_optional(arguments *line, double low, double high)
{
    return (gso_optional_float){(float)arguments_take_number(line, low, high), true};
}

static void take_exposure(arguments *line, render_effects *effects, gso_render_desc *render)
{
    const char *text = arguments_take_text(line);
    double factor = 1.0;
    effects->has_auto_exposure = strcmp(text, "auto") == 0;
    if (!line->finished && !effects->has_auto_exposure) {
        char *end = NULL;
        factor = strtod(text, &end);
        if (end == text || *end || !(factor >= 0.0 && factor <= 1e30)) {
            arguments_refuse_value(line, text, "auto, or a number from 0 to 1e+30");
            return;
        }
    }
    render->exposure = (gso_optional_float){(float)factor, true};
}

static bool read_antialiasing_option(arguments *line, gso_antialiasing *antialiasing)
{
    if (arguments_is(line, "--accumulate")) {
        antialiasing->accumulated_samples =
            arguments_take_int(line, 1, GSO_MAX_ACCUMULATED_SAMPLES);
    } else if (arguments_is(line, "--taa")) {
        antialiasing->temporal = true;
    } else if (arguments_is(line, "--fxaa")) {
        antialiasing->fxaa = true;
    } else if (arguments_is(line, "--alpha-to-coverage")) {
        antialiasing->alpha_to_coverage = true;
    } else if (arguments_is(line, "--specular-antialiasing")) {
        antialiasing->specular = true;
    } else if (arguments_is(line, "--dither")) {
        antialiasing->dither = true;
    } else {
        return false;
    }
    return true;
}

static bool read_lens_option(arguments *line, gso_depth_of_field *lens)
{
    if (arguments_is(line, "--focus")) {
        lens->focus_distance = (float)arguments_take_number(line, 1e-30, 1e30);
    } else if (arguments_is(line, "--focus-blur")) {
        lens->blur = take_optional(line, 0.0, 0.1);
    } else if (arguments_is(line, "--f-number")) {
        lens->f_number = (float)arguments_take_number(line, 0.01, 1000.0);
    } else {
        return arguments_is(line, "--depth-of-field");
    }
    return true;
}

bool read_effect_option(arguments *line, render_effects *effects, gso_render_desc *render)
{
    if (arguments_is(line, "--exposure")) {
        take_exposure(line, effects, render);
    } else if (arguments_is(line, "--bloom")) {
        effects->has_bloom = true;
    } else if (arguments_is(line, "--bloom-strength")) {
        effects->has_bloom = true;
        effects->bloom.strength = take_optional(line, 0.0, 1.0);
    } else if (arguments_is(line, "--lut")) {
        effects->lut_path = arguments_take_text(line);
    } else if (read_lens_option(line, &effects->depth_of_field)) {
        effects->has_depth_of_field = true;
    } else {
        return read_antialiasing_option(line, &effects->antialiasing);
    }
    return true;
}

bool apply_effects(gso_context *ctx, render_effects *effects, double frame_rate,
                   gso_render_desc *render)
{
    effects->auto_exposure.elapsed_time.value = (float)(1.0 / frame_rate);
    effects->camera = (gso_camera_effects){
        .bloom = effects->has_bloom ? &effects->bloom : NULL,
        .depth_of_field = effects->has_depth_of_field ? &effects->depth_of_field : NULL,
        .auto_exposure = effects->has_auto_exposure ? &effects->auto_exposure : NULL,
    };
    render->antialiasing = &effects->antialiasing;
    render->effects = &effects->camera;
    if (!effects->lut_path) {
        return true;
    }
    effects->camera.lut = gso_lut_create(ctx, &(gso_lut_desc){.path = effects->lut_path});
    return effects->camera.lut.id != 0;
}
