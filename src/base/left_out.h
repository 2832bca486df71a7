// The message for a part that was turned off when Kowaza was built. Its name goes before this.
#ifndef KOWAZA_BASE_LEFT_OUT_H
#define KOWAZA_BASE_LEFT_OUT_H

#define KWI_LEFT_OUT(option, part)                                                                 \
    "was left out of this build of Kowaza; build it with -D" option "=ON, or ship with "           \
    "PARTS " part

#endif
