/* What every other header builds on: results, errors, hooks and small value types. */
#ifndef GESSO_BASE_H
#define GESSO_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GSO_VERSION_MAJOR 0
#define GSO_VERSION_MINOR 2
#define GSO_VERSION_PATCH 0

#if defined(_WIN32) && defined(GSO_SHARED) && defined(GSO_BUILDING)
#define GSO_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GSO_API __attribute__((visibility("default")))
#else
#define GSO_API
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define GSO_PRINTF(format_index, first_argument)                                                   \
    __attribute__((format(printf, format_index, first_argument)))
#else
#define GSO_PRINTF(format_index, first_argument)
#endif

/* clang-format off */
#ifdef __cplusplus
#define GSO_BEGIN_DECLARATIONS extern "C" {
#define GSO_END_DECLARATIONS }
#else
#define GSO_BEGIN_DECLARATIONS
#define GSO_END_DECLARATIONS
#endif
/* clang-format on */

GSO_BEGIN_DECLARATIONS

/* Conventions for the whole API:
 *
 * - A struct named `_desc` describes something to create or do. Zero in any field means its
 *   default, so write it with designated initialisers. Its `reserved` space must stay zero.
 *   One that holds only options may be NULL.
 * - Pointers in a desc are read during the call and not kept, unless the field says otherwise.
 * - A call returns a gso_result, or a handle whose `id` is 0 on failure. A refused call changes
 *   nothing. gso_last_error() has the message; calls without a context fill in a gso_error.
 * - Text and paths are UTF-8. Positions start at the top left.
 * - A context and its objects are used by one thread at a time. */

typedef enum gso_result {
    GSO_OK = 0,
    GSO_ERROR_INVALID_ARGUMENT = 1,
    GSO_ERROR_INVALID_STATE = 2, /* the right call at the wrong time */
    GSO_ERROR_STALE_HANDLE = 3,
    GSO_ERROR_FOREIGN_HANDLE = 4,
    GSO_ERROR_OUT_OF_MEMORY = 5,
    GSO_ERROR_LIMIT = 6,       /* past a limit of the device, or one the program set */
    GSO_ERROR_UNSUPPORTED = 7, /* the message names the missing capability */
    GSO_ERROR_SHADER = 8,
    GSO_ERROR_FILE = 9,    /* a file could not be read or written */
    GSO_ERROR_FORMAT = 10, /* a file's contents are damaged or of the wrong kind */
    GSO_ERROR_PLATFORM = 11,
    GSO_ERROR_CONTEXT_LOST = 12,
    GSO_ERROR_TIMEOUT = 13,
    GSO_ERROR_CANCELLED = 14,
    GSO_ERROR_CHECK_FAILED = 15 /* an assertion in a kernel, or a render test */
} gso_result;

#define GSO_ERROR_MESSAGE_SIZE 1024

/* Wherever a function takes a `gso_error *`, NULL is allowed. */
typedef struct gso_error {
    gso_result code;
    char message[GSO_ERROR_MESSAGE_SIZE];
} gso_error;

/* The constant's name, such as "GSO_ERROR_LIMIT". */
GSO_API const char *gso_result_name(gso_result result);

/* The version of the library that is linked, such as "0.2.0". */
GSO_API const char *gso_version(void);

/* Where CPU memory comes from. Set both functions, or neither for the C library's. */
typedef struct gso_allocator {
    /* As realloc(): `memory` may be NULL, `size` is never 0, and NULL reports failure. */
    void *(*reallocate)(void *user, void *memory, size_t size);
    /* `memory` is never NULL. */
    void (*deallocate)(void *user, void *memory);
    void *user;
} gso_allocator;

typedef enum gso_log_level {
    GSO_LOG_DEBUG = 0,
    GSO_LOG_INFO = 1,
    GSO_LOG_WARNING = 2,
    GSO_LOG_ERROR = 3
} gso_log_level;

/* Receives warnings, refused calls and the driver's messages. Without one, nothing is printed. */
typedef struct gso_logger {
    void (*write)(void *user, gso_log_level level, const char *message);
    void *user;
} gso_logger;

/* A logger that prints warnings and errors on standard error. */
GSO_API gso_logger gso_logger_stderr(void);

/* A file's bytes, on loan from a gso_file_reader. */
typedef struct gso_file {
    const void *data;
    size_t size;
    void *token; /* for the reader's own use */
} gso_file;

/* Reads files from somewhere other than the file system, such as a game's archive. */
typedef struct gso_file_reader {
    /* Fills in `file` and returns true, or returns false if there is no such file. */
    bool (*open)(void *user, const char *path, gso_file *file);
    /* Ends the loan. May be NULL. */
    void (*close)(void *user, gso_file *file);
    void *user;
} gso_file_reader;

/* Vectors and matrices have the layout of cglm's, without its alignment. */
typedef struct gso_vec2 {
    float x, y;
} gso_vec2;

typedef struct gso_vec3 {
    float x, y, z;
} gso_vec3;

typedef struct gso_vec4 {
    float x, y, z, w;
} gso_vec4;

/* Column-major: the translation is m[12], m[13], m[14]. */
typedef struct gso_mat4 {
    float m[16];
} gso_mat4;

/* Takes (x, y) to (a x + c y + e, b x + d y + f), as CSS's matrix() does, with y down. In a desc,
 * all zeroes stands for no change. */
typedef struct gso_affine {
    float a, b, c, d, e, f;
} gso_affine;

/* Components from 0 to 1. Each field of this type says which colour space it is in. */
typedef struct gso_color {
    float r, g, b, a;
} gso_color;

/* Whole pixels, from the top left. */
typedef struct gso_rect {
    int x, y, width, height;
} gso_rect;

/* Values whose default is not zero, although zero is a real value: an opacity, a tint. Left out,
 * the field takes its default. `.opacity = GSO_GIVEN(fade)` means exactly `fade`, even at 0. */
typedef struct gso_optional_float {
    float value;
    bool given; /* implied when `value` is not zero */
} gso_optional_float;

typedef struct gso_optional_color {
    gso_color value;
    bool given; /* implied when `value` is not all zeroes */
} gso_optional_color;

/* clang-format off */
#define GSO_GIVEN(number) {(number), true}
#define GSO_GIVEN_COLOR(r, g, b, a) {{(r), (g), (b), (a)}, true}
/* clang-format on */

/* The number of elements in an array, as an int. */
#define GSO_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Owns every GPU object. See context.h. */
typedef struct gso_context gso_context;

GSO_END_DECLARATIONS

#endif
