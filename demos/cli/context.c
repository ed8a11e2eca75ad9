/* The context that a command draws in. */
#include "commands.h"

#include <gesso/headless.h>

gso_context *open_context(arguments *line)
{
    gso_error error;
    const gso_headless_desc desc = {
        .device = line->device,
        .context = {.profile = line->profile, .logger = warning_logger()},
    };
    gso_context *ctx = gso_headless_create(&desc, &error);
    if (!ctx) {
        arguments_fail(line, "%s", error.message);
    }
    return ctx;
}
