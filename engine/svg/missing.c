/* Loading, in a build without expat. */
#include <gesso/extension.h>
#include <gesso/svg.h>

bool gso_svg_is_supported(void)
{
    return false;
}

gso_svg gso_svg_create(gso_context *ctx, const gso_svg_desc *desc)
{
    (void)desc;
    gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED, "SVG: this build of Gesso has no expat");
    return (gso_svg){0};
}

gso_svg gso_svg_load(gso_context *ctx, const char *path)
{
    return gso_svg_create(ctx, &(gso_svg_desc){.path = path});
}
