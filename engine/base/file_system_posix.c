/* For flock(), whose locks keep threads apart too, as those of POSIX do not. */
#ifdef __APPLE__
#define _DARWIN_C_SOURCE
#endif

#include "base/file_system.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 64,
    MAX_LINK_LENGTH = 4096
};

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

bool gso_system_follow_links(const char *path, gso_text *target)
{
    /* The system has its say first: it refuses loops, and links that others planted in /tmp. */
    struct stat status;
    if (stat(path, &status) != 0 && errno != ENOENT) {
        return false;
    }
    gso_text_append(target, path);
    for (int count = 0; count < MAX_LINKS && !target->failed; count++) {
        char link[MAX_LINK_LENGTH];
        const ssize_t length = readlink(target->data, link, sizeof link);
        if (length <= 0) {
            return true;
        }
        const char *separator = strrchr(target->data, '/');
        target->length = link[0] == '/' || !separator ? 0 : (size_t)(separator - target->data) + 1;
        gso_text_append_span(target, link, (size_t)length);
    }
    errno = target->failed ? ENOMEM : ELOOP;
    return false;
}

void gso_system_lock(FILE *stream)
{
    while (flock(fileno(stream), LOCK_EX) != 0 && errno == EINTR) {
    }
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
