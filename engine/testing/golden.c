/* Checking pictures against golden files, and updating those. */
#include "testing/report.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "image/png_chunks.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <stdio.h>
#include <string.h>

#define MAX_FILE_SIZE ((size_t)UINT32_MAX)
/* PNG's own keyword for the device that made an image. */
#define RENDERER_KEYWORD "Source"

typedef struct check {
    const gso_golden_desc *desc;
    gso_text path;
    gso_text title; /* in the report */
    gso_text message;
    gso_text recorded_renderer;
    gso_image actual;
    gso_image expected;
    gso_image diff;
} check;

const char *gso_test_device(void)
{
    return gso_test_setting(NULL, "GESSO_DEVICE", "software");
}

static gso_result load_golden(check *self, gso_error *error)
{
    const char *path = gso_text_string(&self->path);
    gso_bytes bytes;
    GSO_TRY(gso_file_read(NULL, NULL, path, MAX_FILE_SIZE, &bytes, error));
    gso_png_read_text((gso_span){bytes.data, bytes.size}, RENDERER_KEYWORD,
                      &self->recorded_renderer);
    const gso_image_load_desc desc = {.path = path, .data = bytes.data, .size = bytes.size};
    const gso_result result = gso_image_load(&desc, &self->expected, error);
    gso_deallocate(NULL, bytes.data);
    return result;
}

static gso_result write_golden(const check *self, gso_error *error)
{
    const char *path = gso_text_string(&self->path);
    gso_encoded_image png;
    GSO_TRY(gso_image_encode(&self->actual, NULL, &png, error));
    gso_text file = {0};
    gso_png_add_text((gso_span){png.data, png.size}, RENDERER_KEYWORD,
                     self->desc->renderer ? self->desc->renderer : "", &file);
    gso_encoded_image_free(&png);

    char *folder = gso_duplicate_span(NULL, path, gso_path_folder_length(path));
    gso_result result = folder && !file.failed
                            ? gso_folder_create(NULL, folder, error)
                            : gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    if (result == GSO_OK) {
        result = gso_file_write(NULL, path, file.data, file.length, error);
    }
    gso_deallocate(NULL, folder);
    gso_text_free(&file);
    return result;
}

static void note_other_renderer(check *self)
{
    const char *now = self->desc->renderer;
    const char *then = gso_text_string(&self->recorded_renderer);
    if (now && now[0] && then[0] && strcmp(now, then) != 0) {
        gso_text_format(&self->message, "\nThe golden was drawn by \"%s\", but this by \"%s\".",
                        then, now);
    }
}

/* GSO_ERROR_CHECK_FAILED leaves its cause in the message, and any other failure in `error`. */
static gso_result compare_with_golden(check *self, gso_error *error)
{
    gso_result result = load_golden(self, error);
    if (result == GSO_ERROR_FILE || result == GSO_ERROR_FORMAT) {
        gso_text_format(&self->message, "the golden is missing or unreadable: %s", error->message);
        return GSO_ERROR_CHECK_FAILED;
    }
    GSO_TRY(result);
    const gso_compare_desc desc = {&self->actual, &self->expected, self->desc->tolerance,
                                   &self->diff};
    result = gso_image_compare(&desc, NULL, error);
    if (result == GSO_ERROR_CHECK_FAILED) {
        gso_text_append(&self->message, error->message);
        note_other_renderer(self);
    }
    return result;
}

static gso_result report_failure(const check *self, gso_report_desc entry, gso_error *error)
{
    entry.message = gso_text_string(&self->message);
    entry.actual = &self->actual;
    entry.expected = self->expected.pixels ? &self->expected : NULL;
    entry.diff = self->diff.pixels ? &self->diff : NULL;
    gso_error note;
    if (gso_report_add(&entry, &note) == GSO_OK) {
        gso_error_set(&note, GSO_OK, "See %s/index.html", gso_report_folder(entry.folder));
    }
    return gso_error_set(error, GSO_ERROR_CHECK_FAILED,
                         "%s: %s\n%s\nTo accept the picture, run with GESSO_UPDATE_GOLDENS=1.",
                         entry.name, entry.message, note.message);
}

static gso_result run_check(check *self, const gso_image *image, gso_error *error)
{
    const gso_golden_desc *desc = self->desc;
    gso_text_format(&self->path, "%s/%s.png",
                    gso_test_setting(desc->folder, "GESSO_GOLDEN_DIR", "goldens"), desc->name);
    gso_text_append(&self->title, desc->name);
    if (desc->variant) {
        gso_text_format(&self->title, " (%s)", desc->variant);
    }
    if (self->path.failed || self->title.failed) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_image_desc stored = {.format = GSO_FORMAT_RGBA8,
                                   .color_space = GSO_COLOR_SPACE_SRGB,
                                   .alpha_mode = GSO_ALPHA_STRAIGHT};
    GSO_TRY(gso_image_convert(image, &stored, &self->actual, error));

    const gso_report_desc entry = {desc->report_folder, gso_text_string(&self->title)};
    const bool updates = strcmp(gso_test_setting(NULL, "GESSO_UPDATE_GOLDENS", "0"), "1") == 0;
    const gso_result result = compare_with_golden(self, error);
    if (result == GSO_ERROR_CHECK_FAILED && !updates) {
        return report_failure(self, entry, error);
    }
    GSO_TRY(result == GSO_ERROR_CHECK_FAILED ? write_golden(self, error) : result);
    return gso_report_remove(&entry, error);
}

gso_result gso_golden_check_image(const gso_image *image, const gso_golden_desc *desc,
                                  gso_error *error)
{
    if (!GSO_DESC_IS_VALID(desc) || !desc->name || !desc->name[0]) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "golden: the desc is NULL, has no name, or is not initialised");
    }
    check self = {.desc = desc};
    gso_error cause;
    const gso_result result = run_check(&self, image, &cause);
    gso_text_free(&self.path);
    gso_text_free(&self.title);
    gso_text_free(&self.message);
    gso_text_free(&self.recorded_renderer);
    gso_image_free(&self.actual);
    gso_image_free(&self.expected);
    gso_image_free(&self.diff);
    return result == GSO_OK ? GSO_OK : gso_error_set(error, result, "%s", cause.message);
}

/* Frees the image. */
static gso_result check_drawn(gso_context *ctx, gso_image *image, const gso_golden_desc *desc)
{
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    char renderer[512];
    snprintf(renderer, sizeof renderer, "%s, %s", capabilities->renderer, capabilities->version);
    gso_golden_desc described = desc ? *desc : (gso_golden_desc){0};
    described.renderer = described.renderer ? described.renderer : renderer;
    described.variant =
        described.variant ? described.variant : gso_profile_name(capabilities->profile);
    gso_error error;
    const gso_result result = gso_golden_check_image(image, &described, &error);
    gso_image_free(image);
    return result == GSO_OK ? GSO_OK : gso_context_fail(ctx, result, "%s", error.message);
}

gso_result gso_golden_check_texture(gso_context *ctx, gso_texture texture,
                                    const gso_golden_desc *desc)
{
    gso_image image;
    GSO_TRY(gso_texture_to_image(ctx, texture, &image));
    return check_drawn(ctx, &image, desc);
}

gso_result gso_golden_check_target(gso_context *ctx, gso_target target, const gso_golden_desc *desc)
{
    gso_image image;
    GSO_TRY(gso_target_to_image(ctx, target, &image));
    return check_drawn(ctx, &image, desc);
}
