// A game whose masks come from a sheet with a grid and a colour key. Release 1 recorded
// samples/sheet.kwr with it, so what it does must never change.
#ifndef KOWAZA_TESTS_RULES_SHEET_GAME_H
#define KOWAZA_TESTS_RULES_SHEET_GAME_H

#include <kowaza/kowaza.h>

enum { SHEET_TARGET, SHEET_GROUND, SHEET_SHOT };

// The sheet is 3 frames of 8 by 8 pixels, with a margin of 1 and a spacing of 2. Frame N is a bar
// of 8 by 2 * (N + 1) pixels on magenta.
enum { SHEET_SIDE = 8, SHEET_FRAMES = 3, SHEET_WIDTH = 30, SHEET_HEIGHT = 10 };

// Writes the sheet's image, as "bars.png" in `folder`.
bool sheet_game_write_image(const char *folder, kw_error *error);

// The kinds' sprite and the sheet have the name `*sheet_name`.
kw_app_desc sheet_game_desc(const char **sheet_name);

#endif
