#include "outputs.h"

#include "../input.h"
#include "../paths.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* `given`, with what it leaves open taken from `fallback`. */
static output_options merge(output_options given, const output_options *fallback)
{
    gso_image_save_desc *save = &given.save;
    given.format = given.format ? given.format : fallback->format;
    save->quality = save->quality ? save->quality : fallback->save.quality;
    save->bit_depth = save->bit_depth ? save->bit_depth : fallback->save.bit_depth;
    save->background = save->background.given ? save->background : fallback->save.background;
    save->progressive = save->progressive || fallback->save.progressive;
    return given;
}

static void add_output(output_list *list, const char *name, int step_count)
{
    list->outputs = resize_array(list->outputs, (size_t)list->count + 1, sizeof *list->outputs);
    image_output *added = &list->outputs[list->count++];
    *added =
        (image_output){name, step_count,
                       list->count > 1 ? merge(list->pending, &added[-1].options) : list->pending};
    list->pending = (output_options){0};
}

static void take_background(arguments *line, gso_optional_color *color)
{
    const char *value = arguments_take_text(line);
    color->given = parse_hex_color(value, &color->value);
    if (!color->given) {
        arguments_refuse_value(line, value, "#RRGGBB");
    }
}

bool outputs_read_argument(output_list *list, arguments *line, int step_count)
{
    static const char *const formats[] = {"png", "jpg", "jpeg", "webp", "avif", "hdr", "exr"};
    static const char *const depths[] = {"8", "10", "12", "16", "32"};
    gso_image_save_desc *save = &list->pending.save;
    if (arguments_is(line, "-o") || arguments_is(line, "--output")) {
        add_output(list, arguments_take_text(line), step_count);
    } else if (arguments_is(line, "--format")) {
        list->pending.format = formats[arguments_take_choice(line, formats, GSO_COUNT(formats))];
    } else if (arguments_is(line, "--quality")) {
        save->quality = arguments_take_int(line, 1, 100);
    } else if (arguments_is(line, "--background")) {
        take_background(line, &save->background);
    } else if (arguments_is(line, "--depth")) {
        save->bit_depth =
            (int)strtol(depths[arguments_take_choice(line, depths, GSO_COUNT(depths))], NULL, 10);
    } else if (arguments_is(line, "--progressive")) {
        save->progressive = true;
    } else {
        return false;
    }
    return true;
}

/* A lone -o may stand anywhere. Options after the last are for it, and for others that lack them.
 */
static void take_rest_of_line(output_list *list, arguments *line, int step_count)
{
    image_output *last = &list->outputs[list->count - 1];
    if (list->count > 1 && last->step_count < step_count) {
        arguments_fail(line, "with several -o, the steps after the last one would not be written");
    }
    last->step_count = step_count;
    last->options = merge(list->pending, &last->options);
    for (image_output *output = list->outputs; output < last; output++) {
        output->options = merge(output->options, &list->pending);
    }
}

static char *path_in_folder(const image_output *folder, const char *input)
{
    const char *name = is_standard_input(input) ? "stdin" : path_name(input);
    const char *extension = path_extension(name);
    const int stem_length = (int)(extension - name);
    gso_image_codec codec;
    const bool is_kept = *extension && gso_image_codec_for_path(name, &codec, NULL) == GSO_OK &&
                         codec != GSO_CODEC_AVIF && codec != GSO_CODEC_EXR;
    const char *kept = is_kept ? extension + 1 : "png";
    return format_text("%s%s%.*s.%s", folder->name, *path_name(folder->name) ? "/" : "",
                       stem_length, name, folder->options.format ? folder->options.format : kept);
}

/* Fills in every `stride`th file. Returns whether the output has any use for --format. */
static bool name_files(arguments *line, image_output *output, output_file *files, int stride,
                       int input_count)
{
    const char *name = output->name;
    const char *format = output->options.format;
    gso_image_codec codec;
    gso_error error;
    /* An image's name is one still in a build that cannot write it. */
    const bool names_image =
        gso_image_codec_for_path(name, &codec, NULL) != GSO_ERROR_INVALID_ARGUMENT;
    const bool is_stream = is_standard_output(name) || (!names_image && system_is_stream(name));
    output->is_folder = !is_stream && (system_is_folder(name) || !*path_name(name) ||
                                       (!names_image && (input_count > 1 || format)));
    if (is_stream && !format) {
        arguments_fail(line, "-o %s needs --format, such as --format png", name);
    }
    char *extension = format_text(".%s", format ? format : "");
    for (output_file *file = files; input_count-- > 0; file += stride) {
        file->path =
            output->is_folder ? path_in_folder(output, file->input) : format_text("%s", name);
        if (gso_image_codec_for_path(is_stream ? extension : file->path, &file->codec, &error) !=
            GSO_OK) {
            arguments_fail(line, "%s", error.message);
        }
    }
    free(extension);
    return is_stream || output->is_folder;
}

static int compare_paths(const void *first, const void *second)
{
    const char *paths[] = {((const output_file *)first)->path, ((const output_file *)second)->path};
    return system_compare_names(is_standard_output(paths[0]) ? "-" : paths[0],
                                is_standard_output(paths[1]) ? "-" : paths[1]);
}

static void refuse_shared_files(const output_list *list, arguments *line)
{
    const size_t count = (size_t)list->file_count;
    output_file *sorted = resize_array(NULL, count, sizeof *sorted);
    memcpy(sorted, list->files, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_paths);
    for (const output_file *file = sorted + 1; file < sorted + count; file++) {
        if (compare_paths(file - 1, file) != 0) {
            continue;
        }
        if (file[-1].input == file->input) {
            arguments_fail(line, "two -o would both write %s", file->path);
        } else {
            arguments_fail(line, "%s and %s would both be written to %s", file[-1].input,
                           file->input, file->path);
        }
    }
    free(sorted);
}

static void prepare_standard_output(arguments *line)
{
    if (system_is_terminal(stdout)) {
        arguments_fail(line, "standard output is a terminal; send it to a file or a pipe");
    } else if (!system_make_binary(stdout)) {
        arguments_fail(line, "standard output is closed");
    }
}

void outputs_finish(output_list *list, arguments *line, int step_count, const char *const *inputs,
                    int input_count)
{
    take_rest_of_line(list, line, step_count);
    list->file_count = input_count * list->count;
    list->files = resize_array(NULL, (size_t)list->file_count, sizeof *list->files);
    for (int index = 0; index < list->file_count; index++) {
        list->files[index] = (output_file){inputs[index / list->count]};
    }
    bool uses_format = false;
    for (int index = 0; index < list->count; index++) {
        image_output *output = &list->outputs[index];
        if (!*output->name) {
            arguments_fail(line, "-o needs a name");
        } else if (is_standard_output(output->name)) {
            prepare_standard_output(line);
        }
        uses_format |= name_files(line, output, list->files + index, list->count, input_count);
    }
    const image_output *last = &list->outputs[list->count - 1];
    if (last->options.format && !uses_format) {
        arguments_fail(line, "--format is for a folder or a pipe; %s has its own", last->name);
    }
    refuse_shared_files(list, line);
}

void outputs_make_folders(const output_list *list)
{
    for (int index = 0; index < list->count; index++) {
        if (list->outputs[index].is_folder) {
            make_folders_for(list->files[index].path);
        }
    }
}

void outputs_free(output_list *list)
{
    for (int index = 0; index < list->file_count; index++) {
        free(list->files[index].path);
    }
    free(list->files);
    free(list->outputs);
}

bool output_write(const gso_image *image, const char *path, const gso_image_save_desc *desc,
                  gso_error *error)
{
    if (!is_standard_output(path)) {
        return gso_image_save(image, path, desc, error) == GSO_OK;
    }
    gso_encoded_image file;
    if (gso_image_encode(image, desc, &file, error) != GSO_OK) {
        return false;
    }
    const bool is_written =
        fwrite(file.data, 1, file.size, stdout) == file.size && fflush(stdout) == 0;
    if (!is_written) {
        snprintf(error->message, sizeof error->message, "standard output: cannot write: %s",
                 strerror(errno));
    }
    gso_encoded_image_free(&file);
    return is_written;
}
