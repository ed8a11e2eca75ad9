/* gesso image: the compositor from the command line, for one file or many. */
#include "commands.h"
#include "image_batch.h"
#include "paths.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: gesso image IN [STEP...] -o OUT\n"
    "       gesso image IN... [STEP...] -o FOLDER [--format png|jpg|webp|hdr]\n"
    "\n"
    "Steps run from left to right. OUT's extension picks the format. A file that is there\n"
    "is replaced, even an input: a batch into its own folder replaces its originals, unless\n"
    "--no-overwrite is given. A symbolic link stays, and its target is written.\n"
    "\n"
    "An input, layer or mask may be an .svg or .svgz file:\n"
    "  --svg-size WxH|Wx|xH  the inputs' viewport, as an <img> of that size (default: their own)\n"
    "  --svg-color #RRGGBB   what currentColor is (default: black)\n"
    "  --svg-links none|folder|anywhere    which files an <image> may name (default: none)\n"
    "\n"
    "Layers, with CSS's names for MODE (color-dodge) and OP (source-atop):\n"
    "  --layer FILE [--at X,Y] [--blend MODE] [--op OP] [--opacity A] [--transform A,B,C,D,E,F]\n"
    "  --group [the same options] STEP... --end-group    steps on a transparent layer\n"
    "  --mask FILE [--at X,Y] [--luminance] [--invert]\n"
    "\n"
    "Geometry. SIZE is WxH, Wx or xH, then maybe :nearest, :box, :bilinear, :catmull-rom,\n"
    ":mitchell or :lanczos3 (the default):\n"
    "  --resize SIZE [--never-enlarge]    exactly that size\n"
    "  --fit SIZE [--never-enlarge]       as large as fits inside it\n"
    "  --fill SIZE [--never-enlarge]      covering it, cropped about the centre\n"
    "  --thumbnail SIZE                   fits and never enlarges; as the first step it lets\n"
    "                                     JPEG files decode at a smaller size, which is faster\n"
    "                                     but averages encoded values: fine bright detail comes\n"
    "                                     out darker than with --fit\n"
    "  --crop WxH+X+Y\n"
    "  --canvas WxH+X+Y                   places the image on a transparent canvas\n"
    "  --flip horizontal|vertical|both\n"
    "  --rotate DEGREES                   clockwise\n"
    "  --warp A,B,C,D,E,F                 as CSS's matrix()\n"
    "  --anti-ringing                     after a step that resizes, rotates or warps: keeps\n"
    "                                     Lanczos and the cubics from ringing around highlights\n"
    "\n"
    "Filters:\n"
    "  --blur SIGMA\n"
    "  --sharpen SIGMA [--amount A] [--threshold T]\n"
    "  --convolve WxH:WEIGHT,... [--bias B] [--keep-alpha]\n"
    "  --sobel\n"
    "  --dilate RADIUS, --erode RADIUS\n"
    "  --shadow SIGMA [--at X,Y] [--color #RRGGBBAA]\n"
    "  --bloom THRESHOLD [--amount A] [--reach PIXELS]\n"
    "  --low-pass CUTOFF [--order N], --high-pass CUTOFF [--order N]    in cycles a pixel\n"
    "  --distance RADIUS                  grey: the distance to the nearest solid pixel\n"
    "  --kernel FILE.glsl [--reach PIXELS]    with a reach, a kernel can be tiled\n"
    "\n"
    "Colour:\n"
    "  --brightness FACTOR, --contrast FACTOR, --saturation FACTOR, --hue DEGREES\n"
    "  --matrix N,...                     20 numbers, as SVG's feColorMatrix\n"
    "  --lut FILE.cube [--amount A]\n"
    "  --tone-map neutral|aces|agx|none [--exposure FACTOR]\n"
    "  --space linear|srgb                the working space of the steps after it\n"
    "\n"
    "Output:\n"
    "  --quality N           JPEG and WebP, 1 to 100 (default: 90)\n"
    "  --background #RRGGBB  what JPEG is flattened onto (default: white)\n"
    "  --depth 8|16          bits a channel in PNG (default: 8)\n"
    "  --format FORMAT       in a folder (default: as each input, or else png)\n"
    "  --no-overwrite        keeps an output that exists, and counts its input as failed\n"
    "  --jobs N              files worked on at once (default: one more than the cores)\n"
    "  --max-memory MIB      for the images in flight, unless one is larger (default: 2048)\n"
    "  --max-pixels N        of an input or a result (default: 536870912)\n";

typedef struct image_options {
    image_batch batch;
    const char *output;
    const char *format;
} image_options;

static void take_background(arguments *line, gso_optional_color *color)
{
    const char *value = arguments_take_text(line);
    color->given = parse_hex_color(value, &color->value);
    if (!color->given) {
        arguments_refuse_value(line, value, "#RRGGBB");
    }
}

static void read_argument(arguments *line, image_options *options)
{
    static const char *const formats[] = {"png", "jpg", "jpeg", "webp", "hdr"};
    static const char *const depths[] = {"8", "16"};
    image_batch *batch = &options->batch;
    if (arguments_is(line, "-o") || arguments_is(line, "--output")) {
        options->output = arguments_take_text(line);
    } else if (arguments_is(line, "--format")) {
        options->format = formats[arguments_take_choice(line, formats, GSO_COUNT(formats))];
    } else if (arguments_is(line, "--quality")) {
        batch->save.quality = arguments_take_int(line, 1, 100);
    } else if (arguments_is(line, "--background")) {
        take_background(line, &batch->save.background);
    } else if (arguments_is(line, "--depth")) {
        batch->save.bit_depth = 8 << arguments_take_choice(line, depths, GSO_COUNT(depths));
    } else if (arguments_is(line, "--no-overwrite")) {
        batch->no_overwrite = true;
    } else if (arguments_is(line, "--jobs")) {
        batch->thread_count = arguments_take_int(line, 1, SYSTEM_MAX_THREADS);
    } else if (arguments_is(line, "--max-memory")) {
        batch->max_bytes = (uint64_t)arguments_take_int(line, 1, 1 << 30) << 20;
    } else if (arguments_is(line, "--max-pixels")) {
        batch->max_pixels = (uint64_t)arguments_take_number(line, 1.0, 1e15);
    } else if (!svg_read_argument(&batch->svg, line) && !steps_read_argument(&batch->steps, line)) {
        batch->jobs[batch->job_count++] = (image_job){arguments_take_operand(line, NULL)};
    }
}

static char *path_in_folder(const image_options *options, const char *input)
{
    const char *name = path_name(input);
    const char *extension = path_extension(name);
    const int stem_length = (int)(extension - name);
    gso_image_codec codec;
    const char *kept =
        gso_image_codec_for_path(name, &codec, NULL) == GSO_OK && codec <= GSO_CODEC_WEBP
            ? extension + 1
            : "png";
    return format_text("%s%s%.*s.%s", options->output, *path_name(options->output) ? "/" : "",
                       stem_length, name, options->format ? options->format : kept);
}

static int compare_outputs(const void *first, const void *second)
{
    return system_compare_names(((const image_job *)first)->output,
                                ((const image_job *)second)->output);
}

static void refuse_shared_outputs(arguments *line, image_batch *batch)
{
    qsort(batch->jobs, (size_t)batch->job_count, sizeof *batch->jobs, compare_outputs);
    for (int index = 1; index < batch->job_count; index++) {
        const image_job *job = &batch->jobs[index];
        if (compare_outputs(job - 1, job) == 0) {
            arguments_fail(line, "%s and %s would both be written to %s", job[-1].input, job->input,
                           job->output);
        }
    }
}

/* Returns whether the output is a folder. */
static bool name_outputs(arguments *line, image_options *options)
{
    image_batch *batch = &options->batch;
    gso_error error;
    gso_image_codec codec;
    const bool names_file = !system_is_folder(options->output) && *path_name(options->output);
    const bool names_image = gso_image_codec_for_path(options->output, &codec, NULL) == GSO_OK;
    const bool into_folder =
        !names_file || (!names_image && (batch->job_count > 1 || options->format));
    if (!into_folder && options->format) {
        arguments_fail(line, "--format is for a folder; %s has its own", options->output);
    }
    for (int index = 0; index < batch->job_count; index++) {
        image_job *job = &batch->jobs[index];
        job->output =
            into_folder ? path_in_folder(options, job->input) : format_text("%s", options->output);
        if (gso_image_codec_for_path(job->output, &job->codec, &error) != GSO_OK) {
            arguments_fail(line, "%s", error.message);
        }
    }
    refuse_shared_outputs(line, batch);
    return into_folder;
}

static void run(arguments *line, image_options *options)
{
    image_batch *batch = &options->batch;
    if (batch->job_count == 0 || !options->output || !*options->output) {
        arguments_fail(line, "an input and -o OUT are needed; see --help");
        return;
    }
    if (batch->steps.open_groups > 0) {
        arguments_fail(line, "--group has no --end-group after it");
    }
    const bool into_folder = name_outputs(line, options);
    gso_context *ctx = line->finished ? NULL : open_context(line);
    if (ctx && steps_load(&batch->steps, ctx, &batch->svg, batch->max_pixels) != GSO_OK) {
        arguments_fail(line, "%s", gso_last_error(ctx)->message);
    }
    if (!line->finished && into_folder) {
        make_folders_for(batch->jobs[0].output);
    }
    const int failures = line->finished ? 0 : image_batch_run(batch, ctx);
    if (failures > 0 && batch->job_count > 1) {
        arguments_fail(line, "%d of %d files failed", failures, batch->job_count);
    }
    line->status = failures > 0 ? STATUS_ERROR : line->status;
    gso_context_destroy(ctx);
}

int command_image(int argc, char **argv)
{
    arguments line = arguments_begin("gesso image", usage, argc, argv);
    image_options options = {.batch = {
                                 .jobs = resize_array(NULL, (size_t)argc, sizeof(image_job)),
                                 .max_pixels = UINT64_C(1) << 29,
                                 .max_bytes = UINT64_C(2048) << 20,
                                 .thread_count = system_core_count() + 1,
                             }};
    while (arguments_next(&line)) {
        read_argument(&line, &options);
    }
    if (!line.finished) {
        run(&line, &options);
    }
    for (int index = 0; index < options.batch.job_count; index++) {
        free(options.batch.jobs[index].output);
    }
    free(options.batch.jobs);
    steps_free(&options.batch.steps);
    return line.status;
}
