/* A window with a context, keyboard, mouse and gamepads, through GLFW. Link gesso::window.
 * Call these from the main thread only. docs/window.md is the guide.
 *
 *     while (gso_window_next_frame(window)) {
 *         ... draw into gso_window_target(window) ...
 *         gso_window_present(window);
 *     }
 */
#ifndef GESSO_WINDOW_H
#define GESSO_WINDOW_H

#include <gesso/context.h>
#include <gesso/image.h>
#include <gesso/target.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_window gso_window;

typedef struct gso_window_desc {
    const char *title; /* Default: "Gesso" */
    int width;         /* in logical units. Default: 1280 x 720 */
    int height;
    int samples; /* multisampling of the window itself. Default: none */
    bool no_vsync;
    bool fixed_size;
    bool fullscreen;
    bool hidden;
    /* Leave `hooks` zero. `get_proc_address` defaults to GLFW's. */
    gso_context_desc context;
    uint64_t reserved[8];
} gso_window_desc;

/* Returns NULL on failure; without a display that is GSO_ERROR_PLATFORM. */
GSO_API gso_window *gso_window_create(const gso_window_desc *desc, gso_error *error);

/* Destroys the window and its context. Destroying the context does the same. NULL is ignored. */
GSO_API void gso_window_destroy(gso_window *window);

GSO_API gso_context *gso_window_context(const gso_window *window);

/* The window's pixels: RGBA8 holding sRGB, with depth and stencil. It follows the window's size. */
GSO_API gso_target gso_window_target(const gso_window *window);

/* Handles events and begins a frame. It sleeps while the window is minimised, and returns false
 * once it has been asked to close. */
GSO_API bool gso_window_next_frame(gso_window *window);

/* Shows what was drawn, and calls gso_frame_end(). */
GSO_API gso_result gso_window_present(gso_window *window);

/* After a failed frame: whether the context is lost, and the next gso_window_next_frame() will wait
 * for it and restore it. That is so in a browser. Elsewhere a lost window has to be made again. */
GSO_API bool gso_window_will_recover(const gso_window *window);

/* Sleeps until there is an event or `seconds` have passed. The next frame reports the events. */
GSO_API void gso_window_wait(gso_window *window, double seconds);

GSO_API void gso_window_close(gso_window *window);
GSO_API void gso_window_set_title(gso_window *window, const char *title);
GSO_API void gso_window_set_size(gso_window *window, int width, int height);
GSO_API gso_result gso_window_set_vsync(gso_window *window, bool enabled);

/* Hides the pointer and lets it move without limit, as for looking around. */
GSO_API void gso_window_capture_mouse(gso_window *window, bool captured);

/* Fills the monitor that the window is on, without changing its mode, or returns to the place and
 * size from before. gso_window_is_fullscreen() tells when that has happened: a browser allows it
 * only just after a click or a key, and its user can leave at any time. */
GSO_API gso_result gso_window_set_fullscreen(gso_window *window, bool fullscreen);

/* The clipboard's text, or "" if it holds none. It is valid until the next call of either function.
 * A browser shows a page only what it has set, and what the user has pasted into it. */
GSO_API const char *gso_window_get_clipboard(gso_window *window);
GSO_API void gso_window_set_clipboard(gso_window *window, const char *text);

typedef enum gso_cursor {
    GSO_CURSOR_ARROW = 0,
    GSO_CURSOR_TEXT = 1,
    GSO_CURSOR_CROSSHAIR = 2,
    GSO_CURSOR_HAND = 3,
    GSO_CURSOR_RESIZE_HORIZONTAL = 4,
    GSO_CURSOR_RESIZE_VERTICAL = 5,
    GSO_CURSOR_HIDDEN = 6
} gso_cursor;

/* The pointer's look over the window. Repeating it in each frame costs nothing. */
GSO_API gso_result gso_window_set_cursor(gso_window *window, gso_cursor cursor);

/* Browsers ignore a larger cursor. */
#define GSO_MAX_CURSOR_SIZE 128

/* The same from an image of any format, which is copied. It points with the pixel at (x, y). */
GSO_API gso_result gso_window_set_cursor_image(gso_window *window, const gso_image *image, int x,
                                               int y);

/* The GLFWwindow, for what this header does not cover. Its callbacks and user pointer are taken. */
GSO_API void *gso_window_glfw(const gso_window *window);

/* Later versions add kinds, so pass over those that you do not know. */
typedef enum gso_window_event_type {
    GSO_EVENT_KEY_DOWN = 1, /* these two are for the buttons of the mouse and of gamepads too */
    GSO_EVENT_KEY_UP = 2,
    GSO_EVENT_TEXT = 3,       /* one character was typed, or repeated */
    GSO_EVENT_MOUSE_MOVE = 4, /* moves with no other event between them are joined */
    GSO_EVENT_SCROLL = 5,
    GSO_EVENT_GAMEPAD_CONNECTED = 6, /* in the first frame, for those that already are */
    GSO_EVENT_GAMEPAD_DISCONNECTED = 7
} gso_window_event_type;

typedef enum gso_modifier {
    GSO_MODIFIER_SHIFT = 1 << 0,
    GSO_MODIFIER_CONTROL = 1 << 1,
    GSO_MODIFIER_ALT = 1 << 2,
    GSO_MODIFIER_SUPER = 1 << 3 /* the Windows or Command key */
} gso_modifier;

/* Fields that its type has no use for are zero. */
typedef struct gso_window_event {
    gso_window_event_type type;
    int key; /* a gso_key, which names a place on the keyboard */
    /* For shortcuts such as Control+Z: the ASCII character that the user's layout has on that key,
     * in upper case, or else `key`. */
    int layout_key;
    bool repeat;         /* the key is being held, and the system repeats it */
    unsigned modifiers;  /* the gso_modifier flags of a key or mouse button */
    uint32_t code_point; /* what was typed, */
    char text[8];        /* and the same in UTF-8, with a terminator */
    gso_vec2 mouse;      /* where the pointer was, for every type */
    gso_vec2 delta;      /* how far it moved, or how far the wheel turned */
    int gamepad;
    uint64_t reserved[4];
} gso_window_event;

/* The state of one frame. Positions are in logical units from the top left. Later versions add
 * fields at the end. */
typedef struct gso_window_frame {
    double time;       /* seconds since the window was created */
    double delta_time; /* since the last frame, not counting time spent minimised */
    int width;         /* logical units */
    int height;
    int pixel_width;
    int pixel_height;
    float scale;  /* pixels in a logical unit */
    bool resized; /* true in the first frame too */
    bool damaged; /* the system wants the picture drawn again */
    bool focused;
    gso_vec2 mouse;
    gso_vec2 mouse_delta;
    gso_vec2 scroll;
    const char *text; /* what was typed, in UTF-8 */
    const char *const *dropped_paths;
    int dropped_count;
} gso_window_frame;

/* Valid until the next call of gso_window_next_frame() or gso_window_wait(). */
GSO_API const gso_window_frame *gso_window_get_frame(const gso_window *window);

/* The events since the last frame, in the order that they happened, and valid as long as the frame.
 * An index outside them gives NULL. */
GSO_API int gso_window_event_count(const gso_window *window);
GSO_API const gso_window_event *gso_window_get_event(const gso_window *window, int index);

/* As of this frame. In a browser Escape ends a capture, and a click resumes it. */
GSO_API bool gso_window_is_fullscreen(const gso_window *window);
GSO_API bool gso_window_has_captured_mouse(const gso_window *window);

/* Keys, mouse buttons and the first gamepad's buttons. A letter, digit or punctuation key is its
 * upper-case character on a US layout, such as 'W'. */
typedef enum gso_key {
    GSO_KEY_SPACE = 32,
    GSO_KEY_ESCAPE = 256,
    GSO_KEY_ENTER = 257,
    GSO_KEY_TAB = 258,
    GSO_KEY_BACKSPACE = 259,
    GSO_KEY_INSERT = 260,
    GSO_KEY_DELETE = 261,
    GSO_KEY_RIGHT = 262,
    GSO_KEY_LEFT = 263,
    GSO_KEY_DOWN = 264,
    GSO_KEY_UP = 265,
    GSO_KEY_PAGE_UP = 266,
    GSO_KEY_PAGE_DOWN = 267,
    GSO_KEY_HOME = 268,
    GSO_KEY_END = 269,
    GSO_KEY_F1 = 290, /* F2 to F12 follow in order */
    GSO_KEY_F12 = 301,
    GSO_KEY_LEFT_SHIFT = 340,
    GSO_KEY_LEFT_CONTROL = 341,
    GSO_KEY_LEFT_ALT = 342,
    GSO_KEY_LEFT_SUPER = 343,
    GSO_KEY_RIGHT_SHIFT = 344,
    GSO_KEY_RIGHT_CONTROL = 345,
    GSO_KEY_RIGHT_ALT = 346,
    GSO_KEY_RIGHT_SUPER = 347,
    GSO_MOUSE_LEFT = 400,
    GSO_MOUSE_RIGHT = 401,
    GSO_MOUSE_MIDDLE = 402,
    GSO_GAMEPAD_A = 420,
    GSO_GAMEPAD_B = 421,
    GSO_GAMEPAD_X = 422,
    GSO_GAMEPAD_Y = 423,
    GSO_GAMEPAD_LEFT_BUMPER = 424,
    GSO_GAMEPAD_RIGHT_BUMPER = 425,
    GSO_GAMEPAD_BACK = 426,
    GSO_GAMEPAD_START = 427,
    GSO_GAMEPAD_GUIDE = 428,
    GSO_GAMEPAD_LEFT_THUMB = 429,
    GSO_GAMEPAD_RIGHT_THUMB = 430,
    GSO_GAMEPAD_UP = 431,
    GSO_GAMEPAD_RIGHT = 432,
    GSO_GAMEPAD_DOWN = 433,
    GSO_GAMEPAD_LEFT = 434
} gso_key;

/* `key` is a gso_key or a character. A tap between two frames is both pressed and released. */
GSO_API bool gso_window_key_down(const gso_window *window, int key);
GSO_API bool gso_window_key_pressed(const gso_window *window, int key);
GSO_API bool gso_window_key_released(const gso_window *window, int key);

typedef enum gso_gamepad_axis {
    GSO_AXIS_LEFT_X = 0, /* sticks run from -1 to 1, right and down */
    GSO_AXIS_LEFT_Y = 1,
    GSO_AXIS_RIGHT_X = 2,
    GSO_AXIS_RIGHT_Y = 3,
    GSO_AXIS_LEFT_TRIGGER = 4, /* triggers run from 0 to 1 */
    GSO_AXIS_RIGHT_TRIGGER = 5
} gso_gamepad_axis;

/* An axis of the first gamepad, or 0 if there is none. */
GSO_API float gso_window_gamepad_axis(const gso_window *window, gso_gamepad_axis axis);

/* Gamepads are numbered from 0. Each takes the lowest free number, and keeps it while it is
 * connected. One that is not has the name "", and no button or axis of it is in use. */
#define GSO_MAX_GAMEPADS 8

GSO_API bool gso_gamepad_is_connected(const gso_window *window, int gamepad);
GSO_API const char *gso_gamepad_name(const gso_window *window, int gamepad); /* for this frame */
GSO_API bool gso_gamepad_down(const gso_window *window, int gamepad, gso_key button);
GSO_API bool gso_gamepad_pressed(const gso_window *window, int gamepad, gso_key button);
GSO_API bool gso_gamepad_released(const gso_window *window, int gamepad, gso_key button);
GSO_API float gso_gamepad_get_axis(const gso_window *window, int gamepad, gso_gamepad_axis axis);

GSO_END_DECLARATIONS

#endif
