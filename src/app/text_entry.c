// Turning the system's input method on for a text entry, and off for play.
#include "app/app.h"
#include "draw/window.h"

// The entry's area in the window's points, by undoing the mapping that the mouse goes through.
static SDL_Rect area_in_window(const kw_app *app) {
    const float span = 1024;
    const kw_vec2 origin = kwi_draw_to_logical(app->draw, kw_vec(0, 0));
    const kw_vec2 far = kwi_draw_to_logical(app->draw, kw_vec(span, span));
    const kw_vec2 scale = {span / (far.x - origin.x), span / (far.y - origin.y)};
    const kw_rect area = app->typing.area;
    return (SDL_Rect){kw_round((area.x - origin.x) * scale.x),
                      kw_round((area.y - origin.y) * scale.y), kw_round(area.w * scale.x),
                      kw_round(area.h * scale.y)};
}

void kwi_app_follow_typing(const kw_app *app) {
    if (app->window && app->typing.status == KW_TEXT_ENTRY_TYPING) {
        SDL_Rect area = area_in_window(app);
        SDL_StartTextInput();
        SDL_SetTextInputRect(&area);
    } else if (app->window) {
        SDL_StopTextInput();
    }
}

void kw_text_entry_begin(kw_app *app, const kw_text_entry_desc *desc) {
    const kw_text_entry_desc given = desc ? *desc : (kw_text_entry_desc){0};
    KW_ASSERT(given.max_length >= 0 && given.max_length <= KW_TEXT_ENTRY_MAX_LENGTH,
              "a text entry's `max_length` must be from 0 to 256");
    kwi_typing_begin(&app->typing, &given);
    if (!app->window) {
        app->typing.status = KW_TEXT_ENTRY_ACCEPTED;
    }
    kwi_controls_mute(&app->controls);
    kwi_app_follow_typing(app);
}

kw_text_entry kw_text_entry_get(const kw_app *app) {
    const kwi_typing *typing = &app->typing;
    const bool is_typing = typing->status == KW_TEXT_ENTRY_TYPING;
    return (kw_text_entry){.status = typing->status,
                           .text = typing->line.text,
                           .cursor = (int32_t)typing->line.cursor,
                           .composing = is_typing ? typing->composing.text : ""};
}

void kw_text_entry_end(kw_app *app) {
    app->typing.status = KW_TEXT_ENTRY_CLOSED;
    kwi_app_follow_typing(app);
}
