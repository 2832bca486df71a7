// What the patterns and the program around them share.
#ifndef SPELLBOOK_H
#define SPELLBOOK_H

#include <kowaza/kowaza.h>

enum { SHIP, BOSS, ORB, NEEDLE, PUFF };           // kinds
enum { PLAYER = 1, BULLETS = 2 };                 // groups
enum { RED, BLUE, GREEN, YELLOW };                // frames of the orb
enum { BLOOM = 1, RICOCHET, FIREWORK, UNDERTOW }; // timelines
enum { WIDTH = 320, HEIGHT = 240 };
enum { PAGE_FRAMES = 300 }; // for which each pattern is shown

// Shows each pattern in turn, for ever.
KW_DECLARE_SCRIPT(spellbook, { int32_t frames_left; });

void patterns_define(kw_world *world);

#endif
