/* gesso compare: two images, or two folders of them. */
#include "commands.h"
#include "json_writer.h"
#include "paths.h"
#include "system.h"

#include <gesso/testing.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: gesso compare ACTUAL EXPECTED [OPTION...]\n"
    "\n"
    "Compares two images, or the images of the same names in two folders. It is exact unless "
    "given\n"
    "a tolerance, and ignores colour under alpha 0. Exit status: 0 same, 1 different, 2 error.\n"
    "\n"
    "  --diff OUT       a picture of the differences; for folders, a folder of them.\n"
    "                   Red pixels differ, and yellow ones pass only by the tolerance\n"
    "  --json           print one JSON object, which has \"same\" and the numbers\n"
    "  --report FOLDER  an HTML report of the images that differ\n"
    "  --tolerance NAME 2d or 3d: passes what drivers draw differently. The options below adjust "
    "it\n"
    "  --tolerance N    how far each channel may be off, out of 255\n"
    "  --perceptual D   how different a pixel may look, in Oklab (0.02 is barely noticed)\n"
    "  --antialiasing   forgives edges that are smoothed differently, or a pixel away\n"
    "  --share S        of the pixels, from 0 to 1, that may differ\n"
    "  --patch P        but a square's mean colour may be off by at most P over its side\n"
    "  --premultiplied  N counts colour only as far as its alpha shows it\n";

typedef struct comparison {
    const char *actual;
    const char *expected;
    const char *diff;
    const char *report;
    gso_tolerance tolerance;
    json_writer *json; /* NULL for text */
} comparison;

typedef struct name_list {
    char **names; /* relative to the folders being compared */
    size_t count;
} name_list;

typedef struct folder_walk {
    name_list *list;
    const char *root;
    const char *prefix;
    bool failed;
} folder_walk;

static int say_error(const comparison *self, const char *message)
{
    fprintf(stderr, "gesso compare: %s\n", message);
    if (self->json) {
        json_write_string(self->json, "error", message);
    }
    return STATUS_ERROR;
}

static void say_difference(const comparison *self, const char *name, const char *message)
{
    if (self->json) {
        json_write_string(self->json, "message", message);
    } else {
        printf("%s: %s\n", name, message);
    }
}

static void write_numbers(json_writer *json, const gso_difference *found)
{
    json_write_integer(json, "pixels", (int64_t)found->pixels);
    json_write_integer(json, "differing", (int64_t)found->differing);
    json_write_integer(json, "tolerated", (int64_t)found->tolerated);
    json_write_float(json, "largest_channel", found->largest_channel);
    json_write_float(json, "largest_perceptual", found->largest_perceptual);
    json_write_float(json, "largest_patch", found->largest_patch);
    json_begin_object(json, "bounds");
    json_write_integer(json, "x", found->bounds.x);
    json_write_integer(json, "y", found->bounds.y);
    json_write_integer(json, "width", found->bounds.width);
    json_write_integer(json, "height", found->bounds.height);
    json_end_object(json);
}

/* Ends the object of a pair of images, or of folders. */
static int end_object(const comparison *self, int status)
{
    if (self->json) {
        json_write_bool(self->json, "same", status == STATUS_DONE);
        json_end_object(self->json);
    }
    return status;
}

static int note_in_report(const comparison *self, gso_report_desc entry, bool differs)
{
    gso_error error;
    entry.folder = self->report;
    if (self->report && (differs ? gso_report_add : gso_report_remove)(&entry, &error) != GSO_OK) {
        return say_error(self, error.message);
    }
    return differs ? STATUS_DIFFERENT : STATUS_DONE;
}

static int compare_images(const comparison *self, const char *name, const gso_image *actual,
                          const gso_image *expected, bool in_folder)
{
    gso_image diff = {0};
    gso_error summary;
    gso_error error;
    const gso_compare_desc desc = {actual, expected, self->tolerance,
                                   self->diff || self->report ? &diff : NULL};
    gso_difference found;
    const gso_result result = gso_image_compare(&desc, &found, &summary);
    if (result != GSO_OK && result != GSO_ERROR_CHECK_FAILED) {
        return say_error(self, summary.message);
    }
    const bool differs = result != GSO_OK;
    if (differs) {
        say_difference(self, name, summary.message);
    }
    if (self->json) {
        write_numbers(self->json, &found);
    }
    const gso_report_desc entry = {NULL, name, summary.message, actual, expected, &diff};
    int status = note_in_report(self, entry, differs);
    if (self->diff && in_folder && differs) {
        make_folders_for(self->diff);
    }
    if (self->diff && (differs || !in_folder) && status != STATUS_ERROR &&
        gso_image_save(&diff, self->diff, NULL, &error) != GSO_OK) {
        status = say_error(self, error.message);
    }
    gso_image_free(&diff);
    return status;
}

static gso_result load(const char *path, gso_image *image, gso_error *error)
{
    return gso_image_load(&(gso_image_load_desc){path, .logger = warning_logger()}, image, error);
}

static int compare_files(const comparison *self, const char *name, bool in_folder)
{
    gso_image actual = {0};
    gso_image expected = {0};
    gso_error error;
    const bool loaded = load(self->actual, &actual, &error) == GSO_OK &&
                        load(self->expected, &expected, &error) == GSO_OK;
    const int status = loaded ? compare_images(self, name, &actual, &expected, in_folder)
                              : say_error(self, error.message);
    gso_image_free(&actual);
    gso_image_free(&expected);
    return status;
}

static bool is_image_name(const char *name)
{
    static const char *const only_read[] = {".bmp", ".BMP", ".tga", ".TGA"};
    gso_image_codec codec;
    bool found = gso_image_codec_for_path(name, &codec, NULL) == GSO_OK;
    for (int index = 0; index < GSO_COUNT(only_read); index++) {
        found |= strcmp(path_extension(name), only_read[index]) == 0;
    }
    return found;
}

static bool list_images(name_list *list, const char *root, const char *prefix);

static void visit_entry(void *user, const char *name)
{
    folder_walk *walk = user;
    if (name[0] == '.') {
        return;
    }
    char *path = format_text("%s/%s%s", walk->root, walk->prefix, name);
    name_list *list = walk->list;
    if (system_is_folder(path)) {
        char *prefix = format_text("%s%s/", walk->prefix, name);
        walk->failed |= !list_images(list, walk->root, prefix);
        free(prefix);
    } else if (is_image_name(name)) {
        list->names = resize_array((void *)list->names, list->count + 1, sizeof *list->names);
        list->names[list->count++] = format_text("%s%s", walk->prefix, name);
    }
    free(path);
}

static bool list_images(name_list *list, const char *root, const char *prefix)
{
    folder_walk walk = {list, root, prefix};
    char *path = format_text("%s/%s", root, prefix);
    if (!system_list_folder(path, visit_entry, &walk)) {
        fprintf(stderr, "gesso compare: %s: cannot read the folder\n", path);
        walk.failed = true;
    }
    free(path);
    return !walk.failed;
}

static int compare_names(const void *first, const void *second)
{
    return system_compare_names(*(char *const *)first, *(char *const *)second);
}

static int compare_in_folders(const comparison *folders, const char *name, bool in_both)
{
    if (!in_both) {
        const char *message = "it is in only one of the folders";
        say_difference(folders, name, message);
        return note_in_report(folders, (gso_report_desc){NULL, name, message}, true);
    }
    char *actual = format_text("%s/%s", folders->actual, name);
    char *expected = format_text("%s/%s", folders->expected, name);
    char *diff = folders->diff ? format_text("%s/%s.diff.png", folders->diff, name) : NULL;
    const comparison files = {actual,          expected,           diff,
                              folders->report, folders->tolerance, folders->json};
    const int status = compare_files(&files, name, true);
    free(actual);
    free(expected);
    free(diff);
    return status;
}

/* A name that both folders have is in the sorted list twice. */
static int compare_listed(const comparison *self, const name_list *list)
{
    if (list->count == 0) {
        return say_error(self, "neither folder has an image");
    }
    qsort((void *)list->names, list->count, sizeof *list->names, compare_names);
    int worst = STATUS_DONE;
    if (self->json) {
        json_begin_array(self->json, "images");
    }
    for (size_t index = 0; index < list->count; index++) {
        char **name = &list->names[index];
        const bool in_both = index + 1 < list->count && compare_names(name, name + 1) == 0;
        if (self->json) {
            json_begin_object(self->json, NULL);
            json_write_string(self->json, "name", *name);
        }
        const int status = end_object(self, compare_in_folders(self, *name, in_both));
        worst = status > worst ? status : worst;
        index += in_both;
    }
    if (self->json) {
        json_end_array(self->json);
    }
    return worst;
}

static int compare_folders(const comparison *self)
{
    name_list list = {0};
    const bool listed =
        list_images(&list, self->actual, "") && list_images(&list, self->expected, "");
    const int status =
        listed ? compare_listed(self, &list) : say_error(self, "the folders were not compared");
    for (size_t index = 0; index < list.count; index++) {
        free(list.names[index]);
    }
    free((void *)list.names);
    return status;
}

static float given_or(float given, float named)
{
    return given > 0.0f ? given : named;
}

/* A name leaves what earlier options have set. */
static void take_tolerance(arguments *line, gso_tolerance *tolerance)
{
    const char *value = arguments_take_text(line);
    if (strcmp(value, "2d") == 0 || strcmp(value, "3d") == 0) {
        const gso_tolerance named = value[0] == '2' ? gso_tolerance_2d() : gso_tolerance_3d();
        tolerance->channel = given_or(tolerance->channel, named.channel);
        tolerance->share = given_or(tolerance->share, named.share);
        tolerance->patch = given_or(tolerance->patch, named.patch);
        tolerance->antialiasing |= named.antialiasing;
        tolerance->premultiplied |= named.premultiplied;
        return;
    }
    char *end = NULL;
    const double number = strtod(value, &end);
    if (end != value && *end == '\0' && number >= 0.0 && number <= 255.0) {
        tolerance->channel = (float)number;
    } else if (!line->finished) {
        arguments_refuse_value(line, value, "a number from 0 to 255, 2d or 3d");
    }
}

static void read_argument(arguments *line, comparison *self, json_writer *json)
{
    if (arguments_is(line, "--json")) {
        self->json = json;
    } else if (arguments_is(line, "--diff")) {
        self->diff = arguments_take_text(line);
    } else if (arguments_is(line, "--report")) {
        self->report = arguments_take_text(line);
    } else if (arguments_is(line, "--tolerance")) {
        take_tolerance(line, &self->tolerance);
    } else if (arguments_is(line, "--perceptual")) {
        self->tolerance.perceptual = (float)arguments_take_number(line, 0.0, 1.0);
    } else if (arguments_is(line, "--share")) {
        self->tolerance.share = (float)arguments_take_number(line, 0.0, 1.0);
    } else if (arguments_is(line, "--patch")) {
        self->tolerance.patch = (float)arguments_take_number(line, 0.0, 1e6);
    } else if (arguments_is(line, "--premultiplied")) {
        self->tolerance.premultiplied = true;
    } else if (arguments_is(line, "--antialiasing")) {
        self->tolerance.antialiasing = true;
    } else if (!self->actual) {
        self->actual = arguments_take_operand(line, NULL);
    } else {
        self->expected = arguments_take_operand(line, self->expected);
    }
}

static int compare_paths(const comparison *self)
{
    if (system_is_folder(self->actual) != system_is_folder(self->expected)) {
        char *message =
            format_text("only one of %s and %s is a folder", self->actual, self->expected);
        const int status = say_error(self, message);
        free(message);
        return status;
    }
    return system_is_folder(self->actual) ? compare_folders(self)
                                          : compare_files(self, self->actual, false);
}

int command_compare(int argc, char **argv)
{
    arguments line = arguments_begin("gesso compare", usage, argc, argv);
    comparison self = {0};
    json_writer json = {stdout};
    while (arguments_next(&line)) {
        read_argument(&line, &self, &json);
    }
    if (line.finished) {
        return line.status;
    }
    if (!self.actual || !self.expected) {
        return arguments_fail(&line, "two images or two folders are needed; see --help");
    }
    if (self.json) {
        json_begin_object(self.json, NULL);
    }
    return end_object(&self, compare_paths(&self));
}
