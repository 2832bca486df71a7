// The encodings that a ZIP's names can be said to have.
#ifndef KOWAZA_PACK_ZIP_CODE_PAGE_H
#define KOWAZA_PACK_ZIP_CODE_PAGE_H

#include "base/os.h"

// The numbers that Windows gives to the encodings which need no help from the system.
enum { KWI_CODE_PAGE_IBM = 437, KWI_CODE_PAGE_SHIFT_JIS = 932, KWI_CODE_PAGE_UTF8 = 65001 };

// Finds an encoding by any of its usual names. NULL when it is unknown, or not installed.
const kwi_code_page *kwi_zip_find_code_page(const char *name, kw_error *error);

#endif
