/* The system's fonts, in a build without fontconfig. */
#include <gesso/extension.h>
#include <gesso/font.h>

bool gso_system_fonts_are_supported(void)
{
    return false;
}

gso_font gso_font_create_system(gso_context *ctx, const gso_system_font_desc *desc)
{
    (void)desc;
    if (ctx) {
        gso_context_fail(
            ctx, GSO_ERROR_UNSUPPORTED,
            "system font: this build of Gesso lacks fontconfig, or the text libraries");
    }
    return (gso_font){0};
}
