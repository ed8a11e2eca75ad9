#include "svg/read/document.h"

#include "base/numbers.h"
#include "base/uri.h"

#include <stdlib.h>

bool gso_svg_is_any(const gso_svg_element *element, const char *names)
{
    return element && gso_svg_list_has(names, gso_svg_word_of(element->name));
}

const char *gso_svg_attribute_of(const gso_svg_element *element, const char *name)
{
    for (const gso_svg_attribute *next = element->attributes; next; next = next->next) {
        if (next->name[0] == name[0] && strcmp(next->name, name) == 0) {
            return next->value;
        }
    }
    return NULL;
}

gso_svg_element *gso_svg_following(const gso_svg_element *element)
{
    if (element->first_child) {
        return element->first_child;
    }
    while (element && !element->next) {
        element = element->parent;
    }
    return element ? element->next : NULL;
}

static int compare_ids(const void *first_id, const void *second_id)
{
    const gso_svg_id *first = first_id;
    const gso_svg_id *second = second_id;
    const int order = strcmp(first->id, second->id);
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

bool gso_svg_index_ids(gso_svg_loader *loader, gso_svg_document *document)
{
    size_t count = 0;
    for (const gso_svg_element *next = document->root; next; next = gso_svg_following(next)) {
        count += gso_svg_attribute_of(next, "id") != NULL;
    }
    document->ids = gso_svg_scratch(loader, count, sizeof *document->ids);
    if (!document->ids) {
        return false;
    }
    for (gso_svg_element *next = document->root; next; next = gso_svg_following(next)) {
        const char *id = gso_svg_attribute_of(next, "id");
        if (id) {
            document->ids[document->id_count] = (gso_svg_id){id, document->id_count, next};
            document->id_count++;
        }
    }
    qsort(document->ids, count, sizeof *document->ids, compare_ids);
    return true;
}

/* Of several with one id, the first. */
static gso_svg_element *find(const gso_svg_document *document, gso_svg_word id)
{
    size_t low = 0;
    size_t high = document->id_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strncmp(document->ids[middle].id, id.start, id.length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool is_found = low < document->id_count && gso_svg_word_is(id, document->ids[low].id);
    return is_found ? document->ids[low].element : NULL;
}

gso_svg_element *gso_svg_follow(gso_svg_loader *loader, const gso_svg_element *from,
                                gso_svg_word link)
{
    const int shown = (int)gso_min_size(link.length, 80);
    if (!gso_svg_spend(loader, link.length)) {
        return NULL;
    }
    if (link.length == 0 || link.start[0] != '#') {
        gso_svg_warn(loader, "<%.40s> links to \"%.*s\" outside the file, which is not followed",
                     from->name, shown, link.start);
        return NULL;
    }
    gso_svg_word id = {link.start + 1, link.length - 1};
    gso_svg_element *found = find(from->document, id);
    char *decoded = !found && memchr(id.start, '%', id.length)
                        ? gso_svg_copy_text(loader, id.start, id.length)
                        : NULL;
    if (decoded) {
        gso_uri_decode_percents(decoded);
        found = find(from->document, gso_svg_word_of(decoded));
    }
    if (!found) {
        gso_svg_warn(loader, "<%.40s> refers to \"%.*s\", which is not in the file", from->name,
                     shown, link.start);
    }
    return found;
}

gso_svg_element *gso_svg_follow_href(gso_svg_loader *loader, const gso_svg_element *from)
{
    const char *link = gso_svg_attribute_of(from, "href");
    return link ? gso_svg_follow(loader, from, gso_svg_trim(gso_svg_word_of(link))) : NULL;
}
