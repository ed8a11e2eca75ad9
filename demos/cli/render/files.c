#include "files.h"

#include "../paths.h"
#include "sources.h"
#include "system.h"

#include <gesso/dump.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_LEVEL 65535.0

static bool holds_numbers(const output *kind)
{
    return kind->codec == GSO_CODEC_DEFAULT || kind->codec == GSO_CODEC_EXR;
}

bool output_holds_light(const output *kind, const render_options *options)
{
    return kind->codec == GSO_CODEC_HDR || kind->codec == GSO_CODEC_EXR || options->bit_depth == 32;
}

static output output_in(arguments *line, view_kind view, const char *path)
{
    const char *dot = strrchr(path, '.');
    output kind = {view, dot ? dot + 1 : ""};
    gso_error error;
    if (strcmp(kind.extension, "npy") != 0 &&
        gso_image_codec_for_path(path, &kind.codec, &error) != GSO_OK) {
        arguments_fail(line, "%s; or .npy", error.message);
    }
    kind.is_data = view >= VIEW_DEPTH || (view == VIEW_NORMAL && holds_numbers(&kind));
    const bool has_levels = kind.codec == GSO_CODEC_PNG && view != VIEW_MOTION;
    if (!line->finished && kind.is_data && !holds_numbers(&kind) && !has_levels) {
        arguments_fail(line, "--view %s needs %s, not .%s", view_names[view],
                       view == VIEW_MOTION ? ".npy or .exr" : ".npy, .exr or .png", kind.extension);
    }
    return kind;
}

static const char *usual_extension(view_kind view)
{
    return view >= VIEW_DEPTH ? ".npy" : ".png";
}

/* The first view has the format that was asked for. So have the others, if it holds anything. */
static void choose_formats(arguments *line, file_plan *plan)
{
    const render_options *options = plan->options;
    const view_kind *views = options->views;
    const char *first = !plan->to_folder  ? options->output
                        : options->format ? options->format
                                          : usual_extension(views[0]);
    plan->output_count = options->view_count;
    for (int i = 0; i < options->view_count && !line->finished; i++) {
        const bool follows = i == 0 || holds_numbers(&plan->outputs[0]);
        plan->outputs[i] = output_in(line, views[i], follows ? first : usual_extension(views[i]));
    }
}

static char *stem_for(const file_plan *plan, int model)
{
    const char *place = plan->options->output;
    if (!plan->to_folder) {
        return format_text("%.*s", (int)(strrchr(place, '.') - place), place);
    }
    const char *name = path_name(plan->options->models[model]);
    return format_text("%s%s%.*s", place, *path_name(place) ? "/" : "",
                       (int)(path_extension(name) - name), name);
}

char *file_plan_path(const file_plan *plan, int model, int shot, int output_index)
{
    char number[16] = "";
    if (plan->cameras || plan->options->turntable_frames > 0) {
        snprintf(number, sizeof number, "%04d", shot);
    }
    const char *name = plan->cameras ? plan->cameras->cameras[shot].name : NULL;
    const output *kind = &plan->outputs[output_index];
    char *stem = stem_for(plan, model);
    char *path = format_text("%s%s%s%s%s.%s", stem, *number ? "-" : "", name ? name : number,
                             output_index > 0 ? "-" : "",
                             output_index > 0 ? view_names[kind->view] : "", kind->extension);
    free(stem);
    return path;
}

char *file_plan_cameras_path(const file_plan *plan, int model)
{
    char *stem = stem_for(plan, model);
    char *path = format_text("%s.cameras.json", stem);
    free(stem);
    return path;
}

typedef struct planned_file {
    char *path;
    int model;
} planned_file;

static int compare_paths(const void *first, const void *second)
{
    return system_compare_names(((const planned_file *)first)->path,
                                ((const planned_file *)second)->path);
}

static void check_for_clashes(arguments *line, const file_plan *plan)
{
    const char *const *models = plan->options->models;
    const size_t each = (size_t)plan->shot_count * (size_t)plan->output_count;
    const size_t count = each * (size_t)plan->options->model_count;
    planned_file *files = resize_array(NULL, count, sizeof *files);
    char **paths = (char **)resize_array(NULL, count, sizeof *paths);
    for (size_t i = 0; i < count; i++) {
        const int within = (int)(i % each);
        files[i].model = (int)(i / each);
        files[i].path = file_plan_path(plan, files[i].model, within / plan->output_count,
                                       within % plan->output_count);
        paths[i] = files[i].path;
    }
    qsort(files, count, sizeof *files, compare_paths);
    for (size_t i = 1; i < count && !line->finished; i++) {
        const planned_file *pair = &files[i - 1];
        if (compare_paths(pair, pair + 1) == 0 && pair[0].model == pair[1].model) {
            arguments_fail(line, "two cameras would both write %s", pair->path);
        } else if (compare_paths(pair, pair + 1) == 0) {
            arguments_fail(line, "%s and %s would both write %s", models[pair[0].model],
                           models[pair[1].model], pair->path);
        }
    }
    if (plan->to_folder && !line->finished) {
        protect_sources(line, plan->options, paths, count);
    }
    for (size_t i = 0; i < count; i++) {
        free(paths[i]);
    }
    free((void *)paths);
    free(files);
}

static void read_cameras(arguments *line, file_plan *plan)
{
    const char *path = plan->options->camera_list;
    gso_error error;
    plan->cameras = gso_camera_list_parse(&(gso_camera_list_desc){path}, &error);
    if (!plan->cameras) {
        arguments_fail(line, "%s", error.message);
        return;
    }
    plan->shot_count = plan->cameras->count;
    for (int i = 0; i < plan->shot_count && !line->finished; i++) {
        const gso_listed_camera *listed = &plan->cameras->cameras[i];
        if (listed->name && strpbrk(listed->name, "/\\")) {
            arguments_fail(line, "%s: the name \"%s\" is for a file, and cannot have a slash", path,
                           listed->name);
        } else if (listed->time.given && plan->options->animation == NOT_CHOSEN) {
            arguments_fail(line, "%s: camera %d has a time, which needs --animation", path, i);
        }
    }
}

file_plan file_plan_create(arguments *line, const render_options *options)
{
    file_plan plan = {
        .options = options,
        .shot_count = options->turntable_frames > 0 ? options->turntable_frames : 1,
        .to_folder = !*path_name(options->output) || system_is_folder(options->output),
    };
    if (!*options->output || (!plan.to_folder && (options->model_count > 1 || options->format))) {
        arguments_fail(line, "several models, and --format, need a folder: end OUT with /");
        return plan;
    }
    choose_formats(line, &plan);
    if (options->camera_list && !line->finished) {
        read_cameras(line, &plan);
    }
    if (!line->finished) {
        check_for_clashes(line, &plan);
    }
    if (!line->finished && plan.to_folder) {
        char *within = format_text("%s/", options->output);
        make_folders_for(within);
        free(within);
    }
    return plan;
}

void file_plan_free(file_plan *plan)
{
    gso_camera_list_free(plan->cameras);
}

/* An image file holds ids as floats, and in a PNG everything is a share of 65535. */
static bool store_as_floats(gso_image *image, double scale, bool as_levels, double *unfit)
{
    const bool has_integers = image->format == GSO_FORMAT_R32UI;
    unsigned char *next = image->pixels;
    for (size_t left = (size_t)image->width * (size_t)image->height; left > 0; left--, next += 4) {
        union {
            uint32_t id;
            float depth;
        } word;
        memcpy(&word, next, sizeof word);
        const double value = has_integers ? (double)word.id : word.depth;
        if (as_levels && !(value >= 0.0 && value * scale < LARGEST_LEVEL + 0.5)) {
            *unfit = value;
            return false;
        }
        const double level = value > 0.0 && value * scale < 1.0 ? 1.0 : value * scale;
        word.depth = (float)(as_levels ? level / LARGEST_LEVEL : value);
        memcpy(next, &word, sizeof word);
    }
    image->format = GSO_FORMAT_R32F;
    return true;
}

static gso_result save_data(const output *kind, const render_options *options, gso_image *image,
                            const char *path, gso_error *error)
{
    if (kind->codec == GSO_CODEC_DEFAULT) {
        return gso_image_dump(image, kind->view == VIEW_NORMAL ? 3 : 0, path, error);
    }
    const bool is_png = kind->codec == GSO_CODEC_PNG;
    const bool is_depth = kind->view == VIEW_DEPTH;
    double unfit = 0.0;
    if ((is_png || kind->view == VIEW_ID) &&
        !store_as_floats(image, is_depth ? options->depth_scale : 1.0, is_png, &unfit)) {
        snprintf(error->message, sizeof error->message,
                 "%.800s: %s %g does not fit a 16-bit PNG; %swrite .npy or .exr", path,
                 view_names[kind->view], unfit, is_depth ? "lower --depth-scale, or " : "");
        return error->code = GSO_ERROR_LIMIT;
    }
    return gso_image_save(image, path, &(gso_image_save_desc){.bit_depth = is_png ? 16 : 32},
                          error);
}

static gso_result dump_picture(const gso_image *image, int bit_depth, const char *path,
                               gso_error *error)
{
    const gso_image_desc desc = {
        .format = bit_depth == 32   ? GSO_FORMAT_RGBA32F
                  : bit_depth == 16 ? GSO_FORMAT_RGBA16
                                    : GSO_FORMAT_RGBA8,
        .alpha_mode = GSO_ALPHA_STRAIGHT,
    };
    gso_image straight;
    gso_result result = gso_image_convert(image, &desc, &straight, error);
    result = result == GSO_OK ? gso_image_dump(&straight, 0, path, error) : result;
    gso_image_free(&straight);
    return result;
}

gso_result output_save(const output *kind, const render_options *options, gso_image *image,
                       const char *path, gso_error *error)
{
    if (kind->is_data) {
        return save_data(kind, options, image, path, error);
    }
    return kind->codec == GSO_CODEC_DEFAULT
               ? dump_picture(image, options->bit_depth, path, error)
               : gso_image_save(image, path,
                                &(gso_image_save_desc){.bit_depth = options->bit_depth}, error);
}
