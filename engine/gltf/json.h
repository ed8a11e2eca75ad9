/* Reading a glTF file's JSON, within its limits, with faults reported at their JSON path.
 *
 * The first fault sticks in `result`, and every reader after it returns its fallback. So a run of
 * reads needs one check, before any value is relied on. */
#ifndef GESSO_GLTF_JSON_H
#define GESSO_GLTF_JSON_H

#include "gltf/blueprint.h"

/* The index of a token, or GSO_GLTF_NONE for a member that is missing or null. */
typedef int gso_json_value;

typedef enum gso_json_type {
    GSO_JSON_OBJECT,
    GSO_JSON_ARRAY,
    GSO_JSON_STRING,
    GSO_JSON_OTHER
} gso_json_type;

typedef struct gso_json_token {
    gso_json_type type;
    int start;
    int end;
    int size;   /* members or elements */
    int parent; /* that of a member's value is its key */
    int next;   /* the token after all of its own */
} gso_json_token;

typedef struct gso_json {
    const char *name; /* of the file */
    gso_gltf_limits limits;
    uint64_t budget; /* what is left of max_decoded_size */
    gso_arena scratch;
    gso_logger logger;
    gso_error *error;
    gso_result result;
    int warning_count;
    uint64_t expected; /* bytes that are off the budget for now */
    const char *text;
    gso_json_token *tokens;
    bool strict;
    bool is_plain; /* it is not glTF, and its root may be an array */
} gso_json;

typedef struct gso_json_list {
    const gso_json_value *items;
    int count;
} gso_json_list;

enum {
    GSO_JSON_ROOT = 0
};

/* Splits the text into tokens. The root is an object, unless the file is plain. */
gso_result gso_json_tokenize(gso_json *json, const char *text, size_t size);

/* These speak of `value`, or of its member `key` if that is not NULL, or with GSO_GLTF_NONE of the
 * whole file. The first two return the fault that stuck. */
#define gso_json_fail(json, ...) gso_json_fail_as(json, GSO_ERROR_FORMAT, __VA_ARGS__)
gso_result gso_json_fail_as(gso_json *json, gso_result code, gso_json_value value, const char *key,
                            const char *format, ...) GSO_PRINTF(5, 6);
void gso_json_warn(gso_json *json, gso_json_value value, const char *key, const char *format, ...)
    GSO_PRINTF(4, 5);

/* For a fault whose meaning is plain. A strict parse fails, and any other warns "FAULT, so REMEDY".
 */
gso_result gso_json_forgive(gso_json *json, gso_json_value value, const char *key,
                            const char *remedy, const char *format, ...) GSO_PRINTF(5, 6);

/* Takes bytes off the budget, on behalf of `value`; the others also get the memory, or NULL. */
gso_result gso_json_spend(gso_json *json, gso_json_value value, uint64_t size);
void *gso_json_allocate(gso_json *json, gso_arena *arena, gso_json_value value, size_t count,
                        size_t element_size);
gso_result gso_json_adopt(gso_json *json, gso_arena *arena, void *memory);

/* Adds up allocations before the first of them is made, so that a file that cannot fit is refused
 * at once. Settling puts those bytes back on the budget, for the allocations to take. */
gso_result gso_json_expect(gso_json *json, gso_json_value value, uint64_t size);
gso_result gso_json_settle(gso_json *json);

/* The readers take a member of `object`, which may itself be missing. With a NULL key they take
 * `object` itself. A value of the wrong type is a fault. */
gso_json_value gso_json_member(gso_json *json, gso_json_value object, const char *key);
gso_json_value gso_json_object(gso_json *json, gso_json_value object, const char *key);
gso_json_value gso_json_extension(gso_json *json, gso_json_value object, const char *name);
gso_json_list gso_json_array(gso_json *json, gso_json_value object, const char *key);
gso_result gso_json_require(gso_json *json, gso_json_value object, const char *key);

bool gso_json_bool(gso_json *json, gso_json_value object, const char *key);
float gso_json_float(gso_json *json, gso_json_value object, const char *key, float fallback);
float gso_json_positive(gso_json *json, gso_json_value object, const char *key, float fallback);
size_t gso_json_size(gso_json *json, gso_json_value object, const char *key, size_t fallback);

/* An index into a list of `count`, or GSO_GLTF_NONE; the second must be there. */
int gso_json_index(gso_json *json, gso_json_value object, const char *key, int count);
int gso_json_required_index(gso_json *json, gso_json_value object, const char *key, int count);

/* The same for a value, but anything that is not such an index gives GSO_GLTF_NONE. */
int gso_json_find_index(const gso_json *json, gso_json_value value, int count);

/* An array of exactly `count` numbers. If it is missing, `floats` stay as they are. */
void gso_json_floats(gso_json *json, gso_json_value object, const char *key, void *floats,
                     int count);

/* The same, but these forgive a colour that has gained or lost its alpha, and a list of morph
 * weights of any other length. */
void gso_json_color(gso_json *json, gso_json_value object, const char *key, void *floats,
                    int count);
void gso_json_weights(gso_json *json, gso_json_value object, const char *key, float *weights,
                      int count);

/* Unescaped and terminated, or NULL. The second forgives a number, and gives it as written. */
char *gso_json_string(gso_json *json, gso_arena *arena, gso_json_value object, const char *key);
char *gso_json_label(gso_json *json, gso_arena *arena, gso_json_value object, const char *key);

/* The value as valid JSON, terminated, or NULL. It is as written, unless a fault was forgiven. */
char *gso_json_text(gso_json *json, gso_arena *arena, gso_json_value value);

/* Which of `count` words a string is. Any other is a fault, and a missing one is the first. */
int gso_json_choice(gso_json *json, gso_json_value object, const char *key,
                    const char *const *words, int count);

/* The same, but any other word gives GSO_GLTF_NONE. */
int gso_json_find_word(gso_json *json, gso_json_value object, const char *key,
                       const char *const *words, int count);

/* Whether a string token, once unescaped, is `word`. */
bool gso_json_equals(const gso_json *json, gso_json_value value, const char *word);

#endif
