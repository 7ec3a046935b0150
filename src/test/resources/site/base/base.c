#include "base.h"

int base_table[4] = {1};

int base_answer(void) { return 42; }
