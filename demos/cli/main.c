/* gesso: rendering, compositing and comparing from the command line, with no display. */
#include "commands.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"info", command_info, "list the devices, and what the chosen one can do"},
    {"render", command_render, "draw a glTF model"},
    {"image", command_image, "composite, resize and filter images"},
    {"inspect", command_inspect, "say what is in models and images"},
    {"compare", command_compare, "tell whether images differ"},
    {"environment", command_environment, "prefilter a panorama or a sky box"},
};

static void print_usage(FILE *stream)
{
    fprintf(stream, "usage: gesso COMMAND [OPTION...]\n\n");
    for (int index = 0; index < GSO_COUNT(commands); index++) {
        fprintf(stream, "  %-12s %s\n", commands[index].name, commands[index].summary);
    }
    fprintf(stream, "\nEvery command has --help, --profile and --device.\n"
                    "Exit status: 0 done, 1 the images differ, 2 error.\n");
}

static int run(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (int index = 0; index < GSO_COUNT(commands); index++) {
        if (strcmp(name, commands[index].name) == 0) {
            return commands[index].run(argc - 1, argv + 1);
        }
    }
    if (strcmp(name, "--version") == 0) {
        printf("gesso %s\n", gso_version());
        return STATUS_DONE;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return STATUS_DONE;
    }
    if (argc > 1) {
        fprintf(stderr, "gesso: unknown command \"%s\"\n", name);
    }
    print_usage(stderr);
    return STATUS_ERROR;
}

int main(int argc, char **argv)
{
    const int status = run(argc, argv);
    if (fflush(stdout) != 0) {
        perror("gesso: standard output");
        return STATUS_ERROR;
    }
    return status;
}
