// All of collision. It needs no world, window or image library. See docs/collision.md.
#ifndef KOWAZA_COLLIDE_H
#define KOWAZA_COLLIDE_H

#include <kowaza/batch.h>
#include <kowaza/broad.h>
#include <kowaza/cast.h>
#include <kowaza/compound.h>
#include <kowaza/mask.h>
#include <kowaza/rect.h>
#include <kowaza/shape.h>
#include <kowaza/tiles.h>

#endif
