/* gesso inspect: what is in models and images. */
#include "inspect.h"

#include "../commands.h"
#include "../input.h"
#include "../paths.h"
#include "basis_target.h"
#include "system.h"

#include <gesso/gesso.h>

#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: gesso inspect FILE... [OPTION...]\n"
    "\n"
    "Says what is in glTF models, images and SVG drawings. A file that cannot be read is "
    "reported,\n"
    "the rest go on, and the exit status is 2. - is standard input.\n"
    "\n"
    "  --json                  print a JSON object for each file, one to a line\n"
    "  --scene INDEX           the scene to measure; default: the file's default scene\n"
    "  --allow-outside-folder  lets a model's URIs leave its folder\n"
    "  --strict                refuses a model's faults that are otherwise mended with a warning\n";

typedef struct inspector {
    arguments *line;
    printer out;
    gso_gltf_desc gltf;
    gso_instance_desc instance;
    gso_context *ctx; /* opened for the first file that needs one */
    input_file file;
    char **warnings; /* of that file */
    int warning_count;
} inspector;

static void keep_warning(void *user, gso_log_level level, const char *message)
{
    inspector *self = user;
    if (level == GSO_LOG_WARNING) {
        self->warnings = resize_array((void *)self->warnings, (size_t)self->warning_count + 1,
                                      sizeof *self->warnings);
        self->warnings[self->warning_count++] = format_text("%s", message);
    }
}

static void print_heading(inspector *self, const char *kind)
{
    print_begin(&self->out);
    print_text(&self->out, "path", self->file.name);
    print_text(&self->out, "kind", kind);
}

static bool has_context(inspector *self, gso_error *error)
{
    if (!self->ctx) {
        self->ctx = open_context(self->line);
    }
    if (!self->ctx) {
        *error = (gso_error){GSO_ERROR_PLATFORM, "no device could be opened to measure it"};
    }
    return self->ctx;
}

static bool inspect_parsed(inspector *self, const gso_gltf *gltf, gso_error *error)
{
    gso_context *ctx = self->ctx;
    const gso_model_desc desc = {gltf, .no_texture_copies = true,
                                 .basis_target = basis_target_for(ctx)};
    model_survey survey = {ctx, gltf, gso_model_create(ctx, &desc)};
    const gso_scene scene = survey.model.id ? gso_scene_create(ctx, NULL) : (gso_scene){0};
    if (scene.id) {
        survey.root = gso_model_instantiate(ctx, survey.model, scene, &self->instance);
    }
    const bool surveyed = survey.root.id && survey_model(&survey);
    if (surveyed) {
        print_heading(self, "model");
        print_model(&self->out, &survey);
    } else {
        *error = *gso_last_error(ctx);
    }
    free(survey.nodes);
    gso_scene_destroy(ctx, scene);
    gso_model_destroy(ctx, survey.model);
    return surveyed;
}

static bool inspect_model(inspector *self, gso_error *error)
{
    self->gltf.path = self->file.name;
    self->gltf.data = self->file.data;
    self->gltf.size = self->file.size;
    self->gltf.logger = (gso_logger){keep_warning, self};
    gso_gltf *gltf = gso_gltf_parse(&self->gltf, error);
    const bool done = gltf && has_context(self, error) && inspect_parsed(self, gltf, error);
    gso_gltf_free(gltf);
    return done;
}

static bool inspect_svg(inspector *self, gso_error *error)
{
    if (!has_context(self, error)) {
        return false;
    }
    const gso_svg svg = gso_svg_create(
        self->ctx, &(gso_svg_desc){self->file.name, self->file.data, self->file.size});
    gso_svg_info info;
    if (!svg.id || gso_svg_get_info(self->ctx, svg, &info) != GSO_OK) {
        *error = *gso_last_error(self->ctx);
        return false;
    }
    for (int index = 0; index < info.warning_count; index++) {
        keep_warning(self, GSO_LOG_WARNING, info.warnings[index]);
    }
    const gso_box box = info.view_box;
    print_heading(self, "image");
    print_text(&self->out, "codec", "svg");
    print_float(&self->out, "width", info.size.x);
    print_float(&self->out, "height", info.size.y);
    print_floats(&self->out, "view_box", (const float[]){box.x, box.y, box.width, box.height}, 4);
    gso_svg_destroy(self->ctx, svg);
    return true;
}

/* Of an image as it is loaded: RGBA8, RGBA16 or RGBA32F. */
static bool is_opaque(const gso_image *image)
{
    const size_t value_count = 4 * (size_t)image->width * (size_t)image->height;
    bool opaque = true;
    for (size_t alpha = 3; opaque && alpha < value_count; alpha += 4) {
        if (image->format == GSO_FORMAT_RGBA8) {
            opaque = ((const uint8_t *)image->pixels)[alpha] == UINT8_MAX;
        } else if (image->format == GSO_FORMAT_RGBA16) {
            opaque = ((const uint16_t *)image->pixels)[alpha] == UINT16_MAX;
        } else {
            opaque = ((const float *)image->pixels)[alpha] >= 1.0f;
        }
    }
    return opaque;
}

static bool inspect_image(inspector *self, const gso_image_file_info *info, gso_error *error)
{
    const gso_image_load_desc desc = {self->file.name,        self->file.data,
                                      self->file.size,        .ignore_orientation = true,
                                      .ignore_profile = true, .logger = {keep_warning, self}};
    gso_image image;
    if (gso_image_load(&desc, &image, error) != GSO_OK) {
        return false;
    }
    const gso_format_info *format = gso_format_describe(info->format);
    printer *out = &self->out;
    print_heading(self, "image");
    print_text(out, "codec", codec_name(info->codec));
    print_number(out, "width", info->width);
    print_number(out, "height", info->height);
    print_number(out, "bit_depth", 8 * format->block_size / format->channel_count);
    print_flag(out, "alpha", !is_opaque(&image));
    print_flag(out, "profile", info->has_profile);
    print_number(out, "orientation", info->orientation);
    gso_image_free(&image);
    return true;
}

/* Images are told by their contents, so a file of any name may be one. So may a model. */
static bool inspect_by_kind(inspector *self, gso_error *error)
{
    if (self->file.is_svg) {
        return inspect_svg(self, error);
    }
    const char *extension = path_extension(self->file.name);
    if (strcmp(extension, ".gltf") == 0 || strcmp(extension, ".glb") == 0) {
        return inspect_model(self, error);
    }
    gso_image_file_info info;
    const gso_image_load_desc desc = {self->file.name, self->file.data, self->file.size};
    if (gso_image_probe(&desc, &info, error) == GSO_OK) {
        return inspect_image(self, &info, error);
    }
    gso_error ignored;
    return inspect_model(self, &ignored);
}

static void inspect_file(inspector *self, const char *path)
{
    gso_error error;
    if (input_open(path, &self->file, &error) && inspect_by_kind(self, &error)) {
        print_texts(&self->out, "warnings", (const char *const *)self->warnings,
                    self->warning_count);
    } else {
        fprintf(stderr, "gesso inspect: %s\n", error.message);
        self->line->status = STATUS_ERROR;
        print_heading(self, NULL);
        print_text(&self->out, "error", self->out.is_json ? error.message : NULL);
    }
    print_end(&self->out);
    input_close(&self->file);
    while (self->warning_count > 0) {
        free(self->warnings[--self->warning_count]);
    }
}

int command_inspect(int argc, char **argv)
{
    arguments line = arguments_begin("gesso inspect", usage, argc, argv);
    inspector self = {&line};
    const char **paths = resize_array(NULL, (size_t)argc, sizeof *paths);
    int count = 0;
    while (arguments_next(&line)) {
        if (arguments_is(&line, "--json")) {
            self.out.is_json = true;
        } else if (arguments_is(&line, "--scene")) {
            self.instance.choose_scene = true;
            self.instance.scene_index = arguments_take_int(&line, 0, INT32_MAX);
        } else if (arguments_is(&line, "--allow-outside-folder")) {
            self.gltf.allow_outside_folder = true;
        } else if (arguments_is(&line, "--strict")) {
            self.gltf.strict = true;
        } else {
            paths[count++] = arguments_take_operand(&line, NULL);
        }
    }
    if (!line.finished && count == 0) {
        arguments_fail(&line, "a file is needed; see --help");
    }
    count = line.finished ? 0 : count;
    system_make_binary(stdin);
    for (int index = 0; index < count; index++) {
        fputs(index > 0 && !self.out.is_json ? "\n\n" : "", stdout);
        inspect_file(&self, paths[index]);
    }
    gso_context_destroy(self.ctx);
    free((void *)self.warnings);
    free((void *)paths);
    return line.status;
}
