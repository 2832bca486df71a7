// What the writer and the reader of packets share.
#ifndef KOWAZA_NET_WIRE_CODING_H
#define KOWAZA_NET_WIRE_CODING_H

#include "net/wire/packet.h"

// A number takes seven bits to a byte, lowest first. The top bit says that another byte follows.
enum { KWI_NUMBER_BITS = 7, KWI_NUMBER_MORE = 1 << KWI_NUMBER_BITS };

// An input is sent as 16-bit words, and only those that changed.
enum { KWI_WORDS_IN_INPUT = sizeof(kw_input) / sizeof(uint16_t) };

#endif
