#include "view/embedded.h"

#include <string.h>

static const struct {
    const char *path;
    const char *text;
} files[] = {
#include "shaders.inc"
};

static bool open_file(void *user, const char *path, gso_file *file)
{
    (void)user;
    for (int index = 0; index < GSO_COUNT(files); index++) {
        if (strcmp(path, files[index].path) == 0) {
            *file = (gso_file){files[index].text, strlen(files[index].text)};
            return true;
        }
    }
    return false;
}

gso_file_reader embedded_files(void)
{
    return (gso_file_reader){open_file};
}
