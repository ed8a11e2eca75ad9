/* gesso environment: prefilters a panorama or six faces once, for programs to load quickly. */
#include "commands.h"

#include <gesso/light.h>

static const char usage[] =
    "usage: gesso environment PANORAMA -o OUT.gsoenv\n"
    "       gesso environment RIGHT LEFT TOP BOTTOM FRONT BACK -o OUT.gsoenv\n"
    "\n"
    "Prefilters a panorama, or the six faces of a sky box (often named px nx py ny pz nz).\n"
    "OUT serves wherever a panorama's file does, as in `gesso render --env`, and loads faster.\n";

static void prefilter(arguments *line, const gso_environment_desc *desc, const char *output)
{
    gso_context *ctx = open_context(line);
    if (!ctx) {
        return;
    }
    const gso_environment environment = gso_environment_create(ctx, desc);
    if (!environment.id || gso_environment_save(ctx, environment, output) != GSO_OK) {
        arguments_fail(line, "%s", gso_last_error(ctx)->message);
    }
    gso_environment_destroy(ctx, environment);
    gso_context_destroy(ctx);
}

int command_environment(int argc, char **argv)
{
    gso_environment_faces faces = {0};
    const char *output = NULL;
    int count = 0;
    arguments line = arguments_begin("gesso environment", usage, argc, argv);
    while (arguments_next(&line)) {
        if (arguments_is(&line, "-o")) {
            output = arguments_take_text(&line);
        } else if (count < GSO_COUNT(faces.paths)) {
            faces.paths[count++] = arguments_take_operand(&line, NULL);
        } else {
            arguments_reject(&line);
        }
    }
    if (line.finished) {
        return line.status;
    }
    if (!output || (count != 1 && count != GSO_COUNT(faces.paths))) {
        return arguments_fail(&line, "it needs one panorama or six faces, and -o OUT");
    }
    const gso_environment_desc desc = {.path = count == 1 ? faces.paths[0] : NULL,
                                       .faces = count == 1 ? NULL : &faces};
    prefilter(&line, &desc, output);
    return line.status;
}
