#include <base.h>
#include <stdio.h>

#include "greeting.h"

int main(void) { return printf(GREETING " %d\n", base_answer() + base_extra() + base_table[0]) < 0; }
