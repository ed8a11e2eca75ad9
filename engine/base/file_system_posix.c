#include "base/file_system.h"

#include <sys/stat.h>
#include <unistd.h>

FILE *gso_system_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

uint64_t gso_system_file_size(FILE *stream)
{
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode)) {
        return 0;
    }
    return (uint64_t)status.st_size;
}

bool gso_system_is_special_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool gso_system_replace(const char *from, const char *to)
{
    struct stat status;
    if (stat(to, &status) == 0) {
        chmod(from, status.st_mode & 0777);
    }
    return rename(from, to) == 0;
}

void gso_system_remove(const char *path)
{
    unlink(path);
}

bool gso_system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool gso_system_is_separator(char character)
{
    return character == '/';
}

unsigned long gso_system_process_id(void)
{
    return (unsigned long)getpid();
}
