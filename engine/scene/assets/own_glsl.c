#include "scene/assets/own_glsl.h"

#include "base/text.h"

#include <string.h>

/* The shaders put a define and its undef around each of the material's functions. */
gso_glsl_span gso_own_glsl(const char *source, const char *marker)
{
    const char *start = strstr(source, marker);
    const char *end = start ? strstr(start + 1, marker) : NULL;
    return end ? (gso_glsl_span){start, end} : (gso_glsl_span){source, source};
}

bool gso_glsl_mentions(gso_glsl_span text, const char *word)
{
    const char *found = strstr(text.start, word);
    return found && found < text.end;
}

bool gso_glsl_mentions_view(gso_glsl_span text)
{
    return gso_glsl_mentions(text, "eye") || gso_glsl_mentions(text, "view") ||
           gso_glsl_mentions(text, ".pixel_size") || gso_glsl_mentions(text, ".depth");
}

static bool mentions_word(gso_glsl_span text, const char *word)
{
    const char *found = gso_find_word(text.start, word);
    return found && found < text.end;
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 &&
           !gso_is_identifier_character(text[strlen(word)]);
}

/* For a statement outside any function, from its first word to its semicolon. */
static bool declares_variable(const char *start, const char *end)
{
    static const char *const others[] = {"const", "uniform", "precision", "layout"};
    for (int i = 0; i < GSO_COUNT(others); i++) {
        if (starts_with_word(start, others[i])) {
            return false;
        }
    }
    if (starts_with_word(start, "struct")) {
        return end[-1] != '}';
    }
    return start < end && start[strcspn(start, "=(;")] != '(';
}

/* A stage gives such a variable its first value at each call. A compute shader makes several calls.
 */
static bool has_global_variable(gso_glsl_span text)
{
    const char *statement = NULL;
    int depth = 0;
    for (const char *at = text.start + strcspn(text.start, "\n"); at < text.end; at++) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (!statement && !strchr(" \t\n", *at)) {
            statement = at;
        }
        depth += (*at == '{') - (*at == '}');
        if (statement && depth == 0 && *at == ';' && declares_variable(statement, at)) {
            return true;
        }
        const bool ends_function = *at == '}' && statement &&
                                   statement[strcspn(statement, "({")] == '(' &&
                                   !starts_with_word(statement, "layout");
        statement = depth == 0 && (*at == ';' || ends_function) ? NULL : statement;
    }
    return false;
}

static bool mentions_name(gso_glsl_span text, const char *name, size_t length)
{
    char word[64] = "";
    memcpy(word, name, length < sizeof word ? length : 0);
    return length >= sizeof word || mentions_word(text, word);
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (gso_is_identifier_character(text[length])) {
        length++;
    }
    return length;
}

bool gso_glsl_shares_names(gso_glsl_span declaring, gso_glsl_span other)
{
    int depth = 0;
    bool in_value = false;
    for (const char *at = declaring.start + strcspn(declaring.start, "\n"); at < declaring.end;
         at++) {
        const bool defines =
            *at == '#' && starts_with_word(at + 1 + strspn(at + 1, " \t"), "define");
        const char *name = defines ? strstr(at, "define") + strlen("define") : at;
        name += defines ? strspn(name, " \t") : 0;
        const size_t length = name_length(name);
        const char *next = name + length + strspn(name + length, " \t\n");
        const bool declares = depth == 0 && !in_value && length > 0 && strchr("(=;,[{", *next);
        if ((defines || declares) && strncmp(name, "GSO_INCLUDED_", strlen("GSO_INCLUDED_")) != 0 &&
            mentions_name(other, name, length)) {
            return true;
        }
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        in_value = depth == 0 && strchr("=;,", *at) ? *at == '=' : in_value;
        at += *at == '#' ? strcspn(at, "\n") : length - (length > 0);
    }
    return false;
}

bool gso_glsl_needs_stage(gso_glsl_span text)
{
    return has_global_variable(text) || gso_glsl_mentions(text, "gl_") ||
           gso_glsl_mentions(text, "GSO_VERTEX") || gso_glsl_mentions(text, "GSO_FRAGMENT") ||
           gso_glsl_mentions(text, "GSO_COMPUTE") ||
           gso_glsl_mentions(text, "gso_target_convention");
}

/* A texture's level of detail comes from derivatives too, unless it is given. */
bool gso_glsl_needs_fragment_stage(gso_glsl_span text)
{
    static const char *const words[] = {"texture",           "textureOffset",   "textureProj",
                                        "textureProjOffset", "textureQueryLod", "gso_derivative_up",
                                        "gso_stored_depth",  "discard"};
    bool needs = gso_glsl_needs_stage(text) || gso_glsl_mentions(text, "dFd") ||
                 gso_glsl_mentions(text, "fwidth") || gso_glsl_mentions(text, "interpolateAt") ||
                 gso_glsl_mentions(text, "gso_color_of_");
    for (int i = 0; i < GSO_COUNT(words); i++) {
        needs = needs || mentions_word(text, words[i]);
    }
    return needs;
}
