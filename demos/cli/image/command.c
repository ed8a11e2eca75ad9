/* gesso image: the compositor from the command line, for one file or many. */
#include "../commands.h"
#include "../paths.h"
#include "batch.h"
#include "system.h"

#include <stdlib.h>

static const char usage[] =
    "usage: gesso image IN [STEP...] -o OUT [STEP... -o OUT]...\n"
    "       gesso image IN... [STEP...] -o FOLDER [STEP... -o FOLDER]...\n"
    "\n"
    "Steps run from left to right. Each of several -o writes the picture as it is at that\n"
    "step, and a lone one writes the end result. OUT's extension picks the format. A file that\n"
    "is there is replaced, even an input: a batch into its own folder replaces its originals,\n"
    "unless --no-overwrite is given. A symbolic link stays, and its target is written.\n"
    "\n"
    "- is standard input, for an input, a layer or a mask, and -o - is standard output:\n"
    "  gesso image - --thumbnail 256x256 --format webp -o -\n"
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
    "Output. Each holds for the -o after it. After the last, it is also for those that lack it:\n"
    "  --format png|jpg|webp|avif|hdr|exr    for a pipe, or in a folder (default there: as\n"
    "                        each input that is PNG, JPEG, WebP or HDR, or else png)\n"
    "  --quality N           1 to 100: JPEG and WebP (default: 90), AVIF (default: 75)\n"
    "  --progressive         JPEG\n"
    "  --background #RRGGBB  what JPEG is flattened onto (default: white)\n"
    "  --depth BITS          a channel: PNG 8 or 16; AVIF 8, 10 or 12; OpenEXR 16 or 32\n"
    "\n"
    "For the whole line:\n"
    "  --keep-profile        an input's ICC profile and its gamut, in place of sRGB\n"
    "  --keep-copyright      an input's copyright and creator, and no other metadata\n"
    "  --no-overwrite        keeps an output that exists, and counts its input as failed\n"
    "  --jobs N              files worked on at once (default: one more than the cores)\n"
    "  --max-memory MIB      for the images in flight, unless one is larger (default: 2048)\n"
    "  --max-pixels N        of an input or a result (default: 536870912)\n";

static void read_argument(arguments *line, image_batch *batch)
{
    if (arguments_is(line, "--keep-profile")) {
        batch->steps.keep_profile = true;
    } else if (arguments_is(line, "--keep-copyright")) {
        batch->keep_copyright = true;
    } else if (arguments_is(line, "--no-overwrite")) {
        batch->no_overwrite = true;
    } else if (arguments_is(line, "--jobs")) {
        batch->thread_count = arguments_take_int(line, 1, SYSTEM_MAX_THREADS);
    } else if (arguments_is(line, "--max-memory")) {
        batch->max_bytes = (uint64_t)arguments_take_int(line, 1, 1 << 30) << 20;
    } else if (arguments_is(line, "--max-pixels")) {
        batch->max_pixels = (uint64_t)arguments_take_number(line, 1.0, 1e15);
    } else if (!outputs_read_argument(&batch->outputs, line, batch->steps.count) &&
               !svg_read_argument(&batch->svg, line) && !steps_read_argument(&batch->steps, line)) {
        batch->inputs[batch->job_count++] = arguments_take_operand(line, NULL);
    }
}

static void prepare_standard_input(arguments *line, const image_batch *batch)
{
    int readers = 0;
    for (int index = 0; index < batch->job_count; index++) {
        readers += is_standard_input(batch->inputs[index]);
    }
    for (int index = 0; index < batch->steps.count; index++) {
        const step *next = &batch->steps.steps[index];
        readers +=
            (next->kind == STEP_LAYER || next->kind == STEP_MASK) && is_standard_input(next->path);
    }
    if (readers > 1) {
        arguments_fail(line, "standard input can be read only once");
    } else if (readers == 1 && system_is_terminal(stdin)) {
        arguments_fail(line, "standard input is a terminal; give it a file or a pipe");
    } else if (readers == 1 && !system_make_binary(stdin)) {
        arguments_fail(line, "standard input is closed");
    }
}

static void run(arguments *line, image_batch *batch)
{
    if (batch->job_count == 0 || batch->outputs.count == 0) {
        arguments_fail(line, "an input and -o OUT are needed; see --help");
        return;
    }
    if (batch->steps.open_groups > 0) {
        arguments_fail(line, "--group has no --end-group after it");
    }
    outputs_finish(&batch->outputs, line, batch->steps.count, batch->inputs, batch->job_count);
    prepare_standard_input(line, batch);
    system_survive_broken_pipes();
    gso_context *ctx = line->finished ? NULL : open_context(line);
    if (ctx && steps_load(&batch->steps, ctx, &batch->svg, batch->max_pixels) != GSO_OK) {
        arguments_fail(line, "%s", gso_last_error(ctx)->message);
    }
    if (!line->finished) {
        outputs_make_folders(&batch->outputs);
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
    image_batch batch = {
        .inputs = (const char **)resize_array(NULL, (size_t)argc, sizeof(const char *)),
        .max_pixels = UINT64_C(1) << 29,
        .max_bytes = UINT64_C(2048) << 20,
        .thread_count = system_core_count() + 1,
    };
    while (arguments_next(&line)) {
        read_argument(&line, &batch);
    }
    if (!line.finished) {
        run(&line, &batch);
    }
    free((void *)batch.inputs);
    outputs_free(&batch.outputs);
    steps_free(&batch.steps);
    return line.status;
}
