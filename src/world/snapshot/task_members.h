// The stored layout of a task.
#ifndef KOWAZA_WORLD_SNAPSHOT_TASK_MEMBERS_H
#define KOWAZA_WORLD_SNAPSHOT_TASK_MEMBERS_H

#include "world/snapshot/members.h"
#include "world/task/pool.h"

enum { KWI_ALL_BLOCKED = KW_BLOCKED_BELOW | KW_BLOCKED_ABOVE | KW_BLOCKED_LEFT | KW_BLOCKED_RIGHT };

static const kwi_stored_member kwi_task_members[] = {
    KWI_BYTES_MEMBER(kwi_record, "id", task.id),
    KWI_BYTES_MEMBER(kwi_record, "kind", task.kind),
    KWI_BYTES_MEMBER(kwi_record, "parent", task.parent),
    KWI_BITS_MEMBER(kwi_record, "flags", flags, KWI_TASK_STORED_FLAGS),
    KWI_FLOATS_MEMBER(kwi_record, "vel", task.vel),
    KWI_FLOATS_MEMBER(kwi_record, "pos", task.pos),
    KWI_FLOATS_MEMBER(kwi_record, "start of its last move", previous),
    KWI_FLOATS_MEMBER(kwi_record, "end of its last move", settled),
    KWI_FLOATS_MEMBER(kwi_record, "offset", task.offset),
    KWI_BYTES_MEMBER(kwi_record, "hp", task.hp),
    KWI_BYTES_MEMBER(kwi_record, "age", task.age),
    KWI_BYTES_MEMBER(kwi_record, "group", task.group),
    KWI_BYTES_MEMBER(kwi_record, "hits", task.hits),
    KWI_BYTES_MEMBER(kwi_record, "wait", task.wait),
    KWI_BYTES_MEMBER(kwi_record, "resume", task.resume),
    KWI_BITS_MEMBER(kwi_record, "blocked", task.blocked, KWI_ALL_BLOCKED),
    KWI_APPEARANCE_MEMBER(kwi_record, "hidden", task.hidden, KWI_MEMBER_BITS, 1),
    KWI_FLOATS_MEMBER(kwi_record, "angle", task.angle),
    KWI_APPEARANCE_MEMBER(kwi_record, "scale", task.scale, KWI_MEMBER_FLOATS, 0),
    KWI_BYTES_MEMBER(kwi_record, "frame", task.frame),
    KWI_BITS_MEMBER(kwi_record, "flip", task.flip, KW_FLIP_XY),
    KWI_APPEARANCE_MEMBER(kwi_record, "tint", task.tint, KWI_MEMBER_BYTES, 0),
    KWI_APPEARANCE_MEMBER(kwi_record, "fade", task.fade, KWI_MEMBER_FLOATS, 0),
};

#endif
