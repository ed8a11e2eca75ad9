#include "base/file_system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>

typedef struct wide_text {
    wchar_t text[4096];
} wide_text;

/* Text that is too long, or is not UTF-8, becomes empty, which no call accepts. */
static const wchar_t *widen(const char *text, wide_text *wide)
{
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text,
                             (int)ARRAYSIZE(wide->text))) {
        wide->text[0] = L'\0';
    }
    return wide->text;
}

FILE *gso_system_open(const char *path, const char *mode)
{
    wide_text wide_path;
    wide_text wide_mode;
    if (!strchr(mode, 'x')) {
        return _wfopen(widen(path, &wide_path), widen(mode, &wide_mode));
    }
    /* The oldest C runtime has no exclusive mode. */
    const int descriptor = _wopen(widen(path, &wide_path),
                                  _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

uint64_t gso_system_file_size(FILE *stream)
{
    struct _stat64 status;
    if (_fstat64(_fileno(stream), &status) != 0 || (status.st_mode & _S_IFMT) != _S_IFREG) {
        return 0;
    }
    return (uint64_t)status.st_size;
}

bool gso_system_is_special_file(const char *path)
{
    wide_text wide;
    struct _stat64 status;
    return _wstat64(widen(path, &wide), &status) == 0 && (status.st_mode & _S_IFMT) != _S_IFREG;
}

/* Opening a link reaches its target, and creates that if it is missing. */
bool gso_system_follow_links(const char *path, gso_text *target)
{
    wide_text wide;
    const DWORD attributes = GetFileAttributesW(widen(path, &wide));
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        gso_text_append(target, path);
        return !target->failed;
    }
    const HANDLE file =
        CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    DWORD length = 0;
    if (file != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(file, wide.text, ARRAYSIZE(wide.text), 0);
        CloseHandle(file);
    }
    char narrow[3 * ARRAYSIZE(wide.text)];
    if (length == 0 || length >= ARRAYSIZE(wide.text) ||
        !WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, narrow, (int)sizeof narrow, NULL, NULL)) {
        errno = EACCES;
        return false;
    }
    gso_text_append(target, narrow);
    return !target->failed;
}

void gso_system_lock(FILE *stream)
{
    OVERLAPPED start = {0};
    LockFileEx((HANDLE)_get_osfhandle(_fileno(stream)), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start);
}

bool gso_system_replace(const char *from, const char *to)
{
    wide_text wide_from;
    wide_text wide_to;
    if (MoveFileExW(widen(from, &wide_from), widen(to, &wide_to), MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    errno = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

void gso_system_remove(const char *path)
{
    wide_text wide;
    _wremove(widen(path, &wide));
}

bool gso_system_make_folder(const char *path)
{
    wide_text wide;
    return _wmkdir(widen(path, &wide)) == 0;
}

bool gso_system_is_separator(char character)
{
    return character == '/' || character == '\\';
}

unsigned long gso_system_process_id(void)
{
    return GetCurrentProcessId();
}
