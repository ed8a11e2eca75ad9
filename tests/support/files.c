/* The corpus, and a temporary folder for each test program. */
#include "test.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#endif

static test_path temporary_folder;

static FILE *open_file(const char *path, bool writes)
{
#ifdef _WIN32
    wchar_t wide[sizeof(test_path)];
    assert_true(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, GSO_COUNT(wide)));
    return _wfopen(wide, writes ? L"wb" : L"rb");
#else
    return fopen(path, writes ? "wb" : "rb");
#endif
}

static test_path join(const char *folder, const char *name)
{
    test_path path;
    const int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    assert_in_range(length, 0, sizeof path.text - 1);
    return path;
}

void test_set_variable(const char *name, const char *value)
{
#ifdef _WIN32
    assert_int_equal(_putenv_s(name, value ? value : ""), 0);
#else
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
#endif
}

test_path test_corpus_path(const char *relative)
{
    const char *corpus = getenv("GESSO_CORPUS");
    if (!corpus || corpus[0] == '\0') {
        print_message("GESSO_CORPUS is not set\n");
        skip();
    }
    return join(corpus, relative);
}

static void remove_tree(const char *path)
{
    DIR *folder = remove(path) != 0 ? opendir(path) : NULL;
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            const test_path inside = join(path, entry->d_name);
            remove_tree(inside.text);
        }
    }
    closedir(folder);
    rmdir(path);
}

static void remove_temporary_folder(void)
{
    remove_tree(temporary_folder.text);
}

test_path test_temporary_path(const char *name)
{
    if (temporary_folder.text[0] == '\0') {
#ifdef _WIN32
        const char *parent = getenv("TEMP");
#else
        const char *parent = getenv("TMPDIR");
#endif
        temporary_folder = join(parent && parent[0] ? parent : "/tmp", "gesso-test-XXXXXX");
#ifdef _WIN32
        assert_int_equal(mkdir(mktemp(temporary_folder.text)), 0);
#else
        assert_non_null(mkdtemp(temporary_folder.text));
#endif
        atexit(remove_temporary_folder);
    }
    return join(temporary_folder.text, name);
}

char *test_read_file(const char *path, size_t *size)
{
    FILE *file = open_file(path, false);
    if (!file) {
        return NULL;
    }
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    char *bytes = calloc(length + 1, 1);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size) {
        *size = length;
    }
    return bytes;
}

int test_each_corpus_file(const char *folder, const char *ending,
                          void (*visit)(const char *path, const char *name))
{
    const test_path parent = test_corpus_path(folder);
    DIR *listing = opendir(parent.text);
    int count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing)) != NULL;) {
        const char *found = strstr(entry->d_name, ending);
        if (found && strcmp(found, ending) == 0) {
            const test_path path = join(parent.text, entry->d_name);
            visit(path.text, entry->d_name);
            count++;
        }
    }
    assert_true(listing && closedir(listing) == 0);
    return count;
}

gso_image test_load_image(const char *path)
{
    gso_image image;
    gso_error error;
    const gso_image_load_desc desc = {.path = path, .format = GSO_FORMAT_RGBA8};
    if (gso_image_load(&desc, &image, &error) != GSO_OK) {
        fail_msg("%s", error.message);
    }
    return image;
}

const uint8_t *test_pixel_at(const gso_image *image, int x, int y)
{
    assert_true(x < image->width && y < image->height);
    return (const uint8_t *)image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

test_path test_write_file(const char *name, const void *data, size_t size)
{
    const test_path path = test_temporary_path(name);
    FILE *file = open_file(path.text, true);
    assert_non_null(file);
    assert_int_equal(size ? fwrite(data, 1, size, file) : 0, size);
    assert_int_equal(fclose(file), 0);
    return path;
}
