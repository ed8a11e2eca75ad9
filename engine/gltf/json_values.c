/* Members, numbers and strings. */
#include "gltf/json.h"

#include "base/decimal.h"
#include "base/numbers.h"
#include "base/text.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 40,
    LONGEST_CHARACTER = 4
};

#define LARGEST_SIZE 9007199254740992.0

static uint32_t read_code_unit(const char *digits)
{
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        unit = unit << 4 | (uint32_t)gso_hex_digit(digits[i]);
    }
    return unit;
}

static size_t write_utf8(uint32_t code, char *bytes)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const size_t trailing = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = trailing; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(leads[trailing] | code);
    return trailing + 1;
}

/* Reads one byte or escape of a string that jsmn has checked, and returns how many it wrote. */
static size_t unescape_next(const char **cursor, char *bytes)
{
    static const char letters[] = "bfnrt";
    const char *text = *cursor;
    if (text[0] != '\\') {
        bytes[0] = *(*cursor)++;
        return 1;
    }
    if (text[1] != 'u') {
        const char *letter = strchr(letters, text[1]);
        bytes[0] = *(letter ? &"\b\f\n\r\t"[letter - letters] : &text[1]);
        *cursor += 2;
        return 1;
    }
    uint32_t code = read_code_unit(text + 2);
    *cursor += 6;
    if (code >> 10 == 0x36 && text[6] == '\\' && text[7] == 'u' &&
        read_code_unit(text + 8) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (read_code_unit(text + 8) & 0x3FF));
        *cursor += 6;
    }
    /* Neither half of a pair nor a zero has a place in a UTF-8 C string. */
    return write_utf8(code == 0 || code >> 11 == 0x1B ? 0xFFFD : code, bytes);
}

bool gso_json_equals(const gso_json *json, gso_json_value value, const char *word)
{
    const gso_json_token *token = &json->tokens[value];
    const char *end = json->text + token->end;
    for (const char *cursor = json->text + token->start;
         token->type == GSO_JSON_STRING && cursor < end;) {
        char bytes[LONGEST_CHARACTER];
        if (unescape_next(&cursor, bytes) != 1 || bytes[0] != *word++) {
            return false;
        }
    }
    return token->type == GSO_JSON_STRING && *word == '\0';
}

static bool is_literal(const gso_json *json, gso_json_value value, const char *literal)
{
    const gso_json_token *token = &json->tokens[value];
    return token->type == GSO_JSON_OTHER &&
           (size_t)(token->end - token->start) == strlen(literal) &&
           memcmp(json->text + token->start, literal, strlen(literal)) == 0;
}

static void expected(gso_json *json, gso_json_value value, const char *kind)
{
    const gso_json_token *token = &json->tokens[value];
    static const char *const found[] = {"an object", "an array"};
    if (token->type < GSO_JSON_STRING) {
        gso_json_fail(json, value, NULL, "expected %s, found %s", kind, found[token->type]);
        return;
    }
    const char *quote = token->type == GSO_JSON_STRING ? "\"" : "";
    gso_json_fail(json, value, NULL, "expected %s, found %s%.*s%s", kind, quote,
                  gso_min_int(token->end - token->start, LONGEST_QUOTE), json->text + token->start,
                  quote);
}

static gso_json_value of_type(gso_json *json, gso_json_value value, gso_json_type type)
{
    static const char *const kinds[] = {"an object", "an array", "a string"};
    gso_json_token *token = value == GSO_GLTF_NONE ? NULL : &json->tokens[value];
    if (!token || token->type == type) {
        return json->result == GSO_OK ? value : GSO_GLTF_NONE;
    }
    /* Lua and PHP have one kind of table, and cannot tell which an empty one is. */
    if (type < GSO_JSON_STRING && token->type < GSO_JSON_STRING && token->size == 0) {
        gso_json_forgive(json, value, NULL, "it is taken as empty", "expected %s, found %s",
                         kinds[type], kinds[token->type]);
        token->type = type;
    } else {
        expected(json, value, kinds[type]);
    }
    return json->result == GSO_OK ? value : GSO_GLTF_NONE;
}

/* Of two members with one key the last counts, as in JavaScript. */
gso_json_value gso_json_member(gso_json *json, gso_json_value object, const char *key)
{
    if (!key) {
        return json->result == GSO_OK ? object : GSO_GLTF_NONE;
    }
    if (of_type(json, object, GSO_JSON_OBJECT) == GSO_GLTF_NONE) {
        return GSO_GLTF_NONE;
    }
    gso_json_value value = GSO_GLTF_NONE;
    for (int name = object + 1; name < json->tokens[object].next; name = json->tokens[name].next) {
        value = gso_json_equals(json, name, key) ? name + 1 : value;
    }
    return value == GSO_GLTF_NONE || is_literal(json, value, "null") ? GSO_GLTF_NONE : value;
}

gso_json_value gso_json_object(gso_json *json, gso_json_value object, const char *key)
{
    return of_type(json, gso_json_member(json, object, key), GSO_JSON_OBJECT);
}

gso_json_value gso_json_extension(gso_json *json, gso_json_value object, const char *name)
{
    return gso_json_object(json, gso_json_object(json, object, "extensions"), name);
}

gso_json_list gso_json_array(gso_json *json, gso_json_value object, const char *key)
{
    const gso_json_value array = of_type(json, gso_json_member(json, object, key), GSO_JSON_ARRAY);
    if (array == GSO_GLTF_NONE) {
        return (gso_json_list){0};
    }
    const int count = json->tokens[array].size;
    if (count > json->limits.max_elements) {
        gso_json_fail_as(json, GSO_ERROR_LIMIT, array, NULL,
                         "its %d elements pass max_elements, %d", count, json->limits.max_elements);
    }
    gso_json_value *items =
        gso_json_allocate(json, &json->scratch, array, (size_t)count, sizeof *items);
    for (int i = 0; items && i < count; i++) {
        items[i] = i == 0 ? array + 1 : json->tokens[items[i - 1]].next;
    }
    return (gso_json_list){items, items ? count : 0};
}

gso_result gso_json_require(gso_json *json, gso_json_value object, const char *key)
{
    return gso_json_member(json, object, key) == GSO_GLTF_NONE
               ? gso_json_fail(json, object, key, "it is missing")
               : GSO_OK;
}

bool gso_json_bool(gso_json *json, gso_json_value object, const char *key)
{
    const gso_json_value value = gso_json_member(json, object, key);
    if (value == GSO_GLTF_NONE || is_literal(json, value, "false")) {
        return false;
    }
    const bool is_zero = is_literal(json, value, "0");
    if (is_zero || is_literal(json, value, "1")) {
        gso_json_forgive(json, value, NULL, is_zero ? "it is false" : "it is true",
                         "expected true or false, found %d", !is_zero);
    } else if (!is_literal(json, value, "true")) {
        expected(json, value, "true or false");
    }
    return json->result == GSO_OK && !is_zero;
}

/* NaN for anything but a number. */
static double number_of(const gso_json *json, gso_json_value value)
{
    const gso_json_token *token = &json->tokens[value];
    const size_t length = (size_t)(token->end - token->start);
    double number = 0.0;
    const bool read = token->type == GSO_JSON_OTHER &&
                      gso_decimal_parse(json->text + token->start, length, &number) == length;
    return read ? number : NAN;
}

static float read_float(gso_json *json, gso_json_value value, float least, float fallback)
{
    if (value == GSO_GLTF_NONE) {
        return fallback;
    }
    const double number = number_of(json, value);
    /* The largest float is often written rounded up. */
    if (!(fabs(number) <= FLT_MAX * 1.000001) || (least == 0.0f && number < 0.0)) {
        expected(json, value, least == 0.0f ? "a finite number of 0 or more" : "a finite number");
        return fallback;
    }
    return (float)fmax(fmin(number, FLT_MAX), least);
}

float gso_json_float(gso_json *json, gso_json_value object, const char *key, float fallback)
{
    return read_float(json, gso_json_member(json, object, key), -FLT_MAX, fallback);
}

float gso_json_positive(gso_json *json, gso_json_value object, const char *key, float fallback)
{
    return read_float(json, gso_json_member(json, object, key), 0.0f, fallback);
}

size_t gso_json_size(gso_json *json, gso_json_value object, const char *key, size_t fallback)
{
    const gso_json_value value = gso_json_member(json, object, key);
    if (value == GSO_GLTF_NONE) {
        return fallback;
    }
    const double number = number_of(json, value);
    if (!(number >= 0.0 && number <= fmin(LARGEST_SIZE, (double)SIZE_MAX)) ||
        number != floor(number)) {
        expected(json, value, "a whole number of 0 or more");
        return fallback;
    }
    return (size_t)number;
}

int gso_json_index(gso_json *json, gso_json_value object, const char *key, int count)
{
    const gso_json_value value = gso_json_member(json, object, key);
    const size_t index = gso_json_size(json, value, NULL, 0);
    if (value != GSO_GLTF_NONE && index >= (size_t)count) {
        gso_json_fail(json, value, NULL, "the index %zu is past a list of %d", index, count);
    }
    return value == GSO_GLTF_NONE || json->result != GSO_OK ? GSO_GLTF_NONE : (int)index;
}

int gso_json_find_index(const gso_json *json, gso_json_value value, int count)
{
    const double number = value == GSO_GLTF_NONE ? NAN : number_of(json, value);
    return number >= 0.0 && number < count && number == floor(number) ? (int)number : GSO_GLTF_NONE;
}

int gso_json_required_index(gso_json *json, gso_json_value object, const char *key, int count)
{
    gso_json_require(json, object, key);
    return gso_json_index(json, object, key, count);
}

/* JavaScript writes null for a number that is not finite. */
static void read_floats(gso_json *json, gso_json_value array, void *floats, int count)
{
    for (int i = 0; json->result == GSO_OK && i < count; i++) {
        if (is_literal(json, array + 1 + i, "null")) {
            gso_json_forgive(json, array + 1 + i, NULL, "it has its default",
                             "expected a finite number, found null");
            continue;
        }
        const float number = read_float(json, array + 1 + i, -FLT_MAX, 0.0f);
        memcpy((char *)floats + (size_t)i * sizeof number, &number, sizeof number);
    }
}

/* Any length from `fewest` to `most` is forgiven. */
static void read_array(gso_json *json, gso_json_value value, void *floats, int count, int fewest,
                       int most)
{
    const gso_json_value array = of_type(json, value, GSO_JSON_ARRAY);
    if (array == GSO_GLTF_NONE) {
        return;
    }
    const int size = json->tokens[array].size;
    if (size < fewest || size > most) {
        gso_json_fail(json, array, NULL, "expected %d numbers, found %d", count, size);
    } else if (size != count) {
        gso_json_forgive(json, array, NULL,
                         size < count ? "the rest have their defaults" : "the rest are ignored",
                         "expected %d numbers, found %d", count, size);
    }
    read_floats(json, array, floats, gso_min_int(size, count));
}

void gso_json_floats(gso_json *json, gso_json_value object, const char *key, void *floats,
                     int count)
{
    read_array(json, gso_json_member(json, object, key), floats, count, count, count);
}

void gso_json_color(gso_json *json, gso_json_value object, const char *key, void *floats, int count)
{
    read_array(json, gso_json_member(json, object, key), floats, count, 3, 4);
}

void gso_json_weights(gso_json *json, gso_json_value object, const char *key, float *weights,
                      int count)
{
    read_array(json, gso_json_member(json, object, key), weights, count, 0, INT_MAX);
}

static char *copy_text(gso_json *json, gso_arena *arena, gso_json_value value)
{
    if (value == GSO_GLTF_NONE) {
        return NULL;
    }
    const char *cursor = json->text + json->tokens[value].start;
    const char *end = json->text + json->tokens[value].end;
    char *string = gso_json_allocate(json, arena, value, (size_t)(end - cursor) + 1, 1);
    for (char *next = string; string && cursor < end;) {
        next += unescape_next(&cursor, next);
    }
    return string;
}

char *gso_json_string(gso_json *json, gso_arena *arena, gso_json_value object, const char *key)
{
    return copy_text(json, arena,
                     of_type(json, gso_json_member(json, object, key), GSO_JSON_STRING));
}

char *gso_json_label(gso_json *json, gso_arena *arena, gso_json_value object, const char *key)
{
    const gso_json_value value = gso_json_member(json, object, key);
    if (value == GSO_GLTF_NONE || isnan(number_of(json, value))) {
        return gso_json_string(json, arena, value, NULL);
    }
    gso_json_forgive(json, value, NULL, "it is taken as written",
                     "expected a string, found a number");
    json->tokens[value].type = GSO_JSON_STRING;
    return copy_text(json, arena, value);
}

int gso_json_find_word(gso_json *json, gso_json_value object, const char *key,
                       const char *const *words, int count)
{
    const gso_json_value value = of_type(json, gso_json_member(json, object, key), GSO_JSON_STRING);
    for (int i = 0; value != GSO_GLTF_NONE && i < count; i++) {
        if (gso_json_equals(json, value, words[i])) {
            return i;
        }
    }
    return value == GSO_GLTF_NONE ? 0 : GSO_GLTF_NONE;
}

int gso_json_choice(gso_json *json, gso_json_value object, const char *key,
                    const char *const *words, int count)
{
    const int word = gso_json_find_word(json, object, key, words, count);
    if (word == GSO_GLTF_NONE) {
        expected(json, gso_json_member(json, object, key), "a word that glTF defines here");
    }
    return gso_max_int(word, 0);
}
