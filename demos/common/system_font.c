#include "system_font.h"

#include <gesso/base.h>

#include <stdio.h>

const char *system_font_path(void)
{
    static const char *const paths[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Helvetica.ttc",
        "C:/Windows/Fonts/segoeui.ttf",
    };
    for (int index = 0; index < GSO_COUNT(paths); index++) {
        FILE *file = fopen(paths[index], "rb");
        if (file) {
            fclose(file);
            return paths[index];
        }
    }
    return paths[0];
}
