#include "net/udp/udp.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { DECIMAL = 10 };

// Addresses are pasted from chat, so blanks around either part are left out.
static bool copy_trimmed(const char *begin, const char *end, char out[KWI_HOST_NAME_SIZE]) {
    while (begin < end && strchr(BLANKS, *begin)) {
        begin++;
    }
    while (begin < end && strchr(BLANKS, end[-1])) {
        end--;
    }
    const size_t size = (size_t)(end - begin);
    if (size >= KWI_HOST_NAME_SIZE) {
        return false;
    }
    memcpy(out, begin, size);
    out[size] = '\0';
    return true;
}

static bool parse_port(const char *text, uint16_t *port) {
    char digits[KWI_HOST_NAME_SIZE];
    if (!copy_trimmed(text, text + strlen(text), digits) || !digits[0] ||
        digits[strspn(digits, "0123456789")] != '\0') {
        return false;
    }
    const unsigned long number = strtoul(digits, NULL, DECIMAL);
    *port = (uint16_t)number;
    return number <= UINT16_MAX;
}

bool kwi_address_parse(const char *text, bool is_host, kwi_address *address, kw_error *error) {
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':')) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "'%s' has more than one ':', and IPv6 addresses are not supported",
                            text);
    }
    const bool is_sound = copy_trimmed(text, colon ? colon : text, address->name) &&
                          parse_port(colon ? colon + 1 : text, &address->port) &&
                          (is_host || (address->name[0] && address->port != 0));
    return is_sound ||
           kw_error_set(error, KW_ERROR_INVALID, "'%s' is not %s, with a port from %d to %d", text,
                        is_host ? "[ADDRESS:]PORT" : "HOST:PORT", is_host ? 0 : 1, UINT16_MAX);
}
