/* Lists whose links are members of the items, so that adding and removing take constant time and
 * cannot fail. A list may be moved in memory, and its items may not. */
#ifndef GESSO_BASE_LIST_H
#define GESSO_BASE_LIST_H

#include <assert.h>
#include <stddef.h>

typedef struct gso_link {
    struct gso_link *next;
    struct gso_link *previous; /* the first's is the last; NULL while it is in no list */
} gso_link;

typedef struct gso_list {
    gso_link *first;
} gso_list;

/* The item of `type` whose `member` is this link. */
#define GSO_LIST_ITEM(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static inline void gso_list_append(gso_list *list, gso_link *link)
{
    assert(!link->previous);
    link->next = NULL;
    if (!list->first) {
        list->first = link;
        link->previous = link;
        return;
    }
    link->previous = list->first->previous;
    link->previous->next = link;
    list->first->previous = link;
}

/* A link that is in no list is ignored. */
static inline void gso_list_remove(gso_list *list, gso_link *link)
{
    if (!link->previous) {
        return;
    }
    (link->next ? link->next : list->first)->previous = link->previous;
    *(link == list->first ? &list->first : &link->previous->next) = link->next;
    *link = (gso_link){0};
}

#endif
