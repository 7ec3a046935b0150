#include "base.h"

int base_extra(void) { return 7; }
